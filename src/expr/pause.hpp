#pragma once

#include <cstddef>
#include <functional>

namespace la {

// While it lives, long work on formulas calls `pause` every millisecond or so. That may use the engine for
// other work, on any other graph, before it returns. It may also throw, to end the work.
class Pauses {
 public:
  explicit Pauses(std::function<void()> pause);
  Pauses(const Pauses&) = delete;
  Pauses& operator=(const Pauses&) = delete;
  ~Pauses();
};

// Counts work, in operands or instructions.
void allowPause(std::size_t work = 1);

}  // namespace la
