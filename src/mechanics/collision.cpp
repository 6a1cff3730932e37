#include "mechanics/collision.hpp"

#include "expr/error.hpp"
#include "expr/operators.hpp"
#include "mechanics/meeting.hpp"
#include "mechanics/model.hpp"

namespace la {
namespace {

using SolidType = Solid::Type;

// The one that is met comes last: the ground, then a container, then what has sides.
int rankAsObstacle(const Part& part) {
  return part.is(SolidType::ground) ? 3 : part.solid.hollow ? 2 : part.hasSides() ? 1 : 0;
}

Meetings meetGround(Model& model, const Part& part, const Part& ground, const std::string& name) {
  const RigidBody& body = ground.body;
  if (body.isSpatial()) return meetWall(part, body.placeOf(ground.solid.at), body.axes[2]);
  const Expr height = ground.solid.height ? ground.solid.height : model.constant(0);
  if (height.uses(role::kVarying))
    throw ScenarioError("", "the shape of " + body.name + " cannot change in time");
  if (height.uses(role::kAuxiliary)) return meetCurve(model, part, ground, name);
  return meetWall(part, body.placeOf(ground.solid.at + Tuple(model.constant(0), height)), body.axes[1]);
}

// Empty for shapes that cannot collide.
Meetings meetingsOf(Model& model, const Part& a, const Part& b, const std::string& name) {
  if (rankAsObstacle(a) > rankAsObstacle(b)) return meetingsOf(model, b, a, name);
  const auto either = [&](SolidType type) { return a.is(type) || b.is(type); };
  if (a.is(SolidType::ground) || either(SolidType::cylinder) || either(SolidType::cone)) return {};
  if (b.is(SolidType::ground)) return meetGround(model, a, b, name);
  if (a.solid.hollow || (either(SolidType::ellipse) && !(b.solid.hollow && b.hasSides()))) return {};
  if (b.solid.hollow) return meetContainer(a, b);
  if (!b.hasSides()) return a.isRound() || b.isRound() ? Meetings{meetRound(a, b)} : Meetings{};
  if (a.body.isSpatial()) return {};
  if (a.isRound()) return {meetNearestFeature(model, a, b)};
  return meetFacingSides(model, a, b, a.body.name + " and " + b.body.name);
}

Tuple velocityAt(const RigidBody& body, const Tuple& point) {
  const Tuple arm = point - body.centre;
  return rateOf(body.centre) +
         (body.isSpatial() ? cross(body.omega, arm) : scaled(leftOf(arm), body.omega[0]));
}

Friction frictionAt(const Model& model, const Collision& collision, const Meeting& meeting, Expr force) {
  const Tuple slip =
      velocityAt(*collision.first, meeting.point) - velocityAt(*collision.second, meeting.point);
  Friction friction{collision.name,    collision.field,   slip,   collision.kinetic, collision.holding,
                    model.constant(0), model.constant(1), {force}};
  friction.ofCollision = true;
  if (collision.first->isSpatial()) {
    friction.normal = meeting.normal;
  } else {
    friction.slip = dot(slip, leftOf(meeting.normal));
  }
  return friction;
}

}  // namespace

void addCollision(Model& model, const Collision& collision) {
  const RigidBody& first = *collision.first;
  const RigidBody& second = *collision.second;
  Contact contact{collision.name,    {}, collision.restitution,
                  model.constant(0), {}, first.name + " and " + second.name,
                  collision.field};
  std::size_t pairs = 0;
  for (const Solid& a : first.solids) {
    for (const Solid& b : second.solids) {
      const Meetings meetings = meetingsOf(model, {first, a}, {second, b},
                                           collision.name + (pairs++ > 0 ? std::to_string(pairs) : ""));
      if (meetings.empty())
        throw ScenarioError("", "the shapes of " + contact.between + " cannot collide yet");
      for (const Meeting& meeting : meetings) {
        const Expr force =
            model.addUnknown(collision.name + "_force" + std::to_string(contact.facets.size() + 1));
        contact.facets.push_back({meeting.gap, force});
        contact.force += force;
        contact.gap = contact.gap ? min(contact.gap, meeting.gap) : meeting.gap;
        if (!collision.holding.is(0) || !collision.kinetic.is(0))
          addFriction(model, frictionAt(model, collision, meeting, force));
      }
    }
  }
  if (pairs == 0)
    throw ScenarioError("", (first.solids.empty() ? first : second).name + " has no shape to collide with");
  if (!contact.gap.uses(role::kCoordinate))
    throw ScenarioError("", "neither of " + contact.between + " can be moved by the other");
  model.contacts.push_back(std::move(contact));
}

}  // namespace la
