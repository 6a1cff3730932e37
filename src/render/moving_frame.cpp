#include "render/moving_frame.hpp"

#include <algorithm>

#include "expr/calculus.hpp"
#include "expr/error.hpp"
#include "expr/operators.hpp"
#include "scenario/formula.hpp"

namespace la {
namespace {

Tuple tupleOf(const Triple& parts) { return {parts[0], parts[1], parts[2]}; }

Tuple withZ(const Tuple& vector, Graph& graph) {
  return {vector[0], vector[1], vector.size() == 3 ? vector[2] : graph.constant(0)};
}

bool anyUses(const Tuple& value, Roles roles) {
  return std::ranges::any_of(value.parts(), [&](Expr part) { return part.uses(roles); });
}

const RigidBody* rigidBodyNamed(const Model& model, const std::string& name) {
  const auto found = std::ranges::find(model.bodies, name, &RigidBody::name);
  return found == model.bodies.end() ? nullptr : &*found;
}

// A particle whose coordinates are Cartesian has the mass dp/dv along each. Empty for any other.
Expr massOfParticle(const Model& model, const Shape& shape) {
  if (shape.type != ShapeType::mass || !model.hasFunction || model.formalism != Formalism::lagrangian)
    return {};
  Expr mass;
  for (const Expr part : centreOf(shape, *model.graph)) {
    if (!part.uses(role::kVarying)) continue;
    const auto own = std::ranges::find(model.coordinates, part, &Coordinate::position);
    if (own == model.coordinates.end()) return {};
    const Expr along = derivative(derivative(model.function, own->velocity), own->velocity);
    if (along.is(0) || along.uses(role::kVarying) || (mass && !(mass == along))) return {};
    mass = along;
  }
  return mass;
}

Tuple readPart(const Model& model, const char* field, const std::string& text, bool vector) {
  return inField(field, [&] {
    const Tuple value = parseValue(text, scopeOf(model));
    if (value.isVector() != vector) requireSize(value, vector ? 2 : 1, text);
    if (anyUses(value, role::kUnknown | role::kUnknownRate))
      throw ScenarioError("", "a frame cannot depend on accelerations or constraint forces");
    return vector ? withZ(value, *model.graph) : value;
  });
}

Tuple originOf(const Model& model, const Figure& figure, const std::string& text) {
  constexpr const char* kField = "view.frame.origin";
  Graph& graph = *model.graph;
  if (text.empty()) return tupleOf(partsOf({}, graph));
  if (text == kCentreOfMass) {
    if (const auto centre = centreOfMass(model, figure)) return tupleOf(*centre);
    throw ScenarioError(kField, "the model does not tell each body's mass: give the point as a formula");
  }
  const std::vector<std::string> names = figure.bodyNames();
  auto name = names.begin();
  for (const Shape& shape : figure.shapes) {
    if (shape.isBody() && *name++ == text) return tupleOf(centreOf(shape, graph));
  }
  const RigidBody* body = rigidBodyNamed(model, text);
  return body != nullptr ? withZ(body->centre, graph) : readPart(model, kField, text, true);
}

// The frame's x and y axes.
std::array<Tuple, 2> axesOf(const Model& model, const FrameChoice& choice, bool spatial) {
  Graph& graph = *model.graph;
  if (const RigidBody* body = rigidBodyNamed(model, choice.angle))
    return {withZ(body->axes[0], graph), withZ(body->axes[1], graph)};
  std::array<Tuple, 2> axes{tupleOf(partsOf({1.0, 0.0}, graph)), tupleOf(partsOf({0.0, 1.0}, graph))};
  if (choice.angle.empty()) return axes;
  const Expr angle = readPart(model, "view.frame.angle", choice.angle, false)[0];
  for (Tuple& own : axes) {
    own = spatial && !choice.axis.empty()
              ? rotated(own, readPart(model, "view.frame.axis", choice.axis, true), angle)
              : withZ(rotated({own[0], own[1]}, angle), graph);
  }
  return axes;
}

// Whether a shape's points after the first are vectors from it.
bool hasVectors(ShapeType type) {
  return type == ShapeType::ellipse || type == ShapeType::arrow || type == ShapeType::frame ||
         type >= ShapeType::body;
}

}  // namespace

Triple partsOf(const Point& point, Graph& graph) {
  return {point.x.in(graph), point.y.in(graph), point.z.in(graph)};
}

Triple centreOf(const Shape& shape, Graph& graph) {
  Triple centre = partsOf(shape.points.front(), graph);
  if (shape.type != ShapeType::polygon) return centre;
  for (std::size_t i = 1; i < shape.points.size(); ++i) {
    const Triple corner = partsOf(shape.points[i], graph);
    for (std::size_t k = 0; k < 3; ++k) centre[k] += corner[k];
  }
  for (Expr& part : centre) part = part / static_cast<double>(shape.points.size());
  return centre;
}

std::optional<Triple> centreOfMass(const Model& model, const Figure& figure) {
  Graph& graph = *model.graph;
  Tuple moment = tupleOf(partsOf({}, graph));
  Expr total = graph.constant(0);
  int count = 0;
  for (const Shape& shape : figure.shapes) {
    if (!shape.isBody()) continue;
    const RigidBody* body = rigidBodyNamed(model, shape.name);
    const Expr mass = body != nullptr ? body->mass : massOfParticle(model, shape);
    if (!mass) return {};
    moment = moment + scaled(tupleOf(centreOf(shape, graph)), mass);
    total += mass;
    ++count;
  }
  if (count < 2) return {};
  return Triple{moment[0] / total, moment[1] / total, moment[2] / total};
}

MovingFrame::MovingFrame(const Model& model, const Figure& figure, const FrameChoice& choice)
    : graph(*model.graph), spatial(figure.isSpatial()), origin(originOf(model, figure, choice.origin)) {
  const auto [x, y] = axesOf(model, choice, spatial);
  axes = {x, y, cross(x, y)};
  // From a train, the passengers matter and not the length of the track.
  framesScenery = !anyUses(origin, role::kVarying) || figure.bodyNames().size() < 2;
}

Triple MovingFrame::turned(const Triple& vector) const {
  const Tuple given = tupleOf(vector);
  return {dot(axes[0], given), dot(axes[1], given), dot(axes[2], given)};
}

Triple MovingFrame::placed(const Triple& point) const {
  return turned({point[0] - origin[0], point[1] - origin[1], point[2] - origin[2]});
}

// A coordinate in the frame is e . (r - o), so its rate is e . (v - o') + e' . (r - o).
Triple MovingFrame::relativeVelocity(const Tuple& at, const Triple& velocity) const {
  const Tuple drift = tupleOf(velocity) - rateOf(origin);
  Triple rates;
  for (std::size_t i = 0; i < rates.size(); ++i)
    rates[i] = dot(axes[i], drift) + dot(rateOf(axes[i]), at - origin);
  return rates;
}

Shape MovingFrame::seen(Shape shape) const {
  const Tuple first = tupleOf(partsOf(shape.points.front(), graph));
  const bool isVelocity = shape.type == ShapeType::arrow && shape.layer == Layer::velocities;
  bool moves = false;
  for (std::size_t i = 0; i < shape.points.size(); ++i) {
    Point& point = shape.points[i];
    if (i > 0 && !point.x.given()) continue;
    Triple parts = partsOf(point, graph);
    moves = moves || anyUses(tupleOf(parts), role::kVarying);
    if (i == 0 || !hasVectors(shape.type)) {
      parts = placed(parts);
    } else {
      parts = isVelocity ? relativeVelocity(first, parts) : turned(parts);
    }
    // A ground of the plane stays a line.
    const bool hasZ = shape.type == ShapeType::ground ? point.z.given() : spatial;
    point = {parts[0], parts[1], hasZ ? parts[2] : Scalar{}};
  }
  shape.framed = shape.framed && (moves || framesScenery || shape.isBody());
  return shape;
}

}  // namespace la
