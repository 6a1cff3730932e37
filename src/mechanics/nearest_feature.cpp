// A disk is nearest to one corner or one side of a polygon. That feature is in discrete symbols, so one
// smooth gap serves for all, and two limits hand the disk on to the next. The gap and its slope do not jump
// there.

#include <algorithm>
#include <memory>

#include "expr/operators.hpp"
#include "mechanics/hull.hpp"
#include "mechanics/model.hpp"

namespace la {
namespace {

class NearestFeature {
 public:
  NearestFeature(Model& model, const Part& disk, const Part& polygon)
      : hull_(Hull::formulasOf(polygon)),
        centre_(seenFrom(polygon.body, disk.body.placeOf(disk.solid.corners[0]))),
        feature_(model.addDiscrete("feature")),
        isCorner_(model.addDiscrete("feature")),
        base_(addDiscretePair(model)),
        outwards_(addDiscretePair(model)),
        inwards_{addDiscretePair(model), addDiscretePair(model)},
        room_(addDiscretePair(model)) {}

  [[nodiscard]] Meeting meeting(const Part& disk, const Part& polygon) const {
    const Expr radius = disk.solid.radius;
    const Tuple apart = centre_ - base_;
    const Tuple normal = polygon.body.turned(outwards_ + scaled(apart, isCorner_ / radius));
    return {
        dot(outwards_, apart) + isCorner_ * dot(apart, apart) / (2 * radius) - radius * (1 - isCorner_ / 2),
        disk.body.placeOf(disk.solid.corners[0]) - scaled(normal, radius), normal};
  }

  // 0 is towards the feature before, and 1 towards the next.
  [[nodiscard]] Expr limit(std::size_t end) const {
    return dot(inwards_.at(end), centre_ - base_) + room_[end];
  }

  void survey(Snapshot& snapshot) const {
    const Hull hull(hull_, snapshot);
    const PlaneVector centre = centreIn(snapshot);
    const auto height = [&](const Hull::Side& side) { return inner(side.outwards(), centre - side.from); };
    const auto nearest = std::ranges::max_element(hull.sides, {}, height);
    const double place = inner(nearest->way, centre - nearest->from);
    const auto side = static_cast<std::size_t>(nearest - hull.sides.begin());
    choose(hull, 2 * side + (place < 0 ? 0 : place > nearest->length ? 2 : 1), snapshot);
  }

  void pass(std::size_t end, Snapshot& snapshot) const {
    const Hull hull(hull_, snapshot);
    choose(hull, static_cast<std::size_t>(snapshot[feature_]) + (end == 1 ? 1 : 2 * hull.sides.size() - 1),
           snapshot);
  }

 private:
  [[nodiscard]] PlaneVector centreIn(const Snapshot& snapshot) const {
    return {evaluate(centre_[0], snapshot), evaluate(centre_[1], snapshot)};
  }

  // Corner i is the feature 2i, and the side that begins there 2i + 1.
  void choose(const Hull& hull, std::size_t feature, Snapshot& snapshot) const {
    feature %= 2 * hull.sides.size();
    const bool corner = feature % 2 == 0;
    const Hull::Side& side = hull.side(feature / 2);
    const PlaneVector back = corner ? hull.side(feature / 2 + hull.sides.size() - 1).way : side.way;
    snapshot[feature_] = static_cast<double>(feature);
    snapshot[isCorner_] = corner ? 1 : 0;
    setPair(snapshot, base_, side.from);
    setPair(snapshot, outwards_, corner ? 0 : side.outwards());
    setPair(snapshot, inwards_[0], back);
    setPair(snapshot, inwards_[1], -side.way);
    // What the last event has left of a limit must not hand it straight back.
    const PlaneVector apart = centreIn(snapshot) - side.from;
    setPair(snapshot, room_,
            {std::max(0.0, -inner(back, apart)), std::max(corner ? 0 : side.length, inner(side.way, apart))});
  }

  std::vector<Expr> hull_;
  Tuple centre_;  // of the disk, in the polygon's axes
  Expr feature_;
  Expr isCorner_;
  Tuple base_;
  Tuple outwards_;  // 0 at a corner
  std::array<Tuple, 2> inwards_;
  Tuple room_;
};

}  // namespace

Meeting meetNearestFeature(Model& model, const Part& disk, const Part& polygon) {
  const auto nearest = std::make_shared<const NearestFeature>(model, disk, polygon);
  model.surveys.emplace_back([nearest](Snapshot& snapshot) { nearest->survey(snapshot); });
  for (std::size_t end = 0; end < 2; ++end)
    model.transitions.push_back(
        {nearest->limit(end), [nearest, end](Snapshot& snapshot) { nearest->pass(end, snapshot); }});
  return nearest->meeting(disk, polygon);
}

}  // namespace la
