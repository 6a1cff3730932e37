#include "analysis/fit/certainty.hpp"

#include <algorithm>
#include <cmath>

namespace la {
namespace {

// The sum of v v^T / s^2 over some directions, or of v v^T, which projects onto them.
Matrix outerSum(std::span<const SingularDirection> directions, std::size_t size, bool overSquares) {
  Matrix sum(size, size);
  for (const auto& [value, vector] : directions) {
    const double weight = overSquares ? 1 / (value * value) : 1;
    for (std::size_t i = 0; i < size; ++i) {
      for (std::size_t j = 0; j < size; ++j) sum(i, j) += weight * (vector[i] * vector[j]);
    }
  }
  return sum;
}

// The values that the projection onto the open directions joins, directly or through others.
std::vector<std::vector<std::size_t>> groupsIn(const Matrix& open, double least) {
  std::vector<std::vector<std::size_t>> groups;
  std::vector<bool> taken(open.rows);
  for (std::size_t first = 0; first < open.rows; ++first) {
    if (taken[first] || open(first, first) <= least * least) continue;
    taken[first] = true;
    std::vector<std::size_t> group{first};
    for (std::size_t k = 0; k < group.size(); ++k) {
      for (std::size_t j = 0; j < open.rows; ++j) {
        const double overlap = std::abs(open(group[k], j));
        if (taken[j] || open(j, j) <= least * least || overlap <= least * least) continue;
        if (overlap <= least * std::sqrt(open(j, j) * open(group[k], group[k]))) continue;
        taken[j] = true;
        group.push_back(j);
      }
    }
    std::ranges::sort(group);
    groups.push_back(std::move(group));
  }
  return groups;
}

}  // namespace

// The covariance is s^2 (J^T J)^-1, with s^2 the sum of squares over the readings less the rank. Where J^T J
// is singular, its pseudo-inverse serves the values that have no part in the open directions.
Certainty certaintyOf(Misfit& misfit, double blur) {
  const std::size_t n = misfit.values.size();
  const std::size_t rank = rankOf(misfit, blur);
  const std::vector<SingularDirection> directions = singularDirections(misfit.linear.factor());
  const Matrix told = outerSum(std::span(directions).first(rank), n, true);
  const Matrix open = outerSum(std::span(directions).subspan(rank), n, false);
  const double variance =
      misfit.count > rank ? misfit.squares / static_cast<double>(misfit.count - rank) : kNoValue;

  Certainty certainty{Vector(n), Matrix(n, n), groupsIn(open, std::sqrt(blur))};
  for (std::size_t j = 0; j < n; ++j)
    certainty.errors[j] = misfit.sizes[j] * std::sqrt(variance * told(j, j));
  for (const std::vector<std::size_t>& group : certainty.inseparable) {
    for (const std::size_t j : group) certainty.errors[j] = kInfinity;
  }
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j < n; ++j) {
      const bool isOpen = std::isinf(certainty.errors[i]);
      if (isOpen != std::isinf(certainty.errors[j])) continue;
      const Matrix& from = isOpen ? open : told;
      certainty.correlations(i, j) =
          i == j ? 1 : std::clamp(from(i, j) / std::sqrt(from(i, i) * from(j, j)), -1.0, 1.0);
    }
  }
  return certainty;
}

}  // namespace la
