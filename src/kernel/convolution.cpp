// The sums over j = 1..k-1 of x_j y_(k-j). They run from the middle outwards, so that the newest row, which
// the previous order is still storing, is needed last. For squares y is x, and half the sum is enough.
// wasm_loop.cpp writes the same operations in the same order.
#include "kernel/convolution.hpp"

#include <algorithm>

#include "linear/pair.hpp"

namespace la {
namespace {

// One row's coefficients of two lanes.
template <bool Squares>
struct Factors {
  Pair x;
  Pair y;

  Factors(const double* left, std::size_t toRight)
      : x(*pairs(left)), y(Squares ? x : *pairs(left + toRight)) {}
  [[nodiscard]] Pair middleTerm() const { return x * (Squares ? x * 0.5 : y); }
  [[nodiscard]] Pair termsWith(const Factors& high) const {
    return Squares ? x * high.x : x * high.y + high.x * y;
  }
};

// The sums of an odd order, and all but the outermost terms of the next one's, for the same loads.
template <bool Squares>
struct TwoOrders {
  Factors<Squares> high;
  Pair odd = {0, 0};
  Pair even = high.middleTerm();

  void widen(const double* low, const double* higher, std::size_t toRight) {
    const Factors<Squares> own(low, toRight);
    odd += own.termsWith(high);
    high = {higher, toRight};
    even += own.termsWith(high);
  }
  void finish(const double* first, std::size_t toRight, double* sums, double* ahead) const {
    *pairs(sums) = odd + Factors<Squares>(first, toRight).termsWith(high);
    *pairs(ahead) = even;
  }
};

// `first` is in row 1, and k is at least 2.
template <bool Squares>
void convolveLanes(const double* first, std::size_t lanes, std::size_t width, std::size_t k, double* sums,
                   double* ahead) {
  if (k % 2 == 0) {
    for (std::size_t i = 0; i < lanes; i += 2) {
      const Factors<Squares> oldest(first + i, lanes);
      *pairs(sums + i) = k == 2 ? oldest.middleTerm()
                                : *pairs(ahead + i) + oldest.termsWith({first + i + (k - 2) * width, lanes});
    }
    return;
  }
  // Two pairs go side by side. A pair left over is done twice.
  for (std::size_t i = 0; i < lanes; i += 4) {
    const std::size_t next = i + 2 < lanes ? 2 : 0;
    const double* high = first + i + k / 2 * width;
    TwoOrders<Squares> one{{high, lanes}};
    TwoOrders<Squares> other{{high + next, lanes}};
    for (const double* low = high - width; low != first + i; low -= width) {
      high += width;
      one.widen(low, high, lanes);
      other.widen(low + next, high + next, lanes);
    }
    one.finish(first + i, lanes, sums + i, ahead + i);
    other.finish(first + i + next, lanes, sums + i + next, ahead + i + next);
  }
}

}  // namespace

void convolve(const OrderLoop& loop, const double* history, std::size_t k, double* sums, double* ahead) {
  if (k == 1) {
    std::fill_n(sums, loop.products + loop.squares, 0);
    return;
  }
  const std::size_t width = loop.historyWidth();
  const double* first = history + width + OrderLoop::kLanes;
  convolveLanes<false>(first, loop.products, width, k, sums, ahead);
  convolveLanes<true>(first + std::size_t{2} * loop.products, loop.squares, width, k, sums + loop.products,
                      ahead + loop.products);
}

}  // namespace la
