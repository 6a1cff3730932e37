// Two convex polygons that do not overlap are parted by the line of a side: the reference. The other
// polygon's side that best faces it holds its nearest corner. So they can meet only where an end of one of
// these two sides touches the other side. That makes four facets, whatever the count of corners, with the
// sides in discrete symbols. A facet is on while its corner lies over the other side. The sides are chosen
// anew when
//
//   a corner passes an end of the other side,
//   a corner that is not over the reference sinks through its line,
//   another side faces the reference better,
//   or the polygons come within reach of each other, or leave it.

#include <algorithm>
#include <memory>

#include "expr/error.hpp"
#include "expr/operators.hpp"
#include "linear/tolerances.hpp"
#include "mechanics/hull.hpp"
#include "mechanics/model.hpp"

namespace la {
namespace {

// In sums of both reaches: they are near from the first distance on, and far from the second.
constexpr double kNearDistance = 1.05;
constexpr double kFarDistance = 1.35;
constexpr double kRemoteDistance = 2;
// The share of the way from a tie to lying flat, at which the next side takes over.
constexpr double kFacingLag = 0.25;

class FacingSides {
 public:
  FacingSides(Model& model, const Part& a, const Part& b, std::string between)
      : between_(std::move(between)),
        reference_(model.addDiscrete("feature")),
        distanceLimit_(addDiscretePair(model)) {
    for (const Part* part : {&a, &b}) {
      Face& face = faces_.at(part == &a ? 0 : 1);
      face = {Hull::formulasOf(*part), addDiscretePair(model), model.addDiscrete("feature"), {}};
      for (Corner& corner : face.corners)
        corner = {addDiscretePair(model), addDiscretePair(model), addDiscretePair(model),
                  model.addDiscrete("feature")};
    }
    for (Neighbour& neighbour : neighbours_)
      neighbour = {addDiscretePair(model), model.addDiscrete("feature")};
  }

  Meetings describe(const RigidBody& a, const RigidBody& b, std::vector<Expr>& limits) const {
    Meetings meetings;
    for (std::size_t own = 0; own < 2; ++own) {
      const RigidBody& other = own == 0 ? b : a;
      const Face& side = faces_.at(1 - own);
      const Tuple normal = other.turned(side.outwards);
      for (const Corner& corner : faces_.at(own).corners) {
        const Tuple point = (own == 0 ? a : b).placeOf(corner.at);
        const Expr height = dot(normal, point - other.centre) - side.offset;
        const Expr place = dot(leftOf(normal), point - other.centre);
        meetings.push_back({corner.onOff[0] * height + corner.onOff[1], point, normal});
        limits.insert(limits.end(), {place - corner.zone[0], corner.zone[1] - place, height + corner.depth});
      }
    }
    const Tuple turn(dot(a.axes[0], b.axes[0]), dot(a.axes[1], b.axes[0]));
    for (const Neighbour& neighbour : neighbours_)
      limits.push_back(dot(neighbour.weights, turn) + neighbour.lag);
    limits.push_back(distanceLimit_[0] * dot(a.centre - b.centre, a.centre - b.centre) + distanceLimit_[1]);
    return meetings;
  }

  [[nodiscard]] bool isRemote(const Snapshot& snapshot) const {
    const Hull a(faces_[0].hull, snapshot);
    const Hull b(faces_[1].hull, snapshot);
    return std::abs(a.centre - b.centre) > kRemoteDistance * (a.reach + b.reach);
  }

  [[nodiscard]] std::vector<Expr> sleepingSymbols() const {
    std::vector<Expr> symbols;
    for (const Face& face : faces_) {
      symbols.insert(symbols.end(), {face.outwards[0], face.outwards[1]});
      for (const Corner& corner : face.corners)
        symbols.insert(symbols.end(), {corner.at[0], corner.at[1], corner.onOff[0]});
    }
    for (const Neighbour& neighbour : neighbours_)
      symbols.insert(symbols.end(), {neighbour.weights[0], neighbour.weights[1]});
    return symbols;
  }

  // With `anew`, the last reference is not known to have parted them a moment ago.
  void survey(Snapshot& snapshot, bool anew) const {
    const Hulls hulls{Hull(faces_[0].hull, snapshot), Hull(faces_[1].hull, snapshot)};
    const double reach = hulls[0].reach + hulls[1].reach;
    if (std::abs(hulls[0].centre - hulls[1].centre) > (kNearDistance + kFarDistance) / 2 * reach) {
      setPair(snapshot, distanceLimit_, {1, -std::pow(kNearDistance * reach, 2)});
      return putAside(snapshot);
    }
    setPair(snapshot, distanceLimit_, {-1, std::pow(kFarDistance * reach, 2)});
    const double margin =
        std::max(kCornerMargin * reach, kIdentityNoiseMargin * kEpsilon * std::abs(hulls[0].centre));
    const auto [owner, reference] = chooseReference(hulls, margin, anew ? 0 : snapshot[reference_]);
    snapshot[reference_] = static_cast<double>(1 + 2 * reference + owner);
    std::array<std::size_t, 2> sides{};
    sides.at(owner) = reference;
    sides.at(1 - owner) = chooseFacing(hulls, owner, reference, snapshot);
    for (std::size_t own = 0; own < 2; ++own)
      placeCorners(hulls, sides, own, {margin, 4 * reach, own != owner}, snapshot);
  }

 private:
  using Hulls = std::array<Hull, 2>;
  struct Corner {
    Tuple at;
    Tuple zone;   // between which it stays, along the other side
    Tuple onOff;  // 1 and 0, or 0 and 1
    Expr depth;   // to which it may sink
  };
  struct Face {
    std::vector<Expr> hull;
    Tuple outwards;
    Expr offset;  // of its side's line, from the centre
    std::array<Corner, 2> corners;
  };
  struct Neighbour {
    Tuple weights;  // of the cosine and sine of the turn between the bodies
    Expr lag;
  };
  struct Room {
    double margin;
    double unlimited;
    bool facesReference;
  };

  void putAside(Snapshot& snapshot) const {
    snapshot[reference_] = 0;
    for (const Face& face : faces_) {
      setPair(snapshot, face.outwards, 0);
      snapshot[face.offset] = 0;
      for (const Corner& corner : face.corners) {
        setPair(snapshot, corner.zone, {-1, 1});
        setPair(snapshot, corner.onOff, {0, 1});
        snapshot[corner.depth] = 1;
      }
    }
    for (const Neighbour& neighbour : neighbours_) {
      setPair(snapshot, neighbour.weights, 0);
      snapshot[neighbour.lag] = 1;
    }
  }

  // The side that parts them most. The last one keeps a tie, as a rod that lies flat could be on either side.
  [[nodiscard]] std::pair<std::size_t, std::size_t> chooseReference(const Hulls& hulls, double margin,
                                                                    double last) const {
    std::pair<std::size_t, std::size_t> best;
    double widest = -kInfinity;
    for (std::size_t owner = 0; owner < 2; ++owner) {
      const Hull& other = hulls.at(1 - owner);
      for (std::size_t i = 0; i < hulls.at(owner).sides.size(); ++i) {
        double apart = kInfinity;
        for (const Hull::Side& side : other.sides)
          apart = std::min(apart, hulls.at(owner).heightOf(other.placeOf(side.from), i));
        if (static_cast<double>(1 + 2 * i + owner) == last) apart += kSinkingShare * margin / 2;
        if (apart > widest) best = {owner, i};
        widest = std::max(widest, apart);
      }
    }
    if (!(widest >= -kOverlapMargins * margin))
      throw ScenarioError("", between_ + " overlap by " + roughly(-widest));
    return best;
  }

  std::size_t chooseFacing(const Hulls& hulls, std::size_t owner, std::size_t reference,
                           Snapshot& snapshot) const {
    const Hull& other = hulls.at(1 - owner);
    const PlaneVector outwards = hulls.at(owner).side(reference).outwards();
    const PlaneVector seen = std::conj(other.turn) * hulls.at(owner).turn * outwards;
    const auto alignment = [&](const Hull::Side& side) { return inner(seen, side.outwards()); };
    const auto facing =
        static_cast<std::size_t>(std::ranges::min_element(other.sides, {}, alignment) - other.sides.begin());
    for (std::size_t k = 0; k < 2; ++k) {
      const PlaneVector own = other.side(facing).outwards();
      const PlaneVector next = other.side(facing + (k == 0 ? other.sides.size() - 1 : 1)).outwards();
      const PlaneVector weights = outwards * std::conj(next - own);
      setPair(snapshot, neighbours_.at(k).weights, owner == 0 ? weights : std::conj(weights));
      snapshot[neighbours_.at(k).lag] = kFacingLag * (1 - inner(own, next));
    }
    return facing;
  }

  void placeCorners(const Hulls& hulls, std::array<std::size_t, 2> sides, std::size_t own, Room room,
                    Snapshot& snapshot) const {
    const Face& face = faces_.at(own);
    const Hull& hull = hulls.at(own);
    const Hull& other = hulls.at(1 - own);
    const Hull::Side& side = hull.side(sides.at(own));
    const Hull::Side& under = other.side(sides.at(1 - own));
    setPair(snapshot, face.outwards, side.outwards());
    snapshot[face.offset] = inner(side.outwards(), side.from);
    // A corner that bears a load keeps its facet.
    std::array ends{side.from, hull.side(sides.at(own) + 1).from};
    const auto isOn = [&](std::size_t k, PlaneVector end) {
      const Corner& corner = face.corners.at(k);
      return snapshot[corner.onOff[0]] == 1 &&
             end == PlaneVector(snapshot[corner.at[0]], snapshot[corner.at[1]]);
    };
    if (isOn(0, ends[1]) || isOn(1, ends[0])) std::swap(ends[0], ends[1]);
    const std::size_t spare = side.length > 0 ? 2 : isOn(1, ends[1]) ? 0 : 1;
    for (std::size_t k = 0; k < 2; ++k) {
      const Corner& corner = face.corners.at(k);
      const PlaneVector point = hull.placeOf(ends.at(k));
      const double height = other.heightOf(point, sides.at(1 - own));
      const double from = inner(under.way, under.from);
      const double to = from + under.length;
      const double place = inner(under.way, other.seen(point));
      // Where corner meets corner, one parting line is enough, and a second would snag them. So the reference
      // reaches a little past its ends, and the other side stops a little short. Each limit lags.
      const double overhang = room.facesReference ? room.margin : -room.margin;
      const double leaves = overhang * (room.facesReference ? 2 : 0.75);
      const double enters = overhang * (room.facesReference ? 0.5 : 3);
      const bool over = place >= from - overhang && place <= to + overhang;
      const bool on = over && k != spare && height >= -2 * kOverlapMargins * room.margin;
      setPair(snapshot, corner.at, ends.at(k));
      setPair(snapshot, corner.onOff, on ? PlaneVector(1, 0) : PlaneVector(0, 1));
      setPair(snapshot, corner.zone,
              over                    ? PlaneVector(from - leaves, to + leaves)
              : 2 * place < from + to ? PlaneVector(-room.unlimited, from - enters)
                                      : PlaneVector(to + enters, room.unlimited));
      snapshot[corner.depth] =
          room.facesReference && !over ? kSinkingShare * room.margin - std::min(height, 0.0) : room.unlimited;
    }
  }

  std::string between_;
  Expr reference_;       // 0 while they are far apart
  Tuple distanceLimit_;  // a factor of the squared distance, and what is added to it
  std::array<Face, 2> faces_;
  std::array<Neighbour, 2> neighbours_;
};

}  // namespace

Meetings meetFacingSides(Model& model, const Part& a, const Part& b, const std::string& between) {
  const auto sides = std::make_shared<const FacingSides>(model, a, b, between);
  std::vector<Expr> limits;
  Meetings meetings = sides->describe(a.body, b.body, limits);
  model.sleepers.push_back(
      {sides->sleepingSymbols(), [sides](const Snapshot& snapshot) { return sides->isRemote(snapshot); }});
  model.surveys.emplace_back([sides](Snapshot& snapshot) { sides->survey(snapshot, true); });
  for (const Expr limit : limits)
    model.transitions.push_back({limit, [sides](Snapshot& snapshot) { sides->survey(snapshot, false); }});
  return meetings;
}

}  // namespace la
