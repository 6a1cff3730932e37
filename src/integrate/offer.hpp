#pragma once

#include <array>

#include "integrate/step.hpp"

namespace la {

// A run's part of a Taylor step that is proposed and confirmed. If that is of two runs, their values
// alternate.
struct Offer {
  const Step* shared = nullptr;  // for its rows alone
  const double* sharedEnd = nullptr;
  std::size_t twin = 0;
  std::size_t runs = 2;
  double start = 0;
  double end = 0;
  double unit = 1;
  double nextSize = 0;
  double length = 0;               // in that unit
  std::array<double, 2> gauges{};  // at the end

  [[nodiscard]] std::size_t placeOf(std::size_t column) const { return runs * column + twin; }

  void writeEnd(Vector& state) const {
    const double* value = sharedEnd + twin;
    for (double& own : state) {
      own = *value;
      value += runs;
    }
  }

  // For one of two runs.
  void write(Step& step) const {
    step.start = start;
    step.end = end;
    step.unit = unit;
    step.nextSize = nextSize;
    step.order = shared->order;
    step.width = shared->width / 2;
    const std::size_t count = shared->rows.size() / 2;
    if (step.rows.size() != count) step.rows.resize(count);
    const double* from = shared->rows.data() + twin;
    double* to = step.rows.data();
    for (std::size_t i = 0; i < count; i += 2) *pairs(to + i) = Pair{from[2 * i], from[2 * i + 2]};
  }
};

}  // namespace la
