#include "simulation/probe.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace la {

Probe::Probe(const std::vector<Expr>& formulas) : function_(formulas) {
  for (const Expr node : reachable(formulas)) {
    if (node->op == Op::symbol && node.uses(role::kInitial | role::kIntegral)) remembered_.push_back(node);
    if (node->op != Op::symbol || !node.uses(role::kUnknown | role::kUnknownRate)) continue;
    const bool highest = !node.graph().symbolOf(node).rate;
    const std::size_t rateOrder = highest ? 2 : 1;
    unknownOrder_ = std::max(unknownOrder_.value_or(0), node.uses(role::kUnknown) ? 0 : rateOrder);
  }
}

void Probe::evaluate(const Snapshot& snapshot, double* values) const {
  function_.evaluate(snapshot, values);
  for (std::size_t i = 0; i < size(); ++i) {
    values[i] = std::isfinite(values[i]) ? values[i] + 0.0 : std::numeric_limits<double>::quiet_NaN();
  }
}

}  // namespace la
