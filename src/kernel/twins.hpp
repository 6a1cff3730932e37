#pragma once

#include "kernel/series.hpp"

namespace la {

// Whether the series of two runs gain from sharing the SIMD lanes, and can: a long program fills the lanes by
// itself, and a solver takes one matrix at a time.
bool suitsTwins(const SeriesKernel& kernel);

// The kernel for two runs at once, each of which gets the bits that it would alone. Value i of a snapshot, of
// the branches or of a row lies at 2 i for the first run, and at 2 i + 1 for the second.
const std::shared_ptr<const SeriesKernel>& twinsOf(const SeriesKernel& kernel);

}  // namespace la
