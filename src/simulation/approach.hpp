#pragma once

#include "simulation/conditions.hpp"

namespace la {

// These begin from a snapshot that meets `kept`, and keep meeting them. The first lowers the sum of the
// squares of the goals' misses, and the second the distance to `origin`.
void approachGoals(const Conditions& kept, const std::vector<Condition>& goals, Snapshot& snapshot);
void approachOrigin(const Conditions& kept, const Snapshot& origin, Snapshot& snapshot);

}  // namespace la
