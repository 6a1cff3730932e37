#include "simulation/projection.hpp"

#include <algorithm>
#include <cmath>

#include "linear/complementarity.hpp"

namespace la {
namespace {

constexpr int kMaxProjectionRounds = 12;

}  // namespace

void project(const Dynamics& dynamics, Evaluator& evaluator, bool permanentToo, const Vector& magnitudes,
             Instant& point) {
  const StateLayout& layout = evaluator.layout();
  const std::vector<std::size_t>& active = evaluator.mode()->active.rows;
  Vector errors(dynamics.rows().size());
  const auto measure = [&](const Function& function) {
    evaluator.place(point.t, point.state);
    evaluator.evaluate(function, errors.data());
    for (std::size_t row = 0; !permanentToo && row < errors.size(); ++row) {
      if (dynamics.rows()[row].isPermanent()) errors[row] = 0;
    }
    return std::span(errors).first(evaluator.system().equations.shape.rows);
  };
  // Where every coordinate is near zero, the formulas' own rounding can be far above the coordinates'.
  const auto onlyRounding = [&] {
    const Vector noise = evaluator.errors(dynamics.positionErrors(), evaluator.uncertainty(magnitudes));
    return std::all_of(active.begin(), active.end(),
                       [&](std::size_t row) { return std::abs(errors[row]) <= kNoiseMargin * noise[row]; });
  };
  const auto isSmall = [&](std::span<const double> move) {
    for (std::size_t i = 0; i < layout.coordinates; ++i) {
      if (!(std::abs(move[i]) <=
            kSmallMove * evaluator.scales().state[i] + kNoiseMargin * kEpsilon * magnitudes[i]))
        return false;
    }
    return true;
  };
  std::span<const double> offsets = measure(dynamics.positionErrors());
  for (int round = 0; round < kMaxProjectionRounds; ++round) {
    const SaddleSolver& solver = evaluator.factor();
    const std::span<const double> move = solver.responseToRows(offsets);
    addScaled(layout.positions().of(point.state), -1, move);
    if (!isSmall(move)) {
      offsets = measure(dynamics.positionErrors());
      if (round < 2 || !onlyRounding()) continue;
    }
    addScaled(layout.driven().of(point.state), -1, solver.responseToRows(measure(dynamics.velocityErrors())));
    if (allFinite(point.state)) return;
    break;
  }
  throw Breakdown(
      "the motion cannot be kept on its constraints: the mechanism locks, or the step is too long");
}

void liftOutOfContacts(Junction& junction) {
  const std::vector<Touch>& touches = junction.touches;
  if (std::none_of(touches.begin(), touches.end(),
                   [](const Touch& touch) { return touch.depth > touch.gapNoise; }))
    return;
  Vector gaps;
  gaps.reserve(touches.size());
  for (const Touch& touch : touches) gaps.push_back(-touch.depth);
  const std::optional<Vector> pushes = solveComplementarity(junction.coupling.matrix, gaps);
  if (!pushes) throw Breakdown("the contacts jam: no position opens them all");
  addScaled(junction.evaluator.layout().positions().of(junction.cursor.point.state), 1,
            transposed(junction.coupling.kicks) * *pushes);
  junction.measureRates();
  junction.coupling = junction.couplingOf(touches);
}

}  // namespace la
