#pragma once

#include <array>
#include <functional>
#include <map>

#include "analysis/measure.hpp"

namespace la {

// Values from `from` to `to`, evenly spaced in themselves or in their logarithm.
Vector axisValues(double from, double to, std::size_t count, bool logarithmic);

// Measures a list of cells. Nothing passes from one to the next, so any split of the list gives the same.
// Where a `Tandem` suits them, two run at a time.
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
  struct Lane {
    std::unique_ptr<Measurement> running;
    Tandem::Runner runner;
    std::size_t place = 0;  // in the list
    std::size_t steps = 0;  // or pieces of work, without a runner
  };

  void beginCell(Lane& lane);
  void advance(Lane& lane);
  void finishCell(Lane& lane, Measured reading);

  std::vector<std::size_t> cells_;
  Begin begin_;
  std::size_t maxSteps_;
  std::array<Lane, 2> lanes_;
  Tandem tandem_;
  std::size_t begun_ = 0;
  std::map<std::size_t, Measured> early_;  // by place: those that wait for a cell before them
  Vector values_;
  std::vector<Vector> points_;
  std::vector<Remark> failures_;
  std::vector<Remark> doubts_;
};

}  // namespace la
