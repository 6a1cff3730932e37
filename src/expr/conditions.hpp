#pragma once

// Conditions are formulas that are exactly 1 or 0. As an operand, any number but 0 is true.

#include "expr/graph.hpp"

namespace la {

Expr below(Expr a, Expr b);   // a < b
Expr atMost(Expr a, Expr b);  // a <= b
Expr both(Expr a, Expr b);
Expr either(Expr a, Expr b);
Expr negation(Expr a);

}  // namespace la
