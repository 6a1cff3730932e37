#pragma once

#include "linear/saddle.hpp"

namespace la {

// An order of elimination that keeps the factors sparse: always the unknown with the fewest neighbours left.
std::vector<std::size_t> minimumDegreeOrder(const SaddleShape& shape);

}  // namespace la
