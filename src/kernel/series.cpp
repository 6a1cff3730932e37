#include "kernel/series.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "kernel/convolution.hpp"

namespace la {
namespace {

// Enough to tell a divisor that changes from one that does not, and fewer than any series has.
constexpr std::size_t kDivisorOrders = 6;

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
      room_(kernel_->layout.workspaceSize + 1 + (order + 2) * kernel_->layout.loop.historyWidth + 1),
      workspace_(alignedPair(room_.data())),
      history_(alignedPair(workspace_ + kernel_->layout.workspaceSize)),
      firstRow_(width(), 1) {
  const BlockHeader header{&solver_, kernel_->layout.unknownCount};
  if (!kernel_->layout.solvesInLine())
    std::memcpy(&workspace_[kernel_->layout.block], &header, sizeof header);
  for (std::size_t k = 1; k <= order; ++k) {
    double* row = history_ + k * kernel_->layout.loop.historyWidth;
    row[OrderLoop::kOrder] = static_cast<double>(k);
    row[OrderLoop::kOverOrder] = 1 / static_cast<double>(k);
    row[OrderLoop::kOverNextOrder] = 1 / static_cast<double>(k + 1);
    row[OrderLoop::kIsFirst] = k == 1 ? 1 : 0;
  }
}

void Series::factor() {
  const SeriesLayout& layout = kernel_->layout;
  solver_.factor({workspace_ + layout.entries, entryCount_}, *active_);
  if (layout.solvesInLine()) solver_.tabulate(workspace_ + layout.block);
}

void Series::prepare(const double* snapshot, const double* branches, const ActiveRows& active) {
  branches_ = branches;
  active_ = &active;
  kernel_->steady(const_cast<double*>(snapshot), const_cast<double*>(branches), workspace_, nullptr);
  if (kernel_->layout.needsFactoring && kernel_->layout.steadyMatrix) factor();
}

void Series::begin(const double* snapshot) {
  auto* symbols = const_cast<double*>(snapshot);
  auto* branches = const_cast<double*>(branches_);
  kernel_->begin(symbols, branches, workspace_, firstRow_.data());
  if (kernel_->layout.unknownCount == 0) return;
  if (kernel_->layout.needsFactoring && !kernel_->layout.steadyMatrix) factor();
  kernel_->solve(symbols, branches, workspace_, firstRow_.data());
}

void Series::expand(const double* state, Pair unit, double* rows) {
  const OrderLoop& loop = kernel_->layout.loop;
  const std::size_t width = loop.width;
  const std::size_t stateSize = kernel_->layout.stateSize;
  double* workspace = workspace_;
  *pairs(workspace + SeriesLayout::kUnit) = unit;
  std::size_t i = 0;
  for (; i + 1 < stateSize; i += 2) {
    *pairs(rows + i) = *pairs(&state[i]);
    *pairs(rows + width + i) = unit * *pairs(workspace + SeriesLayout::kRates + i);
  }
  for (std::size_t j = i; j < width; j += 2) *pairs(rows + j) = *pairs(&firstRow_[j]);
  if (i < stateSize) {
    rows[i] = state[i];
    rows[width + i] = unit[0] * workspace[SeriesLayout::kRates + i];
  }

  double* history = history_;
  const std::size_t stride = loop.historyWidth;
  // The state is one order ahead of the outputs.
  const std::size_t last = kernel_->layout.outputCount > 0 ? order_ : order_ - 1;
  if (const Kernel::Entry whole = kernel_->order.loop()) {
    return whole(history + stride, history + (last + 1) * stride, workspace, rows + width);
  }
  for (std::size_t k = 1; k <= last; ++k) {
    convolve(loop, history, k, workspace + loop.sums);
    kernel_->order(history + k * stride, nullptr, workspace, rows + k * width);
  }
}

double Series::divisorChange(double tau, std::size_t twin) const {
  const std::size_t stride = kernel_->layout.loop.historyWidth;
  double largest = 0;
  for (const auto [place, overStart] : kernel_->layout.divisors) {
    double change = 0;
    for (std::size_t k = kDivisorOrders; k > 0; --k)
      change = (change + std::abs(history_[k * stride + place + twin])) * tau;
    change *= std::abs(workspace_[overStart + twin]);
    largest = change > largest ? change : largest;
  }
  return largest;
}

}  // namespace la
