#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "mechanics/scene.hpp"
#include "render/geometry.hpp"
#include "render/mesh.hpp"
#include "render/moving_frame.hpp"

namespace la {

constexpr std::uint32_t layerBit(Layer layer) { return 1U << static_cast<unsigned>(layer); }

// An arrow that is no part of the scene, as in a free-body diagram.
struct GivenArrow {
  Vec3 at;
  Vec3 vector;
  std::string label;
  int color = kInk;
};

// How the user wants a scene shown.
struct View {
  double width = 640;  // in CSS pixels
  double height = 480;
  double pixelRatio = 1;
  bool dark = false;
  double zoom = 1;
  Vec2 pan;                           // right and up, in shorter sides
  Vec2 orbit;                         // about the vertical and upwards, from the standard view
  std::optional<std::string> follow;  // the scene's own if not given; empty for none
  std::uint32_t layers = layerBit(Layer::trails) | layerBit(Layer::labels);
  bool scaleBar = false;
  double trailTime = 0;  // 0 chooses one
  std::string highlight;
  std::string handle;  // the body whose handle is drawn
  bool holdFraming = false;
  FrameChoice frame;
  std::vector<GivenArrow> arrows;
  double arrowScale = 0;    // lengths per unit of a vector; 0 chooses one
  double longestArrow = 0;  // the size of vector that it is chosen for; 0 for the longest

  [[nodiscard]] bool shows(Layer layer) const {
    return layer == Layer::always || (layers & layerBit(layer)) != 0;
  }
};

// What the camera must hold: a box, or in 3D the upright cylinder of that height and `radius`, which looks
// the same from every side.
struct Framing {
  Vec3 centre;
  Vec3 half{1, 1, 1};
  double radius = 1;
  double floor = 0;  // its height
};

// An orthographic view: lengths can be read off it, and a pointer's position is a linear condition.
struct Projection {
  Projection() = default;
  Projection(const Framing& framing, const Rect& area, const View& view, bool spatial, bool stretch);

  [[nodiscard]] Knot operator()(Vec3 point) const {
    const Vec3 offset = point - centre;
    return {origin + shift(offset), dot(nearer, offset)};
  }
  [[nodiscard]] Vec2 shift(Vec3 vector) const { return {dot(right, vector), -dot(up, vector)}; }

  Vec3 centre;
  Vec2 origin;
  // Pixels per unit along each of the model's axes.
  Vec3 right;
  Vec3 up;
  Vec3 nearer;
  double scale = 1;  // pixels per unit of a length
};

}  // namespace la
