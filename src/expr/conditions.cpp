#include "expr/conditions.hpp"

#include "expr/operators.hpp"

namespace la {

Expr below(Expr a, Expr b) { return 0.5 * (sign(b - a) + square(sign(b - a))); }
Expr atMost(Expr a, Expr b) { return 1 - below(b, a); }
Expr both(Expr a, Expr b) { return square(sign(a)) * square(sign(b)); }
Expr either(Expr a, Expr b) { return negation(both(negation(a), negation(b))); }
Expr negation(Expr a) { return 1 - square(sign(a)); }

}  // namespace la
