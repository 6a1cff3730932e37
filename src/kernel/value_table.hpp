#pragma once

#include <cstdint>
#include <vector>

namespace la {

// The result of an instruction, by its place in the program.
using Value = std::uint32_t;

// Finds a value again by what it was made of. One array, as a program may have a million.
class ValueTable {
 public:
  struct Key {
    std::uint64_t operands;
    std::uint32_t operation;
  };

  // The value that the key has, which is `fresh` if it had none.
  Value& share(Key key, Value fresh);

 private:
  struct Entry {
    std::uint64_t operands = 0;
    std::uint32_t tag = 0;  // the operation plus 1, or 0 for no entry
    Value value = 0;
  };

  Entry& placeOf(std::uint64_t operands, std::uint32_t tag);

  std::vector<Entry> entries_;
  std::size_t count_ = 0;
};

}  // namespace la
