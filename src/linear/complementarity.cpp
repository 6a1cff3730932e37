#include "linear/complementarity.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "linear/sparse_lu.hpp"

namespace la {
namespace {

enum class Standing : std::uint8_t { atLower, free, atUpper };

constexpr std::size_t kLargestDenseProblem = 16;

// Many contacts are each coupled to few others. Gives nothing where some may be redundant.
std::optional<Vector> solveSparsely(const Matrix& a, Vector load) {
  SparseLu lu;
  lu.begin(a.rows);
  for (std::size_t j = 0; j < a.rows; ++j) {
    for (std::uint32_t i = 0; i < a.rows; ++i) {
      if (a(i, j) != 0) lu.add(i, a(i, j));
    }
    if (!lu.finishColumnIfIndependent(std::sqrt(kSingularPivot))) return std::nullopt;
  }
  Vector solution(a.rows);
  lu.solve(load, solution);
  return solution;
}

// A problem in units where `a` has a unit diagonal.
class Pivoting {
 public:
  Pivoting(Matrix a, Vector b, std::vector<Bounds> bounds)
      : a_(std::move(a)), b_(std::move(b)), bounds_(std::move(bounds)), standings_(b_.size()) {
    for (std::size_t i = 0; i < b_.size(); ++i)
      standings_[i] = a_(i, i) > 0 ? Standing::free : Standing::atLower;
  }

  // Murty's least-index rule ends for a positive definite matrix, which a trace of softness makes of `a`.
  bool findStandings() {
    for (std::size_t round = 0; round < 100 + 20 * b_.size() * b_.size(); ++round) {
      const Vector x = solveFree(true);
      const double slack = kComplementaritySlack * norm(b_) + kNoiseMargin * kEpsilon * norm(x);
      std::size_t i = 0;
      while (i < x.size() && betterStanding(i, x, slack) == standings_[i]) ++i;
      if (i == x.size()) return true;
      standings_[i] = betterStanding(i, x, slack);
    }
    return false;
  }

  // The softness blurs a redundant force's share, so one that is at its bound may come out past it.
  Vector leastSolution() {
    for (;;) {
      Vector x = solveFree(false);
      const auto excess = [&](std::size_t i) {
        return std::max(bounds_[i].lower - x[i], x[i] - bounds_[i].upper);
      };
      std::size_t worst = 0;
      for (std::size_t i = 1; i < x.size(); ++i) worst = excess(i) > excess(worst) ? i : worst;
      if (!(excess(worst) > kComplementaritySlack * norm(x))) return x;
      standings_[worst] = x[worst] < bounds_[worst].lower ? Standing::atLower : Standing::atUpper;
    }
  }

 private:
  [[nodiscard]] Standing betterStanding(std::size_t i, const Vector& x, double slack) const {
    if (!(a_(i, i) > 0)) return standings_[i];
    if (standings_[i] != Standing::free) {
      const double w = dot(a_.row(i), x) + b_[i];
      return (standings_[i] == Standing::atLower ? w : -w) < -slack ? Standing::free : standings_[i];
    }
    if (x[i] < bounds_[i].lower - slack) return Standing::atLower;
    return x[i] > bounds_[i].upper + slack ? Standing::atUpper : Standing::free;
  }

  [[nodiscard]] Vector solveFree(bool soft) const {
    std::vector<std::size_t> free;
    Vector x(b_.size());
    for (std::size_t i = 0; i < x.size(); ++i) {
      if (standings_[i] == Standing::free) free.push_back(i);
      if (standings_[i] != Standing::free)
        x[i] = standings_[i] == Standing::atLower ? bounds_[i].lower : bounds_[i].upper;
    }
    Vector load;
    load.reserve(free.size());
    for (const std::size_t i : free) load.push_back(-b_[i] - dot(a_.row(i), x));
    Matrix part = a_.select(free, free);
    for (std::size_t i = 0; soft && i < free.size(); ++i) part(i, i) += kSoftness;
    std::optional<Vector> solved =
        free.size() > kLargestDenseProblem ? solveSparsely(part, load) : std::nullopt;
    if (!solved) solved = leastSquares(part, load, soft ? 0 : kSingularPivot);
    for (std::size_t i = 0; i < free.size(); ++i) x[free[i]] = (*solved)[i];
    return x;
  }

  Matrix a_;
  Vector b_;
  std::vector<Bounds> bounds_;
  std::vector<Standing> standings_;
};

}  // namespace

std::optional<Vector> solveComplementarity(const Matrix& a, const Vector& b, std::vector<Bounds> bounds) {
  if (b.empty()) return b;
  if (b.size() == 1)
    return Vector{std::clamp(a(0, 0) > 0 ? -b[0] / a(0, 0) : 0, bounds[0].lower, bounds[0].upper)};
  Vector factors(b.size());
  for (std::size_t i = 0; i < b.size(); ++i) factors[i] = a(i, i) > 0 ? 1 / std::sqrt(a(i, i)) : 0;
  Matrix balanced = a;
  Vector load = b;
  std::vector<Bounds> scaled(b.size());
  for (std::size_t i = 0; i < b.size(); ++i) {
    load[i] *= factors[i];
    if (factors[i] > 0) scaled[i] = {bounds[i].lower / factors[i], bounds[i].upper / factors[i]};
    for (std::size_t j = 0; j < b.size(); ++j) balanced(i, j) *= factors[i] * factors[j];
  }
  Pivoting pivoting(std::move(balanced), std::move(load), std::move(scaled));
  if (!pivoting.findStandings()) return std::nullopt;
  Vector x = pivoting.leastSolution();
  for (std::size_t i = 0; i < b.size(); ++i)
    x[i] = std::clamp(x[i] * factors[i], bounds[i].lower, bounds[i].upper);
  return x;
}

}  // namespace la
