#pragma once

#include <string>
#include <vector>

namespace la {

// The value that the `i` of `i=1..N` has for one member.
struct IndexValue {
  std::string name;
  double value = 0;
};

using Indices = std::vector<IndexValue>;

}  // namespace la
