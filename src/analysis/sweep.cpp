#include "analysis/sweep.hpp"

#include <cmath>

#include "expr/error.hpp"

namespace la {

Vector axisValues(double from, double to, std::size_t count, bool logarithmic) {
  Vector values{from};
  const auto last = static_cast<double>(count - 1);
  for (std::size_t i = 1; i + 1 < count; ++i) {
    const auto index = static_cast<double>(i);
    // In this form a symmetric range gives symmetric values, and whole numbers stay whole.
    values.push_back(logarithmic ? from * std::pow(to / from, index / last)
                                 : (from * (last - index) + to * index) / last);
  }
  if (count > 1) values.push_back(to);
  return values;
}

namespace {

Measured failureOf(const ScenarioError& error) {
  return {.failure = (error.field.empty() ? "" : error.field + ": ") + error.what()};
}

}  // namespace

void Sweep::work() {
  auto& [first, second] = lanes_;
  if (!first.running) std::swap(first, second);
  if (begun_ < cells_.size() && !second.running) {
    if (!first.running) return beginCell(first);
    if (first.runner.run != nullptr && tandem_.suits(*first.runner.run)) return beginCell(second);
  }
  if (!second.running) return advance(first);
  const std::array<bool, 2> due = tandem_.advance(first.runner, second.runner, maxSteps_);
  if (due[0]) advance(first);
  if (due[1]) advance(second);
}

void Sweep::beginCell(Lane& lane) {
  lane = {.place = begun_++};
  try {
    lane.running = begin_(cells_[lane.place]);
    lane.runner = lane.running->runner();
    if (lane.running->done()) finishCell(lane, lane.running->reading());
  } catch (const ScenarioError& error) {
    finishCell(lane, failureOf(error));
  }
}

void Sweep::advance(Lane& lane) {
  try {
    lane.running->work();
    lane.steps = lane.runner.run != nullptr ? lane.runner.run->cursor().steps : lane.steps + 1;
    if (lane.running->done()) {
      finishCell(lane, lane.running->reading());
    } else if (lane.steps == maxSteps_) {
      finishCell(lane,
                 {.failure = "The run reached the limit of " + std::to_string(maxSteps_) + " steps a cell."});
    }
  } catch (const ScenarioError& error) {
    finishCell(lane, failureOf(error));
  }
}

void Sweep::finishCell(Lane& lane, Measured reading) {
  early_.emplace(lane.place, std::move(reading));
  lane = {};
  while (const auto next = early_.extract(values_.size())) {
    Measured& due = next.mapped();
    const std::size_t cell = cells_[next.key()];
    if (!due.failure.empty()) failures_.push_back({cell, std::move(due.failure)});
    if (!due.doubt.empty()) doubts_.push_back({cell, std::move(due.doubt)});
    values_.push_back(due.value);
    points_.push_back(std::move(due.points));
  }
}

double Sweep::progress() const {
  if (done()) return 1;
  auto finished = static_cast<double>(values_.size() + early_.size());
  for (const Lane& lane : lanes_) finished += lane.running ? lane.running->progress() : 0;
  return finished / static_cast<double>(cells_.size());
}

}  // namespace la
