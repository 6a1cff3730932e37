#include "mechanics/motion_lines.hpp"

#include <algorithm>

#include "expr/calculus.hpp"
#include "expr/operators.hpp"
#include "expr/simplify.hpp"
#include "mechanics/meeting.hpp"

namespace la {

Expr readableFunction(const Model& model) {
  if (model.coordinates.size() > kFewCoordinates || model.formalism == Formalism::hamiltonian)
    return model.function;
  const Expr simplified = simplifyKinetic(model.function);
  const bool shrinks = writtenSize(simplified) <= writtenSize(model.function) / 2;
  return shrinks ? simplified : mostReadable({simplified, model.function});
}

Line motionLine(const Model& model, const OwnedFormula& owned) {
  if (model.formalism == Formalism::hamiltonian && !owned.owner.uses(role::kDeclared))
    return {timeDerivative(owned.owner), "", tidy(owned.formula)};
  const std::vector<Expr> accelerations = timeDerivatives(model.driven());
  const std::vector<Expr> masses = gradient(owned.formula, accelerations);
  Expr inertia = model.constant(0);
  for (std::size_t j = 0; j < masses.size(); ++j) inertia += masses[j] * accelerations[j];
  const Expr forces = -atZero({&owned.formula, 1}, accelerations)[0];
  return {tidy(inertia), "", mostReadable({tidy(cancelTerms(forces)), forces})};
}

// Whatever the shapes, B acts on A with a force F at A's centre and a torque M, and A on B with the opposite.
// Their power is F.v + M.w, with A's motion relative to B, and its slope in a velocity is the force on that
// coordinate.
std::vector<NamedForce> collisionForces(const Model& model, Expr velocity) {
  const auto named = [&](const std::string& name) -> const RigidBody& {
    return *std::ranges::find(model.bodies, name, &RigidBody::name);
  };
  std::vector<NamedForce> forces;
  for (const Contact& contact : model.contacts) {
    if (contact.between.empty()) continue;
    const RigidBody& a = named(contact.between.substr(0, contact.between.find(' ')));
    const RigidBody& b = named(contact.between.substr(contact.between.rfind(' ') + 1));
    const Tuple arm = a.centre - b.centre;
    const Tuple swept = a.isSpatial() ? cross(b.omega, arm) : scaled(leftOf(arm), b.omega[0]);
    const auto addLoad = [&](const std::string& letter, const Tuple& motion) {
      for (std::size_t part = 0; part < motion.size(); ++part) {
        if ((motion[part]->symbolBits & velocity->symbolBits) == 0) continue;
        std::string name = letter + "_" + a.name + "_" + b.name;
        if (motion.isVector()) name += kComponentSuffixes.at(part);
        if (const Expr factor = tidy(derivative(motion[part], velocity)); !factor.is(0))
          forces.push_back({name, factor});
      }
    };
    addLoad("F", rateOf(arm) - swept);
    addLoad("M", a.omega - b.omega);
  }
  return forces;
}

std::string slopeText(const Model& model, Expr symbol) {
  return (model.formalism == Formalism::lagrangian ? "diff(lagrangian, " : "diff(energy, ") + toText(symbol) +
         ")";
}

std::string lagrangeText(const Model& model, const Coordinate& coordinate) {
  return "(" + slopeText(model, coordinate.velocity) + ")' - " + slopeText(model, coordinate.position);
}

}  // namespace la
