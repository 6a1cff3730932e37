#pragma once

// initial(f) and integral(f) are symbols, which remember f as their source.

#include <span>
#include <vector>

#include "expr/graph.hpp"

namespace la {

// These throw a ScenarioError for a formula that has no such value.
Expr initialOf(Expr formula);
Expr integralOf(Expr formula);

// A formula as it is at t = 0, where initial(f) is f and every integral is 0.
Expr atStart(Expr formula);

// The symbols with one of these roles in some formulas, and in the rates of the states that those use.
std::vector<Expr> symbolsBehind(std::vector<Expr> formulas, Roles roles);

}  // namespace la
