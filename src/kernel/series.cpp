#include "kernel/series.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "linear/pair.hpp"

namespace la {
namespace {

// Enough to tell a divisor that changes from one that does not, and fewer than any series has.
constexpr std::size_t kDivisorOrders = 6;

// A pair that straddles two cache lines loads slowly.
double* aligned(double* values) {
  return values + reinterpret_cast<std::uintptr_t>(values) / sizeof(double) % 2;
}

// wasm_loop.cpp writes the same operations in the same order.
//
// The sums over j = 1..k-1 of x_j y_(k-j), for 2 * Count lanes. They run from the middle outwards, so that
// the newest row, which the previous order is still storing, is needed last. For squares y is x, and half the
// sum is enough.
template <std::size_t Count, bool Squares>
void convolve(const double* x, std::size_t toY, std::size_t width, std::size_t k, double* sums) {
  Pair totals[Count] = {};  // NOLINT(modernize-avoid-c-arrays): templates drop the type's attributes
  const double* low = x + (k - 1) / 2 * width;
  const double* high = x + (k / 2 + 1) * width;
  if (k % 2 == 0) {
    const double* middle = low + width;
    for (std::size_t i = 0; i < Count; ++i) {
      totals[i] = pairs(middle)[i] * (Squares ? pairs(middle)[i] * 0.5 : pairs(middle + toY)[i]);
    }
  }
  for (; low != x; low -= width, high += width) {
    for (std::size_t i = 0; i < Count; ++i) {
      if constexpr (Squares) {
        totals[i] += pairs(low)[i] * pairs(high)[i];
      } else {
        totals[i] += pairs(low)[i] * pairs(high + toY)[i] + pairs(high)[i] * pairs(low + toY)[i];
      }
    }
  }
  for (std::size_t i = 0; i < Count; ++i) pairs(sums)[i] = totals[i];
}

template <bool Squares>
void convolveLanes(const double* x, std::size_t lanes, std::size_t width, std::size_t k, double* sums) {
  std::size_t done = 0;
  for (; done + 8 <= lanes; done += 8) convolve<4, Squares>(x + done, lanes, width, k, sums + done);
  switch (lanes - done) {
    case 6: return convolve<3, Squares>(x + done, lanes, width, k, sums + done);
    case 4: return convolve<2, Squares>(x + done, lanes, width, k, sums + done);
    case 2: return convolve<1, Squares>(x + done, lanes, width, k, sums + done);
    default: return;
  }
}

}  // namespace

SeriesKernel::SeriesKernel(SeriesPrograms programs)
    : layout(programs.layout),
      steady(std::move(programs.steady)),
      begin(std::move(programs.begin)),
      solve(std::move(programs.solve)),
      order(std::move(programs.order), layout.loop) {}

Series::Series(std::shared_ptr<const SeriesKernel> kernel, const SaddleShape& shape, std::size_t order)
    : kernel_(std::move(kernel)),
      entryCount_(shape.places.size()),
      solver_(shape),
      order_(order),
      workspace_(kernel_->layout.workspaceSize),
      history_((order + 2) * kernel_->layout.loop.historyWidth() + 1),
      firstRow_(width(), 1) {
  const BlockHeader header{&solver_, kernel_->layout.unknownCount};
  if (!kernel_->layout.solvesInLine())
    std::memcpy(&workspace_[kernel_->layout.block], &header, sizeof header);
  for (std::size_t k = 1; k <= order; ++k) {
    double* row = aligned(history_.data()) + k * kernel_->layout.loop.historyWidth();
    row[OrderLoop::kOrder] = static_cast<double>(k);
    row[OrderLoop::kOverOrder] = 1 / static_cast<double>(k);
    row[OrderLoop::kOverNextOrder] = 1 / static_cast<double>(k + 1);
    row[OrderLoop::kIsFirst] = k == 1 ? 1 : 0;
  }
}

void Series::factor() {
  const SeriesLayout& layout = kernel_->layout;
  solver_.factor({workspace_.data() + layout.entries, entryCount_}, *active_);
  if (layout.solvesInLine()) solver_.tabulate(workspace_.data() + layout.block);
}

void Series::prepare(const Snapshot& snapshot, const double* branches, const ActiveRows& active) {
  branches_ = branches;
  active_ = &active;
  kernel_->steady(const_cast<double*>(snapshot.data()), const_cast<double*>(branches), workspace_.data(),
                  nullptr);
  if (kernel_->layout.unknownCount > 0 && kernel_->layout.steadyMatrix) factor();
}

void Series::begin(const Snapshot& snapshot) {
  auto* symbols = const_cast<double*>(snapshot.data());
  auto* branches = const_cast<double*>(branches_);
  kernel_->begin(symbols, branches, workspace_.data(), firstRow_.data());
  if (kernel_->layout.unknownCount == 0) return;
  if (!kernel_->layout.steadyMatrix) factor();
  kernel_->solve(symbols, branches, workspace_.data(), firstRow_.data());
}

void Series::expand(std::span<const double> state, double unit, double* rows) {
  const OrderLoop loop = kernel_->layout.loop;
  double* workspace = workspace_.data();
  workspace[SeriesLayout::kUnit] = unit;
  std::size_t i = 0;
  for (; i + 1 < state.size(); i += 2) {
    *pairs(rows + i) = *pairs(&state[i]);
    const double* rates = workspace + SeriesLayout::kRates + i;
    *pairs(rows + loop.width + i) = unit * Pair{rates[0], rates[1]};
  }
  for (std::size_t j = i; j < loop.width; j += 2) *pairs(rows + j) = *pairs(&firstRow_[j]);
  if (i < state.size()) {
    rows[i] = state[i];
    rows[loop.width + i] = unit * workspace[SeriesLayout::kRates + i];
  }

  double* history = aligned(history_.data());
  const std::size_t stride = loop.historyWidth();
  // The state is one order ahead of the outputs.
  const std::size_t last = kernel_->layout.outputCount > 0 ? order_ : order_ - 1;
  if (const Kernel::Entry whole = kernel_->order.loop()) {
    return whole(history + stride, history + (last + 1) * stride, workspace, rows + loop.width);
  }
  const double* lanes = history + OrderLoop::kLanes;
  double* sums = workspace + loop.sums;
  for (std::size_t k = 1; k <= last; ++k) {
    convolveLanes<false>(lanes, loop.products, stride, k, sums);
    convolveLanes<true>(lanes + std::size_t{2} * loop.products, loop.squares, stride, k,
                        sums + loop.products);
    kernel_->order(history + k * stride, nullptr, workspace, rows + k * loop.width);
  }
}

double Series::divisorChange(double tau) const {
  const double* history = aligned(const_cast<double*>(history_.data()));
  const std::size_t stride = kernel_->layout.loop.historyWidth();
  double largest = 0;
  for (const auto [lane, overStart] : kernel_->layout.divisors) {
    double change = 0;
    for (std::size_t k = kDivisorOrders; k > 0; --k)
      change = (change + std::abs(history[k * stride + lane])) * tau;
    change *= std::abs(workspace_[overStart]);
    largest = change > largest ? change : largest;
  }
  return largest;
}

}  // namespace la
