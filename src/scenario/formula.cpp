#include "scenario/formula.hpp"

#include <algorithm>
#include <array>

#include "expr/error.hpp"
#include "language/names.hpp"

namespace la {
namespace {

bool isParameter(const Model& model, std::string_view name, Expr meaning) {
  return meaning && meaning->op == Op::symbol && meaning.uses(role::kParameter) &&
         model.graph->symbolOf(meaning).name == name;
}

constexpr std::array<std::string_view, 5> kEnergies{"energy", "kinetic", "potential", "lagrangian", "action"};

Meaning findIn(const Model& model, const std::string& name) {
  const Expr found = model.find(name);
  const Dotted dotted = splitDots(name);
  if (!found && !model.hasFunction && std::ranges::count(kEnergies, dotted.base) > 0) {
    throw ScenarioError("", "a model that follows equations has no " + std::string(dotted.base) +
                                " of its own: add it to the definitions");
  }
  if (found && found.is(0) && dotted.order > 0 && isParameter(model, dotted.base, model.find(dotted.base))) {
    throw ScenarioError("", std::string(dotted.base) +
                                " is a parameter, so it has no time derivative: make it a "
                                "coordinate or a definition if it varies");
  }
  return {found, isParameter(model, name, found) ? NameKind::parameter : NameKind::varying};
}

// A column is bound once for a model, whatever values the other parameters take later.
double builtValueOf(const Model& model, Expr index) {
  Snapshot values(*model.graph);
  for (const Expr node : reachable(index)) {
    if (node->op != Op::symbol) continue;
    const std::string& name = model.graph->symbolOf(node).name;
    const auto found = std::find_if(model.structure.begin(), model.structure.end(),
                                    [&](const StructuralValue& fixed) { return fixed.name == name; });
    if (found == model.structure.end())
      throw ScenarioError(
          "", name + " can be an index here only if the model uses it as one: make this a definition");
    values[node] = found->value;
  }
  return evaluate(index, values);
}

}  // namespace

Scope scopeOf(const Model& model) {
  return {model.graph.get(), [&model](const std::string& name) { return findIn(model, name); },
          [&model] { return model.names(); }, &model.compounds,
          [&model](Expr index) { return builtValueOf(model, index); }};
}

Scope scopeOf(const Model& model, const Snapshot& parameters) {
  Scope scope = scopeOf(model);
  scope.indexValue = [&parameters](Expr index) { return evaluate(index, parameters); };
  return scope;
}

Expr parseColumn(const Model& model, std::string_view text) {
  // A contact may be called "left wall", and its column then is no formula.
  const Expr named = canonicalName(text).empty() ? model.find(text) : Expr{};
  return named ? named : parseFormula(text, scopeOf(model));
}

std::vector<std::string> defaultColumns(const Model& model) {
  std::vector<std::string> names{"t"};
  names.insert(names.end(), model.columns.begin(), model.columns.end());
  const bool hasEnergy = model.hasFunction || model.find("energy");
  if (hasEnergy && std::find(names.begin(), names.end(), "energy") == names.end())
    names.emplace_back("energy");
  return names;
}

std::vector<Expr> parseColumns(const Model& model, const std::vector<std::string>& names) {
  std::vector<Expr> formulas;
  formulas.reserve(names.size());
  for (const std::string& name : names)
    formulas.push_back(inField("columns", [&] { return parseColumn(model, name); }));
  return formulas;
}

}  // namespace la
