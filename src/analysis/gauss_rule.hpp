#pragma once

#include <array>

namespace la {

// Gauss and Legendre's rule of 8 points, on [-1, 1]: each node stands for its mirror image too.
inline constexpr std::array<std::array<double, 2>, 4> kGaussRule{{{0.1834346424956498, 0.3626837833783620},
                                                                  {0.5255324099163290, 0.3137066458778873},
                                                                  {0.7966664774136267, 0.2223810344533745},
                                                                  {0.9602898564975363, 0.1012285362903763}}};

}  // namespace la
