#include "analysis/landscape/formula_solver.hpp"

#include <algorithm>

namespace la::landscape {

Vector valuesAt(const Probe& probe, const Snapshot& at) {
  Vector values(probe.size());
  probe.evaluate(at, values.data());
  return values;
}

FormulaSolver::FormulaSolver(const Dynamics& dynamics, std::vector<Expr> formulas, std::vector<Expr> unknowns,
                             std::span<const double> sizes)
    : unknowns_(std::move(unknowns)), sizes_(sizes.begin(), sizes.end()) {
  sizes_.resize(unknowns_.size());
  for (std::size_t row = 0; row < unknowns_.size(); ++row) {
    for (const Expr slope : gradient(formulas[row], unknowns_)) {
      formulas.push_back(slope);
      if (std::ranges::any_of(unknowns_, [&](Expr unknown) { return dependsOn(slope, unknown); }))
        isLinear_ = false;
    }
  }
  values_ = dynamics.probe(formulas);
}

Vector FormulaSolver::stepAt(const Snapshot& at, std::span<const double> targets) const {
  const std::size_t n = unknowns_.size();
  const Vector values = valuesAt(*values_, at);
  Vector misses(n);
  for (std::size_t i = 0; i < n; ++i) misses[i] = (i < targets.size() ? targets[i] : 0) - values[i];
  Matrix slopes(n, n);
  std::ranges::copy(std::span(values).subspan(n), slopes.values.begin());
  return inverse(std::move(slopes)) * misses;
}

// Newton's method, with each step halved until the formulas exist at its end, as they do not past the speed
// of light.
bool FormulaSolver::iterate(Snapshot& at, std::span<const double> targets) const {
  constexpr int kRounds = 80;
  Vector step = stepAt(at, targets);
  for (int round = 0; round < kRounds && allFinite(step); ++round) {
    Snapshot moved = at;
    for (std::size_t i = 0; i < step.size(); ++i) moved[unknowns_[i]] += step[i];
    Vector next = stepAt(moved, targets);
    if (!allFinite(next)) {
      for (double& part : step) part /= 2;
      continue;
    }
    at = std::move(moved);
    const auto isSettled = [&](std::size_t i) {
      return std::abs(next[i]) <= kConverged * (sizes_[i] + std::abs(at[unknowns_[i]]));
    };
    if (std::ranges::all_of(firstIndices(next.size()), isSettled)) return true;
    step = std::move(next);
  }
  return false;
}

bool FormulaSolver::solve(Snapshot& at, std::span<const double> targets) const {
  for (const Expr unknown : unknowns_) at[unknown] = 0;
  if (!isLinear_) return iterate(at, targets);
  const Vector solution = stepAt(at, targets);
  for (std::size_t i = 0; i < solution.size(); ++i) at[unknowns_[i]] = solution[i];
  return allFinite(solution);
}

}  // namespace la::landscape
