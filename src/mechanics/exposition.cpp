#include "mechanics/exposition.hpp"

#include <algorithm>

#include "expr/operators.hpp"
#include "mechanics/equations.hpp"
#include "mechanics/motion_formulas.hpp"
#include "mechanics/motion_lines.hpp"

namespace la {
namespace {

constexpr const char* kMotionTitle = "Equations of motion";

// Empty unless some members share a line, and all of it is short enough to read.
std::optional<Passage> motionByIndex(const Model& model, const std::vector<OwnedFormula>& formulas) {
  if (model.compounds.families.empty() || !model.frictions.empty() || hasCollisions(model)) return {};
  const std::vector<ShiftedRun> runs = shiftedRuns(model, formulas);
  if (runs.size() == formulas.size() || runs.size() > 2 * kFewCoordinates) return {};
  Passage passage{kMotionTitle, {}, ""};
  double size = 0;
  for (const ShiftedRun& run : runs) {
    const Line line = motionLine(model, formulas[run.first]);
    size += (writtenSize(line.left) + writtenSize(line.right)) / 2;
    if (size > kReadablePassage) return {};
    const auto text = [&](Expr side) {
      return run.members.contains(side->id) ? run.members.at(side->id) : toText(side, run.members);
    };
    passage.equations.push_back(text(line.left) + " = " + text(line.right));
    passage.ranges.push_back(run.range);
  }
  return passage;
}

// A coordinate's equation with its derivatives left to be taken.
Line unworkedLine(const Model& model, std::size_t index) {
  const Coordinate& coordinate = model.coordinates[index];
  Line line{{}, lagrangeText(model, coordinate), tidy(appliedForces(model)[index])};
  if (!model.constraints.empty() || !model.contacts.empty())
    line.forces.push_back({coordinate.quantity.name + "_reaction", model.constant(1)});
  return line;
}

// One body in space, with all six freedoms and no force but its weight. Null if the model is not that.
const RigidBody* freeBody(const Model& model) {
  const bool pushed = std::ranges::any_of(appliedForces(model), [](Expr force) { return !force.is(0); });
  const bool held = !model.constraints.empty() || !model.contacts.empty() || !model.frictions.empty();
  const bool alone = model.bodies.size() == 1 && model.layout().driven().count == 6;
  return alone && !pushed && !held ? model.bodies.data() : nullptr;
}

std::string motionNote(const Model& model, std::size_t unworked, std::size_t leftOut) {
  std::string note = hasCollisions(model) ? std::string(kCollisionNote) + " " : "";
  if (unworked > 0) note += "Derivatives that would fill pages are left to be taken. ";
  if (leftOut > 0)
    note += "There " + (leftOut == 1 ? "is one" : "are " + std::to_string(leftOut)) +
            " more, which the derivation gives one at a time. ";
  if (!note.empty()) note.pop_back();
  return note;
}

}  // namespace

bool Expositor::functionIsShort() const { return writtenSize(tidy(model_.function)) <= kReadableLine; }

Passage Expositor::function() {
  if (ofBodiesAlone_ && !functionIsShort()) return functionOfBodies();
  const bool lagrangian = model_.formalism == Formalism::lagrangian;
  const Expr formula = model_.coordinates.size() <= kFewCoordinates ? tidy(model_.function) : model_.function;
  return writer_.writeIfFits(lagrangian ? "Lagrangian" : "Hamiltonian",
                             {{{}, lagrangian ? "L" : "H", formula}});
}

Passage Expositor::functionOfBodies() {
  std::string kinetic;
  for (const RigidBody& body : model_.bodies) {
    if (!body.mass) continue;
    const std::string mass = toText(body.mass);
    kinetic += (kinetic.empty() ? "" : " + ") + (body.mass->op == Op::sum ? "(" + mass + ")" : mass) +
               "*abs(" + body.name + "')^2/2 + " + body.name + "_omega·" + body.name + "_spin/2";
  }
  if (model_.potential().is(0)) return {"Lagrangian", {"L = " + kinetic}, ""};
  return {"Lagrangian",
          {"L = " + kinetic + " - potential"},
          "The potential energy is that of the bodies' weights."};
}

std::vector<Passage> Expositor::restrictions() {
  std::vector<Passage> passages;
  std::vector<Line> constraints;
  constraints.reserve(model_.constraints.size());
  for (const Constraint& constraint : model_.constraints)
    constraints.push_back({ungated(model_, {constraint.residual})[0], "", model_.constant(0)});
  if (!constraints.empty())
    passages.push_back(
        writer_.writeIfFits("Constraints", constraints, "Their multipliers are numbered in this order."));

  std::vector<Line> gaps;
  gaps.reserve(model_.contacts.size());
  for (const Contact& contact : model_.contacts) {
    if (contact.between.empty()) gaps.push_back({{}, "gap_" + contact.name, contact.gap});
  }
  if (!gaps.empty())
    passages.push_back(writer_.writeIfFits(
        "Contacts", gaps, "No gap turns negative, and a contact's force is zero while its gap is open."));
  return passages;
}

Passage Expositor::motion() {
  const std::vector<OwnedFormula> formulas = motionFormulas(model_, readableFunction(model_));
  if (std::optional<Passage> passage = motionByIndex(model_, formulas)) return std::move(*passage);
  const bool lagrangian = model_.formalism == Formalism::lagrangian;
  const bool few = model_.layout().driven().count <= kFewCoordinates;
  const std::size_t listed = few ? formulas.size() : kFewCoordinates / 2;
  std::vector<Line> lines;
  std::size_t unworked = 0;
  std::size_t leftOut = formulas.size() - listed;
  for (std::size_t i = 0; i < listed; ++i) {
    const bool ofCoordinate = lagrangian && i < model_.coordinates.size();
    Line line = motionLine(model_, formulas[i]);
    if (ofCoordinate) line.forces = collisionForces(model_, model_.coordinates[i].velocity);
    if (hasCollisions(model_) && line.left.is(0) && line.right.is(0) && line.forces.empty()) continue;
    lines.push_back(std::move(line));
    if (writer_.fits(lines)) continue;
    if (ofCoordinate && model_.hasFunction && model_.frictions.empty())
      lines.back() = unworkedLine(model_, i);
    if (writer_.fits(lines)) {
      ++unworked;
    } else {
      lines.pop_back();
      ++leftOut;
    }
  }
  const RigidBody* body = ofBodiesAlone_ && unworked == 3 ? freeBody(model_) : nullptr;
  if (body == nullptr) return writer_.write(kMotionTitle, lines, motionNote(model_, unworked, leftOut));
  std::erase_if(lines, [](const Line& line) { return !line.left; });
  for (const char* axis : {"_x", "_y", "_z"})
    lines.push_back({{}, body->name + "_spin" + axis + "_dot", model_.constant(0)});
  return writer_.write(kMotionTitle, lines,
                       "The equations of its three angles say that its angular momentum is constant.");
}

std::vector<Passage> Expositor::friction() {
  std::vector<Line> slips;
  for (const auto& [name, kind, owner, part] : frictionColumns(model_)) {
    if (kind == FrictionColumn::Kind::slip) slips.push_back({{}, name, model_.frictions[owner].slip[part]});
  }
  if (slips.empty()) return {};
  const Passage slipping = writer_.writeIfFits(
      "Friction", slips, "Each force of friction counts in the direction of positive slip.");
  Passage sliding{
      "While sliding", {}, "This force goes into the equations of motion, until the slip comes to 0."};
  Passage stuck{
      "While stuck", {}, "The force is whatever keeps the slip at 0, until that would pass its bound."};
  double size = 0;
  for (const Friction& friction : model_.frictions) {
    if (friction.ofCollision) continue;
    const std::string slip = friction.name + "_slip";
    const std::string force = friction.name + "_friction";
    const Expr drag = -friction.kinetic * friction.statedLoad();
    const Expr bound = friction.holding * friction.statedLoad();
    size += writtenSize(drag) + writtenSize(bound);
    if (size > kReadablePassage)
      return {slipping, {"While sliding or stuck", {}, "Written out, this would fill pages."}};
    const bool bracketed = drag->op == Op::sum && (drag->operands.size() > 1 || drag->value != 0);
    std::string law = force + " = " + (bracketed ? "(" + toText(drag) + ")" : toText(drag));
    law += friction.slip.isVector() ? "*(" + slip + "/abs(" + slip + "))" : "*sign(" + slip + ")";
    sliding.equations.push_back(std::move(law));
    stuck.equations.insert(stuck.equations.end(), {slip + " = 0", "abs(" + force + ") <= " + toText(bound)});
  }
  return {slipping, sliding, stuck};
}

}  // namespace la
