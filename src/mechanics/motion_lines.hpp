#pragma once

#include "mechanics/passage.hpp"
#include "mechanics/shifts.hpp"

namespace la {

// Models with more than this are not simplified as a whole, nor listed in full.
constexpr std::size_t kFewCoordinates = 12;

constexpr const char* kCollisionNote =
    "In a collision, F is the force on the first body named and M the torque about its centre. Both are 0 "
    "while the two are apart.";

// L or H, in the form from which the most readable equations follow.
Expr readableFunction(const Model& model);

// Lagrange's has inertia on the left, and forces on the right.
Line motionLine(const Model& model, const OwnedFormula& owned);

// What collisions add to the right side of a coordinate's equation.
std::vector<NamedForce> collisionForces(const Model& model, Expr velocity);

// The text of dL/dq', of dL/dq, and of the left side of Lagrange's equation.
std::string slopeText(const Model& model, Expr symbol);
std::string lagrangeText(const Model& model, const Coordinate& coordinate);

}  // namespace la
