#include <algorithm>
#include <cmath>

#include "analysis/orbit_search.hpp"

namespace la {
namespace {

// Each conserved quantity adds to those at 1, which then have fewer digits still.
constexpr double kConservedOnCircle = 1e-3;
// A map with entries this far above its multipliers loses them in its errors.
constexpr double kSkewedMap = 100;

}  // namespace

std::string OrbitSearch::stabilityOf(const std::vector<Complex>& multipliers) const {
  bool neutral = false;
  for (const Complex value : multipliers) {
    const auto beside = [&](Complex other) { return std::abs(other - value) < 2 * kPairOnCircle; };
    double margin = std::ranges::count_if(multipliers, beside) > 1 ? kPairOnCircle : kOnCircle;
    if (conservative_ && std::abs(value - 1.0) < kConservedOnCircle) margin = kConservedOnCircle;
    if (std::abs(value) > 1 + margin) return "unstable";
    neutral = neutral || std::abs(value) > 1 - margin;
  }
  return neutral ? "neutral" : "asymptotically stable";
}

// The multipliers are the same from any point of the orbit, but a close encounter is a poor one.
Task<MapSlopes> OrbitSearch::steadiestSlopes(Cursor& at, double period) {
  MapSlopes best = co_await slopesAt(at);
  magnification_ = std::max(1.0, norm(best.map.values));
  double largest = 1;
  for (const Eigenpair& pair : eigenpairs(best.map)) largest = std::max(largest, std::abs(pair.value));
  if (best.smooth && magnification_ < kSkewedMap * largest) co_return best;
  route_ = {0, period};
  const Cursor first = at;
  const Journey journey = co_await travel(first, route_);
  for (const double share : {0.5, 0.25, 0.75}) {
    const double t = first.point.t + share * period;
    if (std::ranges::any_of(journey.jolts,
                            [&](double jolt) { return std::abs(jolt - t) < kClearShare * period; }))
      continue;
    const Cursor other = co_await follow(first, {0, share * period});
    MapSlopes slopes = co_await slopesAt(other);
    if (!slopes.smooth || (best.smooth && norm(slopes.map.values) >= norm(best.map.values))) continue;
    best = std::move(slopes);
    at = other;
  }
  co_return best;
}

// The map to a section forgets a shift along the orbit, whose multiplier is 1. The others are those of the
// map across the orbit.
Task<PeriodicOrbit> OrbitSearch::judge(const Found& found) {
  route_ = found.route;
  sizes_ = found.sizes;
  PeriodicOrbit orbit;
  orbit.period = found.shot.time;
  orbit.isEquilibrium = extentOf(found.shot.ranges) < (driven_ ? kCancelled : kStillOrbit);
  if (orbit.isEquilibrium) sizes_ = spans();
  Cursor at = found.at;
  MapSlopes slopes = co_await steadiestSlopes(at, orbit.period);
  route_ = found.route;
  const bool slides = !driven_ && !orbit.isEquilibrium && slopes.map.rows > 0;
  if (slides) {
    Vector flow = read(*rates_, at);
    for (std::size_t i = 0; i < flow.size(); ++i) flow[i] /= sizes_[i];
    Matrix along(0, slopes.map.rows);
    along.appendRow(leastSquares(slopes.readings, flow, kProbeShare));
    const Matrix across = nullSpace(along);
    slopes.map = transposed(across) * slopes.map * across;
  }
  for (const Eigenpair& pair : eigenpairs(slopes.map)) {
    orbit.multipliers.push_back(pair.value);
    orbit.largestMultiplier = std::max(orbit.largestMultiplier, std::abs(pair.value));
  }
  if (orbit.multipliers.size() != slopes.map.rows) throw Breakdown("its multipliers could not be computed");

  orbit.stability = stabilityOf(orbit.multipliers);
  if (slides) orbit.multipliers.emplace_back(1);
  std::ranges::stable_sort(orbit.multipliers, std::greater{},
                           [](Complex value) { return std::pair(std::abs(value), value.imag()); });
  for (const Warning& note : notes_) orbit.warnings.push_back(note.text);
  if (orbit.isEquilibrium) {
    orbit.doubt = "This is an equilibrium, which repeats after any time: " + describe(found.at) +
                  ". The multipliers are those of small motions about it.";
  }
  if (!slopes.smooth)
    orbit.doubt =
        "The motions beside this orbit do not follow it smoothly, as at a grazing impact, so its "
        "multipliers are in doubt.";
  if (!orbit.doubt.empty()) orbit.warnings.push_back(orbit.doubt);
  co_return orbit;
}

}  // namespace la
