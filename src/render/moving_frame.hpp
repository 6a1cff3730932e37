#pragma once

// A scene as it is seen from a frame that moves and turns. Its formulas are rewritten in the frame's own
// coordinates, so that trails, arrows and the framing follow with no more ado.

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "mechanics/model.hpp"

namespace la {

using Triple = std::array<Expr, 3>;

Triple partsOf(const Point& point, Graph& graph);
Triple centreOf(const Shape& shape, Graph& graph);

constexpr std::string_view kCentreOfMass = "centre of mass";

// As the user typed it. An empty text leaves that part at rest.
struct FrameChoice {
  std::string origin;  // a body, kCentreOfMass, or a vector formula
  std::string angle;   // a formula, or a rigid body whose axes the frame takes
  std::string axis;    // in space, a vector formula; z by default

  bool operator==(const FrameChoice&) const = default;
  [[nodiscard]] bool given() const { return !origin.empty() || !angle.empty(); }
};

// Of the figure's bodies, if there are several and the model tells the mass of each.
std::optional<Triple> centreOfMass(const Model& model, const Figure& figure);

struct MovingFrame {
  // Throws a ScenarioError that names the part of the choice at fault.
  MovingFrame(const Model& model, const Figure& figure, const FrameChoice& choice);

  // The components of a vector along the frame's axes.
  [[nodiscard]] Triple turned(const Triple& vector) const;
  [[nodiscard]] Triple placed(const Triple& point) const;
  // That of a point at `at`, as the frame measures it.
  [[nodiscard]] Triple relativeVelocity(const Tuple& at, const Triple& velocity) const;
  [[nodiscard]] Shape seen(Shape shape) const;

  Graph& graph;
  bool spatial;
  bool framesScenery = true;  // whether the camera holds what is fixed in the world
  Tuple origin;
  std::array<Tuple, 3> axes;
};

}  // namespace la
