#include "mechanics/motion_formulas.hpp"

#include <algorithm>
#include <array>

#include "expr/operators.hpp"
#include "mechanics/equations.hpp"

namespace la {
namespace {

// A place of contact along a curve has no inertia. Its equation only says that the multiplier of its
// constraint, the one kind that nobody typed, is 0. That makes it 0 = 0, unless the model puts a force on it.
void dropIdleMultipliers(const Model& model, std::vector<OwnedFormula>& formulas) {
  for (const Constraint& constraint : model.constraints) {
    if (!constraint.field.empty()) continue;
    std::vector<OwnedFormula> without = formulas;
    bool idle = false;
    for (OwnedFormula& owned : without) {
      const Expr rest = atZero({&owned.formula, 1}, {&constraint.multiplier, 1})[0];
      idle = idle || (rest.is(0) && !owned.formula.is(0));
      owned.formula = rest;
    }
    if (idle) formulas = std::move(without);
  }
}

}  // namespace

Expr forceStandIn(const Friction& friction, std::size_t part) {
  return std::array{friction.mode.phase, friction.mode.way, friction.mode.leans}.at(part);
}

Abbreviations frictionForceNames(const Model& model) {
  Abbreviations names;
  for (const auto& [name, kind, owner, part] : frictionColumns(model)) {
    if (kind == FrictionColumn::Kind::force) names[forceStandIn(model.frictions[owner], part)->id] = name;
  }
  return names;
}

bool hasCollisions(const Model& model) {
  return std::ranges::any_of(model.contacts, [](const Contact& one) { return !one.between.empty(); });
}

std::vector<Expr> ungated(const Model& model, const std::vector<Expr>& formulas) {
  std::vector<Replacement> on;
  for (const Constraint& constraint : model.constraints) {
    if (constraint.on) on.push_back({constraint.on, model.constant(1)});
  }
  return on.empty() ? formulas : substitute(formulas, on);
}

std::vector<OwnedFormula> motionFormulas(const Model& model, Expr lagrangian) {
  const bool hamiltonian = model.formalism == Formalism::hamiltonian;
  std::vector<Expr> formulas =
      hamiltonian ? hamiltonRates(model) : ungated(model, motionResiduals(model, lagrangian, true));
  if (hamiltonian) {
    for (const Expr residual : model.typedResiduals()) formulas.push_back(residual);
  }
  for (const Contact& contact : model.contacts) {
    if (contact.between.empty()) continue;
    std::vector<Expr> forces;
    forces.reserve(contact.facets.size());
    for (const Facet& facet : contact.facets) forces.push_back(facet.force);
    formulas = atZero(formulas, forces);
  }
  std::vector<Expr> owners = model.state();
  if (!hamiltonian) std::erase_if(owners, [](Expr owner) { return owner.uses(role::kVelocity); });
  std::vector<OwnedFormula> owned;
  owned.reserve(formulas.size());
  for (std::size_t i = 0; i < formulas.size(); ++i) owned.push_back({owners[i], formulas[i]});
  for (const Friction& friction : model.frictions) {
    for (std::size_t part = 0; part < friction.slip.size() && !friction.ofCollision; ++part) {
      const std::vector<Expr> slopes = gradient(friction.slip[part], model.velocities());
      for (std::size_t i = 0; i < slopes.size(); ++i)
        owned[i].formula -= forceStandIn(friction, part) * slopes[i];
    }
  }
  if (hasCollisions(model)) dropIdleMultipliers(model, owned);
  return owned;
}

}  // namespace la
