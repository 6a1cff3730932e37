#include "mechanics/glossary.hpp"

#include <algorithm>
#include <unordered_set>

#include "expr/calculus.hpp"
#include "language/names.hpp"
#include "mechanics/turning.hpp"

namespace la {
namespace {

const GlossaryEntry* entryNamed(const std::vector<GlossaryEntry>& entries, std::string_view name) {
  for (const GlossaryEntry& entry : entries) {
    if (entry.quantity.name == name) return &entry;
  }
  return nullptr;
}

std::string unitOfRate(const std::string& unit, int order) {
  if (unit.empty()) return unit;
  const std::optional<Unit> quotient = unit.find('/') != std::string::npos ? readUnit(unit) : std::nullopt;
  if (quotient) return unitName(times(*quotient, kSecond, -order));
  return unit + (order == 1 ? "/s" : "/s^" + std::to_string(order));
}

// p_phi is the momentum of phi, also where a model defines it for a phi that it starts by and does not solve
// for.
GlossaryEntry definedEntry(const Model& model, const Quantity& defined) {
  if (defined.name.starts_with("p_")) {
    for (const StartName& start : model.startNames) {
      if (start.quantity.name == std::string_view(defined.name).substr(2))
        return {defined, QuantityRole::momentum, start.quantity.name};
    }
  }
  return {defined, QuantityRole::definition};
}

std::vector<GlossaryEntry> columnEntries(const Model& model) {
  std::vector<GlossaryEntry> entries;
  std::unordered_set<std::string> taken;
  const auto add = [&](const GlossaryEntry& entry) {
    if (taken.insert(entry.quantity.name).second) entries.push_back(entry);
  };
  const auto derived = [&](const std::string& name, QuantityRole role, const std::string& owner) {
    add({{name}, role, owner});
  };
  for (const Parameter& parameter : model.parameters) taken.insert(parameter.quantity.name);
  add({{"t", "s", "Time"}, QuantityRole::time});
  for (const Coordinate& coordinate : model.coordinates) add({coordinate.quantity, QuantityRole::coordinate});
  for (const State& state : model.declaredStates) add({state.quantity, QuantityRole::state});
  for (const Definition& definition : model.definitions) add(definedEntry(model, definition.quantity));
  if (!model.hasFunction) return entries;
  add({{"energy", "J", "Energy"}, QuantityRole::energy});
  add({{"kinetic", "J", "Kinetic energy"}, QuantityRole::energy});
  add({{"potential", "J", "Potential energy"}, QuantityRole::energy});
  add({{"lagrangian", "J", "Lagrangian"}, QuantityRole::energy});
  add({{"action", "J s", "Action"}, QuantityRole::energy});
  for (const Coordinate& coordinate : model.coordinates)
    derived("p_" + coordinate.quantity.name, QuantityRole::momentum, coordinate.quantity.name);
  for (const Constraint& constraint : model.constraints) {
    const std::string& numbered = model.graph->symbolOf(constraint.multiplier).name;
    derived(numbered, QuantityRole::multiplier, constraint.name.empty() ? numbered : constraint.name);
    if (!constraint.name.empty())
      derived(constraint.name + "_lambda", QuantityRole::multiplier, constraint.name);
  }
  for (const Contact& contact : model.contacts)
    derived(contact.name + "_force", QuantityRole::contactForce, contact.name);
  for (const auto& [name, kind, owner, part] : frictionColumns(model)) {
    const std::string own = owner < model.frictions.size() ? model.frictions[owner].name : "";
    if (kind == FrictionColumn::Kind::work)
      add({{name, "J", own.empty() ? "Work of friction" : ""}, QuantityRole::work, own});
    derived(name, kind == FrictionColumn::Kind::force ? QuantityRole::friction : QuantityRole::slip, own);
  }
  if (model.constraints.empty() && model.contacts.empty()) return entries;
  for (const Coordinate& coordinate : model.coordinates)
    derived(coordinate.quantity.name + "_reaction", QuantityRole::reaction, coordinate.quantity.name);
  derived("constraint_error", QuantityRole::constraintError, "");
  return entries;
}

// By column. Momenta and reactions are costly to derive, and their units follow from L and their coordinate.
std::unordered_map<std::string, std::string> inferredUnits(const Model& model, ModelUnits& units) {
  std::unordered_map<std::string, std::string> names;
  for (const auto& [quantity, formula] : model.definitions)
    names.emplace(quantity.name, units.nameOf(formula));
  for (const Coordinate& coordinate : model.coordinates) names.emplace(coordinate.quantity.name, "");
  for (const Coordinate& coordinate : model.coordinates) {
    const std::optional<Unit> force = units.forceAlong(coordinate.position);
    if (!force) continue;
    names.emplace("p_" + coordinate.quantity.name, unitName(times(*force, kSecond)));
    names.emplace(coordinate.quantity.name + "_reaction", unitName(*force));
  }
  for (const Constraint& constraint : model.constraints) {
    const std::string unit = units.nameOf(constraint.multiplier);
    names.emplace(model.graph->symbolOf(constraint.multiplier).name, unit);
    names.emplace(constraint.name + "_lambda", unit);
  }
  for (const Contact& contact : model.contacts)
    names.emplace(contact.name + "_force", units.nameOf(contact.force));
  for (const auto& [name, kind, owner, part] : frictionColumns(model)) {
    if (kind == FrictionColumn::Kind::work) continue;
    const Friction& friction = model.frictions[owner];
    if (kind == FrictionColumn::Kind::slip) {
      names.emplace(name, units.nameOf(friction.slip[part]));
    } else if (const std::optional<Unit> force = units.forceOf(friction)) {
      names.emplace(name, unitName(*force));
    }
  }
  return names;
}

// The other factor of a product of t and one thing more.
Expr factorOfTime(Expr term, Expr time) {
  const std::vector<Operand>& factors = term->operands;
  if (term->op != Op::product || factors.size() != 2 || factors[0].weight != 1 || factors[1].weight != 1)
    return {};
  if (factors[0].expr == time) return factors[1].expr;
  return factors[1].expr == time ? factors[0].expr : Expr{};
}

void collectDriveRates(Expr formula, Expr time, std::vector<Expr>& rates) {
  if (!formula || !formula.uses(role::kTime)) return;
  for (const Expr node : reachable(formula)) {
    if (node->op != Op::sin && node->op != Op::cos) continue;
    const Expr phase = node.operand();
    rates.push_back(factorOfTime(phase, time));
    if (phase->op != Op::sum) continue;
    for (const Operand& term : phase->operands) {
      if (term.weight == 1 || term.weight == -1) rates.push_back(factorOfTime(term.expr, time));
    }
  }
}

}  // namespace

const char* nameOf(QuantityRole role) {
  switch (role) {
    case QuantityRole::time: return "time";
    case QuantityRole::parameter: return "parameter";
    case QuantityRole::coordinate: return "coordinate";
    case QuantityRole::state: return "state";
    case QuantityRole::definition: return "definition";
    case QuantityRole::start: return "start";
    case QuantityRole::rate: return "rate";
    case QuantityRole::energy: return "energy";
    case QuantityRole::momentum: return "momentum";
    case QuantityRole::multiplier: return "multiplier";
    case QuantityRole::contactForce: return "contact-force";
    case QuantityRole::friction: return "friction";
    case QuantityRole::slip: return "slip";
    case QuantityRole::work: return "work";
    case QuantityRole::reaction: return "reaction";
    case QuantityRole::constraintError: return "constraint-error";
    case QuantityRole::formula: break;
  }
  return "formula";
}

Glossary::Glossary(const Model& model) : units_(model), columns_(columnEntries(model)) {
  const Turning turning(model);
  const std::optional<Unit>& energy = units_.energy();
  const std::unordered_map<std::string, std::string> inferred = inferredUnits(model, units_);
  for (GlossaryEntry& column : columns_) {
    placeOfColumn_[column.quantity.name] = &column - columns_.data();
    const bool isEnergy = column.role == QuantityRole::energy || column.role == QuantityRole::work;
    if (isEnergy && energy && !sameUnit(*energy, kJoule))
      column.quantity.unit = unitName(times(*energy, kSecond, column.quantity.name == "action" ? 1 : 0));
    const auto found = inferred.find(column.quantity.name);
    if (column.quantity.unit.empty() && found != inferred.end()) column.quantity.unit = found->second;
    if (column.role == QuantityRole::coordinate || column.role == QuantityRole::state)
      column.turns = turning.isAngle(column.quantity, model.find(column.quantity.name));
  }
  for (const Parameter& parameter : model.parameters) {
    parameters_.push_back({parameter.quantity, QuantityRole::parameter});
    parameters_.back().turns = turning.isAngle(parameter.quantity, parameter.symbol);
  }
  for (const StartName& start : model.startNames) {
    GlossaryEntry entry = entryOf(start.quantity.name);
    const std::string unit = start.quantity.unit.empty() ? entry.quantity.unit : start.quantity.unit;
    entry.quantity = start.quantity;
    entry.quantity.unit = unit;
    if (entry.role == QuantityRole::formula) entry.role = QuantityRole::start;
    starts_.push_back(entry);
  }
}

const GlossaryEntry* Glossary::columnNamed(const std::string& name) const {
  const auto found = placeOfColumn_.find(name);
  return found == placeOfColumn_.end() ? nullptr : &columns_[found->second];
}

GlossaryEntry Glossary::entryOf(const std::string& name) const {
  if (const GlossaryEntry* column = columnNamed(name)) return *column;
  if (const GlossaryEntry* parameter = entryNamed(parameters_, name)) return *parameter;
  const auto [base, order] = splitDots(name);
  const GlossaryEntry* moving = columnNamed(std::string(base));
  if (moving == nullptr) moving = entryNamed(starts_, base);
  if (moving == nullptr) return {};
  if (order == 0) return *moving;
  return {{name, unitOfRate(moving->quantity.unit, order)},
          QuantityRole::rate,
          std::string(base),
          order,
          moving->turns};
}

GlossaryEntry Glossary::lookUp(const std::string& text) const {
  // A contact may be called "left wall", and its column then is no name of the language.
  const std::string name = canonicalName(text);
  GlossaryEntry entry = entryOf(name.empty() ? text : name);
  entry.quantity.name = text;
  return entry;
}

std::string mainPosition(const Model& model) {
  for (const std::string& name : model.columns) {
    if (name == "theta" || name == "theta1") return name;
  }
  return model.columns.front();
}

std::string driveRate(const Model& model) {
  if (!model.name.empty()) return "";
  std::vector<Expr> rates;
  const auto search = [&](Expr formula) { collectDriveRates(formula, model.time, rates); };
  search(model.function);
  search(model.dissipation);
  for (const TypedEquation& equation : model.equations) search(equation.residual);
  for (const Coordinate& coordinate : model.coordinates) search(coordinate.force);
  for (const Constraint& constraint : model.constraints) search(constraint.residual);
  for (const Contact& contact : model.contacts) search(contact.gap);
  for (const Friction& friction : model.frictions) {
    search(friction.given);
    for (const Expr part : friction.slip.parts()) search(part);
  }
  for (const Parameter& parameter : model.parameters) {
    if (std::find(rates.begin(), rates.end(), parameter.symbol) != rates.end())
      return parameter.quantity.name;
  }
  return "";
}

}  // namespace la
