#include "analysis/starts.hpp"

#include <cmath>

#include "expr/error.hpp"
#include "expr/over_time.hpp"
#include "mechanics/equations.hpp"

namespace la {

Scenario startingAt(Scenario scenario, const Snapshot& start) {
  scenario.initial.clear();
  for (const StartName& name : scenario.model->startNames)
    scenario.initial.push_back({name.quantity.name, name.symbol, {}, start[name.symbol]});
  return scenario;
}

bool isRate(const StartName& name) {
  return name.symbol.uses(role::kVelocity) || name.quantity.name.ends_with("_dot");
}

bool isPositional(Expr formula) {
  return formula.uses(role::kCoordinate) &&
         !formula.uses(role::kVelocity | role::kUnknown | role::kUnknownRate);
}

Expr inState(const Model& model, Expr formula) {
  if (model.formalism != Formalism::hamiltonian || !formula.uses(role::kUnknown)) return formula;
  const std::vector<Expr> unknowns = timeDerivatives(model.state());
  const std::vector<Expr> rates = hamiltonRates(model);
  std::vector<Replacement> replacements;
  replacements.reserve(rates.size());
  for (std::size_t i = 0; i < rates.size(); ++i) replacements.push_back({unknowns[i], rates[i]});
  return substitute(formula, replacements);
}

void refuseMemory(std::vector<Expr> formulas, Roles roles, const std::string& field,
                  std::string_view reason) {
  const std::vector<Expr> used = symbolsBehind(std::move(formulas), roles);
  if (used.empty()) return;
  throw ScenarioError(field,
                      "this uses " + used[0].graph().symbolOf(used[0]).name + ", and " + std::string(reason));
}

void refuseInterventions(const Scenario& scenario, Roles roles, std::string_view reason) {
  for (const Constraint& constraint : scenario.model->constraints) {
    if (!constraint.on) continue;
    throw ScenarioError(constraint.field + ".while",
                        "this constraint holds only for a while, and " + std::string(reason));
  }
  for (const NamedEvent& event : scenario.events) {
    for (const auto& [target, value] : event.set) {
      if (!target.uses(roles)) continue;
      throw ScenarioError("events", "the event " + event.name + " sets " +
                                        target.graph().symbolOf(target).name + ", and " +
                                        std::string(reason));
    }
  }
}

double arbitrary(std::size_t series, std::size_t index) {
  const auto turn = static_cast<double>(index + 1);
  return std::sin(turn * (turn + 1.7) * (static_cast<double>(series) + 0.83) * 2.9);
}

}  // namespace la
