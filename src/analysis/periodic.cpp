#include "analysis/periodic.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "analysis/return_map.hpp"
#include "analysis/starts.hpp"
#include "expr/error.hpp"
#include "integrate/methods.hpp"
#include "mechanics/slopes.hpp"

namespace la {
namespace {

constexpr std::size_t kScoutedReturns = 16;
constexpr std::size_t kStepsToReturn = 100'000;
constexpr std::size_t kStepsInPeriod = 1'000'000;
// A shot may take this many times the steps of the start's own motion, and so many more.
constexpr std::size_t kShotStepFactor = 20;
constexpr std::size_t kSpareShotSteps = 2000;
// Where the search fails, it begins anew after so many more returns of the motion.
constexpr std::array<std::size_t, 3> kSettlings{0, 16, 200};
// An orbit of more returns is tried if it misses this much less, and taken if it is this much nearer.
constexpr double kCloserReturn = 4;
constexpr double kNearerOrbit = 10;
constexpr double kFarOrbit = 0.25;
// Of the sizes. An orbit below the first is an equilibrium; so is one below the second that no drive moves.
// One below the third has faded, if nothing holds it at its size. Past the fourth it has run away.
constexpr double kPointOrbit = 1e-7;
constexpr double kStillOrbit = 1e-3;
constexpr double kFadedOrbit = 0.1;
constexpr double kRunaway = 1e6;
// What the orbit's own scenario may miss, at least and at most. In between it follows the multipliers.
constexpr double kLeastReplayMiss = 1e-7;
constexpr double kMostReplayMiss = 1e-3;
constexpr double kReplayRounding = 1e-12;
// A multiplier this near to the unit circle is on it. Two that nearly coincide have half the digits.
constexpr double kOnCircle = 1e-8;
constexpr double kPairOnCircle = 1e-4;
// Each conserved quantity adds to those at 1, which then have fewer digits still.
constexpr double kConservedOnCircle = 1e-3;
// A map with entries this far above its multipliers loses them in its errors.
constexpr double kSkewedMap = 100;
// Of a period: how early a second search begins, and how far from a jump the multipliers may be taken.
constexpr double kClearShare = 0.03;
constexpr double kStiffTolerance = 1e-13;
constexpr std::size_t kRacedSteps = 2000;

std::string stabilityOf(const std::vector<Complex>& multipliers, bool conservative) {
  bool neutral = false;
  for (const Complex value : multipliers) {
    const auto beside = [&](Complex other) { return std::abs(other - value) < 2 * kPairOnCircle; };
    double margin = std::ranges::count_if(multipliers, beside) > 1 ? kPairOnCircle : kOnCircle;
    if (conservative && std::abs(value - 1.0) < kConservedOnCircle) margin = kConservedOnCircle;
    if (std::abs(value) > 1 + margin) return "unstable";
    neutral = neutral || std::abs(value) > 1 - margin;
  }
  return neutral ? "neutral" : "asymptotically stable";
}

// The middle of the first stretch between two of the times that is not far shorter than the longest.
double quietAmong(Vector times) {
  std::ranges::sort(times);
  double longest = 0;
  for (std::size_t i = 1; i < times.size(); ++i) longest = std::max(longest, times[i] - times[i - 1]);
  for (std::size_t i = 1; i < times.size(); ++i) {
    if (times[i] - times[i - 1] >= longest / 2) return (times[i - 1] + times[i]) / 2;
  }
  return times.front();
}

// All that the motion depends on. An event that only stops it is no part of that.
std::vector<Expr> movingFormulas(const Scenario& scenario) {
  std::vector<Expr> formulas = scenario.model->dynamicsFormulas();
  for (const NamedEvent& event : scenario.events) {
    if (event.stop && !event.acts()) continue;
    formulas.insert(formulas.end(), {event.when, event.condition});
    for (const Assignment& assignment : event.set) formulas.push_back(assignment.value);
  }
  std::erase(formulas, Expr{});
  return formulas;
}

class OrbitSearch final : ReturnMap {
 public:
  OrbitSearch(const Scenario& scenario, SystemCache& systems, PeriodicRequest request)
      : ReturnMap(scenario, systems, request.event),
        model_(*scenario.model),
        systems_(systems),
        request_(std::move(request)),
        origin_(simulation_.cursor()),
        notes_(simulation_.warnings),
        driven_(std::ranges::any_of(movingFormulas(scenario), [](Expr f) { return f.uses(role::kTime); })) {
    const Expr energy = model_.hasFunction ? model_.energy() : model_.find("energy");
    if (driven_ || !energy || energy.uses(role::kIntegral | role::kInitial)) return;
    energy_ = simulation_.dynamics()->probe({energy});
    energySize_ = spanOf(energy, simulation_.start(), model_.state(), simulation_.scales().state);
  }

  Task<PeriodicOrbit> find(double& progress) {
    if (!section_) period_ = evaluate(request_.section.period, simulation_.scenario().parameters);
    if (!section_ && !(period_ > 0 && std::isfinite(period_)))
      throw ScenarioError("period", "this must be a positive time, but is " + roughly(period_));
    if (section_ && driven_) period_ = co_await periodOfDrive();
    Cursor from = origin_;
    std::optional<Found> found;
    for (const std::size_t returns : kSettlings) {
      try {
        mostSteps_ = period_ > 0 ? kStepsInPeriod : kStepsToReturn;
        from = co_await follow(
            from, period_ > 0 ? Route{0, period_ * static_cast<double>(returns)} : Route{returns, 0});
        found = period_ > 0 ? co_await seekByPeriod(from) : co_await seekBySection(from);
      } catch (const Breakdown& breakdown) {
        blame(breakdown.what());
        break;
      }
      progress += 0.2;
      if (found || conservative_) break;
    }
    if (!found) throw Breakdown(reason_);
    progress = 0.6;
    PeriodicOrbit orbit = co_await judge(*found);
    // The motion leads only to what attracts it. Anything else there was met by chance.
    if (from.point.t > 0 && orbit.stability != "asymptotically stable") throw Breakdown(reason_);
    progress = 0.9;
    co_await replay(*found, orbit);
    if (distance_ > kFarOrbit && orbit.stability != "asymptotically stable" && orbit.doubt.empty()) {
      orbit.doubt = "This orbit is far from the start, and another may be nearer.";
      orbit.warnings.push_back(orbit.doubt);
    }
    if (from.point.t > 0 && !orbit.isEquilibrium) {
      orbit.warnings.push_back(
          "No orbit was found from the start itself. This one is where its motion has led by t = " +
          roughly(from.point.t) + ", and another may be nearer.");
    }
    co_return orbit;
  }

 private:
  struct Found {
    Cursor at;
    Shot shot;
    Route route;
    Vector sizes;
  };

  // The first reason is the one about the start.
  void blame(const std::string& reason) {
    if (reason_.empty()) reason_ = reason;
  }

  bool isAstray(const Shot& reached) override {
    growSizes(reached.ranges, reached.from);
    return hasRunAway() || (route_.crossings > 0 && extentOf(reached.ranges) < kPointOrbit);
  }

  [[nodiscard]] bool hasRunAway() const {
    for (std::size_t i = 0; i < sizes_.size(); ++i) {
      if (sizes_[i] > kRunaway * firstSizes_[i]) return true;
    }
    return false;
  }

  void sizeBy(const Journey& journey) {
    sizes_.assign(sizes_.size(), 0);
    growSizes(journey.ranges(), journey.lows);
    firstSizes_ = sizes_;
    if (startSizes_.empty()) startSizes_ = sizes_;
  }

  [[noreturn]] void refuseUncrossed(const Journey& journey) {
    const Cursor last = simulation_.cursor();
    sizes_ = spans();
    if (simulation_.scales().time * extentOf(magnitudesOf(read(*rates_, last))) < kPointOrbit)
      throw Breakdown("the motion stays at an equilibrium, " + describe(last) +
                      ", and does not cross the section");
    throw Breakdown(journey.crossings.empty() ? "the section is never crossed: " + journey.failure
                                              : journey.failure);
  }

  // An orbit of a driven system lasts a whole number of the drive's periods.
  Task<double> periodOfDrive() {
    const double drive = drivePeriodOf(movingFormulas(simulation_.scenario()), simulation_.scenario());
    if (drive == 0) {
      throw ScenarioError("section",
                          "the motion depends on t, in a way that shows no period. If it has one, give that "
                          "period in place of a section");
    }
    mostSteps_ = kStepsToReturn;
    const std::size_t returns = std::max<std::size_t>(1, request_.returns);
    const Journey journey = co_await travel(origin_, {returns + 1, 0});
    if (journey.crossings.empty()) refuseUncrossed(journey);
    const double between = journey.crossings.back() - journey.crossings.front();
    co_return drive* std::max(1.0, std::round(between / drive));
  }

  Task<std::optional<Found>> close(Cursor at, Route route) {
    route_ = route;
    sizes_ = firstSizes_;
    try {
      Shot shot = co_await converge(at);
      if (hasRunAway()) {
        blame("the search runs off to ever larger motions, as at a resonance with no damping");
      } else if (!driven_ && co_await hasFaded(at, shot)) {
        blame("the search ends at an equilibrium, near " + describe(at));
      } else if (isFixed(shot)) {
        co_return Found{std::move(at), std::move(shot), route, sizes_};
      } else {
        blame("the best motion that was tried misses its own start by " +
              roughly(100 * norm(apart(shot.to, shot.from)), 2) + "% of its size. " +
              (period_ > 0 && !driven_
                   ? "Nothing here depends on t, so a section would let the period be found"
                   : "There may be none, as at a resonance with no damping, or it needs a closer start"));
      }
    } catch (const Breakdown& breakdown) {
      blame(breakdown.what());
    }
    co_return std::nullopt;
  }

  // Where the damping fades with the amplitude, a small enough swing closes to rounding.
  Task<bool> hasFaded(const Cursor& at, const Shot& shot) {
    const bool byPeriod = route_.crossings == 0;
    if (extentOf(shot.ranges) < (byPeriod ? kStillOrbit : kPointOrbit)) co_return !byPeriod;
    bool shrunk = !conservative_;
    for (std::size_t i = 0; i < sizes_.size(); ++i)
      shrunk = shrunk && shot.ranges[i] < kFadedOrbit * startSizes_[i];
    if (!shrunk || !isFixed(shot)) co_return shrunk;
    const MapSlopes slopes = co_await slopesAt(at);
    const auto isNeutral = [](const Eigenpair& pair) { return std::abs(pair.value - 1.0) < kPairOnCircle; };
    co_return std::ranges::count_if(eigenpairs(slopes.map), isNeutral) > (byPeriod ? 1 : 0);
  }

  Task<std::optional<Found>> seekByPeriod(const Cursor& from) {
    const Journey journey = co_await travel(from, {0, period_});
    if (!journey.failure.empty()) throw Breakdown(journey.failure);
    conservative_ = keepsEnergy(journey);
    sizeBy(journey);
    mostSteps_ = kShotStepFactor * journey.steps + kSpareShotSteps;
    Vector times = journey.jolts;
    const bool jumps = !times.empty() || !simulation_.dynamics()->watches().empty();
    times.insert(times.end(), {from.point.t, journey.end});
    std::optional<Found> found;
    if (!jumps) found = co_await close(from, {0, period_});
    if (found) co_return found;
    co_return co_await close(co_await follow(from, {0, quietAmong(times) - from.point.t}), {0, period_});
  }

  // The numbers of returns after which the motion is nearer to its first crossing than it has been, each with
  // that distance.
  [[nodiscard]] std::vector<std::pair<std::size_t, double>> returnsToTry(const Journey& journey) const {
    if (request_.returns > 0) return {{request_.returns, 0}};
    std::vector<std::pair<std::size_t, double>> tries;
    for (std::size_t k = 1; k < journey.sections.size(); ++k) {
      const double miss = norm(apart(journey.sections[k], journey.sections[0]));
      if (tries.empty() || miss * kCloserReturn < tries.back().second) tries.emplace_back(k, miss);
    }
    if (tries.empty()) tries.emplace_back(1, 0);
    return tries;
  }

  // From a quiet time, as early as may be: an unstable orbit is soon left.
  Task<std::optional<Found>> closeAfter(const Cursor& from, const Journey& journey, std::size_t returns) {
    const Vector& crossings = journey.crossings;
    const double begin = from.point.t;
    Vector times = journey.jolts;
    std::erase_if(times, [&](double t) { return crossings.size() > 1 && t > crossings[1]; });
    times.push_back(begin);
    const double first = crossings[0];
    const double lap = crossings.size() > returns ? crossings[returns] - crossings[returns - 1] : 0;
    for (const double quiet : {quietAmong(times), begin + kClearShare * (first - begin)}) {
      double coast = quiet - (quiet > first ? first : begin);
      if (quiet < first && lap > 0)
        coast = std::clamp(lap - (first - quiet), kClearShare * lap, (1 - kClearShare) * lap);
      std::optional<Found> found =
          co_await close(co_await follow(from, {0, quiet - begin}), {returns, coast});
      if (found) co_return found;
    }
    co_return std::nullopt;
  }

  Task<std::optional<Found>> seekBySection(const Cursor& from) {
    keptEnergy_.reset();
    const Journey journey = co_await travel(from, {std::max(kScoutedReturns, request_.returns) + 1, 0});
    if (journey.crossings.empty() || (journey.crossings.size() == 1 && journey.steps > kStepsToReturn))
      refuseUncrossed(journey);
    conservative_ = keepsEnergy(journey);
    if (conservative_) keptEnergy_ = energyAt(from);
    sizeBy(co_await travel(from, {std::min<std::size_t>(2, journey.crossings.size()), 0}));
    mostSteps_ = kShotStepFactor * journey.steps / journey.crossings.size() + kSpareShotSteps;
    std::optional<Found> best;
    double nearest = kInfinity;
    for (const auto& [returns, miss] : returnsToTry(journey)) {
      if (miss * kNearerOrbit >= nearest || nearest < kPointOrbit) continue;
      std::optional<Found> found = co_await closeAfter(from, journey, returns);
      if (!found) continue;
      sizes_ = firstSizes_;
      const double distance = distanceOf(found->shot, journey);
      if (distance * kNearerOrbit >= nearest) continue;
      nearest = distance;
      best = std::move(found);
    }
    distance_ = nearest;
    if (best && request_.returns == 0) co_await shorten(*best);
    co_return best;
  }

  // The map may begin before the first crossing or after it.
  [[nodiscard]] double distanceOf(const Shot& shot, const Journey& journey) const {
    const Vector& second = journey.sections[std::min<std::size_t>(1, journey.sections.size() - 1)];
    return std::min(norm(apart(shot.atSection, journey.sections[0])), norm(apart(shot.atSection, second)));
  }

  // A small motion has little energy to lose, down to what rounding hides.
  bool keepsEnergy(const Journey& journey) {
    sizes_ = spans();
    const double share = std::clamp(extentOf(journey.ranges()), 0.01, 10.0);
    return energy_ && energySize_ > 0 && journey.energyChange <= kTie * energySize_ * share * share;
  }

  // An orbit that was found as several rounds of a shorter one.
  Task<bool> shorten(Found& found) {
    sizes_ = found.sizes;
    for (std::size_t returns = 1; returns < found.route.crossings; ++returns) {
      if (found.route.crossings % returns != 0) continue;
      route_ = {returns, found.route.coast};
      const Shot shot = co_await shoot(found.at);
      if (norm(apart(shot.to, shot.from)) > kProbeShare) continue;
      if (std::optional<Found> shorter = co_await close(found.at, route_)) found = std::move(*shorter);
      break;
    }
    co_return true;
  }

  // The multipliers are the same from any point of the orbit, but a close encounter is a poor one.
  Task<MapSlopes> steadiestSlopes(Cursor& at, double period) {
    MapSlopes best = co_await slopesAt(at);
    magnification_ = std::max(1.0, norm(best.map.values));
    double largest = 1;
    for (const Eigenpair& pair : eigenpairs(best.map)) largest = std::max(largest, std::abs(pair.value));
    if (best.smooth && magnification_ < kSkewedMap * largest) co_return best;
    route_ = {0, period};
    const Cursor first = at;
    const Journey journey = co_await travel(first, route_);
    for (const double share : {0.5, 0.25, 0.75}) {
      const double t = first.point.t + share * period;
      if (std::ranges::any_of(journey.jolts,
                              [&](double jolt) { return std::abs(jolt - t) < kClearShare * period; }))
        continue;
      const Cursor other = co_await follow(first, {0, share * period});
      MapSlopes slopes = co_await slopesAt(other);
      if (!slopes.smooth || (best.smooth && norm(slopes.map.values) >= norm(best.map.values))) continue;
      best = std::move(slopes);
      at = other;
    }
    co_return best;
  }

  // The map to a section forgets a shift along the orbit, whose multiplier is 1. The others are those of the
  // map across the orbit.
  Task<PeriodicOrbit> judge(const Found& found) {
    route_ = found.route;
    sizes_ = found.sizes;
    PeriodicOrbit orbit;
    orbit.period = found.shot.time;
    orbit.isEquilibrium = extentOf(found.shot.ranges) < (driven_ ? kCancelled : kStillOrbit);
    if (orbit.isEquilibrium) sizes_ = spans();
    Cursor at = found.at;
    MapSlopes slopes = co_await steadiestSlopes(at, orbit.period);
    route_ = found.route;
    const bool slides = !driven_ && !orbit.isEquilibrium && slopes.map.rows > 0;
    if (slides) {
      Vector flow = read(*rates_, at);
      for (std::size_t i = 0; i < flow.size(); ++i) flow[i] /= sizes_[i];
      Matrix along(0, slopes.map.rows);
      along.appendRow(leastSquares(slopes.readings, flow, kProbeShare));
      const Matrix across = nullSpace(along);
      slopes.map = transposed(across) * slopes.map * across;
    }
    for (const Eigenpair& pair : eigenpairs(slopes.map)) {
      orbit.multipliers.push_back(pair.value);
      orbit.largestMultiplier = std::max(orbit.largestMultiplier, std::abs(pair.value));
    }
    if (orbit.multipliers.size() != slopes.map.rows) throw Breakdown("its multipliers could not be computed");

    orbit.stability = stabilityOf(orbit.multipliers, conservative_);
    if (slides) orbit.multipliers.emplace_back(1);
    std::ranges::stable_sort(orbit.multipliers, std::greater{},
                             [](Complex value) { return std::pair(std::abs(value), value.imag()); });
    for (const Warning& note : notes_) orbit.warnings.push_back(note.text);
    if (orbit.isEquilibrium) {
      orbit.doubt = "This is an equilibrium, which repeats after any time: " + describe(found.at) +
                    ". The multipliers are those of small motions about it.";
    }
    if (!slopes.smooth)
      orbit.doubt =
          "The motions beside this orbit do not follow it smoothly, as at a grazing impact, so its "
          "multipliers are in doubt.";
    if (!orbit.doubt.empty()) orbit.warnings.push_back(orbit.doubt);
    co_return orbit;
  }

  // What does not matter is left as the user gave it, and angles are brought back by whole turns.
  Scenario scenarioFrom(const Cursor& first, const Cursor& later, PeriodicOrbit& orbit) {
    orbit.start = startAt(first);
    const Snapshot& given = simulation_.start();
    for (const std::size_t name : reduction_.hasHeading ? std::vector<std::size_t>{} : reduction_.idle)
      orbit.start[model_.startNames[name].symbol] = given[model_.startNames[name].symbol];
    for (const auto& reading : reduction_.readings) {
      const Expr symbol = model_.startNames[reading.name].symbol;
      const double turn = 2 * std::numbers::pi;
      if (reading.wraps)
        orbit.start[symbol] -= turn * std::round((orbit.start[symbol] - given[symbol]) / turn);
    }
    Scenario scenario = startingAt(simulation_.scenario(), orbit.start);
    orbit.parameters.clear();
    for (const Parameter& parameter : model_.parameters) {
      const double value = first.mode->snapshot[parameter.symbol];
      if (value == given[parameter.symbol] || value != later.mode->snapshot[parameter.symbol]) continue;
      orbit.parameters.push_back(parameter.symbol);
      orbit.start[parameter.symbol] = scenario.parameters[parameter.symbol] = value;
    }
    return scenario;
  }

  // Whether a fresh run of the scenario is at the readings `wanted` at the quiet time, and a period later.
  Task<bool> repeats(Scenario scenario, Cycle cycle, const Vector& wanted) {
    scenario.duration = cycle.quiet + cycle.period;
    Walk walk(scenario, systems_, reduction_.formulas());
    const double allowed =
        std::clamp(kReplayRounding * magnification_ * magnification_, kLeastReplayMiss, kMostReplayMiss);
    walk.step();
    for (const double t : {cycle.quiet, scenario.duration}) {
      while (!walk.done() && !walk.passed(t)) {
        walk.step();
        co_await kPause;
      }
      if (!walk.passed(t) || !(norm(apart(walk.read(t), wanted)) <= allowed)) co_return false;
    }
    co_return true;
  }

  // Any time closes some motion of a driven system. Only with the drive's period does it close again, and
  // does a motion beside an equilibrium go on as it would have begun.
  Task<bool> driveRepeats(const Found& found) {
    Vector change(model_.layout().driven().end());
    for (std::size_t i = 0; i < change.size(); ++i)
      change[i] = simulation_.scales().state[i] * arbitrary(3, i);
    const double nudge = extentOf(found.shot.ranges) < kStillOrbit ? kStillOrbit / magnification_ : 0;
    const Cursor first = moved(found.at, change, nudge);
    const Cursor later = moved(co_await follow(found.at, route_), change, nudge);
    const Shot one = co_await shoot(first);
    const Shot other = co_await shoot(later);
    co_return norm(apart(one.to, other.to)) <=
        std::clamp(kReplayRounding * magnification_ * magnification_, kLeastReplayMiss / 10, kMostReplayMiss);
  }

  // The orbit's scenario starts on the section, or with the drive. It is run as any other would be, which
  // shows whatever the state does not hold. An event right at its start may act in it or not.
  Task<bool> replay(const Found& found, PeriodicOrbit& orbit) {
    if (driven_ && !co_await driveRepeats(found)) {
      throw ScenarioError(section_ ? "section" : "period",
                          "what depends on t does not repeat after " + roughly(period_, 10) +
                              ". Give its exact period or a multiple, as a formula such as 2 pi/w");
    }
    const double t = found.at.point.t;
    const double wait = period_ > 0 ? period_ * std::ceil(t / period_ - kTie) - t : 0;
    for (const double aside : {0.0, kSimultaneous, -kSimultaneous}) {
      const double coast = wait + aside * (t + orbit.period);
      if (period_ == 0 && aside < 0) break;
      const Cursor first = co_await follow(found.at, {period_ > 0 ? 0 : found.route.crossings, coast});
      const Cursor later = co_await follow(found.at, {0, first.point.t - t + orbit.period});
      const Scenario scenario = scenarioFrom(first, later, orbit);
      const Cycle cycle{orbit.period, period_ == 0            ? found.route.coast
                                      : wait > kTie * period_ ? period_ - wait
                                                              : 0};
      try {
        if (!co_await repeats(scenario, cycle, found.shot.from)) continue;
      } catch (const ScenarioError&) {
        continue;  // rounding has put this start inside a wall
      }
      orbit.harmonics = co_await harmonicsOf(scenario, systems_, request_.columns, cycle);
      co_return true;
    }
    throw Breakdown(
        "a motion closes once, but does not repeat when it is run from there. An event may act only once or "
        "keep changing a parameter, or the orbit is too unstable to follow");
  }

  const Model& model_;
  SystemCache& systems_;
  PeriodicRequest request_;
  Cursor origin_;
  std::vector<Warning> notes_;
  bool driven_;
  double period_ = 0;  // 0 while it is to be found
  double magnification_ = 1;
  bool conservative_ = false;
  double distance_ = 0;  // from the start's crossing to the orbit's, in the sizes

  Vector firstSizes_;  // of this search
  Vector startSizes_;  // of the first
  std::string reason_;
};

// Drops the events that change nothing, and gives the section's place among the rest.
std::optional<std::size_t> watchSection(Scenario& scenario, const PeriodicRequest& request) {
  Section section = request.section;
  section.everyTurn = true;
  std::optional<std::size_t> place;
  std::vector<NamedEvent> kept;
  for (std::size_t i = 0; i < scenario.events.size(); ++i) {
    NamedEvent event = scenario.events[i];
    if (request.event == i) {
      event.stop = false;
      section.event = event;
      if (event.acts()) place = kept.size();
    }
    if (event.stop || event.acts()) kept.push_back(std::move(event));
  }
  scenario.events = std::move(kept);
  if (place || section.period) return place;
  scenario = watchingSection(std::move(scenario), section);
  return scenario.events.size() - 1;
}

// Differences of runs need all the digits. Radau is slow to give them, and is kept only where it outruns
// Taylor.
Task<SolverOptions> exactSolver(Scenario scenario, SystemCache& systems) {
  const SolverOptions stiff{.method = scenario.solver.method, .tolerance = kStiffTolerance};
  if (kMethods[static_cast<std::size_t>(stiff.method)].name != "radau") co_return SolverOptions{};
  Vector reached;
  for (const SolverOptions& solver : {SolverOptions{}, stiff}) {
    scenario.solver = solver;
    Simulation trial(scenario, systems.dynamicsFor(scenario));
    while (trial.cursor().steps < kRacedSteps && !trial.ended()) {
      trial.advance();
      co_await kPause;
    }
    reached.push_back(trial.time());
  }
  co_return reached[1] > 2 * reached[0] ? stiff : SolverOptions{};
}

}  // namespace

Task<PeriodicOrbit> findPeriodicOrbit(Scenario scenario, SystemCache& systems, PeriodicRequest request,
                                      double& progress) {
  if (scenario.model->coordinates.size() > kMaxPeriodicCoordinates) {
    throw ScenarioError("model.coordinates",
                        "the limit for periodic orbits is " + std::to_string(kMaxPeriodicCoordinates));
  }
  scenario.solver = co_await exactSolver(scenario, systems);
  request.event = watchSection(scenario, request);
  refuseMemory(
      movingFormulas(scenario), role::kIntegral | role::kInitial, "model",
      "a periodic orbit needs a motion that depends on its present state only. Declare a state for it");
  OrbitSearch search(scenario, systems, std::move(request));
  try {
    co_return co_await search.find(progress);
  } catch (const Breakdown& breakdown) {
    std::string reason = breakdown.what();
    if (reason.ends_with('.')) reason.pop_back();
    throw ScenarioError("initial", "no periodic orbit was found near the start: " + reason);
  }
}

}  // namespace la
