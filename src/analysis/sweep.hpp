#pragma once

#include <functional>

#include "analysis/measure.hpp"

namespace la {

// Values from `from` to `to`, evenly spaced in themselves or in their logarithm.
Vector axisValues(double from, double to, std::size_t count, bool logarithmic);

// Measures a list of cells. Nothing passes from one to the next, so any split of the list gives the same.
class Sweep : public Job {
 public:
  // Throws a ScenarioError for a cell that cannot begin.
  using Begin = std::function<std::unique_ptr<Measurement>(std::size_t cell)>;
  struct Remark {
    std::size_t cell;
    std::string reason;
  };

  Sweep(std::vector<std::size_t> cells, Begin begin, std::size_t maxSteps)
      : cells_(std::move(cells)), begin_(std::move(begin)), maxSteps_(maxSteps) {}

  [[nodiscard]] bool done() const override { return values_.size() == cells_.size(); }
  void work() override;
  [[nodiscard]] double progress() const override;

  [[nodiscard]] const Vector& values() const { return values_; }
  [[nodiscard]] const std::vector<Vector>& points() const { return points_; }
  [[nodiscard]] const std::vector<Remark>& failures() const { return failures_; }
  [[nodiscard]] const std::vector<Remark>& doubts() const { return doubts_; }

 private:
  void finishCell(Measured reading);

  std::vector<std::size_t> cells_;
  Begin begin_;
  std::size_t maxSteps_;
  std::unique_ptr<Measurement> running_;
  std::size_t steps_ = 0;
  Vector values_;
  std::vector<Vector> points_;
  std::vector<Remark> failures_;
  std::vector<Remark> doubts_;
};

}  // namespace la
