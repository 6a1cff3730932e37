#include "simulation/branches.hpp"

#include <algorithm>
#include <cmath>

namespace la {

void settleBranches(const Dynamics& dynamics, Evaluator& evaluator, std::vector<std::size_t> open,
                    Vector& branches, const Vector& noise) {
  // Each round settles at least one more level of nesting.
  for (std::size_t round = 0; !open.empty(); ++round) {
    if (round > branches.size()) throw Breakdown("its conditions do not agree on their branches");
    const Vector arguments = dynamics.switchArguments()(evaluator.snapshot(), branches.data());
    std::vector<std::size_t> next;
    for (const std::size_t i : open) {
      const bool centred = !noise.empty() && std::abs(arguments[i]) <= kNoiseMargin * noise[i];
      const double branch = applyToNumbers(dynamics.switches()[i]->op, centred ? 0 : arguments[i]);
      if (!std::isfinite(branch) || branch == branches[i]) continue;
      branches[i] = branch;
      next.insert(next.end(), dynamics.dependents()[i].begin(), dynamics.dependents()[i].end());
    }
    open = std::move(next);
  }
}

}  // namespace la
