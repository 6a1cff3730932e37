#pragma once

#include <numbers>

#include "analysis/landscape/reduced.hpp"

namespace la::landscape {

// For an axis that repeats: the turn or two that are in use, or else the one in which the motion starts. The
// margin shows what lies at half a turn.
inline Range turnsInUse(const Axis& axis, double start) {
  constexpr double kPi = std::numbers::pi;
  constexpr double kReach = 1.2 * kPi;
  const auto middleNear = [](double angle) { return 2 * kPi * std::round(angle / (2 * kPi)); };
  const Range own = Range{middleNear(start), middleNear(start)}.widened(kReach);
  if (own.contains(axis.used.low) && own.contains(axis.used.high)) return own;
  const Range middles{middleNear(axis.used.low), middleNear(axis.used.high)};
  return middles.width() < 3 * kPi ? middles.widened(kReach) : own;
}

// The width that the run takes, unless it all but stands still.
inline double widthInUse(const Axis& axis) {
  constexpr double kStill = 1e-3;
  return axis.used.width() > kStill * axis.span ? axis.used.width() : axis.span;
}

}  // namespace la::landscape
