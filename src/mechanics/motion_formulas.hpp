#pragma once

#include "mechanics/shifts.hpp"

// The equations of motion as a person would write them, with no trace of the modes that a run goes through.

namespace la {

// The force of friction is written by its column's name. A symbol of its mode stands in for each component.
Expr forceStandIn(const Friction& friction, std::size_t part);
Abbreviations frictionForceNames(const Model& model);

bool hasCollisions(const Model& model);

// With every constraint on. One that is off has a multiplier of 0.
std::vector<Expr> ungated(const Model& model, const std::vector<Expr>& formulas);

// A residual for each coordinate, from `lagrangian`; or with a Hamiltonian the rate of each position and
// momentum. Then a residual for each declared state. The forces of collisions are left out.
std::vector<OwnedFormula> motionFormulas(const Model& model, Expr lagrangian);

}  // namespace la
