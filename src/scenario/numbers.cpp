#include "scenario/numbers.hpp"

#include "scenario/formula.hpp"
#include "scenario/initial.hpp"
#include "scenario/order.hpp"

namespace la {

namespace {

// Every name is a constant, so the graph folds the formula, and the parser has checked that it is finite.
Tuple constantOf(const Amount& amount, const std::string& path, Scope scope) {
  if (amount.formula.empty()) return scope.graph->constant(amount.value);
  scope.indices = amount.indices;
  return inField(path, [&]() -> Tuple {
    const Tuple value = parseValue(amount.formula, scope, path);
    if (amount.size == 0 || !value.isKnown()) return value;
    requireSize(value, amount.size, amount.formula);
    if (!value[amount.part].isConstant()) throw ScenarioError("", "this number may use only parameters");
    return value[amount.part];
  });
}

}  // namespace

Numbers::Numbers(const std::vector<ParameterSource>& parameters, const Compounds& compounds,
                 Compounds* vectors, const std::vector<std::string>* only)
    : compounds_(&compounds) {
  Dependencies order;
  for (const ParameterSource& source : parameters) {
    names_.push_back(source.name);
    sources_.emplace(source.name, source);
    order.add(source.name, source.path);
  }
  const UnitOfName units = unitsInScope();
  const auto attempt = [&](std::size_t index) {
    const ParameterSource& source = parameters[index];
    if (source.amount.formula.empty()) {
      values_[source.name] = source.amount.value;
      return;
    }
    Graph scratch;
    Scope scope = scopeOn(scratch);
    scope.find = [&](const std::string& name) {
      const bool component = !order.has(name) && componentIn(name) < 3;
      return order.awaits(component ? wholeOf(name) : name) ? Meaning{{}, NameKind::pending}
                                                            : find(name, scratch);
    };
    const Destination destination{source.path, source.unit, source.name};
    const Amount amount = readMeasured(source.amount, destination, units).value_or(source.amount);
    keep(source, constantOf(amount, source.path, scope), vectors);
    checkValueUnit(source.amount, destination, units);
  };
  if (only == nullptr) {
    order.settleAll(attempt);
    return;
  }
  for (const std::string& name : *only) {
    if (order.has(name)) order.settle(order.indexOf(name), attempt);
  }
}

void Numbers::keep(const ParameterSource& source, const Tuple& value, Compounds* vectors) {
  for (const Expr part : value.parts()) {
    if (!part.isConstant()) throw ScenarioError(source.path, "this number may use only parameters");
  }
  if (value.size() == 1) values_[source.name] = value[0]->value;
  if (!value.isVector()) return;
  if (vectors == nullptr) throw ScenarioError(source.path, "a range cannot depend on a vector");
  const std::vector<std::string>& components = vectors->addVector(source.name, value.size());
  for (std::size_t i = 0; i < value.size(); ++i) values_[components[i]] = value[i]->value;
}

void Numbers::attach(const Model& model) {
  model_ = &model;
  snapshot_ = Snapshot(*model.graph);
  for (const Parameter& parameter : model.parameters)
    snapshot_[parameter.symbol] = valueOf(parameter.quantity.name);
}

void Numbers::checkAngles() const {
  DegreesCheck degrees(*model_);
  for (const Parameter& parameter : model_->parameters) {
    const ParameterSource& source = sources_.at(parameter.quantity.name);
    degrees.check(source.path, parameter.quantity, parameter.symbol, source.amount);
  }
}

UnitOfName Numbers::unitsInScope() const {
  if (model_ != nullptr) return unitsOfConstants(*model_);
  return [this](const std::string& name) {
    const auto source = sources_.find(sources_.contains(name) ? name : firstPartOf(name, *compounds_));
    return source != sources_.end() ? std::optional(source->second.unit) : std::nullopt;
  };
}

double Numbers::read(const Field& field, const std::string& unit) const {
  const Amount amount = field.amount();
  if (amount.formula.empty()) return amount.value;
  const Destination destination{field.path(), unit};
  const UnitOfName units = unitsInScope();
  checkValueUnit(amount, destination, units);
  return evaluateAmount(readMeasured(amount, destination, units).value_or(amount), field.path());
}

double Numbers::readPositive(const Field& field, const std::string& unit) const {
  const double value = read(field, unit);
  if (value <= 0) field.fail(field.key() + " must be positive, but is " + roughly(value));
  return value;
}

Meaning Numbers::find(const std::string& name, Graph& scratch) const {
  const auto parameter = values_.find(name);
  if (parameter != values_.end()) return {scratch.constant(parameter->second), NameKind::parameter};
  const Expr other = model_ != nullptr ? scopeOf(*model_).find(name).expr : Expr{};
  if (!other) return {};
  if (!usesOnlyParameters(other)) {
    throw ScenarioError("", name + " changes during the motion, and this number may use only parameters");
  }
  return {scratch.constant(evaluate(other, snapshot_))};
}

Scope Numbers::scopeOn(Graph& scratch) const {
  return {&scratch, [this, &scratch](const std::string& name) { return find(name, scratch); },
          [this] { return names_; }, compounds_};
}

double Numbers::evaluateAmount(const Amount& amount, const std::string& path) const {
  if (amount.formula.empty()) return amount.value;
  Graph scratch;
  return constantOf(amount, path, scopeOn(scratch))[0]->value;
}

std::optional<double> Numbers::readIfConstant(const Field& field) const {
  const Amount amount = field.amount();
  // It differentiates in a symbol, and here there are none.
  if (amount.formula.find("diff") != std::string::npos) return {};
  Graph scratch;
  Scope scope = scopeOn(scratch);
  scope.names = [this] { return model_->names(); };
  scope.find = [&](const std::string& name) {
    const Expr meaning = scopeOf(*model_).find(name).expr;
    if (meaning && usesOnlyParameters(meaning)) return find(name, scratch);
    return Meaning{
        {}, meaning || findStartName(*model_, name) != nullptr ? NameKind::pending : NameKind::varying};
  };
  const Tuple value = constantOf(amount, field.path(), scope);
  return value.isKnown() ? std::optional(value[0]->value) : std::nullopt;
}

}  // namespace la
