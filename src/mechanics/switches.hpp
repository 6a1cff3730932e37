#pragma once

#include <vector>

#include "expr/graph.hpp"

namespace la {

// The `sign` that picks the branch of each abs, sign, min and max that varies, and each `nearest`, once.
// Throws a ScenarioError past the limit on their number.
std::vector<Expr> switchesIn(std::vector<Expr> formulas);

// For each of those switches, the condition under which it is followed. One that may not exist in a branch
// that is not taken sleeps there.
std::vector<Expr> wakingConditions(std::vector<Expr> formulas, const std::vector<Expr>& switches);

// Whether a formula changes with a switch's branch.
bool turnsOn(Expr formula, Expr picker);

}  // namespace la
