#pragma once

#include "analysis/growth.hpp"
#include "integrate/stepper.hpp"

namespace la {

// What keeps the variational equations from serving a scenario, as in "it has contacts". Empty if nothing.
std::string obstacleToVariations(const Scenario& scenario, const Dynamics& dynamics);

// A symbol's variation along one of several directions. No formula can name it, and a graph gets it only
// once.
Expr variationOf(Expr symbol, std::size_t direction);
// Those of the state and the unknowns. A direction may move parameters besides.
std::vector<Replacement> variationsOf(const Equations& plain, std::size_t direction);
// The equations of a motion together with its variations.
Equations withVariations(const Equations& plain, std::span<const std::vector<Replacement>> directions);
// Where their state has a value of the plain state (copy 0), or its variations (from 1).
std::size_t placeAmongVariations(const StateLayout& plain, std::size_t directions, std::size_t index,
                                 std::size_t copy);

// Moves `point` on by one step, with no events. False if the equations allow none.
bool takeConfirmedStep(Stepper& stepper, Instant& point, Step& step, Vector& scratch);

// An infinitesimal disturbance, integrated with the motion by the Taylor method.
std::unique_ptr<Disturbance> followVariation(const Scenario& scenario, SystemCache& systems, double from);

}  // namespace la
