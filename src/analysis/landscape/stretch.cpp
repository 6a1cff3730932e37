#include "analysis/landscape/stretch.hpp"

#include "mechanics/slopes.hpp"
#include "simulation/run.hpp"

namespace la::landscape {
namespace {

constexpr std::size_t kRunSamples = 400;
// A run is looked at only to size the figure and to check it, so a very long one is left early.
constexpr std::size_t kMostRunSteps = 5000;
// The share of its span by which a momentum may drift.
constexpr double kMomentumDrift = 1e-5;

class Sampler {
 public:
  Sampler(Simulation& simulation, const std::vector<Symmetry>& symmetries)
      : simulation_(simulation),
        model_(*simulation.scenario().model),
        symmetries_(symmetries),
        probe_(simulation.dynamics()->probe({model_.function})) {}

  void take(double t) {
    stretch.samples.push_back(simulation_.snapshotAt(t, *probe_));
    stretch.samples.back()[model_.time] = t;
  }

  // Takes a step, and samples it. True if an event at its end has changed a constant.
  bool step() {
    const Scenario& scenario = simulation_.scenario();
    advanceWithinLimits(simulation_);
    while (next_ < kRunSamples && scenario.duration * shareAt(next_, kRunSamples) < simulation_.time())
      take(scenario.duration * shareAt(next_++, kRunSamples));
    const bool hasJumped = !simulation_.events.empty();
    simulation_.events.clear();
    if (!hasJumped || !simulation_.stopped().empty() || simulation_.time() > scenario.duration) return false;
    take(simulation_.time());
    return differs(stretch.samples.front(), stretch.samples.back());
  }

  Stretch stretch;

 private:
  [[nodiscard]] bool differs(const Snapshot& before, const Snapshot& after) const {
    const auto isSet = [&](const Parameter& parameter) {
      return before[parameter.symbol] != after[parameter.symbol] &&
             std::ranges::any_of(model_.dynamicsFormulas(),
                                 [&](Expr formula) { return dependsOn(formula, parameter.symbol); });
    };
    const auto isKicked = [&](const Symmetry& symmetry) {
      const double span = spanOf(symmetry.momentum, before, model_.state(), simulation_.scales().state);
      const double change = evaluate(symmetry.momentum, after) - evaluate(symmetry.momentum, before);
      return std::abs(change) > kMomentumDrift * span;
    };
    return std::ranges::any_of(model_.parameters, isSet) || std::ranges::any_of(symmetries_, isKicked);
  }

  Simulation& simulation_;
  const Model& model_;
  const std::vector<Symmetry>& symmetries_;
  std::shared_ptr<const Probe> probe_;
  std::size_t next_ = 1;
};

}  // namespace

Task<Stretch> findStretch(Simulation& simulation, const std::vector<Symmetry>& symmetries, double at) {
  const Scenario& scenario = simulation.scenario();
  const bool mayChange = std::ranges::any_of(scenario.events, &NamedEvent::acts);
  Sampler sampler(simulation, symmetries);
  Stretch& stretch = sampler.stretch;
  stretch.times = {0, kInfinity};
  sampler.take(0);
  for (std::size_t steps = 0; !simulation.ended(); ++steps) {
    const bool isPast = !mayChange || simulation.time() > at;
    if (isPast && (simulation.time() > scenario.duration || steps > kMostRunSteps)) {
      if (mayChange) stretch.times.high = std::min(simulation.time(), scenario.duration);
      break;
    }
    co_await kPause;
    if (!sampler.step() || !mayChange) continue;
    if (simulation.time() > at) {
      stretch.samples.pop_back();
      stretch.times.high = simulation.time();
      break;
    }
    stretch.samples = {Snapshot(stretch.samples.back())};
    stretch.times.low = simulation.time();
  }
  if (simulation.time() < scenario.duration) stretch.outcome.stopped = simulation.stopped();
  co_return std::move(stretch);
}

}  // namespace la::landscape
