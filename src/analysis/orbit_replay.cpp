#include <algorithm>
#include <cmath>
#include <numbers>

#include "analysis/orbit_search.hpp"
#include "analysis/starts.hpp"
#include "expr/error.hpp"
#include "mechanics/slopes.hpp"

namespace la {
namespace {

// What the orbit's own scenario may miss, at least and at most. In between it follows the multipliers.
constexpr double kLeastReplayMiss = 1e-7;
constexpr double kMostReplayMiss = 1e-3;
constexpr double kReplayRounding = 1e-12;

}  // namespace

// What does not matter is left as the user gave it, and angles are brought back by whole turns.
Scenario OrbitSearch::scenarioFrom(const Cursor& first, const Cursor& later, PeriodicOrbit& orbit) {
  orbit.start = startAt(first);
  const Snapshot& given = simulation_.start();
  for (const std::size_t name : reduction_.hasHeading ? std::vector<std::size_t>{} : reduction_.idle)
    orbit.start[model_.startNames[name].symbol] = given[model_.startNames[name].symbol];
  for (const auto& reading : reduction_.readings) {
    const Expr symbol = model_.startNames[reading.name].symbol;
    const double turn = 2 * std::numbers::pi;
    if (reading.wraps) orbit.start[symbol] -= turn * std::round((orbit.start[symbol] - given[symbol]) / turn);
  }
  Scenario scenario = startingAt(simulation_.scenario(), orbit.start);
  orbit.parameters.clear();
  for (const Parameter& parameter : model_.parameters) {
    const double value = first.mode->snapshot[parameter.symbol];
    if (value == given[parameter.symbol] || value != later.mode->snapshot[parameter.symbol]) continue;
    orbit.parameters.push_back(parameter.symbol);
    orbit.start[parameter.symbol] = scenario.parameters[parameter.symbol] = value;
  }
  return scenario;
}

// Whether a fresh run of the scenario is at the readings `wanted` at the quiet time, and a period later.
Task<bool> OrbitSearch::repeats(Scenario scenario, Cycle cycle, const Vector& wanted) {
  scenario.duration = cycle.quiet + cycle.period;
  Walk walk(scenario, systems_, reduction_.formulas());
  const double allowed =
      std::clamp(kReplayRounding * magnification_ * magnification_, kLeastReplayMiss, kMostReplayMiss);
  walk.step();
  for (const double t : {cycle.quiet, scenario.duration}) {
    while (!walk.done() && !walk.passed(t)) {
      walk.step();
      co_await kPause;
    }
    if (!walk.passed(t) || !(norm(apart(walk.read(t), wanted)) <= allowed)) co_return false;
  }
  co_return true;
}

// Any time closes some motion of a driven system. Only with the drive's period does it close again, and
// does a motion beside an equilibrium go on as it would have begun.
Task<bool> OrbitSearch::driveRepeats(const Found& found) {
  Vector change(model_.layout().driven().end());
  for (std::size_t i = 0; i < change.size(); ++i) change[i] = simulation_.scales().state[i] * arbitrary(3, i);
  const double nudge = extentOf(found.shot.ranges) < kStillOrbit ? kStillOrbit / magnification_ : 0;
  const Cursor first = moved(found.at, change, nudge);
  const Cursor later = moved(co_await follow(found.at, route_), change, nudge);
  const Shot one = co_await shoot(first);
  const Shot other = co_await shoot(later);
  co_return norm(apart(one.to, other.to)) <=
      std::clamp(kReplayRounding * magnification_ * magnification_, kLeastReplayMiss / 10, kMostReplayMiss);
}

// The orbit's scenario starts on the section, or with the drive. It is run as any other would be, which
// shows whatever the state does not hold. An event right at its start may act in it or not.
Task<bool> OrbitSearch::replay(const Found& found, PeriodicOrbit& orbit) {
  if (driven_ && !co_await driveRepeats(found)) {
    throw ScenarioError(section_ ? "section" : "period",
                        "what depends on t does not repeat after " + roughly(period_, 10) +
                            ". Give its exact period or a multiple, as a formula such as 2 pi/w");
  }
  const double t = found.at.point.t;
  const double wait = period_ > 0 ? period_ * std::ceil(t / period_ - kTie) - t : 0;
  for (const double aside : {0.0, kSimultaneous, -kSimultaneous}) {
    const double coast = wait + aside * (t + orbit.period);
    if (period_ == 0 && aside < 0) break;
    const Cursor first = co_await follow(found.at, {period_ > 0 ? 0 : found.route.crossings, coast});
    const Cursor later = co_await follow(found.at, {0, first.point.t - t + orbit.period});
    const Scenario scenario = scenarioFrom(first, later, orbit);
    const Cycle cycle{orbit.period, period_ == 0            ? found.route.coast
                                    : wait > kTie * period_ ? period_ - wait
                                                            : 0};
    try {
      if (!co_await repeats(scenario, cycle, found.shot.from)) continue;
    } catch (const ScenarioError&) {
      continue;  // rounding has put this start inside a wall
    }
    orbit.harmonics = co_await harmonicsOf(scenario, systems_, request_.columns, cycle);
    co_return true;
  }
  throw Breakdown(
      "a motion closes once, but does not repeat when it is run from there. An event may act only once or "
      "keep changing a parameter, or the orbit is too unstable to follow");
}

}  // namespace la
