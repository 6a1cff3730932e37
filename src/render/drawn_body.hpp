#pragma once

// Where a body is on the screen, for a pointer to take it.

#include <optional>
#include <string>
#include <vector>

#include "render/painter.hpp"

namespace la {

struct DrawnBody {
  struct Part {
    std::vector<Knot> outline;  // convex and clockwise
    bool hollow = false;
  };

  std::string name;
  int color = 0;
  Vec2 at;
  double radius = 0;
  double depth = 0;
  // A rigid body has these.
  std::vector<Part> parts = {};
  std::optional<Vec2> handle = {};
  double handleLength = 0;  // before it is foreshortened

  // How far a point is outside it.
  [[nodiscard]] double distanceTo(Vec2 point) const;
};

DrawnBody locateBody(const Pane& pane, const FigurePlan& figure, const Body& body, const Pose& pose);

}  // namespace la
