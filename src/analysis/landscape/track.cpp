// The tangent dq/du is the velocity at which the reading u grows at the rate 1, the constraints hold, and
// nothing moves along a symmetry. It is integrated by RK4, so that rolling counts as a constraint like any
// other, and cubics join the knots.

#include "analysis/landscape/track.hpp"

#include <algorithm>

#include "expr/operators.hpp"

namespace la::landscape {
namespace {

// The share by which the tangent may change in a step. The cubics' error is about its fourth power over 400.
constexpr double kMostBend = 0.03;
// In spans.
constexpr double kLongestStep = 1.0 / 32;
constexpr double kShortestStep = 1e-7;
constexpr std::size_t kMostKnots = 8000;
constexpr std::array kUnitRate{1.0};

std::vector<Expr> ratesOnTrack(const Model& model, Expr reading, const std::vector<Symmetry>& symmetries) {
  std::vector<Expr> rates = constraintRates(model);
  rates.insert(rates.begin(), timeDerivative(reading));
  rates.reserve(rates.size() + symmetries.size());
  for (const Symmetry& symmetry : symmetries) rates.push_back(symmetry.advance);
  return rates;
}

std::vector<Expr> errorsOnTrack(const Model& model) {
  std::vector<Expr> errors{model.constant(0)};
  errors.reserve(1 + model.constraints.size());
  for (const Constraint& constraint : model.constraints)
    errors.push_back(constraint.holonomic ? constraint.residual : model.constant(0));
  return errors;
}

Vector plus(Vector base, double factor, const Vector& change) {
  addScaled(base, factor, change);
  return base;
}

}  // namespace

Track::Track(const Simulation& simulation, const std::vector<Snapshot>& states, Expr reading,
             const std::vector<Symmetry>& symmetries, double span)
    : model_(*simulation.scenario().model),
      sizes_(simulation.scales().state),
      span_(span),
      velocities_(*simulation.dynamics(), ratesOnTrack(model_, reading, symmetries), model_.velocities()),
      errors_(simulation.dynamics()->probe(errorsOnTrack(model_))) {
  Knot first{0, Vector(model_.coordinates.size()), {}};
  for (const Snapshot& state : states) {
    work_ = state;
    first.reading = evaluate(reading, state);
    for (std::size_t i = 0; i < first.positions.size(); ++i)
      first.positions[i] = state[model_.coordinates[i].position];
    first.tangent = velocitiesAt(first.positions, kUnitRate);
    if (allFinite(first.tangent)) break;
  }
  sides_ = {Side{{first}, -kLongestStep * span}, Side{{first}, kLongestStep * span}};
}

Vector Track::velocitiesAt(const Vector& positions, std::span<const double> rates) {
  Vector velocities(positions.size());
  for (std::size_t i = 0; i < positions.size(); ++i) work_[model_.coordinates[i].position] = positions[i];
  velocities_.solve(work_, rates);
  for (std::size_t i = 0; i < positions.size(); ++i) velocities[i] = work_[model_.coordinates[i].velocity];
  return velocities;
}

Track::Knot Track::stepFrom(const Knot& from, double step) {
  const Vector second = velocitiesAt(plus(from.positions, step / 2, from.tangent), kUnitRate);
  const Vector third = velocitiesAt(plus(from.positions, step / 2, second), kUnitRate);
  const Vector fourth = velocitiesAt(plus(from.positions, step, third), kUnitRate);
  Vector positions =
      plus(from.positions, step / 6, plus(plus(plus(fourth, 2, third), 2, second), 1, from.tangent));
  Vector tangent = velocitiesAt(positions, kUnitRate);
  // One step of Newton's method back onto the constraints.
  addScaled(positions, -1, velocitiesAt(positions, valuesAt(*errors_, work_)));
  return {from.reading + step, std::move(positions), std::move(tangent)};
}

// The chord tells of a step that has bounced at a cusp, and ends with the tangent that it began with.
double Track::bendBetween(const Knot& from, const Knot& to) const {
  Vector before = from.tangent;
  Vector change = plus(to.tangent, -1, before);
  Vector chord = plus(before, -1 / (to.reading - from.reading), plus(to.positions, -1, from.positions));
  for (std::size_t i = 0; i < before.size(); ++i) {
    before[i] /= sizes_[i];
    change[i] /= sizes_[i];
    chord[i] /= sizes_[i];
  }
  return allFinite(chord) && allFinite(change) ? std::max(norm(change), norm(chord)) / norm(before)
                                               : kInfinity;
}

void Track::extend(Side& side) {
  Knot next = stepFrom(side.knots.back(), side.step);
  const double bend = bendBetween(side.knots.back(), next);
  if (bend <= kMostBend) side.knots.push_back(std::move(next));
  const double factor = bend > 0 ? std::clamp(0.7 * kMostBend / bend, 0.3, 2.0) : 2;
  const double length = std::min(std::abs(side.step) * factor, kLongestStep * span_);
  const bool goesOn = length >= kShortestStep * span_ && side.knots.size() < kMostKnots;
  side.step = goesOn ? std::copysign(length, side.step) : 0;
}

bool Track::place(double reading, Snapshot& at) {
  const double way = reading < sides_[0].knots[0].reading ? -1 : 1;
  Side& side = sides_[way < 0 ? 0 : 1];
  const auto isBefore = [&](const Knot& knot) { return way * (reading - knot.reading) >= 0; };
  while (isBefore(side.knots.back()) && side.step != 0) extend(side);
  const auto next = std::ranges::partition_point(side.knots, isBefore);
  if (next == side.knots.begin() || next == side.knots.end()) return false;
  const Knot& last = *std::prev(next);
  const double step = next->reading - last.reading;
  const double s = (reading - last.reading) / step;
  for (std::size_t i = 0; i < last.positions.size(); ++i) {
    const double rise = next->positions[i] - last.positions[i];
    const double bulge = (1 - s) * (step * last.tangent[i] - rise) - s * (step * next->tangent[i] - rise);
    at[model_.coordinates[i].position] = last.positions[i] + s * (rise + (1 - s) * bulge);
  }
  return true;
}

}  // namespace la::landscape
