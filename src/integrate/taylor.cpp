#include "integrate/taylor.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace la {
namespace {

constexpr double kRescaledShare = 1.0 / 64;
// The share of the run's time below which a step may be short for rounding alone.
constexpr double kSuspectLength = 0.03;

}  // namespace

Taylor::Taylor(Evaluator& evaluator, double tolerance)
    : evaluator_(evaluator),
      control_(tolerance),
      order_(control_.order()),
      zeros_(evaluator.mode() ? evaluator.mode()->zeros : nullptr),
      series_(std::in_place, evaluator.system().series(zeros_), evaluator.system().equations.shape, order_),
      stateSize_(evaluator.system().stateSize()),
      firstSteepColumn_(stateSize_ + evaluator.system().watches.size()),
      columns_(firstSteepColumn_ + evaluator.system().steepArguments.size()),
      begunState_(stateSize_),
      ceilings_(series_->width()),
      scales_(series_->width()),
      overScales_(series_->width()),
      defects_(stateSize_),
      lookout_(evaluator),
      hasDivisors_(!evaluator.system().divisors.empty()) {}

void Taylor::begin(double t, const Vector& state) {
  if (begunMode_ != evaluator_.mode()) {
    begunMode_ = evaluator_.mode();
    if (zeros_ != begunMode_->zeros) {
      zeros_ = begunMode_->zeros;
      series_.emplace(evaluator_.system().series(zeros_), evaluator_.system().equations.shape, order_);
    }
    series_->prepare(begunMode_->snapshot.data(), begunMode_->branches.data(), begunMode_->active);
    for (std::size_t i = 0; i < ceilings_.size(); ++i)
      ceilings_[i] = TaylorControl::ceilingOf(i, evaluator_.layout(), evaluator_.scales());
  }
  begunTime_ = t;
  for (std::size_t i = 0; i + 1 < stateSize_; i += 2) *pairs(&begunState_[i]) = *pairs(&state[i]);
  begunState_.back() = state.back();
  evaluator_.place(t, state);
  series_->begin(evaluator_.snapshot().data());
}

void Taylor::expand(const Instant& from, double size, Step& step) {
  const auto sameBits = [](double a, double b) {
    return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
  };
  const bool begun = begunMode_ == evaluator_.mode() && from.t == begunTime_ &&
                     std::equal(begunState_.begin(), begunState_.end(), from.state.begin(), sameBits);
  if (!begun) begin(from.t, from.state);
  step.start = from.t;
  const double unit = step.unit = TaylorControl::unitFor(size);
  step.order = order_;
  if (step.width != series_->width() || step.rows.size() != (order_ + 2) * step.width) {
    step.width = series_->width();
    step.rows.assign((order_ + 2) * step.width, 0);
  }
  series_->expand(from.state.data(), both(unit), step.rows.data());
}

bool Taylor::isFinite(const Step& step, std::size_t order) const {
  return allFinite({step.rows.data(), columns_}) && allFinite({&step.rows[order * step.width], columns_});
}

// A value's scale is its largest early term over the step, which does not vanish when the value passes zero.
void Taylor::measureScales(const Step& step, double tau) {
  for (std::size_t i = 0; i < columns_; i += 2) {
    Pair scale = control_.sizeOf(*pairs(&step.rows[i]), *pairs(&ceilings_[i]));
    double power = 1;
    for (std::size_t k = 1; k <= order_ / 2; ++k) {
      power *= tau;
      scale = larger(scale, magnitude(*pairs(&step.rows[k * step.width + i])) * power);
    }
    *pairs(&scales_[i]) = scale;
  }
  floorByGroup(evaluator_, scales_, kScaleFloor);
  for (std::size_t i = 0; i < step.width; ++i) overScales_[i] = scales_[i] > kTiniest ? 1 / scales_[i] : 0;
}

double Taylor::largestTerm(const Step& step, std::size_t k, std::size_t columns) const {
  Pair largest = {0, 0};
  for (std::size_t i = 0; i + 1 < columns; i += 2) {
    largest = larger(largest, magnitude(*pairs(&step.rows[k * step.width + i])) * *pairs(&overScales_[i]));
  }
  return std::max(
      {largest[0], largest[1], std::abs(step.coefficient(k, columns - 1)) * overScales_[columns - 1]});
}

double Taylor::carefulLength(const Step& step, double guess) {
  for (int round = 0; round < 64; ++round) {
    measureScales(step, guess);
    TaylorControl::LastTerms terms{};
    for (std::size_t j = 0; j < terms.size(); ++j) terms[j] = both(largestTerm(step, order_ - j, columns_));
    const double length = control_.lengthFor(terms, both(guess))[0];
    // Scales measured over a much longer step are too generous.
    if (length >= guess / 2) return length;
    guess = length;
  }
  return guess;
}

// The divisors' own series say at little cost that most steps need no closer look. Gives 0 where rounding has
// taken over the series, which would then close in on a zero of a divisor even if the formula has a limit
// there.
double Taylor::keepDivisorsInView(const Step& step, double tau) {
  if (series_->divisorChange(tau) <= TaylorControl::kPlainDivisorChange) return tau;
  double plain = tau / 2;
  while (series_->divisorChange(plain) > TaylorControl::kPlainDivisorChange && plain > kEpsilon * tau)
    plain /= 2;
  tau = lookout_.reach(step, plain, tau);
  const double h = tau * step.unit;
  return h < kSuspectLength * evaluator_.scales().time && lookout_.isBlurred(step, h) ? 0 : tau;
}

bool Taylor::advance(const Instant& from, double limit, Step& step) {
  const double shortest = shortestStep(from.t);
  double guess =
      std::max(from.stepSize > 0 ? from.stepSize : 2 * TaylorControl::unitFor(firstStep(evaluator_.scales())),
               shortest);
  blind_ = false;
  expand(from, guess, step);
  const auto [lengths, usual] =
      control_.usualLength(step, both(guess / step.unit), ceilings_.data(), scales_.data());
  double length = smaller(lengths, Pair{lengths[1], lengths[0]})[0];
  if (from.stepSize == 0 || (usual[0] & usual[1]) == 0) {
    // Only a first guess is far too long. Later, it is a part of some formula that is about to overflow.
    if (!allFinite(series_->rates()) || (from.stepSize > 0 && !isFinite(step, order_))) return false;
    while (!isFinite(step, order_) && guess > shortest) {
      guess = std::max(guess * 0x1p-16, shortest);
      expand(from, guess, step);
    }
    length = isFinite(step, order_) ? carefulLength(step, guess / step.unit) : 0;
  }
  for (std::size_t i = firstSteepColumn_; i < columns_ && length > 0; ++i)
    length = TaylorControl::keepInView(step, i, length);
  if (length > 0 && hasDivisors_) length = keepDivisorsInView(step, length);
  proposed_ = length;
  step.nextSize = step.unit * length;
  if (!(step.nextSize >= shortest)) return false;
  step.end = from.t + std::max(std::min(step.nextSize, limit), shortest);
  return std::isfinite(step.end);
}

// The series can miss what lies ahead, such as a square root that touches zero. Then its slope at the end
// disagrees with the equations there.
bool Taylor::confirm(const Step& step, double tau, Vector& state) {
  // The scales of a far longer step would excuse too much.
  if (tau < kRescaledShare * proposed_) measureScales(step, proposed_ = tau);
  step.valuesAndSlopesAt(both(tau), state, defects_);
  begin(step.start + tau * step.unit, state);
  const std::span<const double> rates = series_->rates();
  bool agrees = true;
  for (std::size_t i = 0; i < stateSize_; ++i) {
    defects_[i] = control_.excessOf(rates[i] * step.unit - defects_[i], tau, scales_[i]);
    agrees = agrees && defects_[i] <= 0;
  }
  if (agrees) return !blind_;
  if (allFinite(defects_)) return !blind_ && defectIsRounding(step, tau);
  step.valuesAndSlopesAt(both(0), state, defects_);
  for (double& rate : defects_) rate /= step.unit;
  blind_ = blind_ || tau * step.unit <= shortestMove(evaluator_, step.start, state, defects_);
  return false;
}

// Near an equilibrium the forces are mostly rounding error, and no step is short enough to agree with them.
bool Taylor::defectIsRounding(const Step& step, double tau) {
  evaluator_.place(begunTime_, begunState_);
  const Snapshot uncertain =
      evaluator_.uncertaintyWithUnknowns(std::span(scales_).first(stateSize_), control_.tolerance());
  const Vector errors = evaluator_.rateErrors(uncertain);
  const double h = tau * step.unit;
  for (std::size_t i = 0; i < stateSize_; ++i) {
    const double noise = errors[i];
    if (defects_[i] > (std::isfinite(noise) ? kGatheredNoiseMargin * h * noise : 0)) return false;
  }
  return true;
}

// A step bound by accuracy has terms that fall off evenly. One bound by a fast, decayed mode does not.
bool Taylor::looksStiff(const Step& step) {
  if (step.order < order_) return false;
  const double tau = step.length();
  measureScales(step, tau);
  const double early = largestTerm(step, 4, stateSize_) * std::pow(tau, 4);
  const double last = largestTerm(step, order_, stateSize_) * std::pow(tau, static_cast<double>(order_));
  if (early >= std::clamp(1e4 * control_.tolerance(), 1e-8, 1e-4) || last <= 1e-4 * control_.tolerance())
    return false;
  // A loose tolerance lets a small, real ripple through as well. Its terms fall faster than at the limit of
  // stability, where each is over a third of the one before.
  const double before =
      largestTerm(step, order_ - 2, stateSize_) * std::pow(tau, static_cast<double>(order_ - 2));
  return early < 1e-8 || last > 0.1 * before;
}

// Rounding in coefficient k grows as distance^-k, so over twice the distance the terms first fall and then
// rise. The series is cut at its least term. Once that comes early, waiting longer gains nothing.
bool Taylor::leap(const Instant& from, double distance, double accuracy, Step& step) {
  expand(from, 2 * distance, step);
  if (!isFinite(step, order_)) return false;
  const double tau = 2 * distance / step.unit;
  measureScales(step, tau / 4);
  // A value that stays at zero is all rounding here, so each is measured against the largest of its group.
  floorByGroup(evaluator_, scales_, 1);
  for (std::size_t i = 0; i < stateSize_; ++i) overScales_[i] = scales_[i] > 0 ? 1 / scales_[i] : 0;
  const auto term = [&](std::size_t k) {
    return largestTerm(step, k, stateSize_) * std::pow(tau, static_cast<double>(k));
  };
  double least = kInfinity;
  for (std::size_t k = 4; k < order_; ++k) {
    const double error = std::max(term(k), term(k + 1));
    if (error >= least) continue;
    least = error;
    step.order = k;
  }
  const bool dueNow = step.order <= 10 && least < kLeapError + accuracy;
  step.end = from.t + 2 * distance;
  step.nextSize = distance;
  return least <= control_.tolerance() || dueNow;
}

}  // namespace la
