#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "kernel/program.hpp"

namespace la {

// Chooses instructions of a program that can run side by side, in the two lanes of a SIMD register: like
// operations, or the sine and cosine of one value. Partners are equally deep, so neither waits for the other.
class Pairing {
 public:
  using Two = std::pair<Value, Value>;

  explicit Pairing(const Program& program);

  // Pairs the two if they are alike and free, and then their operands, and their users if each has one.
  void propose(Value first, Value second) { join(first, second, 0); }

  // The value with its partner, in the order of their lanes. One that is alone fills both.
  [[nodiscard]] Two pairOf(Value value) const;
  // What the lanes of `pairOf(value)` take as their left operands, and as their right ones.
  [[nodiscard]] std::pair<Two, Two> operandsOf(Value value) const;
  [[nodiscard]] std::uint32_t depthOf(Value value) const { return notes_[value].depth; }
  [[nodiscard]] std::optional<Value> soleUserOf(Value value) const;

 private:
  struct Note {
    Value partner = 0;
    Value user = 0;
    std::uint32_t uses = 0;
    std::uint32_t depth = 0;
    bool second = false;
    bool swapped = false;  // whether a second one's operands change places, to match its partner's
  };

  [[nodiscard]] bool areAlike(Value first, Value second) const;
  [[nodiscard]] int affinity(Value first, Value second) const;
  void join(Value first, Value second, int distance);

  const Program& program_;
  std::vector<Note> notes_;
};

// Whether these are an even slot and the next, and are best loaded at once. What lies behind the first two
// pointers has just been stored singly, and a processor cannot pass two stores on to one load.
inline bool formPair(Slot first, Slot second) {
  return first.pointer >= 2 && first.pointer == second.pointer && first.index % 2 == 0 &&
         second.index == first.index + 1;
}

}  // namespace la
