#include "mechanics/meeting.hpp"

#include "expr/calculus.hpp"
#include "expr/error.hpp"
#include "expr/operators.hpp"
#include "mechanics/model.hpp"

#include <algorithm>

namespace la {
namespace {

// The least rate at which the body's place may follow the point of contact along a curve. At 0 it fits
// exactly.
constexpr double kTightestFit = 1e-3;

// The points of a part that can lie farthest against a unit normal. That of an ellipse with the semi-axes A
// is -A²n/|An| from its centre.
std::vector<Tuple> lowestPoints(const Part& part, const Tuple& normal) {
  const RigidBody& body = part.body;
  std::vector<Tuple> points;
  points.reserve(part.solid.corners.size());
  for (const Tuple& corner : part.solid.corners) points.push_back(body.placeOf(corner));
  if (part.isRound()) points[0] = points[0] - scaled(normal, part.solid.radius);
  if (part.is(Solid::Type::ellipse)) {
    const Tuple& axes = part.solid.size;
    const Tuple stretched(axes[0] * dot(body.axes[0], normal), axes[1] * dot(body.axes[1], normal));
    const Tuple reach(axes[0] * stretched[0], axes[1] * stretched[1]);
    points[0] = points[0] - scaled(body.turned(reach), 1 / sqrt(dot(stretched, stretched)));
  }
  return points;
}

bool hasKinks(Expr height) {
  return std::ranges::any_of(reachable(height),
                             [](Expr node) { return node.uses(role::kAuxiliary) && switchOf(node); });
}

struct CurvePoint {
  Tuple point;
  Tuple normal;
};

CurvePoint curveAt(const Model& model, const Part& ground, Expr s) {
  const Replacement at{model.curveVariable, s};
  const Expr height = ground.solid.height;
  const Expr slope = substitute(derivative(height, at.from), {&at, 1});
  const Expr stretch = sqrt(1 + square(slope));
  return {ground.body.placeOf(ground.solid.at + Tuple(s, substitute(height, {&at, 1}))),
          ground.body.turned({-slope / stretch, 1 / stretch})};
}

Meeting meetingAt(const Tuple& point, const CurvePoint& below) {
  return {dot(below.normal, point - below.point), point, below.normal};
}

// Stops the run, or refuses the start, where `room` is negative.
void require(Model& model, Expr room, const std::string& otherwise) {
  const auto refuse = [otherwise](Snapshot& /*snapshot*/) { throw ScenarioError("", otherwise); };
  if (room.uses(role::kVarying)) model.transitions.push_back({room, refuse});
  model.surveys.emplace_back([room, refuse](Snapshot& snapshot) {
    if (evaluate(room, snapshot) < 0) refuse(snapshot);
  });
}

}  // namespace

Tuple leftOf(const Tuple& vector) { return {-vector[1], vector[0]}; }

Tuple seenFrom(const RigidBody& body, const Tuple& point) {
  return {dot(body.axes[0], point - body.centre), dot(body.axes[1], point - body.centre)};
}

Meetings meetWall(const Part& part, const Tuple& base, const Tuple& normal) {
  Meetings meetings;
  for (const Tuple& point : lowestPoints(part, normal))
    meetings.push_back({dot(normal, point - base), point, normal});
  if (part.isRound())
    meetings[0].gap = dot(normal, part.body.placeOf(part.solid.corners[0]) - base) - part.solid.radius;
  return meetings;
}

// Between circles, (d² - R²)/2R has the distance's zero and slope, and no root.
Meeting meetRound(const Part& a, const Part& b) {
  const Tuple centre = a.body.placeOf(a.solid.corners[0]);
  const Tuple apart = centre - b.body.placeOf(b.solid.corners[0]);
  const Expr reach = a.solid.radius + b.solid.radius;
  const Tuple normal = scaled(apart, 1 / reach);
  return {(dot(apart, apart) - square(reach)) / (2 * reach), centre - scaled(normal, a.solid.radius), normal};
}

Meetings meetContainer(const Part& part, const Part& container) {
  const std::vector<Tuple>& corners = container.solid.corners;
  Meetings meetings;
  if (container.isRound()) {
    const Expr room = container.solid.radius - part.solid.radius;
    for (const Tuple& corner : part.solid.corners) {
      const Tuple centre = part.body.placeOf(corner);
      const Tuple inwards = container.body.placeOf(corners[0]) - centre;
      const Tuple normal = scaled(inwards, 1 / room);
      // With no room at all, this is negative wherever the part is.
      const Expr gap = (room * abs(room) - dot(inwards, inwards)) / (2 * abs(room));
      meetings.push_back({gap, centre - scaled(normal, part.solid.radius), normal});
    }
    return meetings;
  }
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Tuple side = corners[(i + 1) % corners.size()] - corners[i];
    const Tuple normal = container.body.turned(scaled(leftOf(side), 1 / lengthOf(side)));
    const Meetings wall = meetWall(part, container.body.placeOf(corners[i]), normal);
    meetings.insert(meetings.end(), wall.begin(), wall.end());
  }
  return meetings;
}

// A round part would touch at the s that lies right below its lowest point against the normal at s. That s is
// unique while the curve is flatter than the part, at any height, and is held by a constraint with no
// inertia.
Meetings meetCurve(Model& model, const Part& part, const Part& ground, const std::string& name) {
  const auto placeAlong = [&](const Tuple& point) {
    return seenFrom(ground.body, point)[0] - ground.solid.at[0];
  };
  if (part.isRound() || part.is(Solid::Type::ellipse)) {
    const Expr s =
        model.addCoordinate({name + "_s", "", "Place of contact along " + ground.body.name}).position;
    const CurvePoint below = curveAt(model, ground, s);
    const Tuple point = lowestPoints(part, below.normal)[0];
    const Expr miss = s - placeAlong(point);
    model.addConstraint("", miss);
    require(
        model, derivative(miss, s) - kTightestFit,
        ground.body.name + " curves more tightly than " + part.body.name + ", which would touch it twice");
    return {meetingAt(point, below)};
  }
  if (part.hasSides() && hasKinks(ground.solid.height))
    throw ScenarioError(
        "", "the sides of " + part.body.name + " cannot collide with " + ground.body.name +
                " yet, as its height is not one smooth formula. Make its edges of fixed polygons");
  Meetings meetings;
  for (const Tuple& corner : part.solid.corners) {
    const Tuple point = part.body.placeOf(corner);
    meetings.push_back(meetingAt(point, curveAt(model, ground, placeAlong(point))));
  }
  const Expr bend = derivative(derivative(ground.solid.height, model.curveVariable), model.curveVariable);
  if (!part.hasSides() || (bend.isConstant() && bend->value >= 0)) return meetings;
  const Meetings hills = meetHills(model, part, ground);
  meetings.insert(meetings.end(), hills.begin(), hills.end());
  return meetings;
}

}  // namespace la
