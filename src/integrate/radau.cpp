#include <algorithm>
#include <array>
#include <cmath>

#include "integrate/adaptive_stepper.hpp"
#include "integrate/methods.hpp"
#include "integrate/stages.hpp"

namespace la {
namespace {

using Triple = std::array<double, 3>;
using Mixing = std::array<Triple, 3>;
using RadauStages = std::array<Vector, 3>;

constexpr double kRoot6 = 2.449489742783178;
constexpr Triple kRadauNodes = {(4 - kRoot6) / 10, (4 + kRoot6) / 10, 1};

// The inverse of the Runge-Kutta matrix is T L T^-1, where L has the blocks (gamma) and (alpha -beta; beta
// alpha). This splits Newton's 3n equations into n and 2n (Hairer and Wanner).
constexpr double kGamma = 3.637834252744496;
constexpr double kAlpha = 2.6810828736277523;
constexpr double kBeta = -3.050430199247411;
constexpr Mixing kT = {{{0.09443876248897524, -0.14125529502095421, 0.03002919410514742},
                        {0.25021312296533332, 0.20412935229379994, -0.38294211275726192},
                        {1, 1, 0}}};
constexpr Mixing kTInverse = {{{4.17871859155190428, 0.32768282076106237, 0.52337644549944951},
                               {-4.17871859155190428, -0.32768282076106237, 0.47662355450055044},
                               {0.50287263494578682, -2.57192694985560522, 0.59603920482822492}}};
// From the stages' changes to the collocation cubic's coefficients of tau, tau^2 and tau^3.
constexpr Mixing kToPowers = {{{(13 + 7 * kRoot6) / 3, (13 - 7 * kRoot6) / 3, 1.0 / 3},
                               {(-23 - 22 * kRoot6) / 3, (-23 + 22 * kRoot6) / 3, -8.0 / 3},
                               {(10 + 15 * kRoot6) / 3, (10 - 15 * kRoot6) / 3, 10.0 / 3}}};
// The coefficients of tau to tau^4 in the quartic that has slope 1 at 0, and vanishes there and at the nodes.
constexpr std::array<double, 4> kSlopeShape = {1, -9, 18, -10};

// Between the first two nodes, where the cubic strays furthest from the equations.
constexpr double kProbe = 0.4;
// In a smooth motion, the defect there is a little over this share of that at the start.
constexpr double kStartWeight = 0.3;
constexpr int kMaxStageRounds = 10;
constexpr double kNewtonShare = 1e-3;

void mix(const Mixing& weights, const RadauStages& source, RadauStages& target) {
  for (std::size_t s = 0; s < 3; ++s) {
    target[s].resize(source[0].size());
    for (std::size_t i = 0; i < target[s].size(); ++i) {
      target[s][i] =
          weights[s][0] * source[0][i] + weights[s][1] * source[1][i] + weights[s][2] * source[2][i];
    }
  }
}

// The implicit Radau IIA method of order 5, which damps modes that are far faster than its step.
class Radau final : public AdaptiveStepper {
 public:
  Radau(Evaluator& evaluator, double tolerance)
      : AdaptiveStepper(evaluator, tolerance, 4), count_(startRate_.size()) {
    rates_.fill(startRate_);
  }

 private:
  void prepare(const Instant& from, double h) override {
    const auto rateAt = [&](const Vector& state, Vector& rate) {
      return stageRate(evaluator_, from.t, state, rate);
    };
    sizes_ = typicalSizes(evaluator_, from.state, startRate_, h);
    jacobian_ = differenceJacobian(rateAt, from.state, startRate_, sizes_);
    sizes_.resize(2 * count_);
    std::copy_n(sizes_.data(), count_, &sizes_[count_]);
  }

  double attempt(const Instant& from, double h, Step& step) override {
    invert(h);
    if (!solveStages(from, h)) return kInfinity;
    if (!evaluator_.system().divisors.empty() && !endExists(from, h)) return kInfinity;
    beginStep(from, h, 4, step);
    mix(kToPowers, changes_, work_);
    for (std::size_t k = 0; k < 3; ++k) addScaled(termsOf(step, k + 1), 1, work_[k]);
    const double error = estimate(from, step);
    // Positions leave at their exact rate, or the shortest bounces would start off into the floor.
    for (std::size_t i = 0; i < evaluator_.layout().coordinates; ++i) {
      const double missing = h * startRate_[i] - step.coefficient(1, i);
      for (std::size_t k = 0; k < 4; ++k) termsOf(step, k + 1)[i] += missing * kSlopeShape[k];
    }
    return error;
  }

  // The last correction may have moved the end onto a divisor's zero, from where no step leads on.
  bool endExists(const Instant& from, double h) {
    point_ = from.state;
    addScaled(point_, 1, changes_[2]);
    return stageRate(evaluator_, from.t + h, point_, rates_[2]);
  }

  void invert(double h) {
    Matrix single(count_, count_);
    Matrix paired(2 * count_, 2 * count_);
    for (std::size_t i = 0; i < count_; ++i) {
      for (std::size_t j = 0; j < count_; ++j) {
        single(i, j) = (i == j ? kGamma : 0) - h * jacobian_(i, j);
        paired(i, j) = paired(count_ + i, count_ + j) = (i == j ? kAlpha : 0) - h * jacobian_(i, j);
      }
      paired(i, count_ + i) = -kBeta;
      paired(count_ + i, i) = kBeta;
    }
    single_ = inverseOnScales(std::move(single), sizes_);
    paired_ = inverseOnScales(std::move(paired), sizes_);
  }

  // Newton's method, always from no change: a guess from the last step would not survive a checkpoint.
  bool solveStages(const Instant& from, double h) {
    for (Vector& change : changes_) change.assign(count_, 0);
    double last = kInfinity;
    for (int iteration = 0; iteration < kMaxStageRounds; ++iteration) {
      if (!correctStages(from, h)) return false;
      allowFor(from, changes_[2]);
      const double size = correctionSize();
      if (!std::isfinite(size)) return false;
      if (size <= kNewtonShare) return true;
      // A value that starts at zero may get its first digits only after a few rounds.
      if (iteration >= 3 && size >= last) break;
      last = size;
    }
    allowForNoise(from, h);
    return correctionSize() <= 1;
  }

  bool correctStages(const Instant& from, double h) {
    for (std::size_t s = 0; s < 3; ++s) {
      point_ = from.state;
      addScaled(point_, 1, changes_[s]);
      if (!stageRate(evaluator_, from.t + kRadauNodes[s] * h, point_, rates_[s])) return false;
    }
    mix(kTInverse, rates_, work_);
    mix(kTInverse, changes_, corrections_);
    const RadauStages& w = corrections_;
    pair_.resize(2 * count_);
    for (std::size_t i = 0; i < count_; ++i) {
      point_[i] = h * work_[0][i] - kGamma * w[0][i];
      pair_[i] = h * work_[1][i] - (kAlpha * w[1][i] - kBeta * w[2][i]);
      pair_[count_ + i] = h * work_[2][i] - (kBeta * w[1][i] + kAlpha * w[2][i]);
    }
    for (std::size_t i = 0; i < count_; ++i) {
      work_[0][i] = dot(single_.row(i), point_);
      work_[1][i] = dot(paired_.row(i), pair_);
      work_[2][i] = dot(paired_.row(count_ + i), pair_);
    }
    mix(kT, work_, corrections_);
    for (std::size_t s = 0; s < 3; ++s) addScaled(changes_[s], 1, corrections_[s]);
    return true;
  }

  [[nodiscard]] double correctionSize() const {
    double size = 0;
    for (const Vector& correction : corrections_) size = std::max(size, shareOfAllowed(correction));
    return size;
  }

  // The cubic's defect d in the equations causes an error of about (gamma - h J)^-1 h d, in slow and in stiff
  // modes alike. Taken inside the step, this bounds the dense output, and the step's end is better still.
  // A corner before the first node shows only in the defect at the start.
  double estimate(const Instant& from, const Step& step) {
    Vector& defect = work_[0];
    step.valuesAndSlopesAt(both(kProbe), point_, defect);
    if (!stageRate(evaluator_, from.t + kProbe * step.unit, point_, rates_[0])) return kInfinity;
    addScaled(defect, -step.unit, rates_[0]);
    Vector errors = single_ * defect;
    for (std::size_t i = 0; i < count_; ++i) defect[i] = step.coefficient(1, i) - step.unit * startRate_[i];
    for (std::size_t i = 0; i < count_; ++i)
      errors[i] = std::max(std::abs(errors[i]), kStartWeight * std::abs(dot(single_.row(i), defect)));
    allowFor(from, changes_[2]);
    if (suspectsNoise(from, shareOfAllowed(errors))) allowForNoise(from, step.unit);
    return shareOfAllowed(errors);
  }

  void allowForNoise(const Instant& from, double h) {
    const Vector noise = rateNoise(from, h);
    for (std::size_t i = 0; i < count_; ++i) {
      for (std::size_t j = 0; j < count_; ++j)
        allowed_[i] += kNoiseMargin * h * std::abs(single_(i, j)) * noise[j];
    }
  }

  std::size_t count_;
  Vector sizes_;  // twice over, for the pair
  Matrix jacobian_;
  Matrix single_;  // (gamma - h J)^-1
  Matrix paired_;  // the same for the complex pair, as a real matrix
  RadauStages changes_;
  RadauStages rates_;
  RadauStages corrections_;
  RadauStages work_;
  Vector point_;
  Vector pair_;
};

}  // namespace

std::unique_ptr<Stepper> makeRadau(Evaluator& evaluator, double tolerance) {
  requireRoomForJacobian(evaluator, "radau");
  return std::make_unique<Radau>(evaluator, tolerance);
}

}  // namespace la
