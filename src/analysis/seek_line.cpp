// Searches in one value. A range is sampled evenly. Without one, samples spread from the scenario's value at
// doubling distances.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "analysis/seek.hpp"

namespace la {
namespace {

constexpr int kRangeIntervals = 32;
// The distances are the scale times 2 to these powers. Within the scale, there are two more samples to each
// doubling.
constexpr int kNearestRing = -6;
constexpr int kFarthestRing = 14;
constexpr std::size_t kMostChanges = 6;
constexpr std::size_t kMostDips = 4;
constexpr int kBoundaryHalvings = 40;
constexpr int kGoldenRounds = 48;
// What is left of a change between two neighbouring numbers. Even a square root leaves far less.
constexpr double kJumpShare = 1e-5;
// A dip this near to zero, as a share of its depth, touches it.
constexpr double kTouchShare = 1e-11;

bool opposite(Sample a, Sample b) { return (a.value < 0 && b.value > 0) || (a.value > 0 && b.value < 0); }

class Line {
 public:
  Line(Trial trial, Leeway leeway) : trial_(std::move(trial)), leeway_(leeway) {}

  Task<Sample> tryAt(double at) const {
    const Vector values = co_await trial_(Vector(1, at));
    co_return Sample{at, values[0]};
  }

  Task<Sample> keep(double at) {
    const Sample sample = co_await tryAt(at);
    const auto place = std::ranges::lower_bound(samples, at, {}, &Sample::at);
    if (place == samples.end() || place->at != at) samples.insert(place, sample);
    co_return sample;
  }

  // False if it spread as far as it may, and there was still not `enough`.
  Task<bool> survey(std::function<bool()> enough) {
    co_await keep(leeway_.own);
    if (leeway_.isBounded()) {
      for (int i = 0; i <= kRangeIntervals; ++i)
        co_await keep(std::lerp(leeway_.from, leeway_.to, 1.0 * i / kRangeIntervals));
      co_return true;
    }
    for (int ring = kNearestRing; ring <= kFarthestRing; ++ring) {
      for (int part = ring <= 1 ? 2 : 0; part >= 0; --part) {
        const double distance = std::ldexp(leeway_.scale, ring) * (1 - part / 6.0);
        co_await keep(leeway_.own + distance);
        co_await keep(leeway_.own - distance);
      }
      if (ring >= 0 && enough()) co_return true;
    }
    co_return false;
  }

  // What is wanted may lie just short of where the runs cease to have a value.
  Task<bool> sampleEdges() {
    const std::vector<Sample> coarse = samples;
    for (std::size_t i = 1, edges = 0; i < coarse.size() && edges < kMostDips; ++i) {
      Sample inside = coarse[i - 1];
      Sample outside = coarse[i];
      if (std::isfinite(inside.value) == std::isfinite(outside.value)) continue;
      if (!std::isfinite(inside.value)) std::swap(inside, outside);
      ++edges;
      for (int halving = 0; halving < kBoundaryHalvings; ++halving) {
        const Sample middle = co_await keep((inside.at + outside.at) / 2);
        (std::isfinite(middle.value) ? inside : outside) = middle;
      }
    }
    co_return true;
  }

  // Golden section, for the least of `sign` times the value beside a sample.
  Task<Sample> descend(std::size_t index, double sign) const {
    Sample best = samples[index];
    double low = samples[index == 0 ? 0 : index - 1].at;
    double high = samples[std::min(index + 1, samples.size() - 1)].at;
    for (int round = 0; round < kGoldenRounds; ++round) {
      const double far = high - best.at > best.at - low ? high : low;
      const Sample next = co_await tryAt(best.at + (2 - std::numbers::phi) * (far - best.at));
      const bool better = sign * next.value < sign * best.value;
      ((next.at > best.at) == better ? low : high) = better ? best.at : next.at;
      if (better) best = next;
    }
    co_return best;
  }

  // The samples that are nearer to zero than their neighbours, the nearest first.
  [[nodiscard]] std::vector<Sample> dips() const {
    std::vector<Sample> found;
    for (std::size_t i = 0; i < samples.size(); ++i) {
      const Sample before = samples[i == 0 ? 1 : i - 1];
      const Sample after = samples[i + 1 == samples.size() ? i - 1 : i + 1];
      const double own = samples[i].value;
      if (before.value / own > 1 && after.value / own >= 1) found.push_back(samples[i]);
    }
    std::ranges::sort(found, {}, [](Sample sample) { return std::abs(sample.value); });
    found.resize(std::min(found.size(), kMostDips));
    return found;
  }

  [[nodiscard]] std::size_t placeOf(Sample sample) const {
    return std::ranges::lower_bound(samples, sample.at, {}, &Sample::at) - samples.begin();
  }

  // The secant's zero, and the middle by turns, down to neighbouring numbers. A run between that has no value
  // is a jump that cannot be placed.
  Task<SignChange> narrow(Sample low, Sample high) const {
    const double spread = std::abs(high.value - low.value);
    const double finest = kEpsilon * kEpsilon * leeway_.scale;
    for (bool halves = false; high.at - low.at > finest; halves = !halves) {
      const double middle = (low.at + high.at) / 2;
      if (middle == low.at || middle == high.at) break;
      const double secant = std::lerp(low.at, high.at, low.value / (low.value - high.value));
      const Sample next = co_await tryAt(halves || !(secant > low.at && secant < high.at) ? middle : secant);
      if (next.value == 0) co_return SignChange{next, next};
      if (!std::isfinite(next.value)) co_return SignChange{low, high, true, false};
      (opposite(next, high) ? low : high) = next;
    }
    co_return SignChange{low, high, std::abs(high.value - low.value) > kJumpShare * spread};
  }

  [[nodiscard]] std::vector<SignChange> brackets() const {
    std::vector<SignChange> found;
    for (std::size_t i = 0; i < samples.size(); ++i) {
      const bool amidZeros = i > 0 && samples[i - 1].value == 0;
      if (samples[i].value == 0 && !amidZeros) found.push_back({samples[i], samples[i]});
      if (i > 0 && opposite(samples[i - 1], samples[i])) found.push_back({samples[i - 1], samples[i]});
    }
    return found;
  }

  void sortByDistance(std::vector<SignChange>& changes) const {
    std::ranges::stable_sort(changes, {}, [&](const SignChange& change) {
      return std::abs(std::clamp(leeway_.own, change.low.at, change.high.at) - leeway_.own);
    });
  }

  std::vector<Sample> samples;

 private:
  Trial trial_;
  Leeway leeway_;
};

Task<LineSearch> searchSamples(Line& line, bool smooth) {
  LineSearch search;
  for (const Sample dip : smooth ? line.dips() : std::vector<Sample>{}) {
    const std::size_t index = line.placeOf(dip);
    const double depth = std::abs(line.samples[index == 0 ? 1 : index - 1].value);
    const Sample bottom = co_await line.descend(index, dip.value > 0 ? 1 : -1);
    if (std::abs(bottom.value) <= kTouchShare * depth) {
      search.changes.push_back({bottom, bottom});
    } else {
      co_await line.keep(bottom.at);
    }
  }
  if (search.changes.empty() && line.brackets().empty()) co_await line.sampleEdges();

  std::vector<SignChange> brackets = line.brackets();
  line.sortByDistance(brackets);
  brackets.resize(std::min(brackets.size(), kMostChanges));
  for (const SignChange& bracket : brackets) {
    const SignChange change = co_await line.narrow(bracket.low, bracket.high);
    if (smooth || change.placed) search.changes.push_back(change);
  }
  line.sortByDistance(search.changes);
  search.samples = line.samples;
  co_return search;
}

}  // namespace

Task<LineSearch> seekSignChanges(Trial trial, Leeway leeway, bool smooth) {
  Line line(std::move(trial), leeway);
  const bool stoppedShort = co_await line.survey([&line] { return !line.brackets().empty(); });
  LineSearch search = co_await searchSamples(line, smooth);
  if (!smooth || !stoppedShort || leeway.isBounded() ||
      !std::ranges::all_of(search.changes, &SignChange::jumps))
    co_return search;
  co_await line.survey([] { return false; });
  co_return co_await searchSamples(line, smooth);
}

Task<Least> seekLeastOnLine(Trial trial, Leeway leeway) {
  Line line(std::move(trial), leeway);
  const auto heightOf = [](Sample sample) { return std::isfinite(sample.value) ? sample.value : kInfinity; };
  const auto enclosed = [&] {
    const double lowest = heightOf(std::ranges::min(line.samples, {}, heightOf));
    return lowest < heightOf(line.samples.front()) && lowest < heightOf(line.samples.back());
  };
  Least least;
  least.settled = co_await line.survey(enclosed);
  // The deepest valley need not hold the lowest sample.
  std::vector<Sample> valleys;
  for (std::size_t i = 0; i < line.samples.size(); ++i) {
    const double own = heightOf(line.samples[i]);
    if (own < (i == 0 ? kInfinity : heightOf(line.samples[i - 1])) &&
        (i + 1 == line.samples.size() || own <= heightOf(line.samples[i + 1])))
      valleys.push_back(line.samples[i]);
  }
  std::ranges::stable_sort(valleys, {}, heightOf);
  valleys.resize(std::min(valleys.size(), kMostDips));
  std::ranges::stable_sort(valleys, {}, [&](Sample sample) { return std::abs(sample.at - leeway.own); });
  for (const Sample valley : valleys) {
    const Sample bottom = co_await line.descend(line.placeOf(valley), 1);
    // Of equals, such as angles a turn apart, the nearest is wanted.
    if (bottom.value + kTouchShare * std::abs(bottom.value) < least.value)
      least = {{bottom.at}, bottom.value, least.settled};
  }
  co_return least;
}

}  // namespace la
