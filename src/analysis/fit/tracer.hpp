#pragma once

#include "analysis/fit/problem.hpp"
#include "integrate/breakdown.hpp"

namespace la {

constexpr const char* kTooManySteps = "The motion took far more steps than that of the guess.";

// One motion at a time, with the slopes of the matched formulas in each value. A slope is by a change of
// one `size` of its value.
class Tracer {
 public:
  Tracer() = default;
  Tracer(const Tracer&) = delete;
  Tracer& operator=(const Tracer&) = delete;
  virtual ~Tracer() = default;

  // Throws a ScenarioError for values that the model refuses.
  virtual void start(const Vector& values, const Vector& sizes) = 0;
  // True if `t` can be read. Otherwise it takes a step, or throws a Breakdown.
  virtual bool reach(double t) = 0;
  // `slopes` has a row for each formula.
  virtual void read(double t, Vector& formulas, Matrix& slopes) = 0;
  // The share of the largest slope that may be error.
  [[nodiscard]] virtual double blur() const = 0;
  // The slope, in spreads of the readings, past which rounding is too large a part of the motion.
  [[nodiscard]] virtual double steepest() const = 0;
  // Tells it how steep the formulas were in each value, in spreads of the readings.
  virtual void expect(const Vector& /*steepness*/) {}
};

// By central differences of whole runs, which serve any model.
std::unique_ptr<Tracer> traceByDifferences(Trials& trials);

}  // namespace la
