#pragma once

#include <memory>

#include "expr/snapshot.hpp"
#include "kernel/zeros.hpp"
#include "linear/saddle.hpp"
#include "mechanics/rows.hpp"
#include "mechanics/scales.hpp"

namespace la {

// What stays fixed between two events.
struct Mode {
  Snapshot snapshot;  // the parameters and discrete values
  std::shared_ptr<const Scales> scales;
  Vector branches;                     // +1 or -1 for each switch; 0 until it has left its zero
  std::vector<RowStatus> status = {};  // by row
  ActiveRows active = {};
  // The largest change that impacts have made to each velocity, and the way that it covers. Their rounding
  // stays in a body that they leave at rest. Empty before the first.
  Vector kicks = {};
  bool needsAllRows = false;  // whether a row holds that is not permanent
  Zeros zeros = {};           // the model's `sleepers` that have never woken
  std::size_t wakings = 0;

  [[nodiscard]] bool holds(std::size_t row) const { return status[row] == RowStatus::holding; }
};

}  // namespace la
