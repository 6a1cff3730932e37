#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace la {

// A longer program is compiled in parts, as optimising compilers slow down more than linearly with size.
constexpr std::size_t kPartLength = 1200;
// A loop is compiled whole, with sums of its own, which is worth the wait up to this length.
constexpr std::size_t kLongestLoop = 3000;

// The loop over the orders k of a Taylor series, around a program that serves every order.
//
// Each recurrence needs one sum over j = 1..k-1 of x_j y_(k-j) from earlier orders, and a few operations on
// orders 0 and k. So each product has a lane, and the loop does all those sums, two lanes at a
// time, before it runs the program. Code then grows with the formulas, and not with the square of the order.
//
// Compiled as a whole, it takes (history row 1, the history row past the last, workspace, coefficient row 1).
struct OrderLoop {
  static constexpr std::uint8_t kHistory = 0;
  static constexpr std::uint8_t kHistoryEnd = 1;
  static constexpr std::uint8_t kWorkspace = 2;
  static constexpr std::uint8_t kCoefficients = 3;

  // A row of the history begins with these. Then come the factors, in pairs. Lanes share those that are
  // equal, which keeps the history in the fastest cache.
  static constexpr std::uint32_t kOrder = 0;
  static constexpr std::uint32_t kOverOrder = 1;
  static constexpr std::uint32_t kOverNextOrder = 2;
  static constexpr std::uint32_t kIsFirst = 3;
  static constexpr std::uint32_t kFactors = 4;

  // Where a pair of lanes has its factors in a row. Those of squares are one.
  struct Places {
    std::uint32_t left;
    std::uint32_t right;
  };

  std::vector<Places> pairs;  // of products, and then of squares
  std::uint32_t productPairs = 0;
  std::uint32_t historyWidth = kFactors;
  std::uint32_t sums = 0;   // in the workspace, by lane. A square has half of its sum
  std::uint32_t width = 0;  // of a row of coefficients
};

}  // namespace la
