#include <algorithm>
#include <cmath>

#include "integrate/adaptive_stepper.hpp"
#include "integrate/dop853_tableau.hpp"
#include "integrate/methods.hpp"
#include "integrate/stages.hpp"

namespace la {
namespace {

using namespace dop853;

constexpr double kStray = 16;

// The explicit Runge-Kutta method of order 8 by Dormand and Prince, with Hairer's error estimate and dense
// output of degree 7.
class Dop853 final : public AdaptiveStepper {
 public:
  Dop853(Evaluator& evaluator, double tolerance) : AdaptiveStepper(evaluator, tolerance, 8) {
    stages_.fill(startRate_);
  }

  // The last two stages are at the same time, so their difference shows the fastest rate of decay. A step
  // that spans that decay and yet changes little is bound by stability.
  bool looksStiff(const Step& step) override {
    const StateRange rest{evaluator_.layout().coordinates, change_.size() - evaluator_.layout().coordinates};
    const auto motion = [&](const Vector& values) { return norm(rest.of(values)); };
    Vector apart = change_;
    addScaled(apart, -1, lastChange_);
    Vector ratesApart = stages_[kEndStage];
    addScaled(ratesApart, -1, stages_[kEndStage - 1]);
    return step.unit * motion(ratesApart) > motion(apart) && motion(change_) < 0.1 * motion(step.rows);
  }

 private:
  double attempt(const Instant& from, double h, Step& step) override {
    for (std::size_t s = 1; s < kEndStage; ++s) {
      if (!evaluateStage(from, h, s, lastChange_)) return kInfinity;
    }
    if (!evaluateStage(from, h, kEndStage, change_)) return kInfinity;
    allowFor(from, change_);
    double error = estimate(h);
    if (suspectsNoise(from, error)) {
      allowForNoise(rateNoise(from, h), h);
      error = estimate(h);
    }
    if (error > 1) return error;
    for (std::size_t s = kEndStage + 1; s < kStages; ++s) {
      if (!evaluateStage(from, h, s, sum_)) return kInfinity;
    }
    if (denseStageStrays(h)) return kInfinity;
    writeStep(from, h, step);
    return error;
  }

  // The error estimate knows nothing of these stages, and one may land on a core that all the others missed.
  [[nodiscard]] bool denseStageStrays(double h) const {
    for (std::size_t i = 0; i < change_.size(); ++i) {
      double dense = 0;
      for (std::size_t s = kEndStage + 1; s < kStages; ++s) dense = std::max(dense, std::abs(stages_[s][i]));
      bool strays = h * dense > kStray * allowed_[i];
      for (std::size_t s = kEndStage; strays && s > 0; --s) strays = dense > kStray * std::abs(stages_[s][i]);
      if (strays) return true;
    }
    return false;
  }

  // Stages are kept as differences from the starting rate, so that the large weights meet small numbers.
  bool evaluateStage(const Instant& from, double h, std::size_t s, Vector& change) {
    combine(kCoupling[s], h, change);
    point_.resize(change.size());
    for (std::size_t i = 0; i < change.size(); ++i) {
      change[i] += kNodes[s] * h * startRate_[i];
      point_[i] = from.state[i] + change[i];
    }
    if (!stageRate(evaluator_, from.t + kNodes[s] * h, point_, stages_[s])) return false;
    addScaled(stages_[s], -1, startRate_);
    return true;
  }

  void combine(const Weights& weights, double h, Vector& sum) const {
    sum.assign(startRate_.size(), 0);
    for (std::size_t s = 1; s < kStages; ++s) {
      if (weights[s] == 0) continue;
      const double weight = h * weights[s];
      for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += weight * stages_[s][i];
    }
  }

  void allowForNoise(const Vector& noise, double h) {
    addScaled(allowed_, kNoiseMargin * h, noise);
    const StateLayout& layout = evaluator_.layout();
    if (layout.holdsMomenta) return;
    // A position inherits what its velocity gathers over the step.

    addScaled(layout.positions().of(allowed_), kNoiseMargin * h * h, layout.velocities().of(noise));
  }

  double estimate(double h) {
    combine(kError5, h, sum_);
    const double fifth = shareOfAllowed(sum_);
    combine(kError3, h, sum_);
    const double third = shareOfAllowed(sum_);
    if (!std::isfinite(fifth + third)) return kInfinity;
    return fifth > 0 ? fifth * (fifth / std::hypot(fifth, 0.1 * third)) : 0;
  }

  // The dense output is the Hermite cubic plus tau^2 (1 - tau)^2 (d0 + tau (d1 + (1 - tau) (d2 + tau d3))).
  void writeStep(const Instant& from, double h, Step& step) {
    constexpr std::array<std::array<double, 6>, 4> kShapes = {
        {{1, -2, 1}, {0, 1, -2, 1}, {0, 1, -3, 3, -1}, {0, 0, 1, -3, 3, -1}}};
    point_ = startRate_;
    addScaled(point_, 1, stages_[kEndStage]);
    hermiteStep(from, h, change_, startRate_, point_, step);
    step.order = 7;
    step.rows.resize((step.order + 1) * step.width);
    for (std::size_t d = 0; d < kDense.size(); ++d) {
      combine(kDense[d], h, sum_);
      for (std::size_t k = 2; k <= step.order; ++k) addScaled(termsOf(step, k), kShapes[d][k - 2], sum_);
    }
  }

  std::array<Vector, kStages> stages_;
  Vector change_;
  Vector lastChange_;  // of the stage before the end
  Vector point_;
  Vector sum_;
};

}  // namespace

std::unique_ptr<Stepper> makeDop853(Evaluator& evaluator, double tolerance) {
  return std::make_unique<Dop853>(evaluator, tolerance);
}

}  // namespace la
