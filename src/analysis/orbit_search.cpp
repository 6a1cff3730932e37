#include "analysis/orbit_search.hpp"

#include <algorithm>
#include <cmath>

#include "expr/error.hpp"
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

}  // namespace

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

OrbitSearch::OrbitSearch(const Scenario& scenario, SystemCache& systems, PeriodicRequest request)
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

Task<PeriodicOrbit> OrbitSearch::find(double& progress) {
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

// The first reason is the one about the start.
void OrbitSearch::blame(const std::string& reason) {
  if (reason_.empty()) reason_ = reason;
}

bool OrbitSearch::isAstray(const Shot& reached) {
  growSizes(reached.ranges, reached.from);
  return hasRunAway() || (route_.crossings > 0 && extentOf(reached.ranges) < kPointOrbit);
}

bool OrbitSearch::hasRunAway() const {
  for (std::size_t i = 0; i < sizes_.size(); ++i) {
    if (sizes_[i] > kRunaway * firstSizes_[i]) return true;
  }
  return false;
}

void OrbitSearch::sizeBy(const Journey& journey) {
  sizes_.assign(sizes_.size(), 0);
  growSizes(journey.ranges(), journey.lows);
  firstSizes_ = sizes_;
  if (startSizes_.empty()) startSizes_ = sizes_;
}

void OrbitSearch::refuseUncrossed(const Journey& journey) {
  const Cursor last = simulation_.cursor();
  sizes_ = spans();
  if (simulation_.scales().time * extentOf(magnitudesOf(read(*rates_, last))) < kPointOrbit)
    throw Breakdown("the motion stays at an equilibrium, " + describe(last) +
                    ", and does not cross the section");
  throw Breakdown(journey.crossings.empty() ? "the section is never crossed: " + journey.failure
                                            : journey.failure);
}

// An orbit of a driven system lasts a whole number of the drive's periods.
Task<double> OrbitSearch::periodOfDrive() {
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

Task<std::optional<OrbitSearch::Found>> OrbitSearch::close(Cursor at, Route route) {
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
Task<bool> OrbitSearch::hasFaded(const Cursor& at, const Shot& shot) {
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

Task<std::optional<OrbitSearch::Found>> OrbitSearch::seekByPeriod(const Cursor& from) {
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
std::vector<std::pair<std::size_t, double>> OrbitSearch::returnsToTry(const Journey& journey) const {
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
Task<std::optional<OrbitSearch::Found>> OrbitSearch::closeAfter(const Cursor& from, const Journey& journey,
                                                                std::size_t returns) {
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
    std::optional<Found> found = co_await close(co_await follow(from, {0, quiet - begin}), {returns, coast});
    if (found) co_return found;
  }
  co_return std::nullopt;
}

Task<std::optional<OrbitSearch::Found>> OrbitSearch::seekBySection(const Cursor& from) {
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
double OrbitSearch::distanceOf(const Shot& shot, const Journey& journey) const {
  const Vector& second = journey.sections[std::min<std::size_t>(1, journey.sections.size() - 1)];
  return std::min(norm(apart(shot.atSection, journey.sections[0])), norm(apart(shot.atSection, second)));
}

// A small motion has little energy to lose, down to what rounding hides.
bool OrbitSearch::keepsEnergy(const Journey& journey) {
  sizes_ = spans();
  const double share = std::clamp(extentOf(journey.ranges()), 0.01, 10.0);
  return energy_ && energySize_ > 0 && journey.energyChange <= kTie * energySize_ * share * share;
}

// An orbit that was found as several rounds of a shorter one.
Task<bool> OrbitSearch::shorten(Found& found) {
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

}  // namespace la
