#include "mechanics/validate.hpp"

#include <algorithm>

#include "expr/calculus.hpp"
#include "expr/error.hpp"
#include "expr/over_time.hpp"
#include "language/warnings.hpp"
#include "mechanics/model.hpp"
#include "mechanics/typed_equations.hpp"

namespace la {
namespace {

constexpr Roles kSolved = role::kUnknown | role::kUnknownRate;

void forbid(Expr formula, Roles roles, const std::string& field, const std::string& rule) {
  if (!formula || !formula.uses(roles)) return;
  for (const Expr node : reachable(formula)) {
    if (node->op != Op::symbol || !node.uses(roles)) continue;
    throw ScenarioError(field, rule + ", but this depends on " + node.graph().symbolOf(node).name);
  }
}

void requireReal(Expr formula, const std::string& field) {
  if (!formula || formula->finite) return;
  throw ScenarioError(field,
                      "part of this is not a finite number: look for a division by zero, or a root "
                      "or logarithm of a negative number");
}

// What the accelerations follow from cannot follow from them.
void validateMemory(const Model& model, Expr formula, const std::string& field) {
  for (const Expr symbol : symbolsBehind({formula}, role::kIntegral | role::kSolvedInitial)) {
    const Symbol known = model.graph->symbolOf(symbol);
    if (symbol.uses(role::kSolvedInitial)) {
      throw ScenarioError(field, known.name +
                                     " follows from the dynamics, so the start would depend on itself: use "
                                     "the initial value of positions and velocities only");
    }
    const bool byMomenta = model.formalism == Formalism::hamiltonian;
    forbid(byMomenta ? atZero({&known.rate, 1}, model.velocities())[0] : known.rate, kSolved, field,
           "an integral in the dynamics may use positions, velocities and t");
  }
}

void validateForce(const Model& model, Expr force, const std::string& field) {
  validateMemory(model, force, field);
  requireReal(force, field);
  if (force && model.formalism == Formalism::hamiltonian) force = atZero({&force, 1}, model.velocities())[0];
  if (force && !model.declaredStates.empty()) {
    const std::vector<Expr> rates = highestDerivatives(model);
    forbid(atZero({&force, 1}, rates)[0], kSolved, field,
           "a force may use positions, velocities, states and t");
    return requireLinearIn(force, rates, field);
  }
  forbid(force, kSolved, field, "a force may use positions, velocities and t");
}

void checkDissipation(const Model& model) {
  if (!model.dissipation || model.dissipation.is(0) || model.formalism == Formalism::hamiltonian) return;
  if (model.dissipation.uses(role::kVelocity)) return;
  FormulaWarnings::add(
      "model.dissipation: this has no velocity in it, so it slows nothing. For a drag of -b x' write 1/2 b "
      "x'^2.");
}

// It is 1 or 0, and has no slope for a force to act along.
void refuseCondition(const Model& model, Expr gap, const std::string& field) {
  if (!gap->conditional) return;
  for (const Expr slope : gradient(gap, model.positions())) {
    if (!slope.is(0)) return;
  }
  throw ScenarioError(field, "a gap is a distance that stays at or above 0, not a condition");
}

void validateHamiltonian(const Model& model) {
  const auto refuse = [](const std::string& key) {
    throw ScenarioError("model." + key,
                        key + " cannot be combined with a hamiltonian: give a lagrangian instead");
  };
  if (!model.constraints.empty())
    refuse(model.constraints[0].holonomic ? "constraints" : "velocity_constraints");
  if (!model.contacts.empty()) refuse("contacts");

  requireReal(model.function, "model.hamiltonian");
  validateMemory(model, model.function, "model.hamiltonian");
  forbid(model.function, kSolved, "model.hamiltonian",
         "a Hamiltonian is a function of coordinates, momenta and t");
}

void validateConstraint(const Model& model, const Constraint& constraint, const std::string& field) {
  const Expr residual = constraint.residual;
  requireReal(residual, field);
  validateMemory(model, residual, field);
  requireReal(constraint.condition, field + ".while");
  forbid(constraint.condition, kSolved, field + ".while",
         "a constraint's force follows from whether it holds, so let an event on that force set a parameter. "
         "A condition may use positions, velocities and t");
  validateMemory(model, constraint.condition, field + ".while");
  if (constraint.holonomic) {
    forbid(residual, role::kVelocity | role::kState | kSolved, field,
           "a constraint may use coordinates and t (one on velocities belongs in velocity_constraints)");
    if (!residual.uses(role::kCoordinate))
      throw ScenarioError(field, "this constraint involves no coordinate");
    return;
  }
  forbid(residual, kSolved, field, "a velocity constraint may use coordinates, velocities and t");
  if (!residual.uses(role::kVelocity)) {
    throw ScenarioError(field, "this involves no velocity: it belongs in constraints");
  }
  for (const Expr coefficient : gradient(residual, model.velocities())) {
    forbid(coefficient, role::kVelocity, field,
           "a velocity constraint must have coefficients free of velocities "
           "(be linear in them)");
  }
}

void validateInertia(const Model& model) {
  const std::vector<Expr> momenta = model.momenta();
  for (std::size_t i = 0; i < momenta.size(); ++i) {
    const Coordinate& coordinate = model.coordinates[i];
    const auto ties = [&](const Constraint& constraint) {
      return dependsOn(constraint.residual, constraint.holonomic ? coordinate.position : coordinate.velocity);
    };
    if (momenta[i].uses(role::kVelocity)) continue;
    if (std::any_of(model.constraints.begin(), model.constraints.end(), ties)) continue;
    const std::string& name = coordinate.quantity.name;
    std::string reason = name + " has no inertia: ";
    reason += name + (momenta[i].is(0) ? "_dot does not appear" : "_dot appears only linearly");
    throw ScenarioError("model.lagrangian", reason + " in the Lagrangian");
  }
}

}  // namespace

void validateDynamics(const Model& model) {
  for (const auto& [residual, field] : model.equations) {
    requireReal(residual, field);
    validateMemory(model, residual, field);
  }
  if (!model.hasFunction) return;
  for (const Coordinate& coordinate : model.coordinates) {
    validateForce(model, coordinate.force, "model.forces." + coordinate.quantity.name);
  }
  validateForce(model, model.dissipation, "model.dissipation");
  checkDissipation(model);
  if (model.formalism == Formalism::hamiltonian) return validateHamiltonian(model);

  requireReal(model.function, "model.lagrangian");
  validateMemory(model, model.function, "model.lagrangian");
  forbid(model.function, kSolved, "model.lagrangian",
         "a Lagrangian is a function of coordinates, velocities and t");
  for (const Constraint& constraint : model.constraints)
    validateConstraint(model, constraint, constraint.field);
  for (const Contact& contact : model.contacts) {
    const std::string& field = contact.field;
    requireReal(contact.gap, field + ".gap");
    validateMemory(model, contact.gap, field + ".gap");
    forbid(contact.gap, role::kVelocity | role::kState | kSolved, field + ".gap",
           "a gap may use coordinates and t");
    if (!contact.gap.uses(role::kCoordinate)) {
      throw ScenarioError(field + ".gap", "the gap of " + contact.name + " involves no coordinate");
    }
    refuseCondition(model, contact.gap, field + ".gap");
    forbid(contact.restitution, role::kVarying | role::kInitial, field + ".restitution",
           "restitution may use parameters only");
  }
  validateInertia(model);
}

}  // namespace la
