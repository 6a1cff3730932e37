#include "render/other_runs.hpp"

#include <algorithm>

#include "render/label_places.hpp"
#include "render/symbols.hpp"
#include "simulation/trajectory.hpp"

namespace la {
namespace {

// In the subject's half-sizes. To follow a ghost that blows up any further would leave nothing to see.
constexpr double kGhostReach = 12;
// In pixels.
constexpr double kRunLabelSize = 13;
constexpr double kRunLetterWidth = 6.8;
constexpr double kRunLineHeight = 16;
constexpr double kRunLabelReach = 7 * kRunLineHeight;
constexpr double kEdgeGap = 6;
constexpr double kPointerLength = 16;
constexpr double kOverRuns = 1e30;
constexpr double kOverTrails = -7.5;  // in a plane: over the other runs' lines, and under every body

double within(double value, double low, double high) { return std::max(low, std::min(value, high)); }

const Item* labelledBody(const Subject& run) {
  const FigurePlan& main = run.sampler.plan().figures.front();
  const Item* chosen = nullptr;
  for (const Body& body : main.bodies) {
    const Item& item = main.items[body.item];
    if (item.visible(run.pose) && (body.travels || chosen == nullptr)) chosen = &item;
  }
  return chosen;
}

double widthOf(std::string_view text) {
  const auto beginsLetter = [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; };
  return kRunLetterWidth * static_cast<double>(std::ranges::count_if(text, beginsLetter));
}

}  // namespace

void addRoomFor(std::vector<Vec3>& points, const Subject& run, std::size_t figure, const Box& room) {
  const std::vector<FigurePlan>& figures = run.sampler.plan().figures;
  if (run.survey == nullptr || figure >= figures.size()) return;
  const bool fails = !run.motion.stopped().empty();
  if (const auto window = figures[figure].window) {
    points.insert(points.end(), {vectorAt(run.pose, *window), vectorAt(run.pose, *window + 3)});
  } else if (run.role == RunRole::kept && !fails) {
    points.insert(points.end(), run.survey->points(figure).begin(), run.survey->points(figure).end());
  } else if (figure == 0 && !(fails && run.t >= run.motion.reached())) {
    // A ghost's error grows, so the camera draws back as it does, and the start is seen from close by. Once a
    // run has failed there is no more of it to see, and the camera returns.
    const Box box = run.survey->boxSoonAfter(run.t);
    if (box.empty()) return;
    const bool stretch = figures[0].stretch;
    const Vec3 reach = kGhostReach * (stretch ? room.half() : largest(room.half()) * Vec3{1, 1, 1});
    const Vec3 low = room.centre() - reach;
    const Vec3 high = room.centre() + reach;
    for (const Vec3 way : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
      for (const double side : {-1.0, 1.0}) {
        const Vec3 at = box.centre() + side * eachTimes(way, box.half());
        points.push_back(
            {within(at.x, low.x, high.x), within(at.y, low.y, high.y), within(at.z, low.z, high.z)});
      }
    }
  }
}

void labelRuns(const Pane& pane, std::span<const Subject> runs) {
  const Rect area = pane.mesh.clip().grown(-kEdgeGap);
  std::vector<Rect> taken;
  taken.reserve(runs.size());
  for (const Subject& run : runs) {
    const Item* body = run.label.empty() && run.role == RunRole::twin ? nullptr : labelledBody(run);
    if (body == nullptr) continue;
    Vec2 at = pane.project(body->centre(run.pose)).at;
    if (!isFinite(at)) continue;
    const Color color = paletteFor(pane.view.dark)[run.tint.value_or(body->shape.color)];
    double gap = 0.75 * pane.radiusOf(*body, run.pose) + 2;
    if (!pane.mesh.clip().contains(at)) {
      const Vec2 edge = area.nearestTo(at);
      at = edge - kPointerLength * unit(at - edge);
      drawArrow(pane.mesh, {at, kOverRuns}, {edge, kOverRuns}, {color, 1.8});
      gap = kEdgeGap;
    }
    if (run.label.empty() || !pane.view.shows(Layer::labels)) continue;
    const double width = widthOf(run.label);
    const double ownText = run.tint ? 0 : widthOf(body->shape.text) * 1.5;
    const double left = within(at.x + gap + ownText, area.left, area.right - width);
    const double top = within(at.y - gap - kRunLineHeight, area.top, area.bottom - kRunLineHeight);
    const Rect wanted{left, top, left + width, top + kRunLineHeight};
    taken.push_back(wanted.lowered(shiftClearOf(wanted, taken, area, kRunLabelReach)));
    if (!run.sampler.plan().figures.front().spatial)
      pane.mesh.fill(taken.back().corners(), kOverTrails, paletteFor(pane.view.dark).background.faded(0.7));
    pane.mesh.write({std::string(run.label), {left, taken.back().top}, color, {0, 0}, kRunLabelSize});
  }
}

}  // namespace la
