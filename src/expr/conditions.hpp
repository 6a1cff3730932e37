#pragma once

// Conditions are formulas that are exactly 1 or 0. As an operand, any number but 0 is true.

#include "expr/graph.hpp"

namespace la {

Expr below(Expr a, Expr b);   // a < b
Expr atMost(Expr a, Expr b);  // a <= b
// These two need b to exist only where a does not decide.
Expr both(Expr a, Expr b);
Expr either(Expr a, Expr b);
Expr negation(Expr a);

// `value` where a condition of exactly 1 or 0 holds. Elsewhere it is 0, and `value` need not exist.
Expr gate(Expr condition, Expr value);
Expr choose(Expr condition, Expr ifTrue, Expr ifFalse);

Expr floorOf(Expr x);
Expr modulo(Expr a, Expr b);  // with the sign of b

}  // namespace la
