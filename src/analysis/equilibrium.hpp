#pragma once

#include "analysis/statics.hpp"
#include "analysis/task.hpp"

namespace la {

// The balanced configuration nearest to a start in the mass metric, and of equally near ones the lowest.
// Throws a ScenarioError if none is found.
Task<Configuration> findEquilibrium(const Statics& statics, const Configuration& start, const Scales& scales);

// Those at other places than `nearest` that the same search comes upon, and those near the lowest's mirror
// image or half a turn of an angle from it. The lowest comes first. There may be more.
Task<std::vector<Configuration>> findOtherEquilibria(const Statics& statics, const Configuration& start,
                                                     const Configuration& nearest, const Scales& scales);

}  // namespace la
