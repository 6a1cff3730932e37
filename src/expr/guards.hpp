#pragma once

#include <span>
#include <vector>

#include "expr/graph.hpp"

namespace la {

// For each part of some formulas, the condition under which they need it. Elsewhere it lies in a branch that
// is not taken, and need not exist.
class Guards {
 public:
  explicit Guards(std::span<const Expr> formulas);

  // The constant 1 for a part that is always needed.
  [[nodiscard]] Expr of(Expr node) const;
  // Where a node needs one of its operands.
  [[nodiscard]] Expr ofOperand(Expr node, std::size_t operand) const;

 private:
  std::vector<Expr> guards_;  // by id; empty if the formulas have no conditions
};

// Either of two guards, the first of which may be empty.
Expr widened(Expr guard, Expr other);

}  // namespace la
