#include "scenario/assignments.hpp"

#include <algorithm>

#include "language/suggest.hpp"
#include "language/unicode.hpp"
#include "scenario/keyed.hpp"
#include "scenario/unit_check.hpp"

namespace la {
namespace {

std::vector<std::string> settableNames(const Model& model) {
  std::vector<std::string> names;
  for (const Expr symbol : model.state()) {
    if (!symbol.uses(role::kIntegral)) names.push_back(model.graph->symbolOf(symbol).name);
  }
  for (const Parameter& parameter : model.parameters) names.push_back(parameter.quantity.name);
  return names;
}

}  // namespace

bool hasAssignments(const Field& events) {
  const std::vector<Field> items = events.isList() ? events.items() : std::vector<Field>{};
  return std::any_of(items.begin(), items.end(),
                     [](const Field& item) { return item.isObject() && item["set"]; });
}

bool AssignmentReader::shapesModel(const std::string& parameter) const {
  if (builtIn_ != nullptr)
    return std::ranges::find(builtIn_->structural, parameter) != builtIn_->structural.end();
  return std::ranges::any_of(model_.structure,
                             [&](const StructuralValue& fixed) { return fixed.name == parameter; });
}

Expr AssignmentReader::targetOf(const NamedField& entry) const {
  const Expr found = inField(entry.field.path(), [&] { return model_.find(entry.name); });
  const std::vector<std::string> names = settableNames(model_);
  if (!found || std::ranges::find(names, entry.name) == names.end()) {
    const bool byMomenta = model_.formalism == Formalism::hamiltonian;
    entry.field.failName(inQuotes(entry.name) + " cannot be set, as it is no coordinate, " +
                         (byMomenta ? "momentum" : "velocity") + ", state or parameter" +
                         suggestion(entry.name, names, "names that can be set"));
  }
  if (shapesModel(entry.name))
    entry.field.failName(entry.name + " sets a range or an index, so it cannot change during a run");
  return found;
}

Expr AssignmentReader::valueOf(const NamedField& entry, const Scope& scope) const {
  const Field& field = entry.field;
  const Destination destination{field.path(), units_(entry.name).value_or("")};
  const Amount given = field.isText() ? field.amount() : Amount{};
  if (const std::optional<Amount> measured =
          given.formula.empty() ? std::nullopt : readMeasured(given, destination, units_))
    return model_.constant(numbers_.evaluateAmount(*measured, field.path()));
  const Expr value = field.formula(scope);
  if (declaresUnits(model_)) {
    const std::optional<InferredUnit> found = ModelUnits(model_).of(value);
    // A plain number is in the unit of what it sets.
    if (!value.isConstant()) checkUnit(field.path() + ": the value", found, readUnit(destination.unit));
  }
  return value;
}

std::vector<Assignment> AssignmentReader::read(const Field& set, const Scope& scope) const {
  if (set && !set.isObject()) set.expected(R"(an object of new values, such as { "x_dot": "-x'" })");
  std::vector<Assignment> assignments;
  for (const NamedField& entry : valuesByName(set, set.within(scope))) {
    const Expr target = targetOf(entry);
    assignments.push_back({target, valueOf(entry, scope)});
  }
  return assignments;
}

}  // namespace la
