#include "analysis/forces/cast.hpp"

#include <algorithm>

#include "expr/calculus.hpp"
#include "expr/operators.hpp"
#include "mechanics/body_terms.hpp"

namespace la::forces {
namespace {

CastMember actorOf(const Model& model, const Shape& shape, const std::string& name,
                   const TrialStates& trials) {
  Graph& graph = *model.graph;
  CastMember actor{name, placeOf(shape.points[0], graph)};
  actor.slides = shape.type == ShapeType::mass;
  if (shape.type == ShapeType::polygon) {
    const Tuple corner = actor.position;
    for (std::size_t i = 1; i < shape.points.size(); ++i)
      actor.position = actor.position + placeOf(shape.points[i], graph);
    actor.position = scaled(actor.position, 1 / graph.constant(static_cast<double>(shape.points.size())));
    actor.slides = trials.isFixed((corner - actor.position).parts());
  }
  const auto rigid = std::ranges::find(model.bodies, name, &RigidBody::name);
  if (rigid != model.bodies.end() && rigid->mass) {
    actor.rigid = &*rigid;
    actor.mass = {rigid->mass};
    for (std::size_t axis = 0; axis < 3; ++axis)
      actor.gravity.append(axis < rigid->centre.size() ? model.find(gravityName(axis)) : graph.constant(0));
  }
  for (std::size_t j = 0; j < model.coordinates.size(); ++j) {
    const auto moves = [&](Expr part) { return dependsOn(part, model.coordinates[j].position); };
    const auto turns = [&](Expr part) { return dependsOn(part, model.coordinates[j].velocity); };
    if (std::ranges::any_of(actor.position.parts(), moves) ||
        (actor.rigid != nullptr && std::ranges::any_of(actor.rigid->omega.parts(), turns)))
      actor.movers.push_back(j);
  }
  return actor;
}

// One whose place needs a velocity is a mark, and no body.
bool canAct(const CastMember& actor) {
  constexpr Roles kNoPlace = role::kVelocity | role::kUnknown | role::kUnknownRate | role::kAuxiliary;
  return !actor.movers.empty() &&
         std::ranges::none_of(actor.position.parts(), [](Expr part) { return part.uses(kNoPlace); });
}

void formGroups(std::vector<CastMember>& actors) {
  for (std::size_t i = 0; i < actors.size(); ++i) {
    actors[i].group = i;
    for (std::size_t k = 0; k < i && actors[i].mass.formula; ++k) {
      const std::vector<std::size_t>& own = actors[i].movers;
      if (!actors[k].mass.formula || std::ranges::find_first_of(own, actors[k].movers) == own.end()) continue;
      const std::size_t joined = actors[k].group;
      for (std::size_t m = 0; m < i; ++m) {
        if (actors[m].group == joined) actors[m].group = i;
      }
    }
  }
}

}  // namespace

std::vector<bool> explainedCoordinates(const Cast& cast, const TrialStates& trials) {
  const std::size_t n = cast.model.coordinates.size();
  const Vector whole = trials.weighed(cast.typedMomenta(), Values::actual);
  Vector left = whole;
  for (const CastMember& actor : cast.actors) {
    if (!actor.mass.formula || actor.rigid != nullptr) continue;
    const Expr kinetic = actor.mass.formula * dot(actor.velocity(), actor.velocity()) / 2;
    addScaled(left, -actor.mass.factor, trials.weighed(movingMomenta(cast.model, kinetic), Values::actual));
  }
  std::vector<bool> explained(n, true);
  const double allowed = kSameShare * norm(whole);
  for (std::size_t i = 0; i < left.size(); ++i) {
    if (!(std::abs(left[i]) <= allowed)) explained[i % n] = false;
  }
  return explained;
}

Tuple placeOf(const Point& point, Graph& graph) {
  return {point.x.in(graph), point.y.in(graph), point.z.in(graph)};
}

std::vector<Expr> movingMomenta(const Model& model, Expr lagrangian) {
  std::vector<Expr> momenta = gradient(lagrangian, model.velocities());
  const std::vector<Expr> atRest = atZero(momenta, model.velocities());
  for (std::size_t j = 0; j < momenta.size(); ++j) momenta[j] -= atRest[j];
  return momenta;
}

Cast::Cast(const Model& system, const Figure& scene, const TrialStates& trials)
    : model(system),
      dimension(scene.isSpatial() ? 3 : 2),
      typed(system.bodies.empty() ? system.function : system.find(kTypedLagrangian)),
      explained(system.coordinates.size(), false) {
  if (!model.hasFunction) return;

  const std::vector<std::string> names = scene.bodyNames();
  const bool sought = !scene.stretch && trials.size() > 1 && model.coordinates.size() <= kMostCastCoordinates;
  std::size_t count = 0;
  for (const Shape& shape : scene.shapes) {
    if (!sought || !shape.isBody()) continue;
    CastMember actor = actorOf(model, shape, names[count++], trials);
    // A dot on a body's centre is that body again.
    const auto same = [&](const CastMember& other) {
      return actor.rigid == nullptr &&
             agree(trials.of(other.position.parts()).values, trials.of(actor.position.parts()).values);
    };
    const auto twin = [&](const CastMember& other) { return other.movers == actor.movers && same(other); };
    if (canAct(actor) && std::ranges::none_of(actors, twin)) actors.push_back(std::move(actor));
  }
  findMasses(*this, trials);
  formGroups(actors);
  if (sought) explained = explainedCoordinates(*this, trials);
}

std::vector<Expr> Cast::typedMomenta() const {
  return model.formalism == Formalism::hamiltonian ? model.momenta() : movingMomenta(model, typed);
}

std::optional<std::size_t> Cast::carrierOf(const Tuple& point, const TrialStates& trials) const {
  std::optional<std::size_t> nearest;
  double least = 0;
  if (std::ranges::none_of(point.parts(), [](Expr part) { return part.uses(role::kCoordinate); })) return {};
  const Matrix places = trials.of(point.parts());
  for (std::size_t i = 0; i < actors.size(); ++i) {
    const CastMember& actor = actors[i];
    const auto moves = [&](std::size_t j) {
      return std::ranges::any_of(point.parts(),
                                 [&](Expr part) { return dependsOn(part, model.coordinates[j].position); });
    };
    if (!actor.mass.formula || std::ranges::none_of(actor.movers, moves)) continue;
    Tuple arm = point - actor.position;
    const double distance = norm(trials.of(arm.parts()).values);
    if (actor.rigid != nullptr) {
      const Tuple world = dimension == 3 ? arm : Tuple(arm[0], arm[1]);
      arm = {};
      for (std::size_t axis = 0; axis < actor.rigid->centre.size(); ++axis) {
        if (actor.rigid->axes.at(axis).size() == world.size())
          arm.append(dot(world, actor.rigid->axes.at(axis)));
      }
    }
    const bool carried =
        distance <= kSameShare * norm(places.values) || (arm.isKnown() && trials.isFixed(arm.parts()));
    if (!carried || (nearest && distance >= least)) continue;
    nearest = i;
    least = distance;
  }
  return nearest;
}

}  // namespace la::forces
