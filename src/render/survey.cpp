#include "render/survey.hpp"

#include "render/solids.hpp"
#include "simulation/trajectory.hpp"

namespace la {
namespace {

constexpr std::size_t kLooks = 200;
constexpr std::size_t kLooksPerCurve = 25;
constexpr int kCurvePoints = 48;
constexpr int kEllipsePoints = 16;
// Room for what happens between two looks, so that the camera need not move for it.
constexpr double kSlack = 1.04;
constexpr double kFloorGap = 0.2;
// A flat ground is kept in view if it is within this many half-sizes of the motion's middle.
constexpr double kGroundReach = 8;

constexpr double kLooksAhead = 12;
// In a moving frame, a speed that would cover less of the picture than this in the whole duration may be mere
// rounding, and gets no long arrow.
constexpr double kLeastTravel = 0.05;

// Uneven, so that the looks cannot fall in step with a period.
double lookTime(std::size_t index, double duration) {
  if (index == 0) return 0;
  if (index == kLooks) return duration;
  const auto k = static_cast<double>(index);
  return (k - 0.5 + std::fmod(k * k * std::numbers::phi, 1.0)) * duration / kLooks;
}

double radiusAbout(Vec3 centre, const std::vector<Vec3>& points) {
  double radius = 0;
  for (const Vec3 point : points) {
    if (isFinite(point)) radius = std::max(radius, length(Vec2{point.x - centre.x, point.y - centre.y}));
  }
  return radius;
}

void keepLongest(double& longest, Vec3 vector) {
  if (isFinite(vector)) longest = std::max(longest, length(vector));
}

// A side with no extent beyond rounding, as of a body at rest, still needs a size.
Vec3 usableHalf(const Box& box, bool stretch) {
  const Vec3 half = box.half();
  const Vec3 centre = box.centre();
  const auto usable = [](double size, double place) {
    if (size > 1e-12 * std::abs(place) && size > 1e-150) return size;
    return std::abs(place) > 1e-150 ? std::abs(place) : 1.0;
  };
  if (stretch) return {usable(half.x, centre.x), usable(half.y, centre.y), usable(half.z, centre.z)};
  const double size = usable(largest(half), largest(centre));
  const double least = size == largest(half) ? size / 50 : size;
  return {std::max(half.x, least), std::max(half.y, least), std::max(half.z, least)};
}

// The plane z = 0 for a motion that stands on it; otherwise a little under the lowest point.
double floorUnder(const Box& box) {
  if (box.empty()) return 0;
  const double size = largest(usableHalf(box, false));
  const bool stands = box.low.z > -0.02 * size && box.low.z < kFloorGap * size;
  return stands ? 0 : box.low.z - kFloorGap * size;
}

}  // namespace

void addOutline(std::vector<Vec3>& points, const Item& item, const Pose& pose, bool spatial) {
  const Shape& shape = item.shape;
  if (!shape.framed || !item.visible(pose) || shape.type == ShapeType::curve) return;
  const Vec3 at = item.point(pose);
  points.push_back(at);
  switch (shape.type) {
    case ShapeType::mass:
      if (!shape.size.given()) break;
      for (const Vec3 way : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, spatial ? 1.0 : 0.0}}) {
        points.insert(points.end(), {at + item.size(pose) * way, at - item.size(pose) * way});
      }
      break;
    case ShapeType::ellipse:
      for (int i = 0; i < kEllipsePoints; ++i) {
        const Vec2 way = heading(kFullTurn * i / kEllipsePoints);
        points.push_back(at + way.x * item.point(pose, 1) + way.y * item.point(pose, 2));
      }
      break;
    case ShapeType::arrow:
      if (shape.layer != Layer::velocities && shape.layer != Layer::forces) {
        points.push_back(at + item.point(pose, 1));
      }
      break;
    case ShapeType::sphere:
    case ShapeType::cylinder:
    case ShapeType::cone:
    case ShapeType::cuboid:
      for (const Vec3 corner :
           cornersOfSolid(item, pose, shape.type == ShapeType::sphere ? 8 : kEllipsePoints))
        points.push_back(corner);
      break;
    case ShapeType::body:
    case ShapeType::frame: break;
    default:
      for (std::size_t i = 1; i < shape.points.size(); ++i) points.push_back(item.point(pose, i));
  }
}

void Survey::update(const Sampler& sampler, Trajectory& motion) {
  const double duration = motion.scenario().duration;
  // A run that stops early is looked at as closely as a whole one.
  const double span = motion.ended() ? std::min(duration, motion.reached()) : duration;
  if (span != span_) *this = {};
  span_ = span;
  const std::size_t before = poses_.size();
  points_.resize(sampler.plan().figures.size());
  while (poses_.size() <= kLooks && lookTime(poses_.size(), span) <= motion.reached()) {
    look(sampler, motion, lookTime(poses_.size(), span));
  }
  if (poses_.size() > before) summarise(sampler.plan(), duration);
}

void Survey::look(const Sampler& sampler, Trajectory& motion, double t) {
  const Pose pose = sampler.pose(motion, t);
  const std::size_t known = points_[0].size();
  // What is at rest in a moving frame has no extent but rounding, so the origin gives it a scale.
  if (poses_.empty() && sampler.plan().figures[0].frame) points_[0].emplace_back();
  for (std::size_t index = 0; index < points_.size(); ++index) {
    const FigurePlan& figure = sampler.plan().figures[index];
    for (const Item& item : figure.items) {
      if (!item.moves && !poses_.empty()) continue;
      addOutline(points_[index], item, pose, figure.spatial);
      const bool due = item.shape.type == ShapeType::curve && poses_.size() % kLooksPerCurve == 0;
      if (!due || !item.shape.framed || !item.visible(pose)) continue;
      const auto curve = sampler.curve(motion, t, item.index);
      for (int i = 0; i <= kCurvePoints; ++i) {
        points_[index].push_back(curve(between(item.from(pose), item.to(pose), 1.0 * i / kCurvePoints)));
      }
    }
  }
  poses_.push_back(pose);
  grown_.push_back(grown_.empty() ? Box{} : grown_.back());
  for (std::size_t i = known; i < points_[0].size(); ++i) grown_.back().add(points_[0][i]);
}

Box Survey::boxSoonAfter(double t) const {
  const auto last = static_cast<double>(grown_.size() - 1);
  const double place = span_ > 0 ? std::min(t / span_ * kLooks + kLooksAhead, last) : last;
  const Box& before = grown_[static_cast<std::size_t>(place)];
  const Box& after = grown_[static_cast<std::size_t>(std::ceil(place))];
  if (before.empty()) return after;
  const double part = place - std::floor(place);
  return {between(before.low, after.low, part), between(before.high, after.high, part)};
}

void Survey::reachGround(const FigurePlan& figure, Extent& extent) const {
  const Box moved = extent.box;
  for (const Item& item : figure.items) {
    if (item.shape.type != ShapeType::ground || item.shape.height.given()) continue;
    for (const Pose& pose : poses_) {
      const Vec3 foot = item.footOf(pose, moved.centre());
      if (!(length(foot - moved.centre()) <= kGroundReach * largest(usableHalf(moved, false)))) continue;
      extent.box.add(foot);
      extent.grounded = true;
    }
  }
}

void Survey::summarise(const ScenePlan& plan, double duration) {
  followed_ = nullptr;
  extents_.assign(points_.size(), {});
  for (std::size_t index = 0; index < points_.size(); ++index) {
    Extent& extent = extents_[index];
    for (const Vec3 point : points_[index]) extent.box.add(point);
    reachGround(plan.figures[index], extent);
    extent.radius = radiusAbout(extent.box.centre(), points_[index]);
    for (const Item& item : plan.figures[index].items) {
      const Layer layer = item.shape.layer;
      if (item.shape.type != ShapeType::arrow || (layer != Layer::velocities && layer != Layer::forces))
        continue;
      double& longest = layer == Layer::forces ? extent.longestForce : extent.longestVelocity;
      for (const Pose& pose : poses_) keepLongest(longest, item.point(pose, 1));
    }
  }
  const FigurePlan& main = plan.figures.front();
  const Vec3 half = usableHalf(extents_.front().box, main.stretch);
  if (main.frame) keepLongest(extents_.front().longestVelocity, kLeastTravel / duration * half);
  const Vec3 weights =
      main.stretch ? Vec3{1 / half.x, 1 / half.y, 1 / half.z} : 1 / largest(half) * Vec3{1, 1, 1};
  double fastest = 0;
  for (const Item& item : main.items) {
    if (item.shape.type != ShapeType::trail) continue;
    for (const Pose& pose : poses_) keepLongest(fastest, eachTimes(weights, item.point(pose, 1)));
  }
  // A power of two, so that its multiples are exact and it seldom changes as the survey grows.
  trailStep_ = std::exp2(std::floor(std::log2(std::clamp(0.04 / fastest, duration * 1e-9, duration / 400))));
}

Framing Survey::frameAll(const ScenePlan& plan, std::size_t figure, const Pose& now,
                         std::vector<Vec3> further) const {
  const FigurePlan& shown = plan.figures[figure];
  const Extent& whole = extents_[figure];
  Box box;
  if (shown.window) {
    box.add(vectorAt(now, *shown.window));
    box.add(vectorAt(now, *shown.window + 3));
    for (const Vec3 point : further) box.add(point);
    const Vec3 half = usableHalf(box, shown.stretch);
    return {box.centre(), half, std::max(half.x, half.y), box.centre().z - half.z};
  }
  if (!whole.box.empty()) {
    box.add(whole.box.centre() + kSlack * whole.box.half());
    box.add(whole.box.centre() - kSlack * whole.box.half());
  }
  for (const Item& item : shown.items) addOutline(further, item, now, shown.spatial);
  for (const Vec3 point : further) box.add(point);
  const Vec3 moved = box.centre() - whole.box.centre();
  const double radius =
      std::max(kSlack * whole.radius + length(Vec2{moved.x, moved.y}), radiusAbout(box.centre(), further));
  const double floor = shown.stretch ? box.centre().z - usableHalf(box, true).z : floorUnder(whole.box);
  if (shown.spatial && !box.empty() && !whole.grounded) box.add({box.low.x, box.low.y, floor});
  const Vec3 half = usableHalf(box, shown.stretch);
  return {box.centre(), half, std::max(radius, 0.6 * largest(half)), floor};
}

Framing Survey::frameBody(const ScenePlan& plan, const Body& body, const Pose& now) {
  const FigurePlan& main = plan.figures.front();
  const Item& followed = main.items[body.item];
  if (followed_ != &body) {
    followed_ = &body;
    followedReach_ = 0;
    std::vector<Vec3> points;
    for (const Pose& pose : poses_) {
      points.clear();
      for (const Item& item : main.items) {
        if (item.moves) addOutline(points, item, pose, main.spatial);
      }
      for (const Vec3 point : points) keepLongest(followedReach_, point - followed.centre(pose));
    }
  }
  Framing framing = frameAll(plan, 0, now, {});
  if (!isFinite(followed.centre(now))) return framing;
  framing.centre = followed.centre(now);
  if (main.window || main.stretch) return framing;
  double size = largest(usableHalf(extents_.front().box, false)) / 2;
  if (followedReach_ > 0) size = std::clamp(size, kSlack * followedReach_, 3 * followedReach_);
  framing.half = {size, size, main.spatial ? size / 2 : size};
  framing.radius = size;
  return framing;
}

}  // namespace la
