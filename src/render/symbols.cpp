#include "render/symbols.hpp"

#include "render/outline.hpp"

namespace la {

// A helix seen a little from its end, so that its turns show as loops, between two straight leads.
void drawSpring(Mesh& mesh, Knot from, Knot to, double width, const Pen& pen) {
  constexpr double kTurns = 13.5;
  constexpr int kPoints = 243;
  const double span = length(to.at - from.at);
  const Vec2 along = unit(to.at - from.at);
  const double lead = std::min(1.4 * width, 0.2 * span);
  const double bulge = std::min(0.3 * width, 0.03 * span);
  std::vector<Knot> path{from};
  for (int i = 0; i <= kPoints; ++i) {
    const double part = 1.0 * i / kPoints;
    const Vec2 turn = heading(kFullTurn * kTurns * part);
    const double distance = between(lead + bulge, span - lead - bulge, part) - bulge * turn.x;
    path.push_back({from.at + distance * along - width / 2 * turn.y * rightOf(along),
                    between(from.depth, to.depth, part)});
  }
  path.push_back(to);
  mesh.stroke(path, pen);
}

void drawArrow(Mesh& mesh, Knot tail, Knot tip, const Pen& pen) {
  const double span = length(tip.at - tail.at);
  if (!(span > 1)) return;
  const Vec2 along = unit(tip.at - tail.at);
  const double head = std::min(4 + 3.2 * pen.width, 0.6 * span);
  const Vec2 base = tip.at - head * along;
  const Vec2 neck = tip.at - 0.8 * head * along;
  const Vec2 side = 0.4 * head * rightOf(along);
  mesh.line(tail, {between(neck, tip.at, 0.1), tip.depth}, pen);
  mesh.fill(std::array{tip.at, base + side, neck, base - side}, tip.depth, pen.color);
}

void drawHatch(Mesh& mesh, Knot root, Vec2 along, Color color) {
  constexpr double kDepth = 7;
  mesh.line(root, {root.at + kDepth * (rightOf(along) - along), root.depth}, {color.faded(0.5), 1});
}

void drawWall(Mesh& mesh, Knot from, Knot to, const Pen& pen) {
  const auto part = clipSegment(from.at, to.at, mesh.clip().grown(2 * kHatchSpacing));
  if (!part) return;
  const double span = length(to.at - from.at);
  const Vec2 along = unit(to.at - from.at);
  // Counted from the wall's own end, so that the hatching moves with it.
  const double first = std::max(1.0, std::ceil(part->first * span / kHatchSpacing));
  const double count = std::min(part->second * span / kHatchSpacing - first, 2000.0);
  for (int i = 0; i <= count; ++i) {
    const double way = (first + i) * kHatchSpacing / span;
    const Knot root{between(from.at, to.at, way), between(from.depth, to.depth, way)};
    drawHatch(mesh, root, along, pen.color);
  }
  mesh.line(from, to, pen);
}

void drawRing(Mesh& mesh, Knot centre, double radius, const Pen& pen) {
  std::vector<Knot> corners;
  for (const Vec2 corner : circleOutline(centre.at, radius)) corners.push_back({corner, centre.depth});
  drawLoop(mesh, std::move(corners), pen);
}

void drawLoop(Mesh& mesh, std::vector<Knot> corners, const Pen& pen) {
  corners.push_back(corners.front());
  mesh.stroke(corners, pen);
}

}  // namespace la
