#pragma once

#include <optional>

#include "render/camera.hpp"
#include "render/survey.hpp"

namespace la {

// One figure's place on the screen, which every motion drawn in it shares.
struct Pane {
  Mesh& mesh;
  const View& view;
  Projection project;
  Extent extent;
  // In space, shadows fall straight down to the height floor + dot(slope, point).
  double floor = 0;
  Vec3 slope = {};
  Color floorColor = {};
  Color shadowColor = {};

  [[nodiscard]] Knot shadowOf(Vec3 at) const {
    return {project({at.x, at.y, floor + dot(slope, at)}).at, kShadowDepth};
  }

  // The usual radius of a mass, in pixels. Other marks are sized by it.
  [[nodiscard]] double markSize() const;
  // In pixels. For a polygon or ellipse, that of a disc about its centre.
  [[nodiscard]] double radiusOf(const Item& body, const Pose& pose) const;
};

// One motion at one time.
struct Subject {
  Trajectory& motion;
  const Sampler& sampler;
  double t = 0;
  double trailTime = 0;
  Pose pose;
  std::optional<int> tint;  // a companion's one colour; it shows only what moves
};

void paintFigure(const Pane& pane, const FigurePlan& figure, const Subject& subject);

}  // namespace la
