#pragma once

// Spheres, cylinders, cones and cuboids, as shaded convex polyhedra.

#include <vector>

#include "render/painter.hpp"

namespace la {

// The corners of a solid with this many sides round its axis, ring by ring from the bottom.
std::vector<Vec3> cornersOfSolid(const Item& item, const Pose& pose, int sides);

// The convex outline of finite points, clockwise on the screen.
std::vector<Knot> hullOf(std::vector<Knot> points);

// With their shadows. They hide what is drawn after them. A companion's are outlines, and hide nothing.
void paintSolids(const Pane& pane, const FigurePlan& figure, const Subject& subject);

}  // namespace la
