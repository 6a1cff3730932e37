// Every jump here is that of a `sign`. So x > 0, x < 0 and abs(x) change in one event, and whatever locates
// a sign, or sticks to it, serves them all.
#include "expr/conditions.hpp"

#include <cmath>

#include "expr/operators.hpp"

namespace la {
namespace {

bool isCondition(Expr e) {
  for (;;) {
    const bool negated =
        e->op == Op::sum && e->value == 1 && e->operands.size() == 1 && e->operands[0].weight == -1;
    if (!negated && e->op != Op::gate) break;
    e = e->operands.back().expr;
  }
  const bool signSquared = e->op == Op::product && e->operands.size() == 1 && e->operands[0].weight == 2 &&
                           e.operand()->op == Op::sign;
  return e->op == Op::step || signSquared;
}

Expr unitStep(Expr side) { return side.graph().apply(Op::step, side); }

Expr truthOf(Expr a) { return isCondition(a) ? a : square(sign(a)); }

// floor(a/b) is n - 1 or n, for a whole number n near a/b. Where n itself changes, the result does not.
Expr floorOfQuotient(Expr a, Expr b) {
  Graph& graph = a.graph();
  const Expr near = graph.apply(Op::nearest, a / b);
  return graph.apply(Op::floor, a / b, near - 1 + unitStep(sign(a - b * near) * sign(b)));
}

}  // namespace

Expr below(Expr a, Expr b) { return 1 - atMost(b, a); }
Expr atMost(Expr a, Expr b) { return unitStep(sign(b - a)); }
Expr both(Expr a, Expr b) { return gate(truthOf(a), truthOf(b)); }
Expr either(Expr a, Expr b) { return negation(both(negation(a), negation(b))); }
Expr negation(Expr a) { return 1 - truthOf(a); }

Expr gate(Expr condition, Expr value) { return value.graph().apply(Op::gate, condition, value); }

Expr choose(Expr condition, Expr ifTrue, Expr ifFalse) {
  return gate(truthOf(condition), ifTrue) + gate(negation(condition), ifFalse);
}

Expr floorOf(Expr x) { return floorOfQuotient(x, x.graph().constant(1)); }

Expr modulo(Expr a, Expr b) {
  if (!a.isConstant() || !b.isConstant()) return a - b * floorOfQuotient(a, b);
  const double rest = std::fmod(a->value, b->value);
  return a.graph().constant(rest != 0 && (rest < 0) != (b->value < 0) ? rest + b->value : rest);
}

}  // namespace la
