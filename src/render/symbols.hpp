#pragma once

// The marks of a mechanics figure, drawn between points on the screen.

#include "render/mesh.hpp"

namespace la {

void drawSpring(Mesh& mesh, Knot from, Knot to, double width, const Pen& pen);
void drawArrow(Mesh& mesh, Knot tail, Knot tip, const Pen& pen);
constexpr double kHatchSpacing = 8;
// One stroke of the hatching, on the right of the unit way `along`.
void drawHatch(Mesh& mesh, Knot root, Vec2 along, Color color);
// Hatched on the right of the way from `from` to `to`.
void drawWall(Mesh& mesh, Knot from, Knot to, const Pen& pen);
void drawRing(Mesh& mesh, Knot centre, double radius, const Pen& pen);
// The outline of a polygon.
void drawLoop(Mesh& mesh, std::vector<Knot> corners, const Pen& pen);

}  // namespace la
