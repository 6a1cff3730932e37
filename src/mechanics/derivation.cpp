#include "expr/operators.hpp"
#include "mechanics/equations.hpp"
#include "mechanics/exposition.hpp"
#include "mechanics/motion_formulas.hpp"
#include "mechanics/motion_lines.hpp"

namespace la {
namespace {

std::string freeForceName(const Model& model) {
  std::string name = "Q";
  for (int count = 1; model.find(name) || !model.compounds.componentsOf(name).empty() ||
                      model.compounds.families.contains(name);
       ++count)
    name = "Q" + std::to_string(count);
  return name;
}

std::string forcesNote(const Model& model, const Line& forces) {
  std::string note = "What L leaves out, along this coordinate.";
  if (forces.right.uses(role::kUnknown))
    note +=
        " A constraint c = 0 adds minus its multiplier times the slope of c, and a contact its force times "
        "the slope of its gap.";
  if (model.dissipation) note += " Rayleigh's function adds minus its slope in the velocity.";
  if (!forces.forces.empty()) note += std::string(" ") + kCollisionNote;
  return note;
}

// Puts the rule above what it gives.
Passage underRules(Passage passage, const std::vector<std::string>& rules) {
  passage.equations.insert(passage.equations.begin(), rules.begin(), rules.end());
  return passage;
}

}  // namespace

std::vector<Passage> Expositor::derivation(std::size_t coordinate) {
  return model_.formalism == Formalism::lagrangian ? lagrangeSteps(coordinate) : hamiltonSteps(coordinate);
}

std::vector<Passage> Expositor::lagrangeSteps(std::size_t index) {
  const Coordinate& coordinate = model_.coordinates[index];
  const Expr lagrangian = readableFunction(model_);
  const Expr momentum = tidy(derivative(lagrangian, coordinate.velocity));
  const Expr slope = tidy(derivative(lagrangian, coordinate.position));
  // With no Lagrangian, the forces are all that is left of the equation.
  const Line forces{{},
                    freeForceName(model_),
                    tidy(-motionFormulas(model_, model_.constant(0))[index].formula),
                    collisionForces(model_, coordinate.velocity)};
  const bool forced = !forces.right.is(0) || !forces.forces.empty();
  Line equation = motionLine(model_, motionFormulas(model_, lagrangian)[index]);
  equation.forces = forces.forces;

  const std::string momentumText = slopeText(model_, coordinate.velocity);
  const char* cyclic = forced ? "L does not depend on this coordinate."
                              : "L does not depend on this coordinate, so its momentum is conserved.";
  std::vector<Passage> steps;
  steps.push_back(writer_.writeIfFits("The momentum", {{{}, momentumText, momentum}}));
  steps.push_back(writer_.writeIfFits("Its rate of change",
                                      {{{}, "(" + momentumText + ")'", tidy(timeDerivative(momentum))}}));
  steps.push_back(writer_.writeIfFits(
      "The force from L", {{{}, slopeText(model_, coordinate.position), slope}}, slope.is(0) ? cyclic : ""));
  if (forced) steps.push_back(writer_.writeIfFits("The other forces", {forces}, forcesNote(model_, forces)));
  steps.push_back(underRules(writer_.writeIfFits("Lagrange's equation", {equation}),
                             {lagrangeText(model_, coordinate) + " = " + (forced ? forces.name : "0")}));
  return steps;
}

std::vector<Passage> Expositor::hamiltonSteps(std::size_t index) {
  const Coordinate& coordinate = model_.coordinates[index];
  const std::vector<Expr> slopes =
      gradient(model_.function, std::vector{coordinate.momentum, coordinate.position});
  const Expr slope = tidy(slopes[1]);
  const Line forces{{}, freeForceName(model_), tidy(appliedForces(model_)[index])};
  const bool forced = !forces.right.is(0);
  const Expr rate = timeDerivative(coordinate.momentum);
  const std::string inMomentum = slopeText(model_, coordinate.momentum);
  const std::string inPosition = slopeText(model_, coordinate.position);
  const char* cyclic = forced ? "H does not depend on this coordinate."
                              : "H does not depend on this coordinate, so its momentum is conserved.";

  std::vector<Passage> steps;
  steps.push_back(writer_.writeIfFits("The slope in the momentum", {{{}, inMomentum, tidy(slopes[0])}}));
  steps.push_back(writer_.writeIfFits("The slope in the coordinate", {{{}, inPosition, slope}},
                                      slope.is(0) ? cyclic : ""));
  if (forced)
    steps.push_back(
        writer_.writeIfFits("The other forces", {forces}, "What H leaves out, along this coordinate."));
  steps.push_back(
      underRules(writer_.writeIfFits("Hamilton's equations", {{coordinate.velocity, "", tidy(slopes[0])},
                                                              {rate, "", tidy(forces.right - slope)}}),
                 {toText(coordinate.velocity) + " = " + inMomentum,
                  toText(rate) + " = -" + inPosition + (forced ? " + " + forces.name : "")}));
  return steps;
}

}  // namespace la
