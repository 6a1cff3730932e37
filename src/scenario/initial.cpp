#include "scenario/initial.hpp"

#include <algorithm>

#include "language/names.hpp"
#include "language/suggest.hpp"
#include "language/unicode.hpp"
#include "scenario/formula.hpp"
#include "scenario/keyed.hpp"
#include "scenario/limits.hpp"
#include "scenario/order.hpp"

namespace la {
namespace {

// The model's scope, in which start names come first.
Scope startScope(const Model& model) {
  const auto find = [&model](const std::string& name) {
    const StartName* start = findStartName(model, name);
    return start != nullptr ? Meaning{start->symbol} : scopeOf(model).find(name);
  };
  const auto names = [&model] {
    std::vector<std::string> all = startNamesOf(model);
    for (const std::string& name : model.names()) {
      if (findStartName(model, name) == nullptr) all.push_back(name);
    }
    return all;
  };
  return {model.graph.get(), find, names, &model.compounds};
}

[[noreturn]] void refuseUnknownStart(const NamedField& entry, const Model& model) {
  const std::string close = closestName(entry.name, startScope(model).names());
  entry.field.failName(inQuotes(entry.name) + " is not a start value of this model" +
                       (close.empty() ? suggestion(entry.name, startNamesOf(model), "start names")
                                      : "; did you mean " + close + "?"));
}

Expr readKey(const NamedField& entry, const Model& model) {
  const Meaning key = inField(entry.field.path(), [&] { return startScope(model).find(entry.name); });
  if (!key.expr) refuseUnknownStart(entry, model);
  if (key.kind == NameKind::parameter)
    entry.field.failName(entry.name + " is a parameter: its value belongs in parameters");
  if (key.expr == model.time) entry.field.failName("a run always starts at t = 0");
  if (!key.expr.uses(role::kCoordinate | role::kVelocity | role::kDeclared | role::kUnknown |
                     role::kAuxiliary) ||
      key.expr.uses(role::kUnknownRate)) {
    entry.field.failName(entry.name +
                         " cannot set the start: give positions, velocities or formulas of them");
  }
  return key.expr;
}

void readValue(const Field& field, const Scope& scope, const Numbers& numbers, InitialValue& value) {
  if (const std::optional<double> plain = numbers.readIfConstant(field)) {
    value.value = *plain;
    return;
  }
  value.formula = field.formula(scope);
  if (value.formula.uses(role::kUnknownRate))
    field.fail("a start value cannot use the rate of an acceleration or of a force");
}

std::vector<InitialValue> standardStart(const Model& model) {
  std::vector<InitialValue> values;
  values.reserve(model.startNames.size());
  for (const StartName& start : model.startNames)
    values.push_back({start.quantity.name, start.symbol, {}, start.standard});
  return values;
}

}  // namespace

const StartName* findStartName(const Model& model, const std::string& name) {
  for (const StartName& start : model.startNames) {
    if (start.quantity.name == name) return &start;
  }
  return nullptr;
}

std::vector<std::string> startNamesOf(const Model& model) {
  std::vector<std::string> names;
  names.reserve(model.startNames.size());
  for (const StartName& start : model.startNames) names.push_back(start.quantity.name);
  return names;
}

std::vector<InitialValue> readInitial(const Field& initial, const Model& model, const Numbers& numbers) {
  if (!initial && !model.name.empty()) return standardStart(model);
  Graph scratch;
  const std::vector<NamedField> entries = valuesByName(initial, numbers.scopeOn(scratch));
  if (entries.size() > kMaxInitialValues)
    initial.fail("there are too many values: the limit is " + std::to_string(kMaxInitialValues));

  Dependencies order;  // only to refuse a cycle
  std::vector<InitialValue> values;
  values.reserve(entries.size());
  for (const NamedField& entry : entries) {
    order.add(entry.name, entry.field.path());
    values.push_back({entry.name, readKey(entry, model), {}});
  }
  Scope scope = startScope(model);
  scope.indexValue = scopeOf(model, numbers.snapshot()).indexValue;
  scope.find = [&, find = scope.find](const std::string& name) {
    order.awaits(name);
    return find(name);
  };
  StartUnits units(model);
  order.settleAll([&](std::size_t index) {
    const Field& field = entries[index].field;
    if (const std::optional<Amount> measured =
            units.read(entries[index].name, field.path(), field.amount())) {
      values[index].value = numbers.evaluateAmount(*measured, field.path());
    } else {
      readValue(field, scope, numbers, values[index]);
    }
  });
  return values;
}

}  // namespace la
