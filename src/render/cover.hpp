#pragma once

// SDL's renderers have no depth buffer, so what a solid hides is cut out of the triangles drawn after it.
// Points here are (x, y, depth) on the screen, in CSS pixels.

#include <vector>

#include "render/geometry.hpp"
#include "render/palette.hpp"

namespace la {

struct Vertex {
  float x = 0;
  float y = 0;
  Color color;
  float depth = 0;
};

// A convex polygon, whose colour varies between its corners.
using Face = std::vector<Vertex>;

// The points with dot(normal, p) <= limit.
struct HalfSpace {
  Vec3 normal;
  double limit = 0;

  [[nodiscard]] double excess(const Vertex& p) const { return dot(normal, {p.x, p.y, p.depth}) - limit; }
};

// Leaves what is inside in `face`, and returns the rest.
Face cutOff(Face& face, const HalfSpace& side);

// With its sides moved out by this much. It must be anticlockwise on the screen, as a solid's front faces
// are.
Face grown(const Face& face, double by);

// What a convex solid hides: all that is inside its outline, and behind each of its front faces.
struct Cover {
  Box bounds;
  std::vector<HalfSpace> sides;

  [[nodiscard]] bool mayHide(const Box& box) const;
  // Replaces the faces by their parts that show. False if none was touched.
  bool cutFrom(std::vector<Face>& faces) const;
};

}  // namespace la
