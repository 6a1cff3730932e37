#pragma once

#include <string>
#include <vector>

#include "mechanics/body.hpp"

namespace la {

class Model;

// One shape of a body.
struct Part {
  const RigidBody& body;
  const Solid& solid;

  [[nodiscard]] bool is(Solid::Type type) const { return solid.type == type; }
  [[nodiscard]] bool isRound() const { return is(Solid::Type::disk) || is(Solid::Type::sphere); }
  // Whether it has sides to be touched between its corners.
  [[nodiscard]] bool hasSides() const { return solid.corners.size() > 1; }
};

// A place where two parts can meet. At a gap of 0, the gap's gradient and the normal have unit length.
struct Meeting {
  Expr gap;
  Tuple point;
  Tuple normal;
};

using Meetings = std::vector<Meeting>;

// A quarter turn anticlockwise.
Tuple leftOf(const Tuple& vector);
// A point of the world, in a body's own axes.
Tuple seenFrom(const RigidBody& body, const Tuple& point);

// The meetings that hold wherever the bodies are. A wall is the plane through `base` with a unit `normal`.
Meetings meetWall(const Part& part, const Tuple& base, const Tuple& normal);
Meetings meetContainer(const Part& part, const Part& container);
Meeting meetRound(const Part& a, const Part& b);
// A disk or an ellipse brings the coordinate NAME_s, of the point below it.
Meetings meetCurve(Model& model, const Part& part, const Part& ground, const std::string& name);

// Those whose corners and sides change as the bodies move. `between` names both bodies.
Meeting meetNearestFeature(Model& model, const Part& disk, const Part& polygon);
Meetings meetFacingSides(Model& model, const Part& a, const Part& b, const std::string& between);
// The sides of a part with the hills of curved ground.
Meetings meetHills(Model& model, const Part& part, const Part& ground);

}  // namespace la
