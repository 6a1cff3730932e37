#pragma once

#include "integrate/mode.hpp"
#include "mechanics/model.hpp"

namespace la {

// The `zeros` of a run's first mode.
Zeros sleepersAt(const Model& model, const Snapshot& start);
// Copies the discrete values into a mode, and wakes the sleepers that are no longer 0.
void takeDiscretes(const Model& model, const Snapshot& snapshot, Mode& mode);

}  // namespace la
