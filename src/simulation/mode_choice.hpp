#pragma once

#include <functional>
#include <optional>

#include "simulation/grips.hpp"

namespace la {

struct ModeChoice {
  std::vector<RowStatus> status;
  Vector branches;
};

// The mode of the step to come, once no contact approaches. It reports the contacts that rest or release.
// With `grips` it has the cursor `adopt` choices on the way, and is empty if Coulomb's law allows none.
std::optional<ModeChoice> chooseMode(Junction& junction, Grips* grips,
                                     const std::function<void(const ModeChoice&)>& adopt);

}  // namespace la
