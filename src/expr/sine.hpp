#pragma once

#include "expr/pair.hpp"

namespace la {

// The sine and then the cosine, each to within one unit in the last place. A step of most models waits for
// these. Here they share the SIMD lanes and take no branch on the quadrant, unlike the C library's.
Pair sineAndCosine(double angle);

}  // namespace la
