#include "render/painter.hpp"

#include "render/outline.hpp"
#include "render/solids.hpp"
#include "render/symbols.hpp"
#include "simulation/trajectory.hpp"

namespace la {
namespace {

constexpr double kOverSolids = 1e20;
constexpr double kLabelSize = 14;
constexpr int kCurvePieces = 97;  // a prime, which a periodic curve is unlikely to fall in step with
constexpr int kCurveHalvings = 5;
constexpr double kFlatness = 0.15;  // pixels
const Knot kGap{{std::nan(""), std::nan("")}};

// In a plane these stand in for depth.
double planeDepth(ShapeType type) {
  switch (type) {
    case ShapeType::trail: return -1;
    case ShapeType::arrow: return 1;
    case ShapeType::pivot: return 2;
    case ShapeType::mass: return 3;
    case ShapeType::frame:
    case ShapeType::flash: return 4;
    default: return 0;
  }
}

// Drops the knots that change a path by less than can be seen.
std::vector<Knot> thinned(const std::vector<Knot>& path) {
  std::vector<Knot> kept;
  for (std::size_t i = 0; i < path.size(); ++i) {
    if (i > 0 && i + 1 < path.size()) {
      const Vec2 in = path[i].at - kept.back().at;
      const Vec2 out = path[i + 1].at - path[i].at;
      const double span = length(in + out);
      const bool straight = dot(in, out) >= 0 && std::abs(cross(in, out)) <= kFlatness / 2 * span;
      if (straight && span < 16) continue;
    }
    kept.push_back(path[i]);
  }
  return kept;
}

double opacityOf(const Subject& subject) {
  if (!subject.tint) return 1;
  return subject.role == RunRole::kept ? 0.8 : 0.55;
}

class Painter {
 public:
  Painter(const Pane& pane, const FigurePlan& figure, const Subject& subject, const Item& item)
      : pane_(pane),
        mesh_(pane.mesh),
        subject_(subject),
        item_(item),
        shape_(item.shape),
        palette_(paletteFor(pane.view.dark)),
        color_(palette_[subject.tint.value_or(shape_.color)].faded(opacityOf(subject))),
        mark_(pane.markSize()),
        spatial_(figure.spatial),
        shadows_(figure.spatial && !subject.tint) {}

  void paint() {
    switch (shape_.type) {
      case ShapeType::mass: return mass();
      case ShapeType::rod: return solidPath({point(0), point(1)}, pen((shape_.part ? 0.4 : 0.22) * mark_));
      case ShapeType::spring: return spring();
      case ShapeType::polygon: return polygon();
      case ShapeType::ellipse: return ellipse();
      case ShapeType::curve: return curve();
      case ShapeType::wall: return drawWall(mesh_, knot(point(0)), knot(point(1)), pen(1.8));
      case ShapeType::pivot: return pivot();
      case ShapeType::line: return mesh_.line(knot(point(0)), knot(point(1)), pen(1.1));
      case ShapeType::arrow: return arrow();
      case ShapeType::frame: return frame();
      case ShapeType::label: return label(knot(point(0)).at, {});
      case ShapeType::trail: return trail();
      case ShapeType::flash: return flash();
      case ShapeType::body: return centreOfMass();
      case ShapeType::ground: return ground();
      default: return;
    }
  }

 private:
  [[nodiscard]] Vec3 point(std::size_t index) const { return item_.point(subject_.pose, index); }
  [[nodiscard]] Pen pen(double width) const { return {color_, std::max(width, 1.0), shape_.dashed}; }
  [[nodiscard]] double sizeOr(double pixels) const {
    return shape_.size.given() ? item_.size(subject_.pose) * pane_.project.scale : pixels;
  }
  [[nodiscard]] Knot knot(Vec3 at, double opacity = 1) const {
    const Knot seen = pane_.project(at);
    // These begin at a centre, and a solid would swallow the short ones.
    const bool over = shape_.layer == Layer::velocities || shape_.layer == Layer::forces;
    if (over && mesh_.hasSolids()) return {seen.at, kOverSolids, opacity};
    const double behind = subject_.tint ? 10 : 0;
    return {seen.at, spatial_ ? seen.depth : planeDepth(shape_.type) - behind, opacity};
  }
  [[nodiscard]] Knot shadow(Vec3 at) const { return pane_.shadowOf(at); }
  [[nodiscard]] Color shade(double strength = 1) const { return pane_.shadowColor.faded(0.26 * strength); }

  // Text beside `at`, on the side that `way` points to.
  void label(Vec2 at, Vec2 way) {
    if (subject_.tint || !pane_.view.shows(Layer::labels)) return;
    mesh_.write({shape_.text, at, color_, Vec2{0.5, 0.5} - 0.5 * way, kLabelSize, true, true});
  }

  void solidPath(const std::vector<Vec3>& points, const Pen& stroke) {
    std::vector<Knot> path;
    path.reserve(points.size());
    for (const Vec3 at : points) path.push_back(knot(at));
    mesh_.stroke(path, stroke);
    if (!shadows_ || !item_.moves || stroke.dashed) return;
    for (std::size_t i = 0; i < points.size(); ++i) path[i] = shadow(points[i]);
    mesh_.stroke(path, {shade(), stroke.width});
  }

  void mass() {
    const double radius =
        pane_.radiusOf(item_, subject_.pose) * (subject_.tint && !shape_.size.given() ? 0.8 : 1);
    Knot centre = knot(point(0));
    if (spatial_) {
      // Its surface is nearer than its centre, and hides the ends of rods.
      centre.depth += 0.8 * radius;
      mesh_.ball(centre, radius, color_);
    } else {
      if (!subject_.tint) mesh_.disc(centre, radius + 0.5, color_.towards(palette_.ink, 0.45));
      mesh_.disc(centre, radius - 0.6, color_);
    }
    if (shadows_) {
      const Vec3 at = point(0);
      const Vec3 up = pane_.project.up;
      const double squash = length(Vec2{up.x, up.y}) / length(up);
      std::vector<Vec2> outline = circleOutline({}, radius);
      for (Vec2& corner : outline) corner = shadow(at).at + Vec2{corner.x, squash * corner.y};
      mesh_.fill(outline, kShadowDepth, shade(1.3));
    }
    label(centre.at + 0.75 * radius * Vec2{1, -1}, {1, -1});
  }

  void centreOfMass() {
    if (!spatial_) mesh_.disc(knot(point(0)), 0.1 * mark_ + 1, color_);
  }

  // In the plane it runs across the whole picture. Its hatching keeps to steps of s, and so moves with it.
  void ground() {
    if (item_.isGroundInSpace()) return;
    const Vec2 along = pane_.project.shift(point(1));
    const double step = kHatchSpacing / length(along);
    const double middle = dot(mesh_.clip().centre() - knot(point(0)).at, along) / dot(along, along);
    const int cells =
        2 + static_cast<int>(length(Vec2{mesh_.clip().width(), mesh_.clip().height()}) / kHatchSpacing);
    const double first = std::floor(middle / step - cells / 2.0);
    const auto height = subject_.sampler.curve(subject_.motion, subject_.t, item_.index);
    const auto at = [&](double cell) {
      const double s = (first + cell) * step;
      return knot(point(0) + s * point(1) + height(s).x * point(2));
    };
    std::vector<Knot> path{at(0)};
    for (int cell = 0; cell < cells; ++cell) {
      const Vec2 end = at(cell + 1).at;
      const bool seen = clipSegment(path.back().at, end, mesh_.clip().grown(kHatchSpacing)).has_value();
      const int hatches =
          seen ? static_cast<int>(std::clamp(length(end - path.back().at) / kHatchSpacing + 0.5, 1.0, 100.0))
               : 1;
      for (int i = 1; i <= 2 * hatches; ++i) {
        const Knot root = path.back();
        path.push_back(at(cell + 0.5 * i / hatches));
        if (i % 2 == 1) drawHatch(mesh_, root, unit(path.back().at - root.at), color_);
      }
    }
    mesh_.stroke(thinned(path), pen(1.8));
  }

  void spring() {
    drawSpring(mesh_, knot(point(0)), knot(point(1)), sizeOr(1.8 * mark_), pen(0.13 * mark_));
    if (shadows_) mesh_.line(shadow(point(0)), shadow(point(1)), {shade(), 2});
  }

  void area(std::vector<Vec3> corners) {
    if (shape_.filled) {
      std::vector<Vec2> outline;
      double farthest = Box::kFar;
      for (const Vec3 corner : corners) {
        outline.push_back(knot(corner).at);
        farthest = std::min(farthest, knot(corner).depth);
      }
      const double middle = knot(item_.centre(subject_.pose)).depth;
      mesh_.fill(outline, item_.moves ? middle : farthest, color_.faded(shape_.color < 0 ? 0.1 : 0.18));
      if (shadows_ && item_.moves) {
        for (std::size_t i = 0; i < corners.size(); ++i) outline[i] = shadow(corners[i]).at;
        mesh_.fill(outline, kShadowDepth, shade(0.5));
      }
    }
    corners.push_back(corners.front());
    solidPath(corners, pen(shape_.dashed || shape_.color == kGrey ? 1.1 : 1.8));
  }

  void polygon() {
    std::vector<Vec3> corners(shape_.points.size());
    for (std::size_t i = 0; i < corners.size(); ++i) corners[i] = point(i);
    area(std::move(corners));
  }

  void ellipse() {
    const int sides = sidesFor(length(pane_.project.shift(point(1))) + length(pane_.project.shift(point(2))));
    std::vector<Vec3> corners(sides);
    for (int i = 0; i < sides; ++i) {
      const Vec2 way = heading(kFullTurn * i / sides);
      corners[i] = point(0) + way.x * point(1) + way.y * point(2);
    }
    area(std::move(corners));
  }

  void curve() {
    const auto at = subject_.sampler.curve(subject_.motion, subject_.t, item_.index);
    const double from = item_.from(subject_.pose);
    const double piece = (item_.to(subject_.pose) - from) / kCurvePieces;
    std::vector<Vec3> points{at(from)};
    const auto reach = [&](const auto& self, double s, double width, Vec3 end, int halvings) -> void {
      const Vec3 middle = at(s + width / 2);
      const Vec2 seen = pane_.project(middle).at;
      const Vec2 chord = pane_.project.shift(end - points.back());
      const Vec2 bend = pane_.project.shift(middle - between(points.back(), end, 0.5));
      const bool near = mesh_.clip().grown(length(chord) + length(bend)).contains(seen);
      if (halvings == 0 || !near || !(length(bend) > kFlatness)) return points.push_back(end);
      self(self, s, width / 2, middle, halvings - 1);
      self(self, s + width / 2, width / 2, end, halvings - 1);
    };
    for (int i = 0; i < kCurvePieces; ++i) {
      reach(reach, from + i * piece, piece, at(from + (i + 1) * piece), kCurveHalvings);
    }
    const double width = shape_.color >= 0 ? 2.6 : 1.8;
    solidPath(points, pen(shape_.dashed || shape_.color == kGrey ? 1.1 : width));
  }

  void pivot() {
    Knot centre = knot(point(0));
    if (spatial_) centre.depth += mark_;
    mesh_.disc(centre, 0.3 * mark_ + 1.5, color_);
    mesh_.disc(centre, 0.3 * mark_, palette_.background);
  }

  void arrow() {
    Vec3 vector = point(1);
    if (shape_.layer == Layer::velocities || shape_.layer == Layer::forces) {
      const Extent& extent = pane_.extent;
      const double longest = shape_.layer == Layer::forces ? extent.longestForce : extent.longestVelocity;
      const double pixels = 0.2 * mesh_.clip().shorterSide();
      vector = pixels / std::max(length(pane_.project.right), length(pane_.project.up)) / longest * vector;
    }
    const Knot tip = knot(point(0) + vector);
    drawArrow(mesh_, knot(point(0)), tip, pen(1.8));
    const Vec2 way = unit(pane_.project.shift(vector));
    if (length(vector) > 0) label(tip.at + 3 * way, way);
  }

  void frame() {
    const Vec3 x = unit(point(1));
    const Vec3 y = shape_.points[2].x.given() ? unit(point(2)) : cross({0, 0, 1}, x);
    const double reach = sizeOr(3 * mark_) / pane_.project.scale;
    const std::array axes{x, y, cross(x, y)};
    const std::array colors{1, 2, 0};  // red, green and blue, as far as the palette has them
    for (std::size_t i = 0; i < (spatial_ ? 3U : 2U); ++i) {
      drawArrow(mesh_, knot(point(0)), knot(point(0) + reach * axes[i]), {palette_[colors[i]], 1.3});
    }
    const Vec2 away = unit(pane_.project.shift(-1 * (x + y)));
    label(knot(point(0)).at + 5 * away, away);
  }

  void trail() {
    const std::size_t slot = item_.index * ScenePlan::kTrailValues;
    std::vector<Knot> path;
    path.reserve(subject_.sampler.trail().size() + 1);
    for (const TrailSample& sample : subject_.sampler.trail()) {
      const double fresh = std::clamp(1 - (subject_.t - sample.t) / subject_.trailTime, 0.0, 1.0);
      path.push_back(sample.values[slot + 3] > 0 ? knot(vectorAt(sample.values, slot), fresh) : kGap);
    }
    const Pose end =
        subject_.wholePath ? subject_.sampler.pose(subject_.motion, subject_.motion.reached()) : Pose{};
    const Pose& last = subject_.wholePath ? end : subject_.pose;
    if (item_.visible(last)) path.push_back(knot(item_.point(last)));
    mesh_.stroke(thinned(path),
                 {color_.faded(0.8), subject_.tint && subject_.role == RunRole::twin ? 1 : 1.5});
  }

  void flash() {
    const double lasts = std::min(0.35, 0.035 * subject_.motion.scenario().duration);
    double age = 1;
    for (const Event& event : subject_.motion.eventsBetween(std::max(subject_.t - lasts, 0.0), subject_.t)) {
      if (event.kind == EventKind::impact && event.index == item_.index) age = (subject_.t - event.t) / lasts;
    }
    if (age >= 1) return;
    const double radius = mark_ * (0.8 + 1.6 * std::sqrt(age));
    mesh_.disc(knot(point(0)), radius, color_.faded(0.35 * (1 - age) * (1 - age)));
    drawRing(mesh_, knot(point(0)), radius, {color_.faded(1 - age), 1.8});
  }

  const Pane& pane_;
  Mesh& mesh_;
  const Subject& subject_;
  const Item& item_;
  const Shape& shape_;
  const Palette& palette_;
  Color color_;
  double mark_;
  bool spatial_;
  bool shadows_;
};

// A curve, or the height of a ground, is told by one point that has nothing special about it.
Vec3 pointOnCurve(const Item& item, const Subject& run) {
  constexpr double kSomeWay = 0.37;
  const bool isCurve = item.shape.type == ShapeType::curve;
  if (!isCurve && item.shape.type != ShapeType::ground) return {};
  const double s = isCurve ? between(item.from(run.pose), item.to(run.pose), kSomeWay) : kSomeWay;
  return run.sampler.curve(run.motion, run.t, item.index)(s);
}

bool differsFromLead(const Item& item, const Subject& run) {
  const std::size_t points = item.shape.type == ShapeType::curve ? 0 : item.shape.points.size();
  for (std::size_t slot = item.slot; slot < item.slot + 4 + 3 * points; ++slot) {
    if (run.pose[slot] != run.lead->pose[slot]) return true;
  }
  const Vec3 own = pointOnCurve(item, run);
  return largest(own - pointOnCurve(item, *run.lead)) > 0;
}

// Other values may also give another slope or another wire, without which the run would hang in the air.
// Guides, such as the arc of an angle, would only crowd the picture.
bool companionShows(const Item& item, const Subject& run) {
  const Shape& shape = item.shape;
  const bool plain = shape.layer == Layer::always || shape.layer == Layer::trails;
  if (!plain || shape.type == ShapeType::flash) return false;
  const bool isStroke = shape.type == ShapeType::line || shape.type == ShapeType::curve;
  const bool isGuide = shape.dashed || (isStroke && shape.color == kGrey && !item.moves);
  if (run.lead != nullptr && shape.type != ShapeType::trail) return !isGuide && differsFromLead(item, run);
  return item.moves && shape.type != ShapeType::curve && shape.type != ShapeType::ground;
}

}  // namespace

double Pane::markSize() const { return std::clamp(0.022 * mesh.clip().shorterSide(), 4.5, 14.0); }

double Pane::radiusOf(const Item& body, const Pose& pose) const {
  const Shape& shape = body.shape;
  if (shape.type == ShapeType::mass) {
    return shape.size.given() ? std::max(body.size(pose) * project.scale, 2.0) : markSize();
  }
  const bool round = shape.type == ShapeType::ellipse;
  const Vec3 centre = round ? Vec3{} : body.centre(pose);
  double radius = markSize();
  for (std::size_t i = round ? 1 : 0; i < shape.points.size(); ++i) {
    radius = std::max(radius, length(project.shift(body.point(pose, i) - centre)));
  }
  return radius;
}

void paintFigure(const Pane& pane, const FigurePlan& figure, const Subject& subject) {
  paintSolids(pane, figure, subject);
  for (const Item& item : figure.items) {
    if (!pane.view.shows(item.shape.layer) || (subject.tint && !companionShows(item, subject))) continue;
    if (item.shape.type != ShapeType::trail && !item.visible(subject.pose)) continue;
    Painter(pane, figure, subject, item).paint();
  }
}

}  // namespace la
