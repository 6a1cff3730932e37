#include "mechanics/model.hpp"

#include <algorithm>

#include "expr/calculus.hpp"
#include "expr/conditions.hpp"
#include "expr/error.hpp"
#include "expr/operators.hpp"
#include "expr/over_time.hpp"
#include "mechanics/facets.hpp"
#include "mechanics/switches.hpp"
#include "mechanics/typed_equations.hpp"
#include "mechanics/validate.hpp"

namespace la {
namespace {

// Enough for the _ddot of a definition that uses accelerations or multipliers.
constexpr int kUnknownRates = 2;

std::string dotted(const std::string& name) {
  if (name.ends_with("_dot")) return name.substr(0, name.size() - 3) + "ddot";
  return name + "_dot";
}

bool strip(std::string_view& name, std::string_view suffix) {
  if (!name.ends_with(suffix)) return false;
  name.remove_suffix(suffix.size());
  return true;
}

std::vector<Expr> collect(const std::vector<Coordinate>& coordinates, Expr Coordinate::* member) {
  std::vector<Expr> symbols;
  symbols.reserve(coordinates.size());
  for (const Coordinate& coordinate : coordinates) symbols.push_back(coordinate.*member);
  return symbols;
}

Expr reactionOn(const Model& model, const Coordinate& coordinate) {
  Expr total = model.constant(0);
  for (const Constraint& constraint : model.constraints) {
    const Expr along = constraint.holonomic ? coordinate.position : coordinate.velocity;
    if (!dependsOn(constraint.residual, along)) continue;
    total -= constraint.multiplier * derivative(constraint.residual, along);
  }
  for (const Contact& contact : model.contacts) {
    for (const Facet& facet : contact.facets)
      total += facet.force * derivative(facet.gap, coordinate.position);
  }
  return total;
}

Expr largestResidual(const Model& model) {
  Expr largest = model.constant(0);
  for (const Constraint& constraint : model.constraints) largest = max(largest, abs(constraint.residual));
  return largest;
}

}  // namespace

std::vector<State> statesBehind(std::vector<Expr> formulas) {
  const std::vector<Expr> symbols = symbolsBehind(std::move(formulas), role::kState);
  std::vector<State> states;
  states.reserve(symbols.size());
  for (const Expr symbol : symbols) {
    const Symbol& known = symbol.graph().symbolOf(symbol);
    states.push_back({{known.name}, symbol, known.rate});
  }
  return states;
}

Model::Model(Formalism kind)
    : graph(std::make_unique<Graph>()),
      formalism(kind),
      time(graph->addSymbol("t", role::kTime)),
      curveVariable(graph->addSymbol("s", role::kAuxiliary)) {
  graph->setRate(time, constant(1));
  declare("t", time);
}

void Model::declare(const std::string& ownName, Expr meaning) {
  ownNames_[ownName] = meaning;
  derived_.clear();
}

Expr Model::addUnknown(const std::string& symbolName) {
  const Expr unknown = graph->addSymbol(symbolName, role::kUnknown);
  Expr lower = unknown;
  for (int order = 0; order < kUnknownRates; ++order) {
    const Expr higher = graph->addSymbol(dotted(graph->symbolOf(lower).name), role::kUnknownRate);
    graph->setRate(lower, higher);
    lower = higher;
  }
  return unknown;
}

Expr Model::addParameter(Quantity quantity, Amount standard) {
  const Expr symbol = graph->addSymbol(quantity.name, role::kParameter);
  declare(quantity.name, symbol);
  parameters.push_back({std::move(quantity), symbol, std::move(standard)});
  return symbol;
}

Coordinate Model::addCoordinate(const Quantity& quantity) {
  Coordinate added{quantity, graph->addSymbol(quantity.name, role::kCoordinate), {}, {}, {}};
  if (formalism == Formalism::lagrangian) {
    added.velocity = graph->addSymbol(quantity.name + "_dot", role::kVelocity);
    graph->setRate(added.velocity, addUnknown(quantity.name + "_ddot"));
  } else {
    added.velocity = addUnknown(quantity.name + "_dot");
    added.momentum = graph->addSymbol("p_" + quantity.name, role::kVelocity);
    graph->setRate(added.momentum, addUnknown("p_" + quantity.name + "_dot"));
    declare("p_" + quantity.name, added.momentum);
  }
  graph->setRate(added.position, added.velocity);
  declare(quantity.name, added.position);
  coordinates.push_back(added);
  return added;
}

Expr Model::addState(const Quantity& quantity) {
  const Expr symbol = graph->addSymbol(quantity.name, role::kState | role::kDeclared);
  declaredStates.push_back({quantity, symbol, addUnknown(quantity.name + "_dot")});
  graph->setRate(symbol, declaredStates.back().rate);
  declare(quantity.name, symbol);
  return symbol;
}

Expr Model::addDefinition(Quantity quantity, Expr formula) {
  declare(quantity.name, formula);
  definitions.push_back({std::move(quantity), formula});
  return formula;
}

Expr Model::addConstraint(std::string constraintName, Expr residual) {
  const Expr multiplier = addUnknown("lambda" + std::to_string(constraints.size() + 1));
  constraints.push_back({std::move(constraintName), residual, multiplier, true});
  return multiplier;
}

Expr Model::addVelocityConstraint(std::string constraintName, Expr residual) {
  const Expr multiplier = addConstraint(std::move(constraintName), residual);
  constraints.back().holonomic = false;
  return multiplier;
}

void Model::limitLastConstraint(Expr condition) {
  Constraint& constraint = constraints.back();
  constraint.condition = negation(negation(condition));
  constraint.on = addDiscrete("holds" + std::to_string(constraints.size()));
  constraint.residual = gate(constraint.on, constraint.residual);
}

bool Model::hasPassingConstraints() const {
  return std::any_of(constraints.begin(), constraints.end(), [](const Constraint& own) { return own.on; });
}

Expr Model::addContact(const std::string& contactName, Expr gap, Expr restitution) {
  Contact& contact = contacts.emplace_back(Contact{contactName, gap, restitution, constant(0), {}});
  const std::vector<Expr> gaps = facetsOf(gap);
  for (const Expr facet : gaps) {
    const std::string number = gaps.size() > 1 ? std::to_string(contact.facets.size() + 1) : "";
    contact.facets.push_back({facet, addUnknown(contactName + "_force" + number)});
    contact.force += contact.facets.back().force;
  }
  return contact.force;
}

Expr Model::addDiscrete(std::string symbolName) {
  discretes.push_back(graph->addSymbol(std::move(symbolName), role::kDiscrete));
  return discretes.back();
}

Expr Model::addStartName(Quantity quantity, double standard) {
  const Expr symbol = graph->addSymbol(quantity.name, role::kAuxiliary);
  startNames.push_back({std::move(quantity), symbol, standard});
  return symbol;
}

void Model::setStandardStart(std::string_view startName, double value) {
  const auto named = [&](const StartName& start) { return start.quantity.name == startName; };
  const auto found = std::find_if(startNames.begin(), startNames.end(), named);
  if (found == startNames.end()) throw std::logic_error("no such start name: complete the dynamics first");
  found->standard = value;
}

void Model::findStates() {
  states = declaredStates;
  for (State& state : statesBehind(dynamicsFormulas())) {
    if (!state.symbol.uses(role::kDeclared)) states.push_back(std::move(state));
  }
}

void Model::findForceSwitches() {
  std::vector<Expr> forces = collect(coordinates, &Coordinate::force);
  forces.insert(forces.end(), {function, dissipation});
  for (const TypedEquation& equation : equations) forces.push_back(equation.residual);
  for (const Expr picker : switchesIn(forces)) {
    if (formalism == Formalism::lagrangian && picker->op == Op::sign &&
        picker.uses(role::kCoordinate | role::kVelocity | role::kDeclared))
      forceSwitches.push_back({picker, addUnknown("shift " + std::to_string(forceSwitches.size()))});
  }
  for (ForceSwitch& own : forceSwitches) own.stuck = graph->addSymbol("stuck", role::kDiscrete);
}

void Model::completeDynamics() {
  validateDynamics(*this);
  arrangeEquations(*this);
  findStates();
  findForceSwitches();
  complete_ = true;
  if (columns.empty()) {
    for (const Coordinate& coordinate : coordinates) columns.push_back(coordinate.quantity.name);
    for (const Coordinate& coordinate : coordinates) columns.push_back(coordinate.quantity.name + "_dot");
    for (const State& state : declaredStates) columns.push_back(state.quantity.name);
  }
  if (!startNames.empty()) return;
  for (const Coordinate& coordinate : coordinates) {
    startNames.push_back({coordinate.quantity, coordinate.position});
  }
  for (const Coordinate& coordinate : coordinates) {
    const Expr symbol = coordinate.momentum ? coordinate.momentum : coordinate.velocity;
    const std::string& unit = coordinate.quantity.unit;
    const std::string rateUnit = unit.empty() || coordinate.momentum ? "" : unit + "/s";
    startNames.push_back({{graph->symbolOf(symbol).name, rateUnit}, symbol});
  }
  for (const State& state : declaredStates) startNames.push_back({state.quantity, state.symbol});
}

std::vector<Expr> Model::positions() const { return collect(coordinates, &Coordinate::position); }
std::vector<Expr> Model::velocities() const { return collect(coordinates, &Coordinate::velocity); }

std::vector<Expr> Model::driven() const {
  std::vector<Expr> symbols = formalism == Formalism::lagrangian ? velocities() : momenta();
  for (const State& state : declaredStates) symbols.push_back(state.symbol);
  return symbols;
}

std::vector<Expr> Model::typedResiduals() const {
  std::vector<Expr> residuals;
  residuals.reserve(equations.size());
  for (const TypedEquation& equation : equations) residuals.push_back(equation.residual);
  return residuals;
}

std::vector<Expr> Model::momenta() const {
  if (!hasFunction) return velocities();
  if (formalism == Formalism::hamiltonian) return collect(coordinates, &Coordinate::momentum);
  return gradient(function, velocities());
}

std::vector<Expr> Model::state() const {
  std::vector<Expr> symbols = positions();
  for (const Expr second : formalism == Formalism::lagrangian ? velocities() : momenta()) {
    symbols.push_back(second);
  }
  for (const State& other : states) symbols.push_back(other.symbol);
  return symbols;
}

std::vector<Expr> Model::dynamicsFormulas() const {
  std::vector<Expr> formulas{function, dissipation};
  for (const Coordinate& coordinate : coordinates) formulas.push_back(coordinate.force);
  for (const Constraint& constraint : constraints)
    formulas.insert(formulas.end(), {constraint.residual, constraint.condition});
  for (const Contact& contact : contacts) formulas.push_back(contact.gap);
  for (const Friction& friction : frictions) {
    formulas.insert(formulas.end(), {friction.kinetic, friction.holding, friction.given, friction.factor});
    formulas.insert(formulas.end(), friction.along.begin(), friction.along.end());
  }
  for (const TypedEquation& equation : equations) formulas.push_back(equation.residual);
  std::erase(formulas, Expr{});
  return formulas;
}

Expr Model::lagrangian() const {
  if (formalism == Formalism::lagrangian) return function;
  const std::vector<Expr> p = momenta();
  const std::vector<Expr> rates = gradient(function, p);
  std::vector<Operand> terms{{function, -1}};
  for (std::size_t i = 0; i < p.size(); ++i) terms.push_back({p[i] * rates[i]});
  return graph->sum(terms);
}

Expr Model::energy() const {
  if (formalism == Formalism::hamiltonian || !hasFunction) return function;
  const std::vector<Expr> p = momenta();
  std::vector<Operand> terms{{function, -1}};
  for (std::size_t i = 0; i < p.size(); ++i) terms.push_back({p[i] * coordinates[i].velocity});
  return graph->sum(terms);
}

Expr Model::potential() const {
  if (formalism == Formalism::hamiltonian) return atZero({&function, 1}, momenta())[0];
  return -atZero({&function, 1}, velocities())[0];
}

Expr Model::findMomentum(std::string_view owner) const {
  for (std::size_t i = 0; i < coordinates.size(); ++i) {
    if (owner != coordinates[i].quantity.name) continue;
    if (momenta_.empty()) momenta_ = momenta();
    return momenta_[i];
  }
  return {};
}

Expr Model::findDerived(std::string_view wanted) const {
  if (wanted == "energy") return energy();
  if (wanted == "potential") return potential();
  if (wanted == "kinetic") return energy() - potential();
  if (wanted == "lagrangian") return lagrangian();
  if (wanted == "action") return integralOf(lagrangian());
  if (wanted == "constraint_error") return largestResidual(*this);
  if (const Expr momentum = wanted.starts_with("p_") ? findMomentum(wanted.substr(2)) : Expr{})
    return momentum;
  if (std::string_view owner = wanted; strip(owner, "_reaction")) {
    for (const Coordinate& coordinate : coordinates) {
      if (owner == coordinate.quantity.name) return reactionOn(*this, coordinate);
    }
  }
  if (std::string_view owner = wanted; strip(owner, "_lambda") || wanted.starts_with("lambda")) {
    for (const Constraint& constraint : constraints) {
      const bool byName = owner != wanted && !owner.empty() && owner == constraint.name;
      if (byName || wanted == graph->symbolOf(constraint.multiplier).name) return constraint.multiplier;
    }
  }
  for (const FrictionColumn& column : frictionColumns(*this)) {
    if (wanted == column.name) return formulaOf(*this, column);
  }
  if (!strip(wanted, "_force")) return {};
  for (const Contact& contact : contacts) {
    if (wanted == contact.name) return contact.force;
  }
  return {};
}

Expr Model::find(std::string_view wanted) const {
  if (!complete_) return derive(wanted);
  if (const auto known = derived_.find(std::string(wanted)); known != derived_.end()) return known->second;
  const Expr found = derive(wanted);
  if (found) derived_.emplace(wanted, found);
  return found;
}

Expr Model::derive(std::string_view wanted) const {
  int order = 0;
  Expr found;
  while (order <= 2 + kUnknownRates) {
    const auto own = ownNames_.find(std::string(wanted));
    if (own != ownNames_.end()) {
      found = own->second;
    } else if (complete_ && hasFunction) {
      found = findDerived(wanted);
    }
    if (found) break;
    if (strip(wanted, "_dot")) {
      order += 1;
    } else if (strip(wanted, "_ddot")) {
      order += 2;
    } else {
      break;
    }
  }
  for (; found && order > 0; --order) found = timeDerivative(found);
  return found;
}

std::vector<std::string> Model::names() const {
  std::vector<std::string> all{"t"};
  const auto addDerived = [&](const std::string& derived) {
    if (!ownNames_.contains(derived)) all.push_back(derived);
  };
  for (const Coordinate& coordinate : coordinates) all.push_back(coordinate.quantity.name);
  for (const State& state : declaredStates) all.push_back(state.quantity.name);
  for (const Parameter& parameter : parameters) all.push_back(parameter.quantity.name);
  for (const Definition& definition : definitions) all.push_back(definition.quantity.name);
  for (const Coordinate& coordinate : coordinates) {
    if (coordinate.momentum) all.push_back("p_" + coordinate.quantity.name);
  }
  if (!complete_ || !hasFunction) return all;
  for (const char* derived : {"energy", "kinetic", "potential", "lagrangian", "action"}) addDerived(derived);
  for (const Coordinate& coordinate : coordinates) addDerived("p_" + coordinate.quantity.name);
  for (const Constraint& constraint : constraints) {
    addDerived(graph->symbolOf(constraint.multiplier).name);
    if (!constraint.name.empty()) addDerived(constraint.name + "_lambda");
  }
  for (const Contact& contact : contacts) addDerived(contact.name + "_force");
  for (const FrictionColumn& column : frictionColumns(*this)) addDerived(column.name);
  if (constraints.empty() && contacts.empty()) return all;
  for (const Coordinate& coordinate : coordinates) addDerived(coordinate.quantity.name + "_reaction");
  addDerived("constraint_error");
  return all;
}

}  // namespace la
