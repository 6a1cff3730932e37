#pragma once

// The complete elliptic integrals K(m) and E(m). Their derivatives are functions of their own, since the
// closed forms are 0/0 at m = 0.

#include "expr/graph.hpp"

namespace la {

// No Taylor series reaches this derivative, and the next counts as 0.
constexpr int kLastEllipticOrder = 36;

// The derivative of this order, of Op::ellipk or Op::ellipe.
double ellipticIntegral(Op op, double m, int order);

// Such a derivative in terms of K and E.
Expr inClosedForm(Expr derivative);

}  // namespace la
