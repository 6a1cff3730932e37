#pragma once

#include <span>

#include "render/geometry.hpp"

namespace la {

// How far down a label must move to cover none of the others and stay in the area: the least way, up or
// down. It is 0 if no such place is within `reach`, as a label far from its subject would mislead.
double shiftClearOf(const Rect& label, std::span<const Rect> others, const Rect& area, double reach);

}  // namespace la
