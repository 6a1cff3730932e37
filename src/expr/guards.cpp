#include "expr/guards.hpp"

#include <algorithm>
#include <ranges>

#include "expr/conditions.hpp"
#include "expr/operators.hpp"

namespace la {

Guards::Guards(std::span<const Expr> formulas) {
  if (std::none_of(formulas.begin(), formulas.end(), [](Expr formula) { return formula->conditional; }))
    return;
  Graph& graph = formulas[0].graph();
  guards_.resize(graph.size());
  for (const Expr formula : formulas) guards_[formula->id] = graph.constant(1);
  const std::vector<Expr> nodes = reachable(formulas);
  for (const Expr node : std::views::reverse(nodes)) {
    for (std::size_t i = 0; i < node->operands.size(); ++i) {
      Expr& guard = guards_[node.operand(i)->id];
      if (!node.operand(i)->operands.empty()) guard = widened(guard, ofOperand(node, i));
    }
  }
}

Expr Guards::of(Expr node) const {
  return node->id < guards_.size() && guards_[node->id] ? guards_[node->id] : node.graph().constant(1);
}

Expr Guards::ofOperand(Expr node, std::size_t operand) const {
  return node->op == Op::gate && operand == 1 ? gate(of(node), node.operand()) : of(node);
}

Expr widened(Expr guard, Expr other) {
  if (!guard || guard == other || other.is(1)) return other;
  return guard + gate(1 - guard, other);
}

}  // namespace la
