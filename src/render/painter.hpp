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

// A twin is one of a crowd. A ghost and a kept run are also held in the picture.
enum class RunRole : std::uint8_t { twin, ghost, kept };

// One motion at one time.
struct Subject {
  Trajectory& motion;
  const Sampler& sampler;
  double t = 0;
  double trailTime = 0;
  Pose pose;
  std::optional<int> tint;  // a companion's one colour; it shows only what moves
  RunRole role = RunRole::twin;
  std::string_view label = {};
  const Survey* survey = nullptr;  // of a ghost or a kept run
  const Subject* lead = nullptr;   // for those: the subject, if it has the same plan
  bool wholePath = false;          // its trail runs on to the motion's end
};

void paintFigure(const Pane& pane, const FigurePlan& figure, const Subject& subject);

}  // namespace la
