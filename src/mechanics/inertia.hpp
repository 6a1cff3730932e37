#pragma once

#include <array>
#include <vector>

#include "mechanics/body.hpp"

namespace la {

// Rows of a symmetric matrix, in a body's own axes. In the plane only the last entry counts.
using Inertia = std::array<std::array<Expr, 3>, 3>;

Inertia principalInertia(Expr x, Expr y, Expr z);

// About the body's centre, for a unit mass spread evenly over its shapes. Throws a ScenarioError where that
// has no meaning.
Inertia uniformInertia(const std::vector<Solid>& solids, Graph& graph);

Expr kineticEnergy(const RigidBody& body, const Inertia& inertia);
// About its centre, in the world's axes.
Tuple spinOf(const RigidBody& body, const Inertia& inertia);

}  // namespace la
