#pragma once

// A model's own `equations`: one for each declared state and, where it has no Lagrangian or Hamiltonian, one
// for each coordinate.

#include <vector>

#include "expr/graph.hpp"

namespace la {

class Model;

// What the equations are solved for: any accelerations, and then the states' rates.
std::vector<Expr> highestDerivatives(const Model& model);

// Refuses a formula that is not linear in these unknowns, or that uses any other.
void requireLinearIn(Expr formula, std::span<const Expr> unknowns, const std::string& field);

// Checks the equations, and gives each the place of a highest derivative that it contains.
void arrangeEquations(Model& model);

}  // namespace la
