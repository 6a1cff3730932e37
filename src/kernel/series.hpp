#pragma once

#include <memory>
#include <span>

#include "expr/pair.hpp"
#include "kernel/kernel.hpp"
#include "kernel/series_program.hpp"
#include "linear/saddle.hpp"

namespace la {

// The compiled recurrences of a system's Taylor series. Runs of one model share it.
struct SeriesKernel {
  explicit SeriesKernel(SeriesPrograms programs);

  SeriesLayout layout;
  Kernel steady;
  Kernel begin;
  Kernel solve;
  Kernel order;
  mutable std::shared_ptr<const SeriesKernel> twins;  // made by `twinsOf`
};

// The working memory with which one run expands its series.
class Series {
 public:
  Series(std::shared_ptr<const SeriesKernel> kernel, const SaddleShape& shape, std::size_t order);
  // The workspace points at the solver.
  Series(const Series&) = delete;
  Series& operator=(const Series&) = delete;

  // After the parameters, discrete values, branches or active rows have changed. Those must outlive their
  // use.
  void prepare(const double* snapshot, const double* branches, const ActiveRows& active);

  // Order 0 at the snapshot's time and state.
  void begin(const double* snapshot);
  [[nodiscard]] std::span<const double> rates() const {
    return {workspace_ + SeriesLayout::kRates, kernel_->layout.stateSize};
  }

  [[nodiscard]] const double* gauges() const { return workspace_ + kernel_->layout.gauges; }

  // Writes the rows 0 to `order`, `width()` apart, about the point of the last `begin`. It needs room for one
  // more, and leaves the spare column as it is but for a 1 in row 0. Even columns take the first `unit`, and
  // odd ones the second.
  void expand(const double* state, Pair unit, double* rows);
  [[nodiscard]] std::size_t width() const { return kernel_->layout.loop.width; }

  // About the largest share of itself by which a divisor or a root of the last expansion changes up to `tau`.
  [[nodiscard]] double divisorChange(double tau, std::size_t twin = 0) const;

 private:
  void factor();

  std::shared_ptr<const SeriesKernel> kernel_;
  std::size_t entryCount_;
  SaddleSolver solver_;
  const double* branches_ = nullptr;
  const ActiveRows* active_ = nullptr;
  std::size_t order_;
  Vector room_;  // for these two
  double* workspace_;
  double* history_;
  Vector firstRow_;
};

}  // namespace la
