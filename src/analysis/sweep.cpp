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

void Sweep::work() {
  try {
    if (!running_) {
      steps_ = 0;
      running_ = begin_(cells_[values_.size()]);
    } else if (running_->done()) {
      finishCell(running_->reading());
    } else if (steps_++ == maxSteps_) {
      finishCell({.failure = "The run reached the limit of " + std::to_string(maxSteps_) + " steps a cell."});
    } else {
      running_->work();
    }
  } catch (const ScenarioError& error) {
    finishCell({.failure = (error.field.empty() ? "" : error.field + ": ") + error.what()});
  }
}

void Sweep::finishCell(Measured reading) {
  if (!reading.failure.empty()) failures_.push_back({cells_[values_.size()], std::move(reading.failure)});
  if (!reading.doubt.empty()) doubts_.push_back({cells_[values_.size()], std::move(reading.doubt)});
  values_.push_back(reading.value);
  points_.push_back(std::move(reading.points));
  running_.reset();
}

double Sweep::progress() const {
  if (done()) return 1;
  return (static_cast<double>(values_.size()) + (running_ ? running_->progress() : 0)) /
         static_cast<double>(cells_.size());
}

}  // namespace la
