#pragma once

#include <algorithm>
#include <functional>

#include "integrate/evaluator.hpp"
#include "integrate/step.hpp"

// What the Runge-Kutta methods share: evaluations at trial points, and the shape of their steps.
namespace la {

// A step's stages reach past a switch, where a formula such as max(0, x)^1.5 does not exist on the branch
// that is held. These evaluate on the far branch there, take the limit of what is 0/0, and say whether the
// values are finite.
bool stageRate(Evaluator& evaluator, double t, std::span<const double> state, std::span<double> rates);
bool stageWatches(Evaluator& evaluator, double t, std::span<const double> state, std::span<double> values);
bool stageCanonical(Evaluator& evaluator, double t, std::span<const double> state, std::span<double> values);

// A bound on the rounding in each rate. Not finite where the rate is only a limit.
Vector rateNoiseAt(Evaluator& evaluator, double t, const Vector& state);
// Whether that much rounding shows, on the run's scales, in a step of `h`.
bool blursStep(const Evaluator& evaluator, const Vector& state, const Vector& noise, double h);

// Makes `step` the state's polynomials of this order in tau from 0 to 1, with only the constant terms set.
void beginStep(const Instant& from, double h, std::size_t order, Step& step);

inline std::span<double> termsOf(Step& step, std::size_t k) {
  return std::span(step.rows).subspan(k * step.width, step.width);
}

// The cubic with these rates at its ends, along which the state changes by `change`.
void hermiteStep(const Instant& from, double h, const Vector& change, const Vector& startRate,
                 const Vector& endRate, Step& step);

// The size of a position says nothing of the motion when the origin is far away. This takes the run's length
// for it then, but no less than `share` of the size, for its rounding.
inline double withoutOrigin(const Evaluator& evaluator, std::size_t position, double size, double share) {
  return std::min(size, std::max(kFarOrigin * evaluator.scales().state[position], share * size));
}

// Raises each size to at least `share` of the largest in its group. Their units may differ, so they are
// compared on the run's scales.
void floorByGroup(const Evaluator& evaluator, std::span<double> sizes, double share);
// How large each value is over a step of `h`. Never zero, so that it can scale a difference quotient.
Vector typicalSizes(const Evaluator& evaluator, const Vector& state, const Vector& rate, double h);
// The shortest step that moves the positions as well as the time. At the edge of a domain far from the
// origin, shorter ones would succeed for ever.
double shortestMove(const Evaluator& evaluator, double t, const Vector& state, std::span<const double> rates);
// The inverse of a matrix that acts on values of these sizes, with pivots that do not depend on the units.
Matrix inverseOnScales(Matrix a, const Vector& sizes);

// The Jacobian of `function` at `point`, where it has `value`, by one-sided differences.
using VectorFunction = std::function<bool(const Vector& point, Vector& value)>;
Matrix differenceJacobian(const VectorFunction& function, Vector point, const Vector& value,
                          const Vector& sizes);

// Refuses a model that is too large for an implicit method, whose Jacobian is dense.
void requireRoomForJacobian(const Evaluator& evaluator, const std::string& method);

}  // namespace la
