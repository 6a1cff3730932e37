#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "language/tuple.hpp"

namespace la {

// One shape of a body, in the body's own axes. Its sizes are formulas of the parameters.
struct Solid {
  enum class Type : std::uint8_t {
    point,
    rod,
    disk,
    box,
    polygon,
    ellipse,
    ground,
    sphere,
    cylinder,
    cone,
    cuboid
  };

  Type type = Type::point;
  Tuple at;  // its centre
  // With `at` in them. A point, disk, ellipse or sphere has its centre, a rod its ends, a box or polygon its
  // corners anticlockwise, and a cuboid its eight.
  std::vector<Tuple> corners = {};
  Expr radius = {};  // 0 where it has none
  Expr length = {};  // of a cylinder or cone, along z
  Tuple size = {};   // a box's or a cuboid's sides, or an ellipse's semi-axes
  Expr height = {};  // of the ground in the plane, above `at`: a formula of the model's `curveVariable`
  bool hollow = false;
};

// A rigid body, as formulas of the coordinates and t. Its vectors have two components in the plane, and three
// in space.
struct RigidBody {
  std::string name;
  std::string field;
  Expr mass = {};  // empty if it is fixed, or moved by formulas of t
  Tuple centre = {};
  std::array<Tuple, 3> axes = {};  // its own, in the world's
  Expr angle = {};                 // in the plane
  Tuple omega = {};                // in the world's axes; a number in the plane
  std::vector<Solid> solids = {};

  [[nodiscard]] bool isSpatial() const { return centre.size() == 3; }
  // A vector of its own axes, in the world's.
  [[nodiscard]] Tuple turned(const Tuple& own) const {
    Tuple total = scaled(axes[0], own[0]);
    for (std::size_t i = 1; i < centre.size(); ++i) total = total + scaled(axes.at(i), own[i]);
    return total;
  }
  [[nodiscard]] Tuple placeOf(const Tuple& own) const { return centre + turned(own); }
};

}  // namespace la
