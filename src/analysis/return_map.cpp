#include "analysis/return_map.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace la {
namespace {

// A reading's size is at least these shares of the others', by their spans, and of its own value.
constexpr double kLeastOfOthers = 0.1;
constexpr double kLeastOfValue = 1e-4;

}  // namespace

Vector ReturnMap::Journey::ranges() const {
  Vector all = highs;
  addScaled(all, -1, lows);
  return all;
}

// At a time in the last step, or at its end after any jump.
Cursor ReturnMap::cursorAt(double t) {
  Cursor cursor = simulation_.cursor();
  if (t < simulation_.time()) {
    simulation_.step().valuesAt(simulation_.step().tauOf(t), cursor.point.state);
    cursor.point.t = t;
    cursor.mode = simulation_.stepMode();
  }
  cursor.sides.assign(cursor.sides.size(), {});
  cursor.bounces.assign(cursor.bounces.size(), {});
  for (EventMemory& memory : cursor.occasions) memory = {.count = std::min<std::size_t>(memory.count, 1)};
  cursor.justFired.reset();
  cursor.justReported.clear();
  cursor.untilSingular = kNever;
  return cursor;
}

void ReturnMap::takeNotes(Journey& journey, const Route& route, double firstEnergy) {
  Vector row(readings_->size());
  const auto readRow = [&](double t) {
    readings_->evaluate(simulation_.snapshotAt(t, *readings_), row.data());
  };
  for (const Event& event : simulation_.events) {
    if (event.kind != EventKind::crossing || event.index != section_ || event.t > journey.end) continue;
    readRow(event.t);
    journey.crossings.push_back(event.t);
    journey.jolts.push_back(event.t);
    journey.sections.push_back(row);
    if (journey.crossings.size() == route.crossings) journey.end = event.t + route.coast;
  }
  const double from = simulation_.step().start;
  const double to = std::min(simulation_.time(), journey.end);
  if (simulation_.cursor().justFired && to == simulation_.time()) journey.jolts.push_back(to);
  for (const double t : {from + 0.4 * (to - from), to}) {
    readRow(t);
    for (std::size_t i = 0; i < row.size(); ++i) {
      journey.lows[i] = std::min(journey.lows[i], row[i]);
      journey.highs[i] = std::max(journey.highs[i], row[i]);
    }
  }
  if (!energy_ || keptEnergy_) return;
  double energy = 0;
  energy_->evaluate(simulation_.snapshotAt(to, *energy_), &energy);
  journey.energyChange = std::max(journey.energyChange, std::abs(energy - firstEnergy));
}

Task<ReturnMap::Journey> ReturnMap::travel(const Cursor& from, Route route) {
  Journey journey;
  journey.lows = journey.highs = read(*readings_, from);
  if (route.crossings == 0) journey.end = from.point.t + route.coast;
  const double firstEnergy = energyAt(from);
  simulation_.resume(from);
  simulation_.warnings.clear();
  std::size_t lastCrossing = 0;
  do {
    if (simulation_.ended()) {
      journey.failure = simulation_.stopped().empty() ? "an event stops the run" : simulation_.stopped();
    } else if (journey.steps - lastCrossing > mostSteps_) {
      journey.failure = route.crossings > 0 ? "the motion does not come back to the section"
                                            : "a period takes over " + std::to_string(mostSteps_) + " steps";
    }
    if (!journey.failure.empty()) break;
    simulation_.events.clear();
    simulation_.advance();
    ++journey.steps;
    const std::size_t known = journey.crossings.size();
    if (simulation_.stopped().empty()) takeNotes(journey, route, firstEnergy);
    if (known < std::min(journey.crossings.size(), route.crossings)) lastCrossing = journey.steps;
    co_await kPause;
  } while (!(journey.end <= simulation_.time()) || !simulation_.stopped().empty());
  co_return journey;
}

Task<Cursor> ReturnMap::follow(Cursor from, Route route) {
  if (route.crossings == 0 && !(route.coast > 0)) co_return from;
  const Journey journey = co_await travel(from, route);
  if (!journey.failure.empty()) throw Breakdown(journey.failure);
  co_return cursorAt(journey.end);
}

Task<Shot> ReturnMap::shoot(const Cursor& from) {
  const Journey journey = co_await travel(from, route_);
  if (!journey.failure.empty()) throw Breakdown(journey.failure);
  co_return Shot{read(*readings_, from),
                 read(*readings_, cursorAt(journey.end)),
                 keptEnergy_ ? (energyAt(from) - *keptEnergy_) / energySize_ : 0,
                 journey.ranges(),
                 route_.crossings > 0 ? journey.end - from.point.t : route_.coast,
                 journey.sections.empty() ? Vector{} : journey.sections.front()};
}

void ReturnMap::growSizes(const Vector& ranges, const Vector& values) {
  const Vector units = spans();
  double share = 0;
  for (std::size_t i = 0; i < units.size(); ++i) share = std::max(share, ranges[i] / units[i]);
  if (!(share > kCancelled && share < 1)) share = 1;
  for (std::size_t i = 0; i < units.size(); ++i) {
    const double range = reduction_.readings[i].wraps ? std::min(ranges[i], std::numbers::pi) : ranges[i];
    sizes_[i] =
        std::max({sizes_[i], range, kLeastOfOthers * share * units[i], kLeastOfValue * std::abs(values[i])});
  }
}

double ReturnMap::extentOf(const Vector& ranges) const {
  double extent = 0;
  for (std::size_t i = 0; i < sizes_.size(); ++i) extent = std::max(extent, ranges[i] / sizes_[i]);
  return extent;
}

}  // namespace la
