#include "simulation/singular.hpp"

#include <cmath>
#include <utility>

#include "linear/sparse_saddle.hpp"
#include "simulation/projection.hpp"

namespace la {
namespace {

// How far two estimates of an eigenvalue that dominates may differ.
constexpr double kDominance = 0.3;
constexpr int kPowerRounds = 8;

// These two give the eigenvalue of (change of G) G^+ that dominates, if it is negative, and otherwise 0.
//
// Ratios of the traces of the powers tend to it.
double closingByTraces(const SaddleSolver& solver, const SaddleShape& shape, const Vector& change,
                       const std::vector<std::size_t>& rows) {
  const Matrix turned = shape.gradients(change, rows);

  Matrix first(rows.size(), rows.size());
  Vector unit(shape.rows);
  for (std::size_t j = 0; j < rows.size(); ++j) {
    unit[rows[j]] = 1;
    const std::span<const double> move = solver.responseToRows(unit);
    unit[rows[j]] = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) first(i, j) = dot(turned.row(i), move);
  }
  double squares = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    double diagonal = 0;
    for (std::size_t j = 0; j < rows.size(); ++j) diagonal += first(i, j) * first(j, i);
    squares += diagonal;
  }
  if (!(squares > kGradientDifference * kGradientDifference)) return 0;
  const Matrix second = first * first;
  const Matrix fourth = second * second;
  const double eigenvalue = trace(fourth * first) / trace(fourth);
  const double rougher = trace(fourth) / trace(second * first);
  const bool dominant = eigenvalue < 0 && std::abs(rougher - eigenvalue) < -kDominance * eigenvalue;
  return dominant ? eigenvalue : 0;
}

// The powers of a large matrix are applied to one vector, in the solver's units for the rows.
double closingByIteration(const SaddleSolver& solver, const SaddleShape& shape, const Vector& change,
                          const std::vector<std::size_t>& rows) {
  const auto scaleOf = [&](std::size_t row) { return solver.sparse()->equationScale(shape.inertial + row); };
  Vector vector(shape.rows);
  Vector image(shape.rows);
  Vector load(shape.rows);
  for (const std::size_t row : rows) image[row] = scattered(row);
  for (int round = 0; round < kPowerRounds; ++round) {
    const double growth = norm(image);
    if (round > 2 && !(growth > kGradientDifference / 2)) return 0;
    for (const std::size_t row : rows) {
      vector[row] = std::exchange(image[row], 0) / growth;
      load[row] = vector[row] / scaleOf(row);
    }
    const std::span<const double> move = solver.responseToRows(load);
    for (std::size_t e = 0; e < change.size(); ++e) {
      const auto [row, column] = shape.places[e];
      if (row >= shape.inertial && scaleOf(row - shape.inertial) != 0)
        image[row - shape.inertial] += scaleOf(row - shape.inertial) * change[e] * move[column];
    }
  }
  const double eigenvalue = dot(vector, image);
  addScaled(image, -eigenvalue, vector);
  return norm(image) < -kDominance * eigenvalue ? eigenvalue : 0;
}

}  // namespace

// A singular value of G that falls to zero in a time d gives G' G^+ the eigenvalue -1/d, whatever the units
// of the rows and coordinates.
double timeUntilSingular(Evaluator& evaluator, const Instant& point, double horizon, bool factored) {
  const StateLayout& layout = evaluator.layout();
  const SaddleShape& shape = evaluator.system().equations.shape;
  const std::vector<std::size_t>& rows = evaluator.mode()->active.rows;
  evaluator.place(point.t, point.state);
  const SaddleSolver& solver = factored ? evaluator.lastFactored() : evaluator.factor();
  Vector change = evaluator.entries();
  const double delta = kGradientDifference * horizon;
  Vector ahead = point.state;
  addScaled(layout.positions().of(ahead), delta, layout.velocities().of(point.state));
  evaluator.place(point.t + delta, ahead);
  const Vector& later = evaluator.entries();
  for (std::size_t e = 0; e < change.size(); ++e) change[e] = later[e] - change[e];
  const double eigenvalue =
      (solver.sparse() != nullptr ? closingByIteration : closingByTraces)(solver, shape, change, rows);
  return eigenvalue < 0 && -delta / eigenvalue < horizon ? -delta / eigenvalue : kNever;
}

void checkRedundantStart(const Dynamics& dynamics, Evaluator& evaluator, const Vector& magnitudes,
                         Instant end) {
  const Mode& mode = *evaluator.mode();
  project(dynamics, evaluator, true, magnitudes, end);
  if (evaluator.activate(mode.status).rank <= mode.active.rank) return;
  const Vector errors = evaluator.evaluate(dynamics.positionErrors());
  const Vector allowed =
      evaluator.errors(dynamics.positionErrors(), evaluator.uncertainty(magnitudes, kKeptUnasked));
  for (const std::size_t row : mode.active.rows) {
    if (std::abs(errors[row]) <= allowed[row]) continue;
    throw Breakdown(
        "the start is a singular position of the constraints, where the branch to take is not known: "
        "start a little away from it");
  }
}

}  // namespace la
