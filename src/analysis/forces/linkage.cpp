#include "analysis/forces/linkage.hpp"

#include <algorithm>

#include "expr/calculus.hpp"
#include "expr/operators.hpp"

namespace la::forces {
namespace {

constexpr std::size_t kWrench = 6;

// The tension at no length and the stiffness, if a term of the potential is Hooke's law for this length.
std::optional<std::array<double, 2>> hookesLaw(Expr energy, Expr length, const TrialStates& trials,
                                               Values values) {
  const Vector force = trials.slopes(energy, values);
  const Vector stretch = trials.slopes(length, values);
  const Vector lengths = trials.of({&length, 1}, values).values;
  Matrix terms(force.size(), 2);
  const double unit = norm(lengths);
  for (std::size_t i = 0; i < force.size(); ++i) {
    terms(i, 0) = stretch[i];
    terms(i, 1) = stretch[i] * lengths[i * trials.size() / force.size()] / unit;
  }
  if (!allFinite(terms.values) || !allFinite(force) || norm(terms.values) == 0) return {};
  const Vector law = leastSquares(terms, force, kSameShare);
  if (!agree(terms * law, force)) return {};
  if (values == Values::generic && !(law[1] > kSameShare * std::abs(law[0]))) return {};
  return std::array{law[0], law[1] / unit};
}

// Springs on either side of a block obey the same law, and either will do.
const Tie* springOf(const ForceSource& source, const std::vector<Tie>& ties, const TrialStates& trials) {
  const Tie* found = nullptr;
  const auto bodies = [](const Tie& tie) { return std::minmax(tie.carriers[0], tie.carriers[1]); };
  for (const Tie& tie : ties) {
    if (tie.type != ShapeType::spring || !hookesLaw(source.energy, tie.length(), trials, Values::generic))
      continue;
    if (found != nullptr && bodies(*found) != bodies(tie)) return nullptr;
    if (found == nullptr) found = &tie;
  }
  return found;
}

// Whether a force on this body alone gives the source, and has a form that speaks for that: one direction at
// all times, or that of the body's velocity.
bool hasPlainForm(const Linkage& linkage, std::size_t member, const Matrix& forces,
                  const TrialStates& trials) {
  const Matrix velocities = trials.of(linkage.actor(member).velocity().parts());
  Vector first;
  bool steady = true;
  bool along = true;
  for (std::size_t k = 0; k < trials.size(); ++k) {
    std::optional<Vector> force = linkage.resolve(linkage.tried.row(k), {&member, 1}, forces.row(k));
    if (!force || norm(*force) == 0) return false;
    force->resize(3);
    if (k == 0) first = *force;
    steady = steady && proportion(*force, first);
    along = along && proportion(*force, velocities.row(k));
  }
  return steady || along;
}

std::size_t rankAtTrial(const Linkage& linkage, std::span<const std::size_t> some, bool turning) {
  return rankOf(linkage.matrixOf(linkage.tried.row(0), some, turning), kSameShare);
}

std::size_t turningRank(const Linkage& linkage, std::size_t member) {
  const Matrix both = linkage.matrixOf(linkage.tried.row(0), {&member, 1}, true);
  return rankOf(both.block(0, 3, both.rows, 3), kSameShare);
}

// Of the bodies that could bear it alone: the one whose mass is in it, or else the one with the fewest
// coordinates.
std::vector<std::size_t> loneBearer(const Linkage& linkage, const ForceSource& source,
                                    const TrialStates& trials) {
  const Matrix forces = trials.of(linkage.own(source.dense(linkage.cast.model)));
  // What holds one part of a machine could be taken for a force on any other.
  if (source.kind == ForceKind::constraint && linkage.members.size() > 1) return {};
  std::vector<std::size_t> able;
  for (std::size_t member = 0; member < linkage.members.size(); ++member) {
    const bool mixes = rankAtTrial(linkage, {&member, 1}, true) <
                       rankAtTrial(linkage, {&member, 1}, false) + turningRank(linkage, member);
    const bool carries = linkage.members.size() > 1 && turningRank(linkage, member) > 0;
    if (!mixes && !carries && hasPlainForm(linkage, member, forces, trials)) able.push_back(member);
  }
  std::vector<std::size_t> named = able;
  std::erase_if(named, [&](std::size_t member) {
    const Expr mass = linkage.actor(member).mass.formula;
    return !source.formula || mass->op != Op::symbol || !dependsOn(source.formula, mass);
  });
  if (named.size() == 1 && (linkage.explained || source.kind == ForceKind::friction)) return named;
  if (able.empty() || !linkage.explained) return {};
  const auto freedoms = [&](std::size_t member) { return linkage.actor(member).movers.size(); };
  const std::size_t fewest = freedoms(std::ranges::min(able, {}, freedoms));
  std::erase_if(able, [&](std::size_t member) { return freedoms(member) > fewest; });
  return able.size() == 1 ? able : std::vector<std::size_t>{};
}

}  // namespace

std::vector<Tie> tiesOf(const Cast& cast, const Figure& scene, const TrialStates& trials) {
  std::vector<Tie> ties;
  for (const Shape& shape : scene.shapes) {
    const bool joins =
        shape.type == ShapeType::rod || shape.type == ShapeType::line || shape.type == ShapeType::spring;
    if (!joins || shape.part || shape.dashed || shape.layer != Layer::always || cast.actors.empty()) continue;
    Tie tie{shape.type, {}, {}};
    for (std::size_t end = 0; end < 2; ++end) {
      tie.ends.at(end) = placeOf(shape.points[end], *cast.model.graph);
      tie.carriers.at(end) = cast.carrierOf(tie.ends.at(end), trials);
    }
    if (tie.carriers[0] == tie.carriers[1]) continue;
    tie.fixedLength = trials.isFixed(std::array{tie.length()});
    // A line that turns with a wheel is its spoke.
    const auto turns = [&](std::optional<std::size_t> i) {
      return i && !cast.actors[*i].slides && cast.actors[*i].rigid == nullptr;
    };
    if (tie.type != ShapeType::spring && tie.fixedLength && std::ranges::any_of(tie.carriers, turns))
      continue;
    ties.push_back(tie);
  }
  return ties;
}

Linkage::Linkage(const Cast& whole, std::size_t group, const TrialStates& trials) : cast(whole) {
  const Model& model = cast.model;
  for (std::size_t i = 0; i < cast.actors.size(); ++i) {
    if (cast.actors[i].group != group) continue;
    members.push_back(i);
    coordinates.insert(coordinates.end(), cast.actors[i].movers.begin(), cast.actors[i].movers.end());
  }
  std::ranges::sort(coordinates);
  coordinates.erase(std::unique(coordinates.begin(), coordinates.end()), coordinates.end());
  for (const std::size_t j : coordinates) {
    reach.push_back(trials.reach(j));
    explained = explained && cast.explained[j];
  }
  for (const std::size_t i : members) {
    const CastMember& body = cast.actors[i];
    std::array<std::vector<Expr>, kWrench> slopes;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const bool turns = body.rigid != nullptr && (body.rigid->isSpatial() || axis == 2);
      slopes.at(axis) = gradient(body.position[axis], model.positions());
      slopes.at(3 + axis) = gradient(turns ? body.rigid->omega[axis] : model.constant(0), model.velocities());
    }
    for (const std::size_t j : coordinates) {
      for (const std::vector<Expr>& slope : slopes) tangents.push_back(slope[j]);
    }
  }
  tried = trials.of(tangents);
  for (std::size_t i = 0; i < tangents.size(); ++i) {
    if (i % kWrench < 3) size = std::max(size, std::abs(tried(0, i)) * reach[i / kWrench % reach.size()]);
  }
  if (size == 0) size = 1;
  std::size_t freedoms = 0;
  for (std::size_t member = 0; member < members.size(); ++member)
    freedoms += rankAtTrial(*this, {&member, 1}, false) + turningRank(*this, member);
  independent = freedoms == rankAtTrial(*this, firstIndices(members.size()), true);
}

std::optional<std::size_t> Linkage::memberOf(std::optional<std::size_t> index) const {
  const auto found = index ? std::ranges::find(members, *index) : members.end();
  return found == members.end() ? std::nullopt : std::optional<std::size_t>(found - members.begin());
}

bool Linkage::feels(const ForceSource& source) const {
  return std::ranges::any_of(source.direction, [&](const Component& part) {
    return std::ranges::binary_search(coordinates, part.coordinate);
  });
}

std::vector<Expr> Linkage::own(const std::vector<Expr>& dense) const {
  std::vector<Expr> parts;
  parts.reserve(coordinates.size());
  for (const std::size_t j : coordinates) parts.push_back(dense[j]);
  return parts;
}

Matrix Linkage::matrixOf(std::span<const double> values, std::span<const std::size_t> some,
                         bool turning) const {
  const std::size_t width = turning ? kWrench : 3;
  Matrix matrix(coordinates.size(), width * some.size());
  for (std::size_t j = 0; j < matrix.rows; ++j) {
    for (std::size_t column = 0; column < matrix.columns; ++column) {
      const std::size_t part = column % width;
      matrix(j, column) = values[(some[column / width] * matrix.rows + j) * kWrench + part] * reach[j] *
                          (part < 3 ? 1 : size);
    }
  }
  return matrix;
}

std::optional<Vector> Linkage::resolve(std::span<const double> values, std::span<const std::size_t> some,
                                       std::span<const double> force) const {
  Vector work(force.begin(), force.end());
  for (std::size_t j = 0; j < work.size(); ++j) work[j] *= reach[j];
  const Matrix matrix = matrixOf(values, some, true);
  if (!allFinite(work) || !allFinite(matrix.values)) return {};
  Vector wrenches = leastSquares(matrix, work, kSameShare);
  if (!agree(matrix * wrenches, work)) return {};
  for (std::size_t i = 0; i < wrenches.size(); ++i) wrenches[i] *= i % kWrench < 3 ? 1 : size;
  return wrenches;
}

Placing Linkage::place(const ForceSource& source, const std::vector<Tie>& ties,
                       const TrialStates& trials) const {
  Placing placing{&source};
  const bool stored = source.energy && source.kind != ForceKind::velocity;
  placing.spring = stored ? springOf(source, ties, trials) : nullptr;
  if (placing.spring != nullptr) {
    placing.law =
        hookesLaw(source.energy, placing.spring->length(), trials, Values::actual).value_or(placing.law);
    for (const std::optional<std::size_t> carrier : placing.spring->carriers) {
      if (const auto member = memberOf(carrier)) placing.members.push_back(*member);
    }
  } else if (independent && explained) {
    placing.members = firstIndices(members.size());
  } else {
    placing.members = loneBearer(*this, source, trials);
  }
  return placing;
}

}  // namespace la::forces
