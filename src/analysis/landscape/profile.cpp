#include "analysis/landscape/profile.hpp"

#include <functional>

#include "analysis/landscape/framing.hpp"

namespace la::landscape {
namespace {

constexpr std::size_t kProfilePoints = 601;
constexpr int kHalvings = 52;
// A jump that is this many times the change between two samples is taken for infinite.
constexpr double kPoleGrowth = 1e3;
// How far to either side features are sought, in spans, and how many on each side are shown.
constexpr double kSearchReach = 12;
constexpr std::size_t kNeighbours = 2;
// Of what is to be shown: the room around it.
constexpr double kRoom = 0.22;

// The last point from `inside` towards `outside` at which something holds.
double lastWhere(const std::function<bool(double)>& holds, double inside, double outside) {
  for (int round = 0; round < kHalvings; ++round) {
    const double middle = (inside + outside) / 2;
    (holds(middle) ? inside : outside) = middle;
  }
  return inside;
}

// The potential over a range, with its features located.
class Scan {
 public:
  struct Sample {
    double place;
    double value;
  };
  // Where the potential ends, or is infinite.
  struct Edge {
    double place;
    double open;  // the side on which it goes on, or 0 for both
    bool isWall;
  };

  Scan(Reduced& system, Range range) : system_(system), step_(range.width() / (kProfilePoints - 1)) {
    samples.reserve(kProfilePoints);
    for (std::size_t i = 0; i < kProfilePoints; ++i)
      samples.push_back(at(range.at(shareAt(i, kProfilePoints))));
    findEdges();
    findOddPoles();
    findExtrema();
  }

  [[nodiscard]] Vector crossings(double level) const {
    Vector places;
    const auto isBelow = [&](double place) { return at(place).value <= level; };
    for (std::size_t i = 1; i < samples.size(); ++i) {
      const Sample& left = samples[i - 1];
      const Sample& right = samples[i];
      if (left.value <= level && right.value > level)
        places.push_back(lastWhere(isBelow, left.place, right.place));
      if (left.value > level && right.value <= level)
        places.push_back(lastWhere(isBelow, right.place, left.place));
    }
    for (const Edge& edge : edges) {
      if (edge.isWall && isBelow(edge.place)) places.push_back(edge.place);
    }
    std::ranges::sort(places);
    return places;
  }

  [[nodiscard]] bool hasPoles() const { return !std::ranges::all_of(edges, &Edge::isWall); }

  // The nearest edges around a motion. A wall is given some thickness.
  [[nodiscard]] Range cellAround(Range used, double thickness) const {
    Range cell{-kInfinity, kInfinity};
    for (const Edge& edge : edges) {
      const double beyond = edge.isWall ? thickness : 0;
      const double open = edge.open == 0 ? used.at(0.5) - edge.place : edge.open;
      if (open > 0 && edge.place <= used.low + step_) cell.low = std::max(cell.low, edge.place - beyond);
      if (open < 0 && edge.place >= used.high - step_) cell.high = std::min(cell.high, edge.place + beyond);
    }
    return cell;
  }

  std::vector<Sample> samples;
  std::vector<Edge> edges;
  std::vector<Extremum> extrema;

 private:
  [[nodiscard]] Sample at(double place) const { return {place, system_.potential({place, 0})}; }

  void insert(const std::vector<Sample>& more) {
    for (const Sample& sample : more)
      samples.insert(std::ranges::lower_bound(samples, sample.place, {}, &Sample::place), sample);
  }

  void findEdges() {
    std::vector<Sample> ends;
    for (std::size_t i = 1; i < samples.size(); ++i) {
      const bool opensUp = std::isnan(samples[i - 1].value);
      if (opensUp == std::isnan(samples[i].value)) continue;
      const double outside = samples[opensUp ? i - 1 : i].place;
      const double place = lastWhere([&](double trial) { return !std::isnan(at(trial).value); },
                                     samples[opensUp ? i : i - 1].place, outside);
      edges.push_back({place, opensUp ? 1.0 : -1.0, system_.isBehindWall({outside, 0})});
      ends.push_back(at(place));
    }
    insert(ends);
  }

  // Across one, as that of 1/x, the potential jumps against its slope on both sides, and more the nearer.
  void findOddPoles() {
    std::vector<Sample> poles;
    const auto riseTo = [&](std::size_t i) { return samples[i].value - samples[i - 1].value; };
    for (std::size_t i = 2; i + 1 < samples.size(); ++i) {
      const double way = std::copysign(1.0, riseTo(i));
      if (!(way * riseTo(i - 1) < 0 && way * riseTo(i + 1) < 0)) continue;
      const auto isBefore = [&](double place) { return way * (at(place).value - samples[i - 1].value) <= 0; };
      const Sample last = at(lastWhere(isBefore, samples[i - 1].place, samples[i].place));
      const double steepest = std::min(std::abs(riseTo(i - 1)), std::abs(riseTo(i + 1)));
      if (!(std::abs(last.value - samples[i].value) > kPoleGrowth * steepest)) continue;
      edges.push_back({last.place, 0, false});
      poles.push_back({std::max(last.place, std::nextafter(samples[i - 1].place, kInfinity)), kNoValue});
    }
    insert(poles);
  }

  // A hair from an extremum the potential has barely changed. A hair from a pole it has changed most.
  Sample refine(Range bracket, bool isMinimum) {
    const double hair = step_ / 256;
    const auto isBefore = [&](double place) {
      return (at(place + hair).value < at(place - hair).value) == isMinimum;
    };
    const Sample found = at(lastWhere(isBefore, bracket.low, bracket.high));
    const auto changeOver = [&](double way) {
      return std::abs(at(found.place - way).value - found.value) +
             std::abs(at(found.place + way).value - found.value);
    };
    if (!(changeOver(2 * hair) > changeOver(step_) / 8) && !std::isnan(found.value)) {
      // The foot of a step is no equilibrium.
      if (isBefore(found.place - 2 * hair) != isBefore(found.place + 2 * hair) ||
          changeOver(2 * hair) <= kTie * std::abs(found.value))
        extrema.push_back({found.place, found.value, isMinimum});
      return found;
    }
    edges.push_back({found.place, 0, false});
    return {found.place, kNoValue};
  }

  void findExtrema() {
    std::vector<Sample> found;
    double trend = 0;
    double since = 0;
    for (std::size_t i = 1; i < samples.size(); ++i) {
      const double rise = samples[i].value - samples[i - 1].value;
      if (std::isnan(rise)) trend = 0;
      if (!(std::abs(rise) > kNegligiblePart * std::abs(samples[i].value))) continue;
      if (trend * std::copysign(1.0, rise) < 0) found.push_back(refine({since, samples[i].place}, rise > 0));
      trend = std::copysign(1.0, rise);
      since = samples[i - 1].place;
    }
    insert(found);
  }

  Reduced& system_;
  double step_;
};

// Takes in the nearest of some rising places on either side, unless it ends on one.
void reachOut(Range& shown, const Vector& places, Range cell) {
  const double slack = shown.width() / kProfilePoints;
  const auto above = std::ranges::lower_bound(places, shown.high - slack);
  const auto below = std::ranges::upper_bound(places, shown.low + slack);
  if (above != places.end() && cell.contains(*above)) shown.include(*above);
  if (below != places.begin() && cell.contains(*std::prev(below))) shown.include(*std::prev(below));
}

// The motion, its turning points, the equilibria next to it, and the loops of the separatrices through those.
Range rangeAround(const Scan& wide, const Reduced& system) {
  const Axis& axis = system.axes()[0];
  const Range cell = wide.cellAround(axis.used, 0);
  Range shown = axis.used;
  reachOut(shown, wide.crossings(system.energies().high), cell);
  const auto isBelow = [&](const Extremum& one) { return one.place < shown.low; };
  const auto isAbove = [&](const Extremum& one) { return one.place > shown.high; };
  const auto below = static_cast<std::size_t>(std::ranges::count_if(wide.extrema, isBelow));
  const auto above = static_cast<std::size_t>(std::ranges::count_if(wide.extrema, isAbove));
  const std::size_t last = wide.extrema.size() - above + std::min(above, kNeighbours);
  double barrier = -kInfinity;
  for (std::size_t i = below - std::min(below, kNeighbours); i < last; ++i) {
    const Extremum& extremum = wide.extrema[i];
    if (!cell.contains(extremum.place)) continue;
    shown.include(extremum.place);
    if (!extremum.isMinimum) barrier = std::max(barrier, extremum.energy);
  }
  if (std::isfinite(barrier)) reachOut(shown, wide.crossings(barrier), cell);
  const double width = std::max(shown.width(), widthInUse(axis));
  Range range =
      shown.widened((axis.isAngle && wide.hasPoles() ? 1 : kRoom) * width + (width - shown.width()) / 2);
  if (axis.isRadius) range = {0, std::max(range.high, 1.6 * shown.high)};
  return range.within(wide.cellAround(axis.used, kRoom * width / 2));
}

// An angle gets whole turns, unless poles confine it.
Range rangeToShow(Reduced& system) {
  const Axis& axis = system.axes()[0];
  if (axis.repeats) {
    const Range turns = turnsInUse(axis, system.start()[0]);
    const Scan wide(system, turns);
    if (!wide.hasPoles()) return turns.within(wide.cellAround(axis.used, kRoom));
  }
  return rangeAround(Scan(system, axis.used.widened(kSearchReach * axis.span)), system);
}

// The lower of the curve's ends is kept in view, and a pole is not.
Range energiesToShow(const Scan& scan, Reduced& system) {
  Range shown = system.energies();
  for (const Extremum& extremum : scan.extrema) shown.include(extremum.energy);
  const Range used = system.axes()[0].used;
  Vector visited;
  for (const auto& [place, value] : scan.samples) {
    if (used.contains(place) && value <= system.energies().high) visited.push_back(value);
  }
  std::ranges::sort(visited);
  const bool plunges = scan.hasPoles() || system.axes()[0].isRadius;
  if (!visited.empty()) shown.include(visited[plunges ? visited.size() / 12 : 0]);
  shown.include(system.potential(system.start()));
  const auto nearEnd = [&](std::size_t index) { return scan.samples[index].value; };
  const double end =
      std::fmin(nearEnd(kProfilePoints / 10), nearEnd(scan.samples.size() - kProfilePoints / 10));
  const bool isLevel = shown.width() <= kTie * std::abs(shown.high);
  const bool isStill = isLevel || widthInUse(system.axes()[0]) > used.width();
  if (end > shown.high || isLevel) shown.include(isStill ? end : std::min(end, shown.at(3)));
  const double size = std::abs(shown.high) > 0 ? std::abs(shown.high) : 1;
  const double depth = shown.width() > kTie * size ? shown.width() : size;
  return {shown.low - kRoom * depth / 2, shown.high + kRoom * depth};
}

std::vector<Range> wallsOf(const Scan& scan, Range range) {
  std::vector<Range> walls;
  for (const Scan::Edge& edge : scan.edges) {
    if (!edge.isWall) continue;
    if (edge.open < 0)
      walls.push_back({edge.place, range.high});
    else if (walls.empty())
      walls.push_back({range.low, edge.place});
    else
      walls.back().high = edge.place;
  }
  return walls;
}

}  // namespace

Task<Profile> findProfile(Reduced& system) {
  Profile profile;
  profile.range = rangeToShow(system);
  co_await kPause;
  const Scan scan(system, profile.range);
  co_await kPause;
  for (const auto& [place, value] : scan.samples) {
    profile.places.push_back(place);
    profile.values.push_back(value);
  }
  profile.extrema = scan.extrema;
  profile.walls = wallsOf(scan, profile.range);
  profile.turningPoints = scan.crossings(system.startEnergy());
  profile.energies = energiesToShow(scan, system);
  co_return profile;
}

}  // namespace la::landscape
