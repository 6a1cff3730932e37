#pragma once

#include <span>
#include <vector>

#include "expr/graph.hpp"

namespace la {

struct Replacement {
  Expr from;
  Expr to;
};

// Plus or minus the `sign` that picks the branch of an abs, sign, min or max. A `nearest` picks its own.
// Empty for other nodes.
Expr switchOf(Expr node);

// The derivative of a node in one of its operands. `sign` counts as constant: its switches are events.
Expr localDerivative(Expr node, std::size_t operand);

// The derivatives of formulas along a direction, given as the derivative (`to`) of some symbols (`from`).
std::vector<Expr> directionalDerivatives(std::span<const Expr> formulas,
                                         std::span<const Replacement> direction);

Expr derivative(Expr formula, Expr symbol);

// All partial derivatives in one backward sweep, so that they share their work.
std::vector<Expr> gradient(Expr formula, std::span<const Expr> symbols);

// The total time derivative, from each symbol's rate. Throws where a varying symbol has none.
std::vector<Expr> timeDerivatives(std::span<const Expr> formulas);
Expr timeDerivative(Expr formula);

std::vector<Expr> substitute(std::span<const Expr> formulas, std::span<const Replacement> replacements);
Expr substitute(Expr formula, std::span<const Replacement> replacements);
std::vector<Expr> atZero(std::span<const Expr> formulas, std::span<const Expr> symbols);

}  // namespace la
