#include "render/guides.hpp"

#include "expr/error.hpp"
#include "render/symbols.hpp"

namespace la {
namespace {

constexpr double kUnderAll = -1e30;
constexpr double kOverAll = 1e30;
constexpr double kNumberSize = 11;
constexpr double kNameSize = 13;

// The multiples of `step` from `low` to `high`.
std::vector<double> ticks(double low, double high, double step) {
  std::vector<double> values;
  const double first = std::ceil(low / step);
  for (int i = 0; i < 100 && (first + i) * step <= high; ++i) values.push_back((first + i) * step + 0.0);
  return values;
}

std::string numberText(double value) {
  const std::string text = roughly(value);
  return text.starts_with('-') ? "−" + text.substr(1) : text;
}

// One family of the floor's lines: along `along`, at round values of the coordinate `across`.
void drawFloorLines(Mesh& mesh, const Projection& project, Vec3 centre, Vec3 along, Vec3 across, Color color,
                    Vec3 origin = {}) {
  constexpr int kPieces = 12;
  const double reach = length(across);
  const double middle = dot(centre - origin, unit(across));
  for (const double value : ticks(middle - reach, middle + reach, roundStep(reach / 3))) {
    const double offset = (value - middle) / reach;
    const double chord = std::sqrt(std::max(1 - offset * offset, 0.0));
    std::vector<Knot> path;
    for (int i = 0; i <= kPieces; ++i) {
      const double way = between(-chord, chord, 1.0 * i / kPieces);
      const double opacity = std::clamp(2 * (1 - offset * offset - way * way), 0.0, 1.0);
      path.push_back({project(centre + offset * across + way * along).at, kUnderAll, opacity});
    }
    mesh.stroke(path, {color, 1});
  }
}

void drawGround(const Pane& pane, const Framing& framing, const Item& ground, const Pose& pose) {
  constexpr int kSectors = 32;
  const Vec3 centre = ground.footOf(pose, framing.centre);
  const double reach = 1.5 * std::max(framing.radius, framing.half.z);
  const Vec3 x = reach * ground.point(pose, 1);
  const Vec3 y = reach * ground.point(pose, 2);
  const auto at = [&](int sector, double part) {
    const Vec2 way = part * heading(kFullTurn * sector / kSectors);
    const Vec2 seen = pane.project(centre + way.x * x + way.y * y).at;
    return Vertex{static_cast<float>(seen.x), static_cast<float>(seen.y),
                  pane.floorColor.faded(part < 1 ? 1 : 0)};
  };
  for (int i = 0; i < kSectors; ++i)
    pane.mesh.face({at(i, 0.7), at(i, 1), at(i + 1, 1), at(i + 1, 0.7)}, kGroundDepth);
  // Not a fan, as a software renderer visits each triangle's whole bounding box.
  for (int step = 1; 2 * step < kSectors; step *= 2) {
    for (int i = 0; i < kSectors; i += 2 * step)
      pane.mesh.face({at(i, 0.7), at(i + step, 0.7), at(i + 2 * step, 0.7)}, kGroundDepth);
  }
  const Color color = paletteFor(pane.view.dark).grey.faded(0.32);
  drawFloorLines(pane.mesh, pane.project, centre, x, y, color, ground.point(pose));
  drawFloorLines(pane.mesh, pane.project, centre, y, x, color, ground.point(pose));
}

// Shadows fall on the most level ground. False if there is none but walls.
bool drawGrounds(Pane& pane, const Framing& framing, const FigurePlan& figure, const Pose& pose) {
  constexpr double kSteepest = 0.2;
  const Palette& palette = paletteFor(pane.view.dark);
  double level = kSteepest;
  for (const Item& item : figure.items) {
    if (!item.isGroundInSpace()) continue;
    pane.floorColor = palette.background.towards(palette.grey, pane.view.dark ? 0.26 : 0.14);
    drawGround(pane, framing, item, pose);
    const Vec3 normal = cross(item.point(pose, 1), item.point(pose, 2));
    if (!(normal.z > level)) continue;
    level = normal.z;
    pane.slope = {-normal.x / level, -normal.y / level};
    pane.floor = dot(normal, item.point(pose)) / level;
    if (pane.view.dark) pane.shadowColor = {};
  }
  return level > kSteepest;
}

}  // namespace

double roundStep(double limit) {
  const double power = std::pow(10.0, std::floor(std::log10(limit)));
  if (limit >= 5 * power) return 5 * power;
  return limit >= 2 * power ? 2 * power : power;
}

void drawPlaneAxes(Mesh& mesh, const Rect& plot, const Projection& project, const FigurePlan& figure,
                   const Palette& palette) {
  const auto gridPen = [&](double value) { return Pen{palette.grey.faded(value == 0 ? 0.6 : 0.18), 1}; };
  const auto xAt = [&](double pixel) {
    return project.centre.x + (pixel - project.origin.x) / project.right.x;
  };
  const auto yAt = [&](double pixel) { return project.centre.y - (pixel - project.origin.y) / project.up.y; };
  const double spacing = std::clamp(plot.shorterSide() / 2.5, 70.0, 140.0);
  for (const double value : ticks(xAt(plot.left), xAt(plot.right), roundStep(spacing / project.right.x))) {
    const double x = mesh.snapped(project({value, 0}).at.x);
    mesh.line({{x, plot.top}}, {{x, plot.bottom}}, gridPen(value));
    mesh.write({numberText(value), {x, plot.bottom + 3}, palette.grey, {0.5, 0}, kNumberSize});
  }
  for (const double value : ticks(yAt(plot.bottom), yAt(plot.top), roundStep(spacing / project.up.y))) {
    const double y = mesh.snapped(project({0, value}).at.y);
    mesh.line({{plot.left, y}}, {{plot.right, y}}, gridPen(value));
    mesh.write({numberText(value), {plot.left - 4, y}, palette.grey, {1, 0.5}, kNumberSize});
  }
  mesh.write({figure.axes[0], {plot.right, plot.bottom + 16}, palette.ink, {1, 0}, kNameSize, true});
  if (figure.axes.size() < 2) return;
  mesh.write({figure.axes[1], {plot.left + 4, plot.top + 1}, palette.ink, {0, 0}, kNameSize, true});
}

void drawFloor(Pane& pane, const Framing& framing, const FigurePlan& figure, const Pose& pose) {
  Mesh& mesh = pane.mesh;
  const Projection& project = pane.project;
  const Palette& palette = paletteFor(pane.view.dark);
  pane.floorColor = palette.background;
  pane.shadowColor = palette.grey;
  const Vec3 centre{framing.centre.x, framing.centre.y, framing.floor};
  const Vec3 reach = figure.stretch ? 1.6 * framing.half : 1.25 * framing.radius * Vec3{1, 1, 1};
  const Color color = palette.grey.faded(0.32);
  if (!drawGrounds(pane, framing, figure, pose)) {
    drawFloorLines(mesh, project, centre, {reach.x, 0, 0}, {0, reach.y, 0}, color);
    drawFloorLines(mesh, project, centre, {0, reach.y, 0}, {reach.x, 0, 0}, color);
  }
  const Vec3 corner = centre - Vec3{framing.half.x, framing.half.y, 0};
  const std::array<Vec3, 3> sides{
      {{2 * framing.half.x, 0, 0}, {0, 2 * framing.half.y, 0}, {0, 0, 2 * framing.half.z}}};
  for (std::size_t i = 0; i < std::min(figure.axes.size(), sides.size()); ++i) {
    const Knot tip = project(corner + sides[i]);
    drawArrow(mesh, project(corner), tip, {palette.grey, 1.2});
    const Vec2 way = unit(project.shift(sides[i]));
    mesh.write(
        {figure.axes[i], tip.at + 4 * way, palette.ink, Vec2{0.5, 0.5} - 0.5 * way, kNameSize, true, true});
  }
}

void drawScaleBar(Mesh& mesh, const Projection& project, const std::string& unit, const Palette& palette) {
  const double step = roundStep(std::min(140.0, mesh.clip().width() / 3) / project.scale);
  const double left = mesh.snapped(mesh.clip().left + 16);
  const double right = mesh.snapped(left + step * project.scale);
  const double y = mesh.snapped(mesh.clip().bottom - 16);
  const Pen pen{palette.ink, 1};
  mesh.line({{left, y}, kOverAll}, {{right, y}, kOverAll}, pen);
  for (const double x : {left, right}) mesh.line({{x, y - 4}, kOverAll}, {{x, y + 4}, kOverAll}, pen);
  mesh.write({roughly(step) + " " + unit, {(left + right) / 2, y - 3}, palette.ink, {0.5, 1}});
}

}  // namespace la
