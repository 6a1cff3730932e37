#include "render/label_places.hpp"

#include <algorithm>
#include <cmath>

namespace la {
namespace {

// Labels that only touch are clear, whatever the rounding.
constexpr double kTouching = 0.01;  // pixels

bool covers(const Rect& a, const Rect& b) {
  return std::min(a.right, b.right) - std::max(a.left, b.left) > kTouching &&
         std::min(a.bottom, b.bottom) - std::max(a.top, b.top) > kTouching;
}

}  // namespace

double shiftClearOf(const Rect& label, std::span<const Rect> others, const Rect& area, double reach) {
  const auto isClear = [&](const Rect& place) {
    return std::ranges::none_of(others, [&](const Rect& other) { return covers(place, other); });
  };
  if (isClear(label)) return 0;
  double best = 0;
  for (const Rect& other : others) {
    for (const double shift : {other.top - label.bottom, other.bottom - label.top}) {
      const Rect place = label.lowered(shift);
      if (std::abs(shift) >= reach || place.top < area.top || place.bottom > area.bottom || !isClear(place))
        continue;
      best = shift;
      reach = std::abs(shift);
    }
  }
  return best;
}

}  // namespace la
