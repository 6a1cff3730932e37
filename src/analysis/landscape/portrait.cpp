// Lines are integrated by their length in the figure and not by time, so that a slow saddle costs no more
// than a fast swing. Each new one starts where there is room (Jobard and Lefer's placement).

#include "analysis/landscape/portrait.hpp"

#include "analysis/landscape/framing.hpp"

namespace la::landscape {
namespace {

// Lengths are in sides of the window.
constexpr double kLongestStride = 0.02;
constexpr double kShortestStride = 2e-5;
constexpr double kOffSaddle = 1e-4;
constexpr double kArrived = 3e-3;
constexpr double kSpacing = 0.075;
constexpr double kOverhang = 0.1;
constexpr double kLongestLine = 7;
// How far a line may turn in a stride, in radians, and at how many corners it may turn further.
constexpr double kMostTurn = 0.15;
constexpr int kMostCorners = 24;
constexpr std::size_t kMostStrides = 2000;
constexpr std::size_t kSeedsAcross = 15;
// Of the speeds that are to be shown.
constexpr double kHeadroom = 1.4;

Spot along(Spot from, double length, Spot way) {
  return {from[0] + length * way[0], from[1] + length * way[1]};
}

class Tracer {
 public:
  Tracer(const Flow& flow, Portrait& portrait)
      : flow_(flow),
        portrait_(portrait),
        cutsLines_(std::ranges::any_of(portrait.restPoints, [](const RestPoint& point) {
          return point.kind == RestPoint::Kind::sink || point.kind == RestPoint::Kind::source;
        })) {}

  // `way` is 1 for a branch that leaves the saddle, and -1 for one that arrives.
  void addSeparatrix(const RestPoint& saddle, double way, Spot direction) {
    FlowLine line = trace(along(saddle.at, kOffSaddle, direction), way, false);
    const auto isItsEnd = [&](const RestPoint& other) {
      return other.kind == RestPoint::Kind::saddle && other.at == line.back();
    };
    // One that joins two saddles is found from the one that it leaves.
    if (line.size() < 2 || (way < 0 && std::ranges::any_of(portrait_.restPoints, isItsEnd))) return;
    line.insert(line.begin(), saddle.at);
    if (way < 0) std::ranges::reverse(line);
    keep(std::move(line), portrait_.separatrices);
  }

  void addLineIfRoom(Spot seed) {
    const bool isInside = seed[1] > 0 && seed[1] < 1;
    if (!isInside || isNearLine(seed, 0.8 * kSpacing) || nearestRest(seed).second < kSpacing / 2) return;
    FlowLine line = trace(seed, -1, cutsLines_);
    std::ranges::reverse(line);
    if (line.size() == 1 || line.front() != seed) {
      const FlowLine ahead = trace(seed, 1, cutsLines_);
      line.insert(line.end(), ahead.begin() + 1, ahead.end());
    }
    if (line.size() > 2) keep(std::move(line), portrait_.lines);
  }

 private:
  void keep(FlowLine line, std::vector<FlowLine>& lines) {
    for (const Spot& spot : line) {
      if (drawn_.empty() || distanceBetween(drawn_.back(), spot) > kLongestStride / 2) drawn_.push_back(spot);
    }
    lines.push_back(std::move(line));
  }

  [[nodiscard]] bool isNearLine(Spot spot, double reach) const {
    return std::ranges::any_of(drawn_, [&](const Spot& other) {
      return std::abs(other[0] - spot[0]) < reach && std::abs(other[1] - spot[1]) < reach &&
             distanceBetween(other, spot) < reach;
    });
  }

  [[nodiscard]] std::pair<Spot, double> nearestRest(Spot spot) const {
    std::pair nearest{spot, kInfinity};
    for (const RestPoint& point : portrait_.restPoints) {
      const double distance = distanceBetween(point.at, spot);
      if (distance < nearest.second) nearest = {point.at, distance};
    }
    return nearest;
  }

  [[nodiscard]] Spot heading(Spot spot) const {
    const Spot velocity = flow_(spot);
    const double speed = distanceBetween(velocity, {});
    return {velocity[0] / speed, velocity[1] / speed};
  }

  // A step of RK4, and how far the line turns in it.
  [[nodiscard]] std::pair<Spot, double> strideFrom(Spot from, double length) const {
    const Spot first = heading(from);
    const Spot second = heading(along(from, length / 2, first));
    const Spot third = heading(along(from, length / 2, second));
    const Spot fourth = heading(along(from, length, third));
    return {along(from, length / 6, along(along(along(first, 2, second), 2, third), 1, fourth)),
            distanceBetween(first, second) + distanceBetween(third, fourth) + distanceBetween(second, third)};
  }

  // Adds the point at which a line ends, if it has come to rest or back to its beginning.
  [[nodiscard]] bool close(FlowLine& line, double travelled) const {
    if (travelled < 4 * kArrived) return false;
    const auto [rest, distance] = nearestRest(line.back());
    if (distance < kArrived) {
      line.push_back(rest);
      return true;
    }
    const Spot before = line[line.size() - 2];
    const double stride = distanceBetween(before, line.back());
    const double detour = distanceBetween(before, line[0]) + distanceBetween(line[0], line.back()) - stride;
    if (line.size() < 8 || detour > stride / 200) return false;
    line.back() = line[0];
    return true;
  }

  [[nodiscard]] FlowLine trace(Spot seed, double way, bool stopsAtOthers) const {
    FlowLine line{seed};
    double length = kLongestStride;
    double travelled = 0;
    int corners = 0;
    for (std::size_t tried = 0; tried < kMostStrides && travelled < kLongestLine; ++tried) {
      length = std::min(length, nearestRest(line.back()).second / 2 + kOffSaddle);
      const auto [next, turn] = strideFrom(line.back(), way * length);
      if (!(turn <= kMostTurn)) {
        if (length > kShortestStride) {
          length /= 3;
          continue;
        }
        if (std::isnan(turn) || ++corners > kMostCorners) break;
      }
      line.push_back(next);
      travelled += length;
      if (std::max(std::abs(next[0] - 0.5), std::abs(next[1] - 0.5)) > 0.5 + kOverhang) break;
      if (close(line, travelled) || (stopsAtOthers && isNearLine(next, kSpacing / 3))) break;
      if (turn < kMostTurn / 2) length = std::min(1.6 * length, kLongestStride);
    }
    return line;
  }

  const Flow& flow_;
  Portrait& portrait_;
  bool cutsLines_;  // where lines converge, they would crowd
  std::vector<Spot> drawn_;
};

// The least rate or momentum, one way or the other, at which a place has an energy.
double speedFor(Reduced& system, Spot placeAndWay, double energy) {
  constexpr int kTrials = 60;
  const auto [place, way] = placeAndWay;
  double enough = way * system.axes()[1].span;
  const auto isShort = [&](double speed) { return system.energy({place, speed}) < energy; };
  for (int trial = 0; trial < kTrials && isShort(enough); ++trial) enough *= 2;
  double little = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    const double middle = (little + enough) / 2;
    (isShort(middle) ? little : enough) = middle;
  }
  return little;
}

// The run's own speeds, and those of the separatrices at the bottom of each well.
Range speedsToShow(Reduced& system, const Profile& profile) {
  const Axis& axis = system.axes()[1];
  Range shown = axis.used;
  double level = system.energies().high;
  for (const Extremum& extremum : profile.extrema) level = std::max(level, extremum.energy);
  // A run that barely moves says nothing of the speeds.
  const double floor = profile.energies.at(0.4);
  for (const Extremum& extremum : profile.extrema) {
    if (!extremum.isMinimum) continue;
    for (const double way : {-1.0, 1.0})
      shown.include(speedFor(system, {extremum.place, way}, std::max(level, floor)));
  }
  double reach = std::max(std::abs(shown.low), std::abs(shown.high));
  // In a fall onto a pole the speed has no bound.
  const double deepest = system.potential(system.start()) + 4 * profile.energies.width();
  const double most = std::abs(speedFor(system, {system.start()[0], 1}, deepest));
  if (most > 0 && (reach > most || reach == 0)) reach = std::max(most / 2, std::abs(system.start()[1]));
  if (!(reach > 0)) reach = axis.span;
  return {-kHeadroom * reach, kHeadroom * reach};
}

Range rangeOfRun(const Axis& axis, double start) {
  if (axis.repeats) return turnsInUse(axis, start);
  const double width = widthInUse(axis);
  return axis.used.widened(0.9 * width - axis.used.width() / 2);
}

Flow flowIn(const Window& window, Reduced& system) {
  return [window, &system](Spot shares) {
    const Spot rates = system.flow(spotIn(window, shares));
    return Spot{rates[0] / window[0].width(), rates[1] / window[1].width()};
  };
}

// With no potential to go by: around the run, and the points of rest that lie near it.
Task<Window> windowAroundRun(Reduced& system) {
  const auto& [x, y] = system.axes();
  Window window{rangeOfRun(x, system.start()[0]), rangeOfRun(y, system.start()[1])};
  const Window wide{x.repeats ? window[0] : window[0].widened(window[0].width()),
                    window[1].widened(window[1].width())};
  const Flow flow = flowIn(wide, system);
  const Window close = window;
  for (const RestPoint& point : co_await findRestPoints(flow, {16, 5})) {
    const Spot at = spotIn(wide, point.at);
    const auto [across, up] = point.ways[0];
    // A separatrix rises for about a quarter of the width.
    const double rise = x.repeats && across != 0 ? std::abs(up / across) * wide[1].width() / 3 : 0;
    const Spot room{x.repeats ? 0 : close[0].width() / 8, std::max(close[1].width() / 8, rise)};
    for (std::size_t i = 0; i < at.size(); ++i) {
      window[i].include(at[i] - room[i]);
      window[i].include(at[i] + room[i]);
    }
  }
  co_return window;
}

std::vector<Spot> seedsOf(const std::vector<RestPoint>& restPoints) {
  std::vector<Spot> seeds;
  for (std::size_t ring = 1; ring < kSeedsAcross; ++ring) {
    for (const RestPoint& point : restPoints) {
      if (point.kind == RestPoint::Kind::saddle) continue;
      for (const double way : {kSpacing, -kSpacing})
        seeds.push_back(along(point.at, way * static_cast<double>(ring), {0, 1}));
    }
  }
  for (std::size_t cell = 0; cell < kSeedsAcross * kSeedsAcross; ++cell) {
    // From the middle column outwards.
    const std::size_t column = (cell / kSeedsAcross + kSeedsAcross / 2) % kSeedsAcross;
    seeds.push_back(
        {shareAt(column + 1, kSeedsAcross + 2), shareAt(cell % kSeedsAcross + 1, kSeedsAcross + 2)});
  }
  return seeds;
}

}  // namespace

Task<Portrait> findPortrait(Reduced& system, const Profile* profile) {
  Portrait portrait;
  if (profile != nullptr)
    portrait.window = {profile->range, speedsToShow(system, *profile)};
  else
    portrait.window = co_await windowAroundRun(system);
  const Flow flow = flowIn(portrait.window, system);
  std::array<std::size_t, 2> grid{32, 7};
  if (profile != nullptr) grid = {40 + 8 * profile->extrema.size(), 1};
  portrait.restPoints = co_await findRestPoints(flow, grid);
  Tracer tracer(flow, portrait);
  for (const RestPoint& point : portrait.restPoints) {
    for (std::size_t branch = 0; branch < 4 && point.kind == RestPoint::Kind::saddle; ++branch) {
      const Spot direction = along({}, branch % 2 == 0 ? 1 : -1, point.ways[branch / 2]);
      tracer.addSeparatrix(point, branch < 2 ? 1 : -1, direction);
      co_await kPause;
    }
  }
  for (const Spot& seed : seedsOf(portrait.restPoints)) {
    tracer.addLineIfRoom(seed);
    co_await kPause;
  }
  co_return portrait;
}

}  // namespace la::landscape
