#include "mechanics/model_units.hpp"

#include <algorithm>

namespace la {

namespace {

std::optional<Unit> timesSeconds(const std::optional<Unit>& unit, double power) {
  return unit ? std::optional(times(*unit, kSecond, power)) : std::nullopt;
}

}  // namespace

bool declaresUnits(const Model& model) {
  return std::any_of(model.parameters.begin(), model.parameters.end(), [](const Parameter& parameter) {
    return readUnit(parameter.quantity.unit).has_value();
  });
}

ModelUnits::ModelUnits(const Model& model) {
  dimensions_.declare(model.time, kSecond);
  for (const Parameter& parameter : model.parameters)
    declareWithRates(parameter.symbol, readUnit(parameter.quantity.unit));
  for (const Coordinate& coordinate : model.coordinates)
    declareWithRates(coordinate.position, readUnit(coordinate.quantity.unit));
  for (const State& state : model.declaredStates)
    declareWithRates(state.symbol, readUnit(state.quantity.unit));
  for (const StartName& start : model.startNames)
    declareWithRates(start.symbol, readUnit(start.quantity.unit));
  for (const Definition& definition : model.definitions) declareDefinition(definition);
  dimensions_.forget();
  // A Hamiltonian's momenta have no unit yet, so its potential decides.
  const std::optional<InferredUnit> function = model.function ? of(model.function) : std::nullopt;
  if (!function || !function->hasParameter) return;
  energy_ = Unit{function->unit.factor, function->unit.powers};
  declareForces(model);
  dimensions_.forget();
}

void ModelUnits::declareWithRates(Expr symbol, const std::optional<Unit>& unit) {
  if (!unit) return;
  for (Unit rate = *unit; symbol && symbol->op == Op::symbol; symbol = symbol.graph().symbolOf(symbol).rate) {
    dimensions_.declare(symbol, rate);
    rate = times(rate, kSecond, -1);
  }
}

void ModelUnits::declareDefinition(const Definition& definition) {
  const Expr formula = definition.formula;
  if (formula.isConstant()) {
    folded_ = folded_ || isBareFactor(formula->value);
    return;
  }
  const std::optional<Unit> declared = readUnit(definition.quantity.unit);
  if (!declared) return;
  const std::optional<InferredUnit> inferred = dimensions_.of(formula);
  if (!inferred) dimensions_.declare(formula, *declared);
  if (inferred && !inferred->isFirm() && !sameUnit(inferred->unit, *declared)) folded_ = true;
}

void ModelUnits::declareForces(const Model& model) {
  for (const Coordinate& coordinate : model.coordinates)
    declareWithRates(coordinate.momentum, timesSeconds(forceAlong(coordinate.position), 1));
  for (const Constraint& constraint : model.constraints) {
    declareWithRates(constraint.multiplier,
                     timesSeconds(forceAlong(constraint.residual), constraint.holonomic ? 0 : -1));
  }
  for (const Contact& contact : model.contacts) {
    for (const Facet& facet : contact.facets) declareWithRates(facet.force, forceAlong(contact.gap));
  }
  for (const Friction& friction : model.frictions) {
    for (const Expr multiplier : friction.multipliers) declareWithRates(multiplier, forceOf(friction));
  }
}

std::optional<InferredUnit> ModelUnits::of(Expr formula) {
  return folded_ && formula->op != Op::symbol ? std::nullopt : dimensions_.of(formula);
}

std::string ModelUnits::nameOf(Expr formula) {
  const std::optional<InferredUnit> inferred = of(formula);
  // A curve such as t^2/2 is drawn to be compared with something else.
  if (inferred && !inferred->isFirm() && formula->roles == role::kTime) return "";
  return inferred ? unitName(inferred->unit) : "";
}

std::optional<Unit> ModelUnits::forceOf(const Friction& friction) {
  for (const Expr part : friction.slip.parts()) {
    if (!part.isConstant()) return timesSeconds(forceAlong(part), -1);
  }
  return {};
}

std::optional<Unit> ModelUnits::forceAlong(Expr displacement) {
  const std::optional<InferredUnit> along = of(displacement);
  return energy_ && along ? std::optional(times(*energy_, along->unit, -1)) : std::nullopt;
}

}  // namespace la
