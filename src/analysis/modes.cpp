#include "analysis/modes.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/equilibrium.hpp"
#include "analysis/flatness.hpp"
#include "analysis/flow_modes.hpp"
#include "analysis/quick_inverse.hpp"
#include "analysis/starts.hpp"
#include "analysis/vibrations.hpp"
#include "expr/error.hpp"
#include "mechanics/slopes.hpp"
#include "simulation/projection.hpp"
#include "simulation/simulation.hpp"
#include "simulation/start.hpp"

namespace la {
namespace {

// Of the amplitude, for a mode that runs away: it is to be seen leaving.
constexpr double kUnstableShare = 0.1;

struct Observable {
  std::string name;
  Expr formula;
};

// What tells states apart: the state itself, or a model's columns where its coordinates are a chart's.
std::vector<Observable> observablesOf(const Model& model, const Snapshot& snapshot) {
  std::vector<Observable> observables;
  if (!model.function.uses(role::kDiscrete)) {
    for (const Expr symbol : model.state())
      observables.push_back({model.graph->symbolOf(symbol).name, symbol});
    return observables;
  }
  for (const std::string& name : model.columns) {
    const Expr formula = model.find(name);
    if (std::isfinite(evaluate(formula, snapshot))) observables.push_back({name, formula});
  }
  return observables;
}

// Columns in which a unit of motion along the constraints has unit inertia.
Matrix freeDirections(const Statics& statics, const Matrix& gradients, const Matrix& mass) {
  Matrix open = nullSpace(columnsIn(statics.units(), gradients));
  if (open.columns == 0) return open;
  const Matrix directions = transposed(columnsIn(statics.units(), transposed(open)));
  const std::optional<Matrix> whitened = whitening(transposed(directions) * mass * directions);
  if (!whitened || dot(whitened->values, whitened->values) > 1 / kSingularPivot) {
    throw ScenarioError("model",
                        "some motion has no positive inertia at the equilibrium, as at the pole of polar "
                        "coordinates. Use coordinates that are regular there");
  }
  return directions * *whitened;
}

// The power of ten below a size. One that is itself a power of ten, to rounding, gives the next.
double roundBelow(double size) { return std::pow(10.0, std::ceil(std::log10(size) - kProbeShare) - 1); }

class ModeFinder {
 public:
  ModeFinder(const Simulation& simulation, const Statics& statics, Configuration rest)
      : simulation_(simulation),
        statics_(statics),
        model_(statics.model()),
        rest_(std::move(rest)),
        linear_(statics.linearise(rest_)),
        observables_(observablesOf(model_, rest_.snapshot)) {
    if (!allFinite(linear_.stiffness.values) || !allFinite(linear_.drag.values))
      throw ScenarioError("model", "the forces have no derivative at the equilibrium, so there are no modes");
    directions_ = freeDirections(statics, statics.balance(rest_).gradients, linear_.mass);
    for (const Observable& observable : observables_) {
      if (!isPositional(observable.formula)) continue;
      coordinates_.push_back(observable.name);
      for (const Expr slope : gradient(observable.formula, model_.positions()))
        shown_.values.push_back(evaluate(slope, rest_.snapshot));
      const double span =
          spanOf(observable.formula, rest_.snapshot, model_.state(), simulation.scales().state);
      reaches_.push_back(roundBelow(span));
    }
    shown_.rows = coordinates_.size();
    shown_.columns = model_.coordinates.size();
    shown_ = shown_ * directions_;
  }

  [[nodiscard]] const std::vector<std::string>& coordinates() const { return coordinates_; }
  [[nodiscard]] Snapshot equilibrium() const { return startFor(rest_.snapshot); }

  [[nodiscard]] Vibrations vibrations() const {
    const Matrix back = transposed(directions_);
    const Matrix stiffness = back * linear_.stiffness * directions_;
    Vibrations found =
        solveVibrations(back * linear_.drag * directions_,
                        withoutRounding(statics_, rest_, directions_, stiffness), norm(stiffness.values));
    if (found.modes.size() != directions_.columns)
      throw ScenarioError("model", "the modes could not be computed");
    return found;
  }

  [[nodiscard]] bool slipsAway(const Eigenpair& pair) const {
    if (pair.value != 0.0) return false;
    Vector direction;
    for (const Complex part : times(directions_, pair.vector)) direction.push_back(part.real());
    return pushesAway(statics_, rest_, direction, simulation_.scales());
  }

  [[nodiscard]] NormalMode modeOf(const Eigenpair& pair, std::optional<double> amplitude) const {
    const std::vector<Complex> seen = times(shown_, pair.vector);
    // Of parts that are equally large, the first is to be the positive one.
    Complex largest = 0;
    for (const Complex part : seen)
      largest = std::abs(part) > (1 + kTie) * std::abs(largest) ? part : largest;
    NormalMode mode{pair.value.real(), pair.value.imag(), {}, {}, {}};
    for (const Complex part : seen) {
      const Complex share = part / largest;
      const double sign = share.real() < -kNegligiblePart ? -1 : 1;
      mode.shape.push_back(std::abs(share) < kNegligiblePart ? 0 : sign * std::abs(share));
      mode.phase.push_back(std::abs(share.imag()) < kNegligiblePart ? 0 : std::arg(sign * share));
    }
    double reach = kInfinity;
    for (std::size_t i = 0; i < seen.size(); ++i) {
      if (reaches_[i] > 0) reach = std::min(reach, reaches_[i] * std::abs(largest / seen[i]));
    }
    const double size = amplitude.value_or(reach) * (mode.growth > 0 ? kUnstableShare : 1);
    mode.start = playing(pair, size / largest);
    return mode;
  }

 private:
  [[nodiscard]] const std::vector<Row>& rows() const { return simulation_.dynamics()->rows(); }

  static std::vector<Complex> times(const Matrix& a, const std::vector<Complex>& x) {
    std::vector<Complex> product(a.rows);
    for (std::size_t i = 0; i < a.rows; ++i) {
      for (std::size_t j = 0; j < a.columns; ++j) product[i] += a(i, j) * x[j];
    }
    return product;
  }

  [[nodiscard]] Snapshot displaced(const Eigenpair& pair, Complex factor) const {
    Vector shift;
    Vector rate;
    for (const Complex part : times(directions_, pair.vector)) {
      // A zero mode is a drift, and shows only if it is pushed.
      shift.push_back(pair.value == 0.0 ? 0 : (factor * part).real());
      rate.push_back(
          (factor * part * (pair.value == 0.0 ? 1 / simulation_.scales().time : pair.value)).real());
    }
    Vector second = linear_.fromRate * rate;
    addScaled(second, 1, linear_.fromPosition * shift);
    Snapshot snapshot = rest_.snapshot;
    const std::vector<Expr> state = model_.state();
    for (std::size_t i = 0; i < shift.size(); ++i) {
      snapshot[state[i]] += shift[i];
      snapshot[state[model_.layout().velocityOf(i)]] += second[i];
    }
    const bool isLarge = shift.size() > kLargestSmallSearch && model_.contacts.empty();
    if ((model_.begin || isLarge) && !model_.constraints.empty()) keepConstraints(snapshot);
    return snapshot;
  }

  // A built-in's start names reach only states that are on its constraints. For a large model, this is far
  // quicker than the start's own search.
  void keepConstraints(Snapshot& snapshot) const {
    const std::vector<Expr> state = model_.state();
    Instant point;
    for (const Expr symbol : state) point.state.push_back(snapshot[symbol]);
    Evaluators evaluators(*simulation_.dynamics());
    Vector magnitudes = magnitudesOf(point.state);
    addScaled(magnitudes, 1, simulation_.scales().state);
    project(*simulation_.dynamics(), evaluators.in(simulation_.cursor().mode), true, magnitudes, point);
    for (std::size_t i = 0; i < state.size(); ++i) snapshot[state[i]] = point.state[i];
  }

  // The amplitude is halved while it reaches into a wall, or out of the model's domain.
  [[nodiscard]] Snapshot playing(const Eigenpair& pair, Complex factor) const {
    for (int halving = 0; halving < 12; ++halving, factor /= 2) {
      try {
        Snapshot start = startFor(displaced(pair, factor));
        bool clear = std::isfinite(evaluate(model_.function, start));
        for (std::size_t i = 0; i < rows().size(); ++i)
          clear =
              clear && (rest_.status[i] != RowStatus::off || evaluate(rows()[i].positionError, start) <= 0);
        if (clear) return start;
      } catch (const std::runtime_error&) {
        continue;
      }
    }
    return equilibrium();
  }

  // The start rules find a built-in's start names, and mend what a straight move misses of curved
  // constraints.
  [[nodiscard]] Snapshot startFor(const Snapshot& state) const {
    Scenario scenario = simulation_.scenario();
    scenario.initial.clear();
    for (const auto& [name, formula] : observables_)
      scenario.initial.push_back({name, formula, {}, evaluate(formula, state)});
    for (const std::size_t i : holdingRows(rest_.status)) {
      if (rows()[i].kind != RowKind::contact) continue;
      const Contact& contact = model_.contacts[rows()[i].owner];
      scenario.initial.push_back({contact.name, rows()[i].positionError, {}, 0});
      scenario.initial.push_back({contact.name, rows()[i].velocityError, {}, 0});
    }
    std::vector<std::string> moves;
    return completeStart(scenario, moves);
  }

  const Simulation& simulation_;
  const Statics& statics_;
  const Model& model_;
  Configuration rest_;
  Linearisation linear_;
  std::vector<Observable> observables_;
  Matrix directions_;
  std::vector<std::string> coordinates_;
  Matrix shown_;    // the slopes of those coordinates along the directions
  Vector reaches_;  // how far each may move in a mode that is played
};

// A Hamiltonian's momenta need not be 0 at rest.
bool isMoving(const Statics& statics, const Configuration& start, const Scales& scales) {
  Configuration still = start;
  statics.balance(still);
  const std::vector<Expr> state = statics.model().state();
  for (std::size_t i = 0; i < state.size(); ++i) {
    if (std::abs(start.snapshot[state[i]] - still.snapshot[state[i]]) > kCancelled * scales.state[i])
      return true;
  }
  return false;
}

void refuseMovingConstraints(const Model& model, const Snapshot& start, const Scales& scales) {
  for (const Constraint& constraint : model.constraints) {
    if (constraint.holonomic) continue;
    const Expr atRest = atZero({&constraint.residual, 1}, model.velocities())[0];
    Snapshot elsewhere = start;
    for (std::size_t i = 0; i < model.coordinates.size(); ++i)
      elsewhere[model.coordinates[i].position] += scales.state[i] * arbitrary(0, i);
    if (!(std::abs(evaluate(atRest, elsewhere)) > 0)) continue;
    throw ScenarioError("model.velocity_constraints",
                        "a velocity constraint forces a motion, as a turntable does, so nothing can rest");
  }
}

Task<Modes> modesAbout(const Simulation& simulation, const Statics& statics, const Configuration& start,
                       const Configuration& rest, std::optional<double> amplitude) {
  const Model& model = statics.model();
  const ModeFinder finder(simulation, statics, rest);

  Modes result{
      finder.coordinates(), finder.equilibrium(), evaluate(model.energy(), rest.snapshot), {}, {}, {}};
  for (const std::size_t i : holdingRows(rest.status)) {
    const Row& row = statics.rows()[i];
    if (row.kind != RowKind::contact) continue;
    const std::string& name = model.contacts[row.owner].name;
    if (result.resting.empty() || result.resting.back() != name) result.resting.push_back(name);
  }
  bool slipping = false;
  const Vibrations vibrations = finder.vibrations();
  result.eigenvalues = vibrations.eigenvalues;
  for (const Eigenpair& pair : vibrations.modes) {
    co_await kPause;
    result.modes.push_back(finder.modeOf(pair, amplitude));
    slipping = slipping || finder.slipsAway(pair);
  }
  std::stable_sort(result.modes.begin(), result.modes.end(),
                   [](const NormalMode& a, const NormalMode& b) { return a.frequency() < b.frequency(); });

  for (const Warning& warning : simulation.warnings) result.warnings.push_back(warning.text);
  if (isMoving(statics, start, simulation.scales())) {
    result.warnings.emplace_back(
        "The start's velocities are left out: these are the modes about a state of rest, not about that "
        "motion.");
  }
  if (slipping) {
    result.warnings.emplace_back(
        "Along a zero mode the forces push away from the equilibrium: it is neutral to first order, but not "
        "stable.");
  }
  if (std::any_of(result.modes.begin(), result.modes.end(), [](const auto& mode) { return mode.growth < 0; }))
    result.warnings.emplace_back("The motion is damped: these are the damped frequencies, 0 if overdamped.");
  co_return result;
}

// About the kinetic energy of moving each coordinate by its scale in the run's time.
double energyScaleOf(const Statics& statics, const Scales& scales) {
  double energy = 0;
  for (std::size_t i = 0; i < statics.units().size(); ++i) {
    const double speed = scales.state[i] / statics.units()[i] / scales.time;
    energy += speed * speed;
  }
  return energy;
}

// Along a zero mode there are equilibria without end, and one stands for all.
bool inOneValley(const Modes& a, const Modes& b, double energyScale) {
  const auto drifts = [](const Modes& about) {
    return std::any_of(about.modes.begin(), about.modes.end(),
                       [](const NormalMode& mode) { return mode.kind() == "zero"; });
  };
  return drifts(a) && drifts(b) && std::abs(a.energy - b.energy) <= kTie * (energyScale + std::abs(a.energy));
}

}  // namespace

std::string NormalMode::kind() const {
  if (growth > 0) return "unstable";
  if (growth < 0) return oscillation > 0 ? "damped" : "overdamped";
  return oscillation > 0 ? "oscillating" : "zero";
}

std::string Modes::stability() const {
  const auto has = [&](const char* kind) {
    return std::any_of(modes.begin(), modes.end(),
                       [&](const NormalMode& mode) { return mode.kind() == kind; });
  };
  if (has("unstable")) return "unstable";
  if (has("zero")) return "neutral";
  return has("oscillating") || modes.empty() ? "stable" : "asymptotically stable";
}

void requireModes(const Scenario& scenario) {
  const Model& model = *scenario.model;
  refuseMemory(model.dynamicsFormulas(), role::kIntegral | role::kInitial, "model",
               "modes need forces that depend on the present positions and velocities only");
  refuseInterventions(scenario, role::kVarying | role::kParameter,
                      "modes are those of one smooth system, left to itself");
  if (!model.frictions.empty()) {
    const Friction& friction = model.frictions.front();
    throw ScenarioError(friction.field,
                        "the friction " + friction.name +
                            " holds the system anywhere in a range, and its force is not linear in a small "
                            "motion, so there are no normal modes. Leave it out for the modes of free "
                            "sliding, or make its slip a velocity constraint for those while it sticks");
  }
  for (const Contact& contact : model.contacts) {
    if (contact.between.empty() || !contact.gap.uses(role::kDiscrete)) continue;
    throw ScenarioError(
        contact.field, "the corners and sides at which " + contact.between +
                           " meet change as they move, and the search for an equilibrium cannot follow that");
  }
}

Task<std::vector<Modes>> findModes(Scenario scenario, SystemCache& systems, std::optional<double> amplitude,
                                   bool withOthers, double& progress) {
  const Model& model = *scenario.model;
  requireModes(scenario);
  scenario.events.clear();
  if (!model.equations.empty()) co_return co_await findFlowModes(scenario, systems, amplitude, withOthers);
  const Simulation simulation(scenario, systems.dynamicsFor(scenario));
  Configuration start{simulation.start(), simulation.cursor().mode->status};
  // Where a switch sticks there are no modes, and `findEquilibrium` says so.
  for (std::size_t i = 0; i < start.status.size(); ++i) {
    if (simulation.dynamics()->rows()[i].isSwitch()) start.status[i] = RowStatus::sliding;
  }
  refuseMovingConstraints(model, start.snapshot, simulation.scales());
  const Statics statics =
      inField("model", [&] { return Statics(*simulation.dynamics(), start.snapshot, simulation.scales()); });
  const Configuration rest = co_await findEquilibrium(statics, start, simulation.scales());
  progress = withOthers ? 0.2 : 0.6;
  std::vector<Modes> all;
  all.push_back(co_await modesAbout(simulation, statics, start, rest, amplitude));
  if (!withOthers) co_return all;
  progress = 0.3;
  const double energyScale = energyScaleOf(statics, simulation.scales());
  const std::vector<Configuration> others =
      co_await findOtherEquilibria(statics, start, rest, simulation.scales());
  progress = 0.6;
  for (const Configuration& other : others) {
    progress += 0.39 / static_cast<double>(others.size());
    if (all.size() == kMaxEquilibria) break;
    try {
      statics.requireSteady(other);
      statics.requireSmooth(other);
      Modes modes = co_await modesAbout(simulation, statics, start, other, amplitude);
      const auto joined = [&](const Modes& known) { return inOneValley(known, modes, energyScale); };
      if (std::none_of(all.begin(), all.end(), joined)) all.push_back(std::move(modes));
    } catch (const ScenarioError&) {
      continue;  // it has no modes to offer
    }
  }
  co_return all;
}

}  // namespace la
