#include "mechanics/attitude.hpp"

#include <cmath>
#include <numbers>

#include "expr/error.hpp"
#include "expr/operators.hpp"
#include "mechanics/model.hpp"

namespace la {
namespace {

constexpr double kFullTurn = 2 * std::numbers::pi;
// A rotation vector this long is replaced by the shorter one the other way round.
constexpr double kLongestRotation = 0.6 * kFullTurn;
constexpr double kLongestStartingRotation = 0.95 * kFullTurn;
// Enough for the rounding of 1, up to a full turn.
constexpr int kHalfAngleTerms = 15;

// cos(x) for `first` 0, and sin(x)/x for 1, as series in x². These have no root, and no 0/0 at x = 0.
Expr evenSeries(Expr squared, int first) {
  Expr total = squared.graph().constant(1);
  for (int k = kHalfAngleTerms; k > 0; --k)
    total = 1 - squared * total / ((2.0 * k + first) * (2.0 * k + first - 1));
  return total;
}

// The same attitude and angular velocity by the vector φ (1 - 2π/θ), whose rate follows from that formula.
void turnTheOtherWay(const Tuple& rotation, const Tuple& rate, Snapshot& snapshot) {
  double squared = 0;
  double growth = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    squared += snapshot[rotation[i]] * snapshot[rotation[i]];
    growth += snapshot[rotation[i]] * snapshot[rate[i]];
  }
  const double share = kFullTurn / std::sqrt(squared);
  for (std::size_t i = 0; i < 3; ++i) {
    snapshot[rate[i]] = (1 - share) * snapshot[rate[i]] + share * growth / squared * snapshot[rotation[i]];
    snapshot[rotation[i]] *= 1 - share;
  }
}

}  // namespace

void placeAtOrigin(RigidBody& body, Graph& graph, bool spatial) {
  const Expr zero = graph.constant(0);
  const Expr one = graph.constant(1);
  body.angle = zero;
  body.centre = spatial ? Tuple(zero, zero, zero) : Tuple(zero, zero);
  body.omega = spatial ? body.centre : zero;
  body.axes = {Tuple(one, zero), Tuple(zero, one), {}};
  if (spatial) body.axes = {Tuple(one, zero, zero), Tuple(zero, one, zero), Tuple(zero, zero, one)};
}

void turnAbout(RigidBody& body, std::size_t axis, Expr angle) {
  const Expr rate = rateOf(angle)[0];
  if (!body.isSpatial()) {
    body.angle += angle;
    body.omega = body.omega[0] + rate;
    body.axes = {Tuple(cos(body.angle), sin(body.angle)), Tuple(-sin(body.angle), cos(body.angle)), {}};
    return;
  }
  body.omega = body.omega + scaled(body.axes.at(axis), rate);
  Tuple& a = body.axes.at((axis + 1) % 3);
  Tuple& b = body.axes.at((axis + 2) % 3);
  const Tuple turned = scaled(a, cos(angle)) + scaled(b, sin(angle));
  b = scaled(b, cos(angle)) - scaled(a, sin(angle));
  a = turned;
}

// By the unit quaternion (w, v) = (cos θ/2, φ sin(θ/2)/θ), for which ω = 2 (w v' - w' v + v × v').
void turnFreely(RigidBody& body, const Tuple& rotation, Model& model) {
  const Expr squared = dot(rotation, rotation);
  const Expr w = evenSeries(squared / 4, 0);
  const Tuple v = scaled(rotation, evenSeries(squared / 4, 1) / 2);
  const Expr two = model.constant(2);
  for (Tuple& axis : body.axes) axis = axis + scaled(cross(v, scaled(axis, w) + cross(v, axis)), two);
  body.omega = scaled(scaled(rateOf(v), w) - scaled(v, rateOf(w)[0]) + cross(v, rateOf(v)), two);
  model.transitions.push_back(
      {kLongestRotation * kLongestRotation - squared,
       [rotation, rate = rateOf(rotation)](Snapshot& at) { turnTheOtherWay(rotation, rate, at); }});
  model.surveys.emplace_back([squared, name = body.name](Snapshot& at) {
    if (evaluate(squared, at) < kLongestStartingRotation * kLongestStartingRotation) return;
    throw ScenarioError(
        "", name + "_rotation is nearly a whole turn or more: give the same attitude by a shorter one");
  });
}

}  // namespace la
