#include "render/drawn_body.hpp"

#include <algorithm>

#include "render/solids.hpp"

namespace la {
namespace {

// In pixels, beyond the body.
constexpr double kHandleGap = 26;

double distanceToPart(const DrawnBody::Part& part, Vec2 point) {
  double least = Box::kFar;
  bool inside = !part.hollow && part.outline.size() > 2;
  for (std::size_t i = 0; i < part.outline.size(); ++i) {
    const Vec2 from = part.outline[i].at;
    const Vec2 side = part.outline[(i + 1) % part.outline.size()].at - from;
    const double along = std::clamp(dot(point - from, side) / std::max(dot(side, side), 1e-9), 0.0, 1.0);
    least = std::min(least, length(point - from - along * side));
    inside = inside && cross(side, point - from) >= 0;
  }
  return inside ? 0 : least;
}

}  // namespace

double DrawnBody::distanceTo(Vec2 point) const {
  double least = length(point - at) - (parts.empty() ? radius : 0);
  for (const Part& part : parts) least = std::min(least, distanceToPart(part, point));
  return least;
}

DrawnBody locateBody(const Pane& pane, const FigurePlan& figure, const Body& body, const Pose& pose) {
  const Item& item = figure.items[body.item];
  const Knot centre = pane.project(item.centre(pose));
  DrawnBody drawn{body.name, item.shape.color, centre.at, pane.radiusOf(item, pose), centre.depth};
  if (item.shape.type != ShapeType::body) return drawn;

  drawn.radius = pane.markSize();
  drawn.parts.reserve(item.shape.parts);
  for (std::size_t i = body.item - item.shape.parts; i < body.item; ++i) {
    std::vector<Vec3> points;
    addOutline(points, figure.items[i], pose, figure.spatial);
    std::vector<Knot> seen;
    for (const Vec3 point : points) {
      if (!isFinite(point)) continue;
      seen.push_back(pane.project(point));
      drawn.radius = std::max(drawn.radius, pane.project.scale * length(point - item.point(pose)));
    }
    drawn.parts.push_back({seen.size() > 2 ? hullOf(seen) : seen, !figure.items[i].shape.filled});
  }
  if (item.shape.points[1].x.given()) {
    drawn.handleLength = std::min(drawn.radius + kHandleGap, 0.4 * pane.mesh.clip().shorterSide());
    drawn.handle =
        centre.at + drawn.handleLength / pane.project.scale * pane.project.shift(item.point(pose, 1));
  }
  return drawn;
}

}  // namespace la
