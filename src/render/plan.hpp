#pragma once

#include <array>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "mechanics/model.hpp"
#include "render/geometry.hpp"
#include "render/moving_frame.hpp"

namespace la {

// The values of ScenePlan::formulas at one time.
using Pose = std::vector<double>;

inline Vec3 vectorAt(std::span<const double> values, std::size_t slot) {
  return {values[slot], values[slot + 1], values[slot + 2]};
}

// A shape, and where its numbers are in a Pose.
struct Item {
  Shape shape;
  std::size_t slot = 0;   // of visible, size, from and to; the points follow
  std::size_t index = 0;  // among the scene's trails or curves; a flash's contact
  bool moves = false;

  [[nodiscard]] bool visible(const Pose& pose) const { return pose[slot] > 0; }
  [[nodiscard]] double size(const Pose& pose) const { return pose[slot + 1]; }
  [[nodiscard]] double from(const Pose& pose) const { return pose[slot + 2]; }
  [[nodiscard]] double to(const Pose& pose) const { return pose[slot + 3]; }
  [[nodiscard]] Vec3 point(const Pose& pose, std::size_t which = 0) const {
    return vectorAt(pose, slot + 4 + 3 * which);
  }
  [[nodiscard]] Vec3 centre(const Pose& pose) const;
  // A scene in space may be added to bodies of the plane, whose ground stays a line.
  [[nodiscard]] bool isGroundInSpace() const {
    return shape.type == ShapeType::ground && shape.points[0].z.given();
  }
  // The nearest point of a flat ground.
  [[nodiscard]] Vec3 footOf(const Pose& pose, Vec3 at) const {
    const Vec3 normal = isGroundInSpace() ? cross(point(pose, 1), point(pose, 2)) : point(pose, 2);
    return at - dot(at - point(pose), normal) * normal;
  }
};

struct Body {
  std::string name;
  std::size_t item = 0;
  std::array<Expr, 3> position;
  // These two are in the frame of the view.
  std::array<Expr, 3> seen = {};
  std::array<Expr, 3> axis = {};  // that a rigid body's handle turns
  bool travels = false;
};

struct FigurePlan {
  std::vector<Item> items;
  std::vector<Body> bodies;
  std::string title;
  std::vector<std::string> axes;
  std::optional<std::size_t> window;  // the slot of its two corners
  std::optional<std::size_t> frame;   // the slot of a moving frame's origin and three axes
  bool spatial = false;
  bool stretch = false;

  [[nodiscard]] const Body* findBody(std::string_view name) const;
};

// A model's scene as lists of formulas to compile, with its masses' trails and arrows made explicit. A
// trail's second point is its velocity.
struct ScenePlan {
  static constexpr std::size_t kTrailValues = 4;  // x, y, z, visible

  // A figure whose axes have scales of their own has no other frames, and ignores the choice.
  explicit ScenePlan(std::shared_ptr<const Model> drawn, FrameChoice seenFrom = {});

  // The colour of each column that belongs to a body.
  [[nodiscard]] std::map<std::string, int> columnColors() const;
  // Whether any shape is in the layer.
  [[nodiscard]] bool uses(Layer layer) const;
  [[nodiscard]] bool hasCentreOfMass() const;
  [[nodiscard]] std::size_t trailCount() const { return trails.size() / kTrailValues; }

  std::shared_ptr<const Model> model;
  FrameChoice frame;
  std::vector<FigurePlan> figures;  // the main one, then any inset
  std::string follow;
  std::string lengthUnit;
  std::vector<Expr> formulas;
  std::vector<Expr> trails;
  std::vector<std::vector<Expr>> curves;
};

}  // namespace la
