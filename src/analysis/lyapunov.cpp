#include "analysis/lyapunov.hpp"

#include "analysis/neighbours.hpp"
#include "analysis/starts.hpp"
#include "analysis/variational.hpp"
#include "expr/error.hpp"

namespace la {
namespace {

// `formulas` are those of the dynamics. A parameter that only keeps a tally has no say.
bool steers(Expr parameter, const Scenario& scenario, std::vector<Expr> formulas) {
  for (const NamedEvent& event : scenario.events) {
    if (event.condition) formulas.push_back(event.condition);
    for (const auto& [target, value] : event.set) {
      if (target != parameter) formulas.push_back(value);
    }
  }
  for (const Contact& contact : scenario.model->contacts) formulas.push_back(contact.restitution);
  return std::ranges::any_of(formulas, [&](Expr formula) { return dependsOn(formula, parameter); });
}

void refuseRememberingParameters(const Scenario& scenario, const Dynamics& dynamics) {
  for (const NamedEvent& event : scenario.events) {
    for (const auto& [target, value] : event.set) {
      if (!target.uses(role::kParameter) || !value.uses(role::kVarying)) continue;
      if (!steers(target, scenario, dynamics.sources())) continue;
      throw ScenarioError(
          "events",
          "the event " + event.name + " keeps part of the motion in the parameter " +
              target.graph().symbolOf(target).name +
              ", and the distance between two motions is measured in positions and velocities only");
    }
  }
}

}  // namespace

Lyapunov::Lyapunov(Scenario scenario, SystemCache& systems, LyapunovMethod method, Expr skip)
    : method_(method) {
  std::erase_if(scenario.events, [](const NamedEvent& event) { return !event.stop && !event.acts(); });
  refuseMemory(
      systems.dynamicsFor(scenario)->sources(), role::kIntegral, "model",
      "the distance between two motions is measured in positions, velocities and declared states only");
  refuseRememberingParameters(scenario, *systems.dynamicsFor(scenario));
  const double from = transientOf(skip, scenario);
  const std::string obstacle = obstacleToVariations(scenario, *systems.dynamicsFor(scenario));
  if (method == LyapunovMethod::variational && !obstacle.empty())
    throw ScenarioError("method", "the variational equations do not serve this scenario, as " + obstacle);
  if (method == LyapunovMethod::automatic)
    method_ = obstacle.empty() ? LyapunovMethod::variational : LyapunovMethod::neighbours;
  disturbance_ = method_ == LyapunovMethod::variational ? followVariation(scenario, systems, from)
                                                        : followNeighbour(scenario, systems, from);
}

double Lyapunov::exponent() const {
  if (disturbance_->vanished()) return -kNever;
  const Vector estimates = disturbance_->log().exponents();
  return estimates.empty() || !disturbance_->outcome().stopped.empty() ? kNoValue : estimates.back();
}

}  // namespace la
