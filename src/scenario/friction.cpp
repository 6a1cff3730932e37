#include "scenario/friction.hpp"

#include <algorithm>

#include "expr/calculus.hpp"
#include "expr/operators.hpp"
#include "scenario/keys.hpp"
#include "scenario/numbers.hpp"

namespace la {
namespace {

constexpr Roles kSolvedRoles = role::kUnknown | role::kUnknownRate;

// The dynamics cannot use the forces of rows, but for this one field.
Scope loadScope(const Model& model, Scope scope) {
  scope.find = [&model, outer = scope.find](const std::string& name) {
    if (model.find(name)) return outer(name);
    for (const Contact& contact : model.contacts) {
      if (name == contact.name + "_force") return Meaning{contact.force};
    }
    for (const Constraint& constraint : model.constraints) {
      if (name == constraint.name + "_lambda" || name == model.graph->symbolOf(constraint.multiplier).name)
        return Meaning{constraint.multiplier};
    }
    return outer(name);
  };
  return scope;
}

// What multiplies the sum of some unknowns in a formula that is nothing else. Empty if it is not of that
// form.
Expr factorOf(Expr formula, const std::vector<Expr>& unknowns) {
  const std::vector<Expr> slopes = gradient(formula, unknowns);
  const bool alike = std::count(slopes.begin(), slopes.end(), slopes[0]) == std::ssize(slopes);
  return alike && !slopes[0].uses(kSolvedRoles) && atZero({&formula, 1}, unknowns)[0].is(0) ? slopes[0]
                                                                                            : Expr{};
}

// a |b λ| is a |b| times the size of λ.
Expr factorOfSize(Expr load, Expr multiplier) {
  for (const Expr node : reachable(load)) {
    if (node->op != Op::abs || !node.uses(kSolvedRoles)) continue;
    const Replacement plain{node, multiplier};
    const Expr inner = factorOf(node.operand(), {multiplier});
    const Expr outer = factorOf(substitute(load, {&plain, 1}), {multiplier});
    const Replacement none{node, load.graph().constant(0)};
    return inner && outer && substitute(load, {&none, 1}).is(0) ? outer * abs(inner) : Expr{};
  }
  return {};
}

void readLoad(const Field& field, const Model& model, const Scope& scope, Friction& friction) {
  const Expr load = field.formula(loadScope(model, scope));
  friction.given = friction.factor = model.constant(0);
  if (!load.uses(kSolvedRoles)) {
    friction.given = load;
    return;
  }
  for (const Contact& contact : model.contacts) {
    if (!dependsOn(load, contact.facets[0].force)) continue;
    for (const Facet& facet : contact.facets) friction.bearers.push_back(facet.force);
    friction.factor = factorOf(load, friction.bearers);
    if (friction.factor) return;
    break;
  }
  for (const Constraint& constraint : model.constraints) {
    if (!dependsOn(load, constraint.multiplier)) continue;
    friction.bearers = {constraint.multiplier};
    friction.eitherSide = true;
    friction.factor = factorOfSize(load, constraint.multiplier);
    if (friction.factor) return;
    break;
  }
  field.fail(
      "a load is a formula with no forces of contacts or constraints in it, a multiple of one "
      "CONTACT_force, or abs of a multiple of one NAME_lambda");
}

Tuple readSlip(const Field& field, const Model& model, const Scope& scope) {
  const Tuple slip = field.value(scope);
  Roles roles = 0;
  for (const Expr part : slip.parts()) {
    roles |= part->roles;
    for (const Expr slope : gradient(part, model.velocities())) {
      if (slope.uses(role::kVelocity))
        field.fail(
            "a slip must be linear in the velocities. For friction in a plane give a vector, such as (x', "
            "y')");
    }
  }
  if ((roles & kSolvedRoles) != 0) field.fail("a slip may use coordinates, velocities and t");
  if ((roles & role::kVelocity) == 0)
    field.fail("a slip is a sliding velocity, such as x', but this has no velocity in it");
  return slip;
}

Expr readCoefficient(const Field& field, const Scope& scope) {
  const Expr coefficient = field.formula(scope);
  if (coefficient.uses(kSolvedRoles)) field.fail("a coefficient may use coordinates, velocities and t");
  return coefficient;
}

}  // namespace

void readFriction(const Field& item, const std::string& name, Model& model, const Scope& scope) {
  item.allowKeys(format::kNames<format::kFrictionKeys>);
  if (name.empty()) item["name"].expected("a name in quotes");
  if (model.formalism == Formalism::hamiltonian)
    item.fail("friction cannot be combined with a hamiltonian: give a lagrangian instead");
  Friction friction{
      name, item.path(), readSlip(item["slip"], model, scope), readCoefficient(item["kinetic"], scope), {},
      {},   {}};
  friction.holding = item["static"].exists() ? readCoefficient(item["static"], scope) : friction.kinetic;
  readLoad(item["normal"], model, scope, friction);
  inField(item["slip"].path(), [&] { addFriction(model, std::move(friction)); });
}

void checkFriction(const Model& model, const Snapshot& parameters) {
  for (const Friction& friction : model.frictions) {
    const auto require = [&](Expr formula, const char* key, const std::string& rule) {
      if (usesOnlyParameters(formula) && !(evaluate(formula, parameters) >= 0))
        throw ScenarioError(friction.field + key, rule);
    };
    require(friction.kinetic, ".kinetic", "the coefficient of " + friction.name + " must not be negative");
    require(friction.holding - friction.kinetic, ".static",
            "the static coefficient of " + friction.name + " must not be less than the kinetic one");
    require(friction.given + friction.factor, ".normal",
            "the load of " + friction.name + " must not be negative");
  }
}

}  // namespace la
