#include "analysis/check/regimes.hpp"

#include <algorithm>

#include "expr/calculus.hpp"
#include "expr/operators.hpp"
#include "mechanics/motion_formulas.hpp"
#include "mechanics/motion_lines.hpp"

namespace la::check {
namespace {

// Up to this many, each contact, or constraint that can end, is also tried as the only one that holds.
constexpr std::size_t kMostAlone = 4;

void holdVelocity(Regime& regime, Expr formula) {
  regime.ofVelocities.push_back(formula);
  regime.ofAccelerations.push_back(timeDerivative(formula));
}

void holdPosition(Regime& regime, Expr formula) {
  regime.ofPositions.push_back(formula);
  holdVelocity(regime, timeDerivative(formula));
}

void hold(const Model& model, Regime& regime, const Constraint& constraint) {
  (constraint.holonomic ? holdPosition : holdVelocity)(regime, ungated(model, {constraint.residual})[0]);
}

// A constraint that can end is not held, and its multiplier is left open.
Regime constrained(const Model& model, const std::vector<Expr>& laws) {
  Regime regime{.when = hasCollisions(model) ? "while no bodies touch" : "", .laws = laws};
  for (const Constraint& constraint : model.constraints) {
    if (hasCollisions(model) && constraint.field.empty()) {
      regime.laws.push_back(constraint.multiplier);
    } else if (!constraint.on) {
      hold(model, regime, constraint);
    }
  }
  return regime;
}

// With those on whose `while` is among the `conditions`, and the others off.
Regime passing(const Model& model, Regime regime, const std::vector<Expr>& conditions, const char* when) {
  regime.when = when;
  for (const Constraint& constraint : model.constraints) {
    if (!constraint.on) continue;
    if (std::ranges::count(conditions, constraint.condition) > 0) {
      hold(model, regime, constraint);
    } else {
      regime.laws.push_back(constraint.multiplier);
    }
  }
  return regime;
}

void addPassingRegimes(const Model& model, const Regime& general, std::vector<Regime>& regimes) {
  std::vector<Expr> conditions;
  for (const Constraint& constraint : model.constraints) {
    if (constraint.on && std::ranges::count(conditions, constraint.condition) == 0)
      conditions.push_back(constraint.condition);
  }
  if (conditions.empty()) return;
  regimes.push_back(passing(model, general, {}, "while the constraints that can end are off"));
  regimes.push_back(passing(model, general, conditions, "while every constraint holds"));
  if (conditions.size() < 2 || conditions.size() > kMostAlone) return;
  for (const Expr condition : conditions)
    regimes.push_back(
        passing(model, general, {condition}, "while just one of the constraints that can end holds"));
}

void addFriction(const Model& model, Regime& regime, bool stuck) {
  for (const Friction& friction : model.frictions) {
    if (friction.ofCollision) continue;
    Expr squared = model.constant(0);
    for (const Expr part : friction.slip.parts()) squared += square(part);
    for (std::size_t part = 0; part < friction.slip.size(); ++part) {
      const Expr slip = friction.slip[part];
      if (stuck) {
        holdVelocity(regime, slip);
      } else {
        const Expr way = friction.slip.isVector() ? slip / sqrt(squared) : sign(slip);
        regime.laws.push_back(forceStandIn(friction, part) + friction.kinetic * friction.statedLoad() * way);
      }
    }
  }
}

Regime touching(const Model& model, Regime regime, const std::vector<const Contact*>& closed) {
  for (const Contact& contact : model.contacts) {
    if (!contact.between.empty()) continue;
    if (std::ranges::count(closed, &contact) > 0) {
      holdPosition(regime, contact.gap);
    } else {
      for (const Facet& facet : contact.facets) regime.laws.push_back(facet.force);
    }
  }
  return regime;
}

}  // namespace

std::vector<OwnedFormula> trueResiduals(const Model& model) {
  std::vector<OwnedFormula> residuals = motionFormulas(model, readableFunction(model));
  for (auto& [owner, formula] : residuals) {
    if (model.formalism == Formalism::hamiltonian && !owner.uses(role::kDeclared))
      formula = timeDerivative(owner) - formula;
  }
  return residuals;
}

std::vector<Regime> regimesOf(const Model& model, const std::vector<Expr>& laws) {
  const Regime general = constrained(model, laws);
  std::vector<Regime> regimes{general};
  addPassingRegimes(model, general, regimes);
  std::vector<const Contact*> smooth;
  for (const Contact& contact : model.contacts) {
    if (contact.between.empty() && contact.facets.size() == 1) smooth.push_back(&contact);
  }
  const bool touches =
      std::ranges::any_of(model.contacts, [](const Contact& own) { return own.between.empty(); });
  const bool rough =
      std::ranges::any_of(model.frictions, [](const Friction& own) { return !own.ofCollision; });
  const auto add = [&](const std::vector<const Contact*>& closed, const std::string& when, bool stuck) {
    regimes.push_back(touching(model, general, closed));
    regimes.back().when = when;
    addFriction(model, regimes.back(), stuck);
  };
  if (touches || rough) add({}, touches ? "while no contact touches" : "while it slides", false);
  if (!smooth.empty()) add(smooth, rough ? "while it touches and slides" : "while it touches", false);
  if (rough) add(smooth, "while it does not slip", true);
  if (smooth.size() < 2 || smooth.size() > kMostAlone) return regimes;
  for (const Contact* contact : smooth) add({contact}, "while just one of the contacts touches", false);
  return regimes;
}

}  // namespace la::check
