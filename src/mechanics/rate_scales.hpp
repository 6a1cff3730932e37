#pragma once

#include "mechanics/scales.hpp"

namespace la {

// What the formulas say of one value of the state, apart from its rate. Each is 0 where they say nothing.
struct KnownSize {
  double limit = 0;  // over which they change their character
  double goal = 0;
};

// Sizes what follows typed equations, and shortens the time to theirs. The other sizes are taken as they are.
void sizeByRates(const Model& model, const Snapshot& at, std::span<const KnownSize> known, Scales& scales);

}  // namespace la
