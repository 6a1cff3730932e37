#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "expr/graph.hpp"

namespace la {

// Symbols that are 0 for now, so that code can be written without all that they multiply. Null for none.
using Zeros = std::shared_ptr<const std::vector<Expr>>;

constexpr std::size_t kSetsOfZerosKept = 3;

// What was written for the last few sets of zeros.
template <class Written>
class ByZeros {
 public:
  template <class Write>
  const std::shared_ptr<const Written>& find(const Zeros& zeros, const Write& write) {
    for (auto& [known, written] : kept_) {
      if (known != zeros && *known == *zeros) known = zeros;
      if (known == zeros) return written;
    }
    if (kept_.size() == kSetsOfZerosKept) kept_.erase(kept_.begin());
    return kept_.emplace_back(zeros, write()).second;
  }

 private:
  std::vector<std::pair<Zeros, std::shared_ptr<const Written>>> kept_;
};

}  // namespace la
