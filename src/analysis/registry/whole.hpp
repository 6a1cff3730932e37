#pragma once

#include "analysis/registry/registry.hpp"
#include "analysis/task.hpp"
#include "linear/eigenvalues.hpp"

namespace la {

// An analysis that is sliced, but has nothing to show before its end. `start` is given the share that is
// done, to keep up to date, and lives as long as its task.
Begun beginWhole(std::function<Task<Datum>(double& progress)> start);

// As a list of [re, im].
Datum pairsOf(const std::vector<Complex>& values);

}  // namespace la
