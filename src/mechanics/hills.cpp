// A side touches a hill where the ground is parallel to it. With the side along d, in the ground's axes, the
// side's height above the ground changes along it at the rate
//
//   G(s) = d_y - d_x h'(s),
//
// and is least where G rises through 0. Between two inflections G is monotonic, so each hill has one such
// place at most. A survey finds them, and two of Newton's steps follow each as a formula: the gap's error is
// then of the eighth order in how far the place has moved. They are surveyed anew when
//
//   G changes sign at a corner or at the foot of a hill, where a place comes or goes,
//   Newton's second step grows,
//   or the body nears the end of the ground that was surveyed.

#include <algorithm>
#include <array>
#include <memory>

#include "expr/calculus.hpp"
#include "expr/error.hpp"
#include "expr/operators.hpp"
#include "linear/tolerances.hpp"
#include "mechanics/hull.hpp"
#include "mechanics/model.hpp"

namespace la {
namespace {

constexpr std::size_t kHillsAtOnce = 4;
constexpr int kGroundSamples = 256;
constexpr int kHillHalvings = 60;
// These are shares of the body's reach. Newton's method fails at an inflection, so a hill ends just short of
// it.
constexpr double kLargestCorrection = 1e-4;
constexpr double kNearInflection = 5e-4;
constexpr double kLongestMove = 0.5;

// A stretch of ground that bends downwards.
struct Hill {
  double from;
  double to;
};

// Where `holds` ceases to, on the way from `low` to `high`.
template <class Condition>
double boundaryOf(const Condition& holds, double low, double high) {
  for (int halving = 0; halving < kHillHalvings; ++halving) {
    const double middle = (low + high) / 2;
    (holds(middle) ? low : high) = middle;
  }
  return high;
}

// The ground's height and its first two derivatives, as numbers.
class Profile {
 public:
  using Formulas = std::array<Expr, 3>;

  Profile(const Formulas& formulas, Expr variable, Snapshot snapshot)
      : formulas_(formulas),
        variable_(variable),
        nodes_(reachable(formulas)),
        snapshot_(std::move(snapshot)),
        known_(variable.graph().size()) {}

  std::array<double, 3> at(double s) {
    snapshot_[variable_] = s;
    for (const Expr node : nodes_) known_[node->id] = evaluateNode(node, known_, snapshot_);
    return {known_[formulas_[0]->id], known_[formulas_[1]->id], known_[formulas_[2]->id]};
  }

  std::vector<Hill> hillsAbout(const Hull& hull) {
    const double reach = (1 + 2 * kLongestMove) * hull.reach;
    const double spacing = 2 * reach / kGroundSamples;
    const auto bendsDown = [&](double s) { return at(s)[2] < 0; };
    std::vector<Hill> hills;
    bool within = false;
    for (int i = 0; i <= kGroundSamples; ++i) {
      const double s = hull.centre.real() - reach + i * spacing;
      if (bendsDown(s) == within) continue;
      const double foot = boundaryOf([&](double x) { return bendsDown(x) == within; }, s - spacing, s);
      within = !within;
      if (within) hills.push_back({foot + kNearInflection * hull.reach, hull.centre.real() + reach});
      if (!within) hills.back().to = foot - kNearInflection * hull.reach;
    }
    return hills;
  }

 private:
  Formulas formulas_;
  Expr variable_;
  std::vector<Expr> nodes_;
  Snapshot snapshot_;
  std::vector<double> known_;
};

class Hills {
 public:
  Hills(Model& model, const Part& part, const Part& ground)
      : between_(part.body.name + " and " + ground.body.name),
        variable_(model.curveVariable),
        height_{ground.solid.height},
        seen_{part.body.name, ""},
        lastCentre_(addDiscretePair(model)),
        lastTurn_(addDiscretePair(model)),
        moves_(addDiscretePair(model)),
        turns_(addDiscretePair(model)),
        correction_(model.addDiscrete("feature")) {
    for (std::size_t k = 1; k < height_.size(); ++k) height_.at(k) = derivative(height_.at(k - 1), variable_);
    seen_.centre = seenFrom(ground.body, part.body.centre) - ground.solid.at;
    for (std::size_t k = 0; k < 2; ++k)
      seen_.axes.at(k) = {dot(ground.body.axes[0], part.body.axes.at(k)),
                          dot(ground.body.axes[1], part.body.axes.at(k))};
    hull_ = Hull::formulasOf({seen_, part.solid});
    const std::vector<Tuple>& corners = part.solid.corners;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Tuple& next = corners[(i + 1) % corners.size()];
      const Tuple way = seen_.turned(scaled(next - corners[i], 1 / lengthOf(next - corners[i])));
      for (const Tuple* end : {&corners[i], &next})
        ends_.push_back({way[1] - way[0] * heightAt(seen_.placeOf(*end)[0], 1), addDiscretePair(model)});
    }
    for (Slot& slot : slots_) slot = addSlot(model);
  }

  [[nodiscard]] Meetings meetings(const Part& ground) const {
    Meetings found;
    for (const Slot& slot : slots_) {
      const Tuple top(slot.place, heightAt(slot.place, 0));
      const Tuple inwards = leftOf(seen_.turned(slot.way));
      found.push_back({dot(inwards, seen_.placeOf(slot.from) - top) + slot.off,
                       ground.body.placeOf(ground.solid.at + top), ground.body.turned(inwards)});
    }
    return found;
  }

  [[nodiscard]] std::vector<Expr> limits() const {
    const Tuple shift = seen_.centre - lastCentre_;
    const Tuple turn = seen_.axes[0] - lastTurn_;
    const Expr sine = dot(leftOf(lastTurn_), seen_.axes[0]);
    std::vector<Expr> all{1 - moves_[0] * dot(shift, shift) - moves_[1] * dot(turn, turn), sine - turns_[0],
                          turns_[1] - sine};
    for (const End& end : ends_) all.insert(all.end(), {end.rise - end.zone[0], end.zone[1] - end.rise});
    for (const Slot& slot : slots_)
      all.insert(all.end(), {correction_ - slot.lastStep, correction_ + slot.lastStep});
    return all;
  }

  void survey(Snapshot& snapshot) const {
    const Hull hull(hull_, snapshot);
    Profile profile(height_, variable_, snapshot);
    Findings findings;
    for (const Hill& hill : profile.hillsAbout(hull)) {
      for (const Hull::Side& side : hull.sides) search(hull, side, hill, profile, findings);
    }
    const double margin =
        std::max(kCornerMargin * hull.reach, kIdentityNoiseMargin * kEpsilon * std::abs(hull.centre));
    std::vector<Place>& places = findings.places;
    std::ranges::sort(places, {}, &Place::gap);
    const double depth = places.empty() ? 0 : -places[0].gap;
    if (depth > kOverlapMargins * margin) throw ScenarioError("", between_ + " overlap by " + roughly(depth));

    double move = kLongestMove * hull.reach;
    if (places.size() > kHillsAtOnce) {
      move = std::min(move, places[kHillsAtOnce].gap / 2);
      places.resize(kHillsAtOnce);
    }
    if (!(move > kLargestCorrection * hull.reach))
      throw ScenarioError(
          "", between_ + " are about to touch on more than " + std::to_string(kHillsAtOnce) + " hills");
    setPair(snapshot, lastCentre_, hull.centre);
    setPair(snapshot, lastTurn_, hull.turn);
    setPair(snapshot, moves_, 2 / (move * move) * PlaneVector(1, hull.reach * hull.reach));
    setPair(snapshot, turns_, {findings.clockwise - kCornerMargin, findings.anticlockwise + kCornerMargin});
    snapshot[correction_] = kLargestCorrection * hull.reach;
    for (const End& end : ends_) {
      const double rise = evaluate(end.rise, snapshot);
      const double unlimited = 2 * (1 + std::abs(rise));
      setPair(snapshot, end.zone,
              {rise < -kCornerMargin / 2 ? -unlimited : -kCornerMargin,
               rise > kCornerMargin / 2 ? unlimited : kCornerMargin});
    }
    assign(hull, std::move(places), snapshot);
  }

 private:
  struct End {
    Expr rise;   // G
    Tuple zone;  // between which it stays
  };
  struct Slot {
    Tuple from;  // of the side, in the body's own axes
    Tuple way;   // 0 while it is off
    Expr start;  // of Newton's steps
    Expr off;
    Expr place = {};
    Expr lastStep = {};
  };
  struct Place {
    Hull::Side side;
    double s;
    double gap;
  };
  struct Findings {
    std::vector<Place> places;
    // The sines of the least turns that make a side parallel to the foot of a hill.
    double clockwise = -1;
    double anticlockwise = 1;
  };

  [[nodiscard]] Expr heightAt(Expr s, std::size_t order) const {
    const Replacement at{variable_, s};
    return substitute(height_.at(order), {&at, 1});
  }

  Slot addSlot(Model& model) const {
    Slot slot{addDiscretePair(model), addDiscretePair(model), model.addDiscrete("feature"),
              model.addDiscrete("feature")};
    const Tuple way = seen_.turned(slot.way);
    slot.place = slot.start;
    for (int round = 0; round < 2; ++round) {
      slot.lastStep =
          (way[1] - way[0] * heightAt(slot.place, 1)) / (way[0] * heightAt(slot.place, 2) + slot.off);
      slot.place += slot.lastStep;
    }
    return slot;
  }

  static void search(const Hull& hull, const Hull::Side& side, Hill hill, Profile& profile,
                     Findings& findings) {
    if (side.length == 0 || hill.from >= hill.to) return;
    const PlaneVector from = hull.placeOf(side.from);
    const PlaneVector way = hull.turn * side.way;
    const auto riseAt = [&](double s) { return way.imag() - way.real() * profile.at(s)[1]; };
    for (const double foot : {hill.from, hill.to}) {
      const double sine = -riseAt(foot) / std::hypot(1.0, profile.at(foot)[1]);
      if (sine < 0) findings.clockwise = std::max(findings.clockwise, sine);
      if (sine >= 0) findings.anticlockwise = std::min(findings.anticlockwise, sine);
    }
    const double first = std::max(hill.from, from.real());
    const double last = std::min(hill.to, (from + side.length * way).real());
    if (first >= last || riseAt(first) >= 0 || riseAt(last) <= 0) return;
    // On ground this flat, a corner is as low as any place.
    if (riseAt(last) - riseAt(first) < kCornerMargin / 2) return;
    const double s = boundaryOf([&](double x) { return riseAt(x) < 0; }, first, last);
    findings.places.push_back(
        {side, s, inner(way * PlaneVector(0, 1), from - PlaneVector(s, profile.at(s)[0]))});
  }

  // A place that bears a load keeps its facet.
  void assign(const Hull& hull, std::vector<Place> places, Snapshot& snapshot) const {
    const auto write = [&](const Slot& slot, std::vector<Place>::iterator place) {
      const bool on = place != places.end();
      setPair(snapshot, slot.from, on ? place->side.from : 0);
      setPair(snapshot, slot.way, on ? place->side.way : 0);
      snapshot[slot.start] = on ? place->s : hull.centre.real();
      snapshot[slot.off] = on ? 0 : 1;
      if (on) places.erase(place);
    };
    for (const Slot& slot : slots_) {
      const PlaneVector way(snapshot[slot.way[0]], snapshot[slot.way[1]]);
      const double followed = evaluate(slot.place, snapshot);
      write(slot, std::ranges::find_if(places, [&](const Place& place) {
              return place.side.way == way && std::abs(place.s - followed) < kNearInflection * hull.reach;
            }));
    }
    for (const Slot& slot : slots_) {
      if (snapshot[slot.off] == 1) write(slot, places.begin());
    }
  }

  std::string between_;
  Expr variable_;
  Profile::Formulas height_;
  RigidBody seen_;  // in the ground's axes
  std::vector<Expr> hull_;
  Tuple lastCentre_;
  Tuple lastTurn_;
  Tuple moves_;  // the weights of the squared shift and turn
  Tuple turns_;  // between which the sine of the turn stays
  Expr correction_;
  std::vector<End> ends_;
  std::array<Slot, kHillsAtOnce> slots_;
};

}  // namespace

Meetings meetHills(Model& model, const Part& part, const Part& ground) {
  const auto hills = std::make_shared<const Hills>(model, part, ground);
  const auto survey = [hills](Snapshot& snapshot) { hills->survey(snapshot); };
  model.surveys.emplace_back(survey);
  for (const Expr limit : hills->limits()) model.transitions.push_back({limit, survey});
  return hills->meetings(ground);
}

}  // namespace la
