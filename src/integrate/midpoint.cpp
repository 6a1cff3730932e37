#include <algorithm>
#include <cmath>

#include "integrate/fixed_stepper.hpp"
#include "integrate/methods.hpp"
#include "integrate/stages.hpp"

namespace la {
namespace {

constexpr int kMaxIterations = 50;
constexpr int kMaxWidenings = 3;
constexpr double kSlowContraction = 0.25;

// The implicit midpoint rule is symplectic only in positions and momenta, X(y), while a Lagrangian's state y
// holds velocities. With X' the time derivative of X, a step solves for the states at its middle and end:
//
//   X(middle) - h/2 X'(middle) = X(start),     X(end) = 2 X(middle) - X(start).
class Midpoint final : public FixedStepper {
 public:
  Midpoint(Evaluator& evaluator, double size)
      : FixedStepper(evaluator, size, "midpoint's implicit equations cannot be solved over so long a step"),
        count_(startRate_.size()),
        canonical_(2 * count_),
        target_(count_),
        residual_(count_),
        endRate_(count_) {}

 private:
  bool take(const Instant& from, double h, Step& step) override {
    // A force that grows from nothing sizes the motion only later in the step.
    const bool resting = std::find(startRate_.begin(), startRate_.end(), 0) != startRate_.end();
    if (!resting || !stageRate(evaluator_, from.t + h / 2, from.state, endRate_)) endRate_ = startRate_;
    sizes_ = nudgedSizes_ = typicalSizes(evaluator_, from.state, endRate_, h);
    if (takeWithSizes(from, h, step)) return true;
    // Bodies that have only begun to slip move by less than the rounding of their forces.
    sizes_ = typicalSizes(evaluator_, from.state, startRate_, h);
    nudgedSizes_ = evaluator_.scales().state;
    return takeWithSizes(from, h, step);
  }

  bool takeWithSizes(const Instant& from, double h, Step& step) {
    if (!stageCanonical(evaluator_, from.t, from.state, canonical_)) return false;
    std::copy_n(canonical_.begin(), count_, target_.begin());
    Vector state = from.state;
    if (!solve(from.t + h / 2, h / 2, state)) return false;

    for (std::size_t i = 0; i < count_; ++i) {
      target_[i] += 2 * (canonical_[i] - target_[i]);
      state[i] += state[i] - from.state[i];
    }

    if (!evaluator_.layout().holdsMomenta && !solve(from.t + h, 0, state)) return false;
    if (!stageRate(evaluator_, from.t + h, state, endRate_)) return false;
    addScaled(state, -1, from.state);
    hermiteStep(from, h, state, startRate_, endRate_, step);
    return true;
  }

  // Newton's method for X - lag X' = target, to rounding. It leaves the solution's X in `canonical_`.
  bool solve(double t, double lag, Vector& state) {
    const VectorFunction residualAt = [&](const Vector& point, Vector& residual) {
      if (!stageCanonical(evaluator_, t, point, canonical_)) return false;
      for (std::size_t i = 0; i < count_; ++i)
        residual[i] = canonical_[i] - target_[i] - lag * canonical_[count_ + i];
      return true;
    };
    Matrix inverted;
    double last = kInfinity;
    bool slow = false;
    for (int iteration = 0; iteration < kMaxIterations; ++iteration) {
      if (!residualAt(state, residual_)) return false;
      if (last <= 4 * kEpsilon || balances(lag) || (slow && isRounding(t, lag, state))) return true;
      if (iteration == 0 || slow) inverted = invertedJacobian(residualAt, state);
      const Vector correction = inverted * residual_;
      if (!allFinite(correction)) return false;
      addScaled(state, -1, correction);
      double size = 0;
      for (std::size_t i = 0; i < count_; ++i) {
        sizes_[i] = std::max(sizes_[i], std::abs(state[i]));
        nudgedSizes_[i] = std::max(nudgedSizes_[i], std::abs(correction[i]));
        size = std::max(size, std::abs(correction[i]) / sizes_[i]);
      }
      // An iteration that wanders may settle on a far solution, which is no continuation of the motion.
      if (slow && size > last) return residualAt(state, residual_) && isRounding(t, lag, state);
      slow = size > kSlowContraction * last;
      last = size;
    }
    return false;
  }

  // Where the state is all rounding, as when a stuck body is let go, a nudge on its scale changes nothing.
  Matrix invertedJacobian(const VectorFunction& residualAt, const Vector& state) {
    for (int widening = 0;; ++widening) {
      Matrix inverted =
          inverseOnScales(differenceJacobian(residualAt, state, residual_, nudgedSizes_), nudgedSizes_);
      if (allFinite(inverted.values) || widening == kMaxWidenings) return inverted;
      for (double& size : nudgedSizes_) size /= kDifferenceShare;
    }
  }

  [[nodiscard]] double ownRounding(std::size_t i, double lag) const {
    return kEpsilon * (std::abs(target_[i]) + lag * std::abs(canonical_[count_ + i]));
  }

  [[nodiscard]] bool balances(double lag) const {
    for (std::size_t i = 0; i < count_; ++i) {
      if (std::abs(residual_[i]) > ownRounding(i, lag) / 2) return false;
    }
    return true;
  }

  // Where forces nearly cancel, their rounding is all that is left to solve for.
  bool isRounding(double t, double lag, const Vector& state) {
    evaluator_.place(t, state);
    const Vector noise =
        evaluator_.errors(evaluator_.system().canonical(), evaluator_.uncertaintyAfter(sizes_, lag));
    for (std::size_t i = 0; i < count_; ++i) {
      const double rounding = noise[i] + lag * noise[count_ + i] + ownRounding(i, lag);
      if (!(std::abs(residual_[i]) <= kNoiseMargin * rounding)) return false;
    }
    return true;
  }

  std::size_t count_;
  Vector canonical_;  // X, then X'
  Vector target_;
  Vector residual_;
  Vector endRate_;
  Vector sizes_;  // against which a correction is rounding
  Vector nudgedSizes_;
};

}  // namespace

std::unique_ptr<Stepper> makeMidpoint(Evaluator& evaluator, double step) {
  requireRoomForJacobian(evaluator, "midpoint");
  return std::make_unique<Midpoint>(evaluator, step);
}

}  // namespace la
