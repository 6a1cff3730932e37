#pragma once

#include "analysis/fit/descent.hpp"

namespace la {

// How well the readings tell the values at a minimum.
struct Certainty {
  Vector errors;  // standard errors; infinite for a value in one of the groups
  Matrix correlations;
  // Values that can change together with no effect on the fit. One alone has no effect at all.
  std::vector<std::vector<std::size_t>> inseparable;
};

Certainty certaintyOf(Misfit& misfit, double blur);

}  // namespace la
