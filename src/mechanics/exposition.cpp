#include "mechanics/exposition.hpp"

#include <algorithm>
#include <array>

#include "expr/operators.hpp"
#include "expr/simplify.hpp"
#include "expr/text.hpp"
#include "mechanics/equations.hpp"
#include "mechanics/meeting.hpp"
#include "mechanics/model.hpp"
#include "mechanics/shifts.hpp"

namespace la {
namespace {

// In symbols and operations. A line past the first gets abbreviations; a passage past the second is left out.
constexpr double kReadableLine = 200;
constexpr double kReadablePassage = 4000;
constexpr double kWorthAbbreviating = 12;
constexpr std::size_t kMaxCoordinates = 12;
constexpr const char* kMotionTitle = "Equations of motion";
constexpr const char* kCollisionNote =
    "In a collision, F is the force on the first body named and M the torque about its centre. Both are 0 "
    "while the two are apart.";
constexpr std::size_t kMaxAbbreviatedNodes = 3000;

// A force that has a name but no formula, and what multiplies it.
struct NamedForce {
  std::string name;
  Expr factor;
};

struct Line {
  Expr left;
  std::string name;  // in place of `left`
  Expr right;
  std::vector<NamedForce> forces = {};  // added to `right`
};

Expr tidy(Expr formula) {
  const Expr grouped = groupLikeTerms(formula);
  // Grouping is what shows sin^2 + cos^2 to be 1, so it may cost a little length.
  return writtenSize(grouped) <= 1.5 * writtenSize(formula) ? grouped : formula;
}

// The force of friction is written by its column's name. A symbol of its mode stands in for each component.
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

std::string sideText(Expr side, const Abbreviations& names) {
  return side->op == Op::symbol && names.contains(side->id) ? names.at(side->id) : toText(side, names);
}

std::string rightText(const Line& line, const Abbreviations& names) {
  std::string text = line.right.is(0) && !line.forces.empty() ? "" : sideText(line.right, names);
  for (const auto& [name, factor] : line.forces) {
    const bool negative =
        sideText(factor, names).starts_with('-') && !sideText(-factor, names).starts_with('-');
    const Expr size = negative ? -factor : factor;
    const bool bracketed = size->op == Op::sum && (size->operands.size() > 1 || size->value != 0);
    text += text.empty() ? (negative ? "-" : "") : (negative ? " - " : " + ");
    if (!size.is(1)) text += (bracketed ? "(" + sideText(size, names) + ")" : sideText(size, names)) + "*";
    text += name;
  }
  return text;
}

bool hasCollisions(const Model& model) {
  return std::ranges::any_of(model.contacts, [](const Contact& one) { return !one.between.empty(); });
}

// Whatever the shapes, B acts on A with a force F at A's centre and a torque M, and A on B with the opposite.
// Their power is F.v + M.w, with A's motion relative to B, and its slope in a velocity is the force on that
// coordinate.
void addCollisionForces(const Model& model, const Contact& contact, std::vector<Line>& lines) {
  const auto named = [&](const std::string& name) -> const RigidBody& {
    return *std::ranges::find(model.bodies, name, &RigidBody::name);
  };
  const RigidBody& a = named(contact.between.substr(0, contact.between.find(' ')));
  const RigidBody& b = named(contact.between.substr(contact.between.rfind(' ') + 1));
  const Tuple arm = a.centre - b.centre;
  const Tuple swept = a.isSpatial() ? cross(b.omega, arm) : scaled(leftOf(arm), b.omega[0]);
  const auto addLoad = [&](const std::string& letter, const Tuple& motion) {
    for (std::size_t part = 0; part < motion.size(); ++part) {
      std::string name = letter + "_" + a.name + "_" + b.name;
      if (motion.isVector()) name += kComponentSuffixes.at(part);
      const std::vector<Expr> slopes = gradient(motion[part], model.velocities());
      for (std::size_t i = 0; i < slopes.size(); ++i) {
        if (const Expr factor = tidy(slopes[i]); !factor.is(0)) lines[i].forces.push_back({name, factor});
      }
    }
  };
  addLoad("F", rateOf(arm) - swept);
  addLoad("M", a.omega - b.omega);
}

class Expositor {
 public:
  explicit Expositor(const Model& model) : model_(model) {}

  void add(std::string title, const std::vector<Line>& lines, std::string note = "") {
    if (lines.empty()) return;
    std::vector<Expr> formulas;
    for (const Line& line : lines) {
      formulas.insert(formulas.end(), {line.left ? line.left : line.right, line.right});
      for (const NamedForce& force : line.forces) formulas.push_back(force.factor);
    }
    Abbreviations names = frictionForceNames(model_);
    const std::vector<Expr> named = abbreviate(formulas, names);
    double size = 0;
    for (const Expr formula : formulas) size += writtenSize(formula, names) / 2;
    for (const Expr formula : named) size += writtenSize(formula, names);
    if (size > kReadablePassage) return skip(std::move(title));

    Passage passage{std::move(title), {}, std::move(note)};
    for (const Line& line : lines) {
      passage.equations.push_back((line.left ? toText(line.left, names) : line.name) + " = " +
                                  rightText(line, names));
    }
    for (const Expr formula : named)
      passage.equations.push_back(names.at(formula->id) + " = " + toText(formula, names));
    passages.push_back(std::move(passage));
  }

  void skip(std::string title) {
    passages.push_back({std::move(title), {}, "Too long to be worth reading."});
  }

  void addFunction();
  void addMotion();

  std::vector<Passage> passages;

 private:
  // Names the sizeable parts that a long formula uses more than once.
  std::vector<Expr> abbreviate(const std::vector<Expr>& formulas, Abbreviations& names) {
    std::vector<Expr> named;
    const auto readable = [](Expr formula) { return writtenSize(formula) <= kReadableLine; };
    const std::vector<Expr> nodes = reachable(formulas);
    if (std::all_of(formulas.begin(), formulas.end(), readable) || nodes.size() > kMaxAbbreviatedNodes)
      return named;
    std::vector<int> uses(model_.graph->size());
    for (const Expr node : nodes) {
      for (const Operand& operand : node->operands) ++uses[operand.expr->id];
    }
    for (const Expr node : nodes) {
      if (uses[node->id] < 2 || writtenSize(node, names) < kWorthAbbreviating) continue;
      names[node->id] = nameFor(node);
      named.push_back(node);
    }
    return named;
  }

  std::string nameFor(Expr node) {
    for (const Definition& definition : model_.definitions) {
      if (definition.formula == node) return definition.quantity.name;
    }
    for (;;) {
      std::string name = "w" + std::to_string(++count_);
      if (!model_.find(name)) return name;
    }
  }

  const Model& model_;
  int count_ = 0;
};

// With every constraint on. One that is off has a multiplier of 0.
std::vector<Expr> ungated(const Model& model, const std::vector<Expr>& formulas) {
  std::vector<Replacement> on;
  for (const Constraint& constraint : model.constraints) {
    if (constraint.on) on.push_back({constraint.on, model.constant(1)});
  }
  return on.empty() ? formulas : substitute(formulas, on);
}

// One for each coordinate, or with a Hamiltonian for each position and momentum.
std::vector<OwnedFormula> motionFormulas(const Model& model) {
  const bool lagrangian = model.formalism == Formalism::lagrangian;
  const bool small = model.coordinates.size() <= kMaxCoordinates;
  std::vector<Expr> formulas =
      lagrangian ? ungated(model, motionResiduals(
                                      model, small ? simplifyKinetic(model.function) : model.function, true))
                 : hamiltonRates(model);
  if (!lagrangian) {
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
  if (lagrangian) std::erase_if(owners, [](Expr owner) { return owner.uses(role::kVelocity); });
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
  return owned;
}

// Lagrange's has inertia on the left, and forces on the right.
Line motionLine(const Model& model, const OwnedFormula& owned) {
  if (model.formalism == Formalism::hamiltonian && !owned.owner.uses(role::kDeclared))
    return {timeDerivative(owned.owner), "", tidy(owned.formula)};
  const std::vector<Expr> accelerations = timeDerivatives(model.driven());
  const std::vector<Expr> masses = gradient(owned.formula, accelerations);
  Expr inertia = model.constant(0);
  for (std::size_t j = 0; j < masses.size(); ++j) inertia += masses[j] * accelerations[j];
  return {tidy(inertia), "", tidy(cancelTerms(-atZero({&owned.formula, 1}, accelerations)[0]))};
}

void Expositor::addFunction() {
  const bool lagrangian = model_.formalism == Formalism::lagrangian;
  const bool small = model_.coordinates.size() <= kMaxCoordinates;
  add(lagrangian ? "Lagrangian" : "Hamiltonian",
      {{{}, lagrangian ? "L" : "H", small ? tidy(model_.function) : model_.function}});
}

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

void Expositor::addMotion() {
  if (model_.layout().driven().count > kMaxCoordinates) return skip(kMotionTitle);
  std::vector<OwnedFormula> formulas = motionFormulas(model_);
  if (hasCollisions(model_)) dropIdleMultipliers(model_, formulas);
  std::vector<Line> lines;
  lines.reserve(formulas.size());
  for (const OwnedFormula& formula : formulas) lines.push_back(motionLine(model_, formula));
  for (const Contact& contact : model_.contacts) {
    if (!contact.between.empty()) addCollisionForces(model_, contact, lines);
  }
  if (hasCollisions(model_))
    std::erase_if(
        lines, [](const Line& line) { return line.left.is(0) && line.right.is(0) && line.forces.empty(); });
  add(kMotionTitle, lines, hasCollisions(model_) ? kCollisionNote : "");
}

// Empty unless some members share a line, and all of it is short enough to read.
std::optional<Passage> motionByIndex(const Model& model) {
  if (model.compounds.families.empty() || !model.frictions.empty() || hasCollisions(model)) return {};
  const std::vector<OwnedFormula> formulas = motionFormulas(model);
  const std::vector<ShiftedRun> runs = shiftedRuns(model, formulas);
  if (runs.size() == formulas.size() || runs.size() > 2 * kMaxCoordinates) return {};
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

}  // namespace

std::vector<Passage> expound(const Model& model) {
  Expositor expositor(model);
  if (model.hasFunction) expositor.addFunction();

  std::vector<Line> constraints;
  constraints.reserve(model.constraints.size());
  for (const Constraint& constraint : model.constraints)
    constraints.push_back({ungated(model, {constraint.residual})[0], "", model.constant(0)});
  expositor.add("Constraints", constraints, "Their multipliers are numbered in this order.");

  std::vector<Line> gaps;
  gaps.reserve(model.contacts.size());
  for (const Contact& contact : model.contacts) {
    if (contact.between.empty()) gaps.push_back({{}, "gap_" + contact.name, contact.gap});
  }
  expositor.add("Contacts", gaps,
                "No gap turns negative, and a contact's force is zero while its gap is open.");

  expositor.addMotion();
  for (Passage& passage : expoundFriction(model)) expositor.passages.push_back(std::move(passage));
  return std::move(expositor.passages);
}

std::vector<Passage> expoundFriction(const Model& model) {
  Expositor expositor(model);
  std::vector<Line> slips;
  for (const auto& [name, kind, owner, part] : frictionColumns(model)) {
    if (kind == FrictionColumn::Kind::slip) slips.push_back({{}, name, model.frictions[owner].slip[part]});
  }
  expositor.add("Friction", slips, "Each force of friction counts in the direction of positive slip.");
  Passage sliding{
      "While sliding", {}, "This force goes into the equations of motion, until the slip comes to 0."};
  Passage stuck{
      "While stuck", {}, "The force is whatever keeps the slip at 0, until that would pass its bound."};
  double size = 0;
  for (const Friction& friction : model.frictions) {
    if (friction.ofCollision) continue;
    const std::string slip = friction.name + "_slip";
    const std::string force = friction.name + "_friction";
    const Expr drag = -friction.kinetic * friction.statedLoad();
    const Expr bound = friction.holding * friction.statedLoad();
    size += writtenSize(drag) + writtenSize(bound);
    if (size > kReadablePassage) {
      expositor.skip("While sliding or stuck");
      return std::move(expositor.passages);
    }
    const bool bracketed = drag->op == Op::sum && (drag->operands.size() > 1 || drag->value != 0);
    std::string law = force + " = " + (bracketed ? "(" + toText(drag) + ")" : toText(drag));
    law += friction.slip.isVector() ? "*(" + slip + "/abs(" + slip + "))" : "*sign(" + slip + ")";
    sliding.equations.push_back(std::move(law));
    stuck.equations.insert(stuck.equations.end(), {slip + " = 0", "abs(" + force + ") <= " + toText(bound)});
  }
  if (!slips.empty()) expositor.passages.insert(expositor.passages.end(), {sliding, stuck});
  return std::move(expositor.passages);
}

Passage expoundFunction(const Model& model) {
  Expositor expositor(model);
  expositor.addFunction();
  if (expositor.passages.back().equations.size() > 1) expositor.skip(expositor.passages.back().title);
  return std::move(expositor.passages.back());
}

Passage expoundMotion(const Model& model) {
  if (std::optional<Passage> passage = motionByIndex(model)) return std::move(*passage);
  Expositor expositor(model);
  expositor.addMotion();
  return std::move(expositor.passages.back());
}

}  // namespace la
