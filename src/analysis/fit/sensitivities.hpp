#pragma once

#include "analysis/fit/tracer.hpp"
#include "analysis/task.hpp"
#include "integrate/taylor.hpp"

namespace la {

// The seeds of exact slopes are differences, with this error at most.
constexpr double kExactSlopeBlur = 1e-8;
constexpr double kSteepestExactSlope = 1e10;

// Whether a `SensitivityTracer` serves a scenario of these trials.
bool hasExactSensitivities(Trials& trials, const Scenario& scenario);

// Integrates a variation for each value beside the motion, by the Taylor method.
class SensitivityTracer final : public Tracer {
 public:
  // With an `anchor`, the motion begins at that time, and its state there follows the varied values.
  explicit SensitivityTracer(Trials& trials, std::optional<double> anchor = {})
      : trials_(trials), anchor_(anchor) {}

  void start(const Vector& values, const Vector& sizes) override;
  bool reach(double t) override;
  void read(double t, Vector& formulas, Matrix& slopes) override;
  [[nodiscard]] double blur() const override { return kExactSlopeBlur; }
  [[nodiscard]] double steepest() const override { return kSteepestExactSlope; }

  // Follows an anchored motion back to t = 0. Gives the varied values, with those of the start as they are
  // there.
  Task<Vector> rewind(Vector values, Vector sizes);

 private:
  [[nodiscard]] Vector inputsOf(const Scenario& scenario, const Vector& values) const;
  void findSeeds(const Vector& values, const Vector& sizes, const Vector& inputs);
  [[nodiscard]] bool seedsPredict(const Vector& values, const Vector& sizes, const Vector& inputs) const;
  void compile(const Scenario& scenario);
  void bindMode(const Scenario& scenario, const Vector& sizes);
  [[nodiscard]] std::size_t placeOf(std::size_t index, std::size_t copy) const;

  Trials& trials_;
  std::optional<double> anchor_;

  // The inputs of a motion are its first state, and then every parameter. A seed is their slope in a value.
  std::vector<Vector> seeds_;
  Vector seededValues_;
  Vector seededInputs_;

  std::shared_ptr<const Dynamics> dynamics_;
  std::shared_ptr<const Mode> plainMode_;
  std::vector<std::vector<std::size_t>> moved_;  // the parameters that each value is compiled to move
  std::vector<std::vector<Expr>> variations_;    // and their variations
  std::optional<System> system_;
  std::optional<Probe> probe_;
  std::optional<Evaluator> evaluator_;
  std::optional<Taylor> taylor_;

  Instant point_;
  Step step_;
  Vector state_;
  Vector row_;
  std::size_t steps_ = 0;
};

}  // namespace la
