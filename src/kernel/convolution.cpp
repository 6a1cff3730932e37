// The sums over j = 1..k-1 of x_j y_(k-j). They run from the middle outwards, so that the newest row, which
// the previous order is still storing, is needed last. For squares y is x, and half the sum is enough.
// wasm_loop.cpp writes the same operations in the same order.
#include "kernel/convolution.hpp"

#include <algorithm>
#include <span>

#include "expr/pair.hpp"

namespace la {
namespace {

// One row's coefficients of two lanes.
template <bool Squares>
struct Factors {
  Pair x;
  Pair y;

  Factors(const double* row, OrderLoop::Places places)
      : x(*pairs(row + places.left)), y(Squares ? x : *pairs(row + places.right)) {}
  [[nodiscard]] Pair middleTerm() const { return x * (Squares ? x * 0.5 : y); }
  [[nodiscard]] Pair termsWith(const Factors& high) const {
    return Squares ? x * high.x : x * high.y + high.x * y;
  }
};

// The sums of an odd order, and all but the outermost terms of the next one's, for the same loads.
template <bool Squares>
struct TwoOrders {
  OrderLoop::Places places;
  Factors<Squares> high;
  Pair odd = {0, 0};
  Pair even = high.middleTerm();

  TwoOrders(const double* middle, OrderLoop::Places own) : places(own), high(middle, own) {}

  void widen(const double* low, const double* higher) {
    const Factors<Squares> own(low, places);
    odd += own.termsWith(high);
    high = {higher, places};
    even += own.termsWith(high);
  }
  void finish(const double* first, double* sums, double* ahead) const {
    *pairs(sums) = odd + Factors<Squares>(first, places).termsWith(high);
    *pairs(ahead) = even;
  }
};

// `first` is row 1, and k is at least 2.
template <bool Squares>
[[gnu::noinline]] void convolvePairs(std::span<const OrderLoop::Places> all, const double* first,
                                     std::size_t width, std::size_t k, double* sums, double* ahead) {
  if (k % 2 == 0) {
    for (std::size_t i = 0; i < all.size(); ++i) {
      const Factors<Squares> oldest(first, all[i]);
      *pairs(sums + 2 * i) =
          k == 2 ? oldest.middleTerm()
                 : *pairs(ahead + 2 * i) + oldest.termsWith({first + (k - 2) * width, all[i]});
    }
    return;
  }
  // Two pairs go side by side. A pair left over is done twice.
  for (std::size_t i = 0; i < all.size(); i += 2) {
    const std::size_t next = std::min(i + 1, all.size() - 1);
    const double* high = first + k / 2 * width;
    TwoOrders<Squares> one(high, all[i]);
    TwoOrders<Squares> other(high, all[next]);
    for (const double* low = high - width; low != first; low -= width) {
      high += width;
      one.widen(low, high);
      other.widen(low, high);
    }
    one.finish(first, sums + 2 * i, ahead + 2 * i);
    other.finish(first, sums + 2 * next, ahead + 2 * next);
  }
}

}  // namespace

void convolve(const OrderLoop& loop, const double* history, std::size_t k, double* sums) {
  const std::span all(loop.pairs);
  if (k == 1) {
    std::fill_n(sums, 2 * all.size(), 0);
    return;
  }
  const std::size_t width = loop.historyWidth;
  double* ahead = sums + 2 * all.size();
  const std::size_t products = std::size_t{2} * loop.productPairs;
  convolvePairs<false>(all.first(loop.productPairs), history + width, width, k, sums, ahead);
  convolvePairs<true>(all.subspan(loop.productPairs), history + width, width, k, sums + products,
                      ahead + products);
}

}  // namespace la
