#include "expr/over_time.hpp"

#include <algorithm>
#include <string>

#include "expr/calculus.hpp"
#include "expr/error.hpp"
#include "expr/operators.hpp"
#include "expr/text.hpp"

namespace la {
namespace {

constexpr Roles kChanging = role::kVarying | role::kDiscrete;
constexpr double kLongestNamedSource = 4000;

Expr remember(const std::string& function, Expr source, Roles role) {
  if (source.uses(role::kAuxiliary))
    throw ScenarioError("", function + " follows the motion, and cannot take a name that is no part of it");
  const std::string inside = writtenSize(source) <= kLongestNamedSource ? toText(source) : "...";
  return source.graph().symbolFor(source, role, function + "(" + inside + ")");
}

}  // namespace

Expr initialOf(Expr formula) {
  const Expr source = atStart(formula);
  if (!source.uses(kChanging | source.graph().settable)) return source;
  const bool solved = source.uses(role::kUnknown | role::kUnknownRate);
  return remember("initial", source, solved ? role::kInitial | role::kSolvedInitial : role::kInitial);
}

Expr integralOf(Expr formula) {
  Graph& graph = formula.graph();
  const std::vector<Symbol>& symbols = graph.symbols();
  if (symbols.empty() || symbols[0].role != role::kTime)
    throw ScenarioError("", "an integral changes during the motion, and this number may use only parameters");
  if (!formula.uses(kChanging | graph.settable)) return formula * symbols[0].expr;
  if (formula.uses(role::kUnknownRate))
    throw ScenarioError("",
                        "an integral may use accelerations and forces, but not their time derivatives. With "
                        "a Hamiltonian, use the rates of the momenta");
  const Expr integral = remember("integral", formula, role::kState | role::kIntegral);
  graph.setRate(integral, formula);
  return integral;
}

Expr atStart(Expr formula) {
  if (!formula.uses(role::kInitial | role::kIntegral)) return formula;
  Graph& graph = formula.graph();
  std::vector<Replacement> values;
  for (const Expr node : reachable(formula)) {
    if (node->op != Op::symbol) continue;
    if (node.uses(role::kInitial)) values.push_back({node, graph.symbolOf(node).source});
    if (node.uses(role::kIntegral)) values.push_back({node, graph.constant(0)});
  }
  return substitute(formula, values);
}

std::vector<Expr> symbolsBehind(std::vector<Expr> formulas, Roles roles) {
  std::erase_if(formulas, [&](Expr formula) { return !formula || !formula.uses(roles | role::kState); });
  std::vector<Expr> found;
  while (!formulas.empty()) {
    const std::vector<Expr> nodes = reachable(formulas);
    formulas.clear();
    for (const Expr node : nodes) {
      if (node->op != Op::symbol || !node.uses(roles | role::kState)) continue;
      if (std::find(found.begin(), found.end(), node) != found.end()) continue;
      found.push_back(node);
      if (node.uses(role::kState)) formulas.push_back(node.graph().symbolOf(node).rate);
    }
  }
  std::erase_if(found, [&](Expr symbol) { return !symbol.uses(roles); });
  return found;
}

}  // namespace la
