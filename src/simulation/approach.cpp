#include "simulation/approach.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace la {
namespace {

constexpr int kMaxSparseApproaches = 40;
// With less damping, the rows of a sparse step would come to depend on one another.
constexpr double kLeastSparseDamping = 1e-6;

// What is made small, and its derivatives along the search space's directions.
struct Misfit {
  Vector values;
  Matrix jacobian;
};

struct SparseMisfit {
  Vector values;
  SparseRows jacobian;
};

// The misfit at a snapshot, along the directions that the kept conditions leave open.
struct Slope {
  Slope(const Conditions& kept, const Misfit& misfit, const Snapshot& snapshot) : cost(norm(misfit.values)) {
    tangents = nullSpace(kept.jacobian(snapshot));
    const Matrix along = misfit.jacobian * tangents;
    curvature = transposed(along) * along;
    gradient = transposed(along) * misfit.values;
  }

  double cost;
  Matrix tangents;
  Matrix curvature;
  Vector gradient;
};

// Levenberg and Marquardt's method along the conditions. Near the least misfit the cost is too flat to steer
// by, and the gradient takes over.
void approach(const Conditions& kept, const std::function<Misfit(const Snapshot&)>& misfit,
              Snapshot& snapshot) {
  Slope here(kept, misfit(snapshot), snapshot);
  double damping = 1;
  for (int round = 0; round < 200 && damping < 1e8; ++round) {
    const double stiffness = trace(here.curvature);
    if (!(norm(here.gradient) > 4 * kEpsilon * here.cost * std::sqrt(stiffness))) return;
    Matrix damped = here.curvature;
    for (std::size_t i = 0; i < damped.rows; ++i) damped(i, i) += damping * stiffness;
    Vector step = here.tangents * (inverse(damped) * here.gradient);
    for (double& part : step) part = -part;

    Snapshot next = kept.space().moved(snapshot, step);
    const bool feasible = satisfy(kept, next);
    Slope there(kept, misfit(next), next);
    const bool flat = std::abs(there.cost - here.cost) <= kConverged * here.cost;
    if (!feasible || !(flat ? norm(there.gradient) < norm(here.gradient) : there.cost < here.cost)) {
      damping = std::max(8 * damping, 1e-2);
      continue;
    }
    const bool overshot = dot(there.tangents * there.gradient, step) > 0;
    damping = overshot ? 2 * damping : std::max(damping / 4, 1e-12);
    snapshot = std::move(next);
    here = std::move(there);
  }
}

// The step d with C d = 0 that makes |r + J d|^2 + mu |d|^2 least. With u = sqrt(mu) d, it is the shortest
// (u, s) with C u = 0 and J u / sqrt(mu) - s = -r.
Vector dampedStep(const Conditions& kept, const Snapshot& at, const SparseMisfit& misfit, double damping) {
  const auto& [values, jacobian] = misfit;
  const double stretch = 1 / (std::sqrt(damping) * largestMagnitude(rowLengths(jacobian, values.size())));
  SparseRows rows = kept.sparseJacobian(at);
  const auto top = static_cast<std::uint32_t>(kept.list().size());
  Vector load(top + values.size());
  for (std::size_t e = 0; e < jacobian.values.size(); ++e) {
    rows.places.push_back({top + jacobian.places[e].row, jacobian.places[e].column});
    rows.values.push_back(stretch * jacobian.values[e]);
  }
  for (std::uint32_t i = 0; i < values.size(); ++i) {
    rows.places.push_back({top + i, static_cast<std::uint32_t>(rows.columns++)});
    rows.values.push_back(-1);
    load[top + i] = -values[i];
  }
  Vector step = shortestSolution(rows, load);
  step.resize(jacobian.columns);
  for (double& part : step) part *= stretch;
  return step;
}

// The same method for a large model. It ends when the cost is flat to rounding.
void approachSparsely(const Conditions& kept, const std::function<SparseMisfit(const Snapshot&)>& misfit,
                      Snapshot& snapshot) {
  SparseMisfit here = misfit(snapshot);
  double damping = 1e-2;
  for (int round = 0; round < kMaxSparseApproaches && damping < 1e8; ++round) {
    const double cost = norm(here.values);
    const Vector step = dampedStep(kept, snapshot, here, damping);
    if (cost == 0 || !allFinite(step)) return;
    Snapshot next = kept.space().moved(snapshot, step);
    const bool feasible = satisfy(kept, next);
    SparseMisfit there = misfit(next);
    const double gain = feasible ? cost - norm(there.values) : -cost;
    if (gain > 0) {
      snapshot = std::move(next);
      here = std::move(there);
    }
    if (std::abs(gain) <= kConverged * cost) return;
    damping = gain > 0 ? std::max(damping / 4, kLeastSparseDamping) : std::max(8 * damping, 1e-2);
  }
}

}  // namespace

void approachGoals(const Conditions& kept, const std::vector<Condition>& goals, Snapshot& snapshot) {
  const Conditions wanted(kept.space(), goals);
  if (kept.space().isLarge()) {
    return approachSparsely(
        kept,
        [&](const Snapshot& at) { return SparseMisfit{wanted.residuals(at), wanted.sparseJacobian(at)}; },
        snapshot);
  }
  approach(
      kept, [&](const Snapshot& at) { return Misfit{wanted.residuals(at), wanted.jacobian(at)}; }, snapshot);
}

void approachOrigin(const Conditions& kept, const Snapshot& origin, Snapshot& snapshot) {
  const SearchSpace& space = kept.space();
  const std::size_t count = space.variables().size();
  if (space.isLarge()) {
    SparseRows unit{count, {}, Vector(count, 1)};
    for (std::uint32_t i = 0; i < count; ++i) unit.places.push_back({i, i});
    return approachSparsely(
        kept, [&](const Snapshot& at) { return SparseMisfit{space.displacement(origin, at), unit}; },
        snapshot);
  }
  const Matrix unit = Matrix::identity(count);
  approach(kept, [&](const Snapshot& at) { return Misfit{space.displacement(origin, at), unit}; }, snapshot);
}

}  // namespace la
