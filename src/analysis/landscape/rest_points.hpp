#pragma once

#include <functional>

#include "analysis/landscape/range.hpp"
#include "analysis/task.hpp"

namespace la::landscape {

// A velocity at each point of the unit square, which stands for a window. It is NaN where there is none.
using Flow = std::function<Spot(Spot)>;

inline Spot spotIn(const Window& window, Spot shares) {
  return {window[0].at(shares[0]), window[1].at(shares[1])};
}
inline double distanceBetween(Spot a, Spot b) { return std::hypot(a[0] - b[0], a[1] - b[1]); }

struct RestPoint {
  enum class Kind : std::uint8_t { centre, saddle, sink, source };
  Spot at;
  Kind kind;
  // Its slower rate, roughly as a share of the faster. Along a line of rest points it is only rounding.
  double isolation;
  // Of a saddle: the directions in which the flow leaves it, and arrives.
  std::array<Spot, 2> ways = {};
};

// The isolated zeros of a flow, by Newton's method from a grid of so many columns and rows. From left to
// right.
Task<std::vector<RestPoint>> findRestPoints(const Flow& flow, std::array<std::size_t, 2> grid);

}  // namespace la::landscape
