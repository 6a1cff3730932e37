#pragma once

#include <cmath>
#include <map>
#include <string>
#include <string_view>

#include "expr/calculus.hpp"
#include "expr/snapshot.hpp"
#include "expr/text.hpp"
#include "language/parser.hpp"
#include "tests/fuzz/require.hpp"

namespace la {

// The names that the seeds use most.
inline std::map<std::string, Meaning> declareCommonNames(Graph& graph) {
  std::map<std::string, Meaning> names;
  for (const char* name : {"m", "g", "l", "k", "a", "b", "omega", "m1", "m2", "l1", "l2"})
    names[name] = {graph.addSymbol(name, role::kParameter), NameKind::parameter};
  for (const std::string name : {"x", "y", "r", "theta", "phi", "theta1", "theta2"}) {
    const Expr position = names[name].expr = graph.addSymbol(name, role::kCoordinate);
    const Expr velocity = names[name + "_dot"].expr = graph.addSymbol(name + "_dot", role::kVelocity);
    graph.setRate(position, velocity);
  }
  graph.setRate(names["t"].expr = graph.addSymbol("t", role::kTime), graph.constant(1));
  return names;
}

inline void checkPrintedFormParses(Expr formula, const Scope& scope) {
  // Few enough operations to stay within the limit on brackets.
  if (writtenSize(formula) > 150) return;
  // A factor that has overflowed has no spelling. A model's dynamics with one are refused.
  for (const Expr node : reachable(formula)) {
    for (const Operand& operand : node->operands) {
      if (!std::isfinite(operand.weight)) return;
    }
  }
  const std::string text = toText(formula);
  try {
    parseFormula(text, scope);
  } catch (const ScenarioError& error) {
    require(false, "the printed formula " + text + " does not parse: " + error.what());
  }
}

// Any text is either refused, or gives a formula that can be evaluated, printed and differentiated.
inline void tryFormula(std::string_view text) {
  Graph graph;
  const std::map<std::string, Meaning> names = declareCommonNames(graph);
  Compounds compounds;
  Scope scope{&graph,
              [&](const std::string& name) { return names.contains(name) ? names.at(name) : Meaning{}; },
              [] { return std::vector<std::string>{"theta", "omega", "x_dot", "m", "g"}; }};
  scope.compounds = &compounds;
  compounds.vectors["v"] = {"x", "y", "r"};
  compounds.families["theta"] = {"theta1", "theta2"};
  const char* const body = "u^2 + if(u > 0, theta[1], 1/u)";
  compounds.functions.push_back({"f",
                                 {"u"},
                                 {body, "", parseSyntax(body, syntaxIn(scope, Grammar::formula))},
                                 graph.addSymbol("u", role::kAuxiliary)});
  try {
    const Expr formula = parseEquation(text, scope);
    evaluate(formula, Snapshot(graph));
    checkPrintedFormParses(formula, scope);
    derivative(formula, names.at("x").expr);
    timeDerivative(formula);
  } catch (const ScenarioError& error) {
    checkRefusal(error);
  }
}

}  // namespace la
