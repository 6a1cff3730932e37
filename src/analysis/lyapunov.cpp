#include "analysis/lyapunov.hpp"

#include "analysis/neighbours.hpp"
#include "analysis/starts.hpp"
#include "analysis/variational.hpp"
#include "expr/error.hpp"

namespace la {

Lyapunov::Lyapunov(Scenario scenario, SystemCache& systems, LyapunovMethod method, Expr skip)
    : method_(method) {
  std::erase_if(scenario.events, [](const NamedEvent& event) { return !event.stop; });
  refuseMemory(
      systems.dynamicsFor(scenario)->sources(), role::kIntegral, "model",
      "the distance between two motions is measured in positions, velocities and declared states only");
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
