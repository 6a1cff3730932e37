#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "linear/tolerances.hpp"

namespace la::landscape {

// Empty until it includes something.
struct Range {
  double low = kInfinity;
  double high = -kInfinity;

  [[nodiscard]] double width() const { return high - low; }
  [[nodiscard]] double at(double share) const { return low + share * width(); }
  [[nodiscard]] double shareOf(double value) const { return (value - low) / width(); }
  [[nodiscard]] bool contains(double value) const { return value >= low && value <= high; }
  [[nodiscard]] Range widened(double margin) const { return {low - margin, high + margin}; }
  [[nodiscard]] Range within(Range bounds) const {
    return {std::max(low, bounds.low), std::min(high, bounds.high)};
  }
  void include(double value) {
    if (!std::isfinite(value)) return;
    low = std::min(low, value);
    high = std::max(high, value);
  }
};

// A point of a figure, and the part of the plane that the figure shows.
using Spot = std::array<double, 2>;
using Window = std::array<Range, 2>;

inline double shareAt(std::size_t index, std::size_t count) {
  return static_cast<double>(index) / static_cast<double>(count - 1);
}

}  // namespace la::landscape
