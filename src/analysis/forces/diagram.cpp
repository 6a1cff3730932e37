#include "analysis/forces/diagram.hpp"

#include <algorithm>

#include "expr/calculus.hpp"
#include "expr/operators.hpp"

namespace la::forces {
namespace {

void addOnce(std::vector<std::string>& list, const std::string& item) {
  if (std::ranges::count(list, item) == 0) list.push_back(item);
}

// Of a collision's "a and b". Empty if `own` is neither.
std::string otherOf(const std::string& between, const std::string& own) {
  const std::string first = own + " and ";
  const std::string second = " and " + own;
  if (between.starts_with(first)) return between.substr(first.size());
  return between.ends_with(second) ? between.substr(0, between.size() - second.size()) : "";
}

std::string listed(const std::vector<std::string>& items) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i)
    text += (i == 0 ? "" : i + 1 < items.size() ? ", " : " and ") + items[i];
  return text;
}

}  // namespace

Matrix directionsAcross(const Matrix& along, std::size_t dimension) {
  const Matrix rows = along.block(0, 0, along.rows, dimension);
  const Matrix inside = pseudoInverse(rows, kSameShare) * rows;
  Matrix across(0, 3);
  for (std::size_t axis = 0; axis < dimension; ++axis) {
    Vector direction(3);
    for (std::size_t i = 0; i < dimension; ++i) direction[i] = (i == axis ? 1 : 0) - inside(axis, i);
    for (std::size_t k = 0; k < across.rows; ++k)
      addScaled(direction, -dot(direction, across.row(k)), across.row(k));
    // Of any direction, some axis has more than half.
    const double length = norm(direction);
    if (!(length > 0.5)) continue;
    for (double& part : direction) part /= length;
    across.appendRow(direction);
  }
  return across;
}

Diagram::Diagram(const Stock& stock, std::size_t actor)
    : linkage_(stock.cast, stock.cast.actors[actor].group, stock.trials),
      chosen_(linkage_.memberOf(actor).value_or(0)),
      formulas_(linkage_.tangents) {
  const Tuple& gravity = linkage_.actor(chosen_).gravity;
  if (gravity.isKnown() && !dot(gravity, gravity).is(0)) weightSlot_ = addName(ForceKind::weight, "weight");
  for (const ForceSource& source : stock.sources) {
    if (linkage_.feels(source)) planSource(source, stock);
  }
  for (const Tie& tie : stock.ties) planTie(tie);
  for (std::size_t member = 0; member < linkage_.members.size(); ++member) planMember(member, stock);
  // A body that rubs on another is pressed by it, and the coordinates may hide that too.
  const Expr mass = linkage_.actor(chosen_).mass.formula;
  const auto pressed = [&](const SourcePlan& plan) {
    const ForceSource& source = *plan.placing.source;
    const bool given = source.kind == ForceKind::friction && source.formula && !source.formula.is(0);
    return plan.slot && given && !partnerOf(source).empty() &&
           !(mass->op == Op::symbol && dependsOn(source.formula, mass));
  };
  if (members_[chosen_].guided)
    normalSlot_ =
        addName(ForceKind::normal, std::ranges::any_of(sources_, pressed) ? "normal forces, net"
                                                                          : labelOf(ForceKind::normal, ""));
  remainderSlot_ =
      addName(ForceKind::remainder, complete_ ? labelOf(ForceKind::remainder, "") : "all other forces");
  writeNotes();
  probe_.emplace(formulas_);
}

std::size_t Diagram::want(std::span<const Expr> formulas) {
  formulas_.insert(formulas_.end(), formulas.begin(), formulas.end());
  return formulas_.size() - formulas.size();
}

std::size_t Diagram::addName(ForceKind kind, const std::string& label) {
  names_.push_back({kind, label});
  return names_.size() - 1;
}

void Diagram::planMember(std::size_t member, const Stock& stock) {
  const CastMember& actor = linkage_.actor(member);
  const Expr zero = actor.position[0].graph().constant(0);
  MemberPlan plan{want({&actor.mass.formula, 1})};
  want(actor.position.parts());
  want(rateOf(actor.velocity()).parts());
  want((actor.gravity.isKnown() ? actor.gravity : Tuple(zero, zero, zero)).parts());

  const Matrix tangents = linkage_.matrixOf(linkage_.tried.row(0), {&member, 1}, false);
  std::vector<std::size_t> all;
  for (std::size_t j = 0; j < tangents.rows; ++j) {
    if (norm(tangents.row(j)) == 0) continue;
    all.push_back(j);
    const auto moves = [&](std::size_t other) {
      return std::ranges::count(stock.cast.actors[other].movers, linkage_.coordinates[j]) > 0;
    };
    if (std::ranges::count_if(linkage_.members, moves) == 1) plan.path.push_back(j);
  }
  plan.alone = plan.path == all;
  if (plan.path.empty()) plan.path = all;
  const Matrix later = linkage_.matrixOf(linkage_.tried.row(1), {&member, 1}, false);
  plan.straight = agree(tangents.values, later.values);

  const auto holds = [&](const TiePlan& own) {
    return std::ranges::count(own.tie->carriers, std::optional(linkage_.members[member])) > 0;
  };
  // Strings enough to pull every way say nothing of whether there is a guide too.
  const bool few = static_cast<std::size_t>(std::ranges::count_if(ties_, holds)) < stock.cast.dimension;
  Matrix rods(0, 3);
  for (const TiePlan& own : ties_) {
    if (holds(own) && (own.tie->fixedLength || few))
      rods.appendRow(stock.trials.of((own.tie->ends[1] - own.tie->ends[0]).parts()).row(0));
  }
  if (!plan.path.empty()) {
    const Matrix across = directionsAcross(tangents.select(plan.path, firstIndices(3)), stock.cast.dimension);
    normalizeRows(rods);
    const std::size_t held = rods.rows == 0 ? 0 : rankOf(rods, kSameShare);
    for (std::size_t k = 0; k < across.rows; ++k) rods.appendRow(across.row(k));
    plan.guided = across.rows > 0 && rankOf(rods, kSameShare) > held;
  }
  members_.push_back(std::move(plan));
}

// The one other body that it acts on.
std::string Diagram::partnerOf(const ForceSource& source) const {
  std::vector<std::string> others;
  for (const CastMember& actor : linkage_.cast.actors) {
    const auto moves = [&](const Component& part) {
      return std::ranges::count(actor.movers, part.coordinate) > 0;
    };
    if (actor.mass.formula && actor.group != linkage_.actor(chosen_).group &&
        std::ranges::any_of(source.direction, moves))
      others.push_back(actor.name);
  }
  return others.size() == 1 ? others[0] : "";
}

void Diagram::planSource(const ForceSource& source, const Stock& stock) {
  const Model& model = stock.cast.model;
  SourcePlan plan{linkage_.place(source, stock.ties, stock.trials), want({&source.amount, 1})};
  const Placing& placing = plan.placing;
  want(linkage_.own(source.dense(model)));
  if (placing.spring != nullptr) {
    for (const Tuple& end : placing.spring->ends) want(end.parts());
    want(linkage_.own(gradient(placing.spring->length(), model.positions())));
  }
  if (placing.members.empty() && source.kind != ForceKind::constraint) complete_ = false;
  if (std::ranges::count(placing.members, chosen_) > 0) {
    const ForceKind kind = placing.spring != nullptr ? ForceKind::spring : source.kind;
    const std::string partner =
        source.energy ? partnerOf(source) : otherOf(source.between, linkage_.actor(chosen_).name);
    const bool named = source.between.empty() || partner.empty();
    const std::string label =
        labelOf(kind, named ? source.name : "") + (partner.empty() ? "" : ", from " + partner);
    for (const SourcePlan& other : sources_) {
      const bool alike = other.slot && names_[*other.slot].label == label;
      if (alike && other.placing.source->mark == source.mark && other.placing.spring == placing.spring)
        plan.slot = other.slot;
    }
    if (!plan.slot) plan.slot = addName(kind, label);
  }
  sources_.push_back(std::move(plan));
}

void Diagram::planTie(const Tie& tie) {
  const std::array ends{linkage_.memberOf(tie.carriers[0]), linkage_.memberOf(tie.carriers[1])};
  if (tie.type == ShapeType::spring || (!ends[0] && !ends[1])) return;
  // A rod whose length changes holds nothing along itself.
  if (tie.type == ShapeType::rod && !tie.fixedLength && linkage_.independent && linkage_.explained) return;
  TiePlan plan{&tie, want(tie.ends[0].parts())};
  want(tie.ends[1].parts());
  if (ends[0] == chosen_ || ends[1] == chosen_) {
    const std::optional<std::size_t> other = tie.carriers.at(ends[0] == chosen_ ? 1 : 0);
    plan.slot =
        addName(ForceKind::tension, other ? "tension, from " + linkage_.cast.actors[*other].name : "tension");
  }
  ties_.push_back(plan);
}

void Diagram::writeNotes() {
  const CastMember& actor = linkage_.actor(chosen_);
  const Matrix tangents = linkage_.matrixOf(linkage_.tried.row(0), {&chosen_, 1}, false);
  const bool confined = rankOf(tangents, kSameShare) < linkage_.cast.dimension;
  // On a straight path with no weight, or on an upright one, nothing across the path is shown at all.
  const bool bare = confined && !weightSlot_ && members_[chosen_].straight && ties_.empty();
  const bool hangs = norm(tangents.block(0, 0, tangents.rows, linkage_.cast.up()).values) == 0;
  std::vector<std::string> unplaced;
  std::vector<std::string> partial;
  std::vector<std::string> sticking;
  for (const SourcePlan& plan : sources_) {
    const ForceSource& source = *plan.placing.source;
    const bool tangential = source.kind == ForceKind::drag || source.kind == ForceKind::friction;
    if (plan.placing.members.empty() && source.kind != ForceKind::constraint)
      addOnce(unplaced, labelOf(source.kind, source.name));
    if (!plan.slot) continue;
    if (confined && !bare && !hangs && !tangential && plan.placing.spring == nullptr)
      addOnce(partial, names_[*plan.slot].label);
    if (source.switches && !(members_[chosen_].alone && linkage_.explained))
      addOnce(sticking, names_[*plan.slot].label);
  }
  if (actor.presumed)
    notes_.emplace_back("The mass is read from the kinetic energy, as if the body did not turn.");
  if (!unplaced.empty())
    notes_.push_back(
        "The model does not tell where these act, so any share of them is in “all other forces”: " +
        listed(unplaced) + ".");
  if (!partial.empty())
    notes_.push_back("Of " + listed(partial) +
                     " the model gives only the part along the body's path. Any part across it is counted "
                     "with what holds the body there.");
  if (!sticking.empty())
    notes_.push_back("While the body sticks, " + listed(sticking) +
                     " is not told apart from the constraints.");
  if (bare) notes_.emplace_back("The model gives this body no weight, and no force across its path.");
}

}  // namespace la::forces
