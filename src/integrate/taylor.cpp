#include "integrate/taylor.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "integrate/stages.hpp"
#include "linear/pair.hpp"

namespace la {
namespace {

constexpr double kMaxSeriesGrowth = 8;
constexpr double kSeriesSafety = 0.9;
constexpr double kRescaledShare = 1.0 / 64;
constexpr double kPlainDivisorChange = 0.9;
// The share of the run's time below which a step may be short for rounding alone.
constexpr double kSuspectLength = 0.03;

// Jorba and Zou's half of -ln(tolerance) is best where only the series cost anything. Two thirds costs about
// as much there, and takes fewer steps, each of which has costs of its own.
std::size_t orderFor(double tolerance) {
  return static_cast<std::size_t>(std::clamp(std::ceil(-std::log(tolerance) * 2 / 3), 8.0, 28.0));
}

double powerOfTwoBelow(double x) {
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(x) & (0x7FFULL << 52U));
}

// A step size needs two digits, and a double's bits give those far faster than log and pow. Every step waits
// for these, so they take no branch.
Pair roughLog2(Pair x) {
  using Halves = std::int32_t __attribute__((vector_size(16)));
  const auto halves = __builtin_bit_cast(Halves, x);
  return __builtin_convertvector(__builtin_shufflevector(halves, halves, 1, 3), Pair) * 0x1p-20 - 1023;
}

// For x from -1000 to 1000.
Pair roughExp2(Pair x) {
  using Bits = std::uint64_t __attribute__((vector_size(16)));
  const Pair whole = __builtin_elementwise_floor(x);
  const Pair part = x - whole;
  const auto power = __builtin_bit_cast(Pair, __builtin_bit_cast(Bits, whole + (0x1p52 + 1023)) << 52);
  return power * (1 + part * (0.66 + 0.34 * part));
}

// The larger lane of each.
Pair largerLanes(Pair a, Pair b) { return larger(Pair{a[0], b[0]}, Pair{a[1], b[1]}); }

}  // namespace

Taylor::Taylor(Evaluator& evaluator, double tolerance)
    : evaluator_(evaluator),
      tolerance_(std::max(tolerance, kEpsilon)),
      order_(orderFor(tolerance)),
      fractionOfRadius_(kSeriesSafety * std::pow(tolerance, 1 / static_cast<double>(order_))),
      zeros_(evaluator.mode() ? evaluator.mode()->zeros : nullptr),
      series_(std::in_place, evaluator.system().series(zeros_), evaluator.system().equations.shape, order_),
      stateSize_(evaluator.system().stateSize()),
      columns_(stateSize_ + evaluator.system().series(zeros_)->layout.outputCount),
      begunState_(stateSize_),
      scales_(series_->width()),
      overScales_(series_->width()),
      defects_(stateSize_),
      lookout_(evaluator),
      hasDivisors_(!evaluator.system().divisors.empty()) {
  for (std::size_t j = 0; j < kOrdersConsulted; ++j) overOrders_[j] = 1 / static_cast<double>(order_ - j);
}

void Taylor::begin(double t, const Vector& state) {
  if (begunMode_ != evaluator_.mode()) {
    begunMode_ = evaluator_.mode();
    if (zeros_ != begunMode_->zeros) {
      zeros_ = begunMode_->zeros;
      series_.emplace(evaluator_.system().series(zeros_), evaluator_.system().equations.shape, order_);
    }
    series_->prepare(begunMode_->snapshot, begunMode_->branches.data(), begunMode_->active);
  }
  begunTime_ = t;
  for (std::size_t i = 0; i + 1 < stateSize_; i += 2) *pairs(&begunState_[i]) = *pairs(&state[i]);
  begunState_.back() = state.back();
  evaluator_.place(t, state);
  series_->begin(evaluator_.snapshot());
}

// In a unit of time near the step size, coefficients neither overflow nor vanish at any scale of units.
void Taylor::expand(const Instant& from, double size, Step& step) {
  const auto sameBits = [](double a, double b) {
    return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
  };
  const bool begun = begunMode_ == evaluator_.mode() && from.t == begunTime_ &&
                     std::equal(begunState_.begin(), begunState_.end(), from.state.begin(), sameBits);
  if (!begun) begin(from.t, from.state);
  step.start = from.t;
  step.unit = powerOfTwoBelow(size);
  step.order = order_;
  if (step.width != series_->width() || step.rows.size() != (order_ + 2) * step.width) {
    step.width = series_->width();
    step.rows.assign((order_ + 2) * step.width, 0);
  }
  series_->expand(from.state, step.unit, step.rows.data());
}

bool Taylor::isFinite(const Step& step, std::size_t order) const {
  return allFinite({step.rows.data(), columns_}) && allFinite({&step.rows[order * step.width], columns_});
}

// At the default tolerance a step is as good as the rounding of a position, wherever the origin is.
double Taylor::sizeAtStart(const Step& step, std::size_t column) const {
  const double size = std::abs(step.coefficient(0, column));
  if (column >= evaluator_.layout().coordinates) return size;
  return withoutOrigin(evaluator_, column, size, SolverOptions{}.tolerance / tolerance_);
}

bool Taylor::isFarFromOrigin(const Step& step) const {
  if (tolerance_ <= SolverOptions{}.tolerance) return false;
  for (std::size_t i = 0; i < evaluator_.layout().coordinates; ++i) {
    if (sizeAtStart(step, i) < std::abs(step.coefficient(0, i))) return true;
  }
  return false;
}

// A value's scale is its largest early term over the step, which does not vanish when the value passes zero.
void Taylor::measureScales(const Step& step, double tau) {
  for (std::size_t i = 0; i < columns_; i += 2) {
    Pair scale = {sizeAtStart(step, i), sizeAtStart(step, i + 1)};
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

// The last coefficients estimate the radius of convergence, and the step is a fixed fraction of it.
double Taylor::lengthFor(const LastTerms& terms, double guess) const {
  const Pair logs = larger(roughLog2(*pairs(terms.data())) * *pairs(overOrders_.data()),
                           roughLog2(*pairs(&terms[2])) * *pairs(&overOrders_[2]));
  return std::min(kMaxSeriesGrowth * guess, fractionOfRadius_ * roughExp2(-largerLanes(logs, logs))[0]);
}

// The usual case in one pass: three terms give every scale, which is if anything too small, and the step is
// much like the last. Otherwise, and where anything is not finite, it gives 0.
double Taylor::usualLength(const Step& step, double guess) {
  const std::size_t width = step.width;
  const double* first = step.rows.data();
  const double* last = first + order_ * width;
  Pair total = {0, 0};  // keeps what is not a number
  Pair a = total;
  Pair b = a;
  Pair c = a;
  Pair d = a;
  for (std::size_t i = 0; i < width; i += 2) {
    const Pair early =
        larger(magnitude(*pairs(first + width + i)), magnitude(*pairs(first + 2 * width + i)) * guess);
    const Pair scale = larger(magnitude(*pairs(first + i)), early * guess);
    *pairs(&scales_[i]) = scale;
    const Pair over = *pairs(&overScales_[i]) = 1 / scale;
    const Pair term = magnitude(*pairs(last + i)) * over;
    total += term;
    a = larger(a, term);
    b = larger(b, magnitude(*pairs(last - width + i)) * over);
    c = larger(c, magnitude(*pairs(last - 2 * width + i)) * over);
    d = larger(d, magnitude(*pairs(last - 3 * width + i)) * over);
  }
  LastTerms terms{};
  *pairs(terms.data()) = largerLanes(a, b);
  *pairs(&terms[2]) = largerLanes(c, d);
  const double length = lengthFor(terms, guess);
  return total[0] + total[1] < 1 / kTiniest && length >= guess / 2 ? length : 0;
}

double Taylor::carefulLength(const Step& step, double guess) {
  for (int round = 0; round < 64; ++round) {
    measureScales(step, guess);
    LastTerms terms{};
    for (std::size_t j = 0; j < kOrdersConsulted; ++j) terms[j] = largestTerm(step, order_ - j, columns_);
    const double length = lengthFor(terms, guess);
    // Scales measured over a much longer step are too generous.
    if (length >= guess / 2) return length;
    guess = length;
  }
  return guess;
}

// Far from a Gaussian pulse or a tanh wall, the series show nothing of it. Their argument does.
double Taylor::keepSteepArgumentsInView(const Step& step, double tau) const {
  for (std::size_t i = stateSize_ + evaluator_.system().watches.size(); i < columns_; ++i) {
    const double room = roomOfSteepArgument(step.coefficient(0, i));
    while (step.magnitudeOf(i, tau, 1) > room) tau *= 0.75;
  }
  return tau;
}

// The divisors' own series say at little cost that most steps need no closer look. Gives 0 where rounding has
// taken over the series, which would then close in on a zero of a divisor even if the formula has a limit
// there.
double Taylor::keepDivisorsInView(const Step& step, double tau) {
  if (series_->divisorChange(tau) <= kPlainDivisorChange) return tau;
  double plain = tau / 2;
  while (series_->divisorChange(plain) > kPlainDivisorChange && plain > kEpsilon * tau) plain /= 2;
  tau = lookout_.reach(step, plain, tau);
  const double h = tau * step.unit;
  return h < kSuspectLength * evaluator_.scales().time && lookout_.isBlurred(step, h) ? 0 : tau;
}

bool Taylor::advance(const Instant& from, double limit, Step& step) {
  const double shortest = shortestStep(from.t);
  double guess = std::max(
      from.stepSize > 0 ? from.stepSize : 2 * powerOfTwoBelow(firstStep(evaluator_.scales())), shortest);
  blind_ = false;
  expand(from, guess, step);
  double length = from.stepSize > 0 && !isFarFromOrigin(step) ? usualLength(step, guess / step.unit) : 0;
  if (length == 0) {
    // Only a first guess is far too long. Later, it is a part of some formula that is about to overflow.
    if (!allFinite(series_->rates()) || (from.stepSize > 0 && !isFinite(step, order_))) return false;
    while (!isFinite(step, order_) && guess > shortest) {
      guess = std::max(guess * 0x1p-16, shortest);
      expand(from, guess, step);
    }
    if (isFinite(step, order_)) length = carefulLength(step, guess / step.unit);
  }
  if (length > 0) length = keepSteepArgumentsInView(step, length);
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
  step.valuesAndSlopesAt(tau, state, defects_);
  begin(step.start + tau * step.unit, state);
  const std::span<const double> rates = series_->rates();
  const double allowed = 100 * tolerance_ + kLeastDefect;
  bool agrees = true;
  for (std::size_t i = 0; i < stateSize_; ++i) {
    defects_[i] = std::abs(rates[i] * step.unit - defects_[i]) * tau - (allowed * scales_[i] + kUnderflow);
    agrees = agrees && defects_[i] <= 0;
  }
  if (agrees) return !blind_;
  if (allFinite(defects_)) return !blind_ && defectIsRounding(step, tau);
  step.valuesAndSlopesAt(0, state, defects_);
  for (double& rate : defects_) rate /= step.unit;
  blind_ = blind_ || tau * step.unit <= shortestMove(evaluator_, step.start, state, defects_);
  return false;
}

// Near an equilibrium the forces are mostly rounding error, and no step is short enough to agree with them.
bool Taylor::defectIsRounding(const Step& step, double tau) {
  evaluator_.place(begunTime_, begunState_);
  const Snapshot uncertain =
      evaluator_.uncertaintyWithUnknowns(std::span(scales_).first(stateSize_), tolerance_);
  const Vector errors = evaluator_.rateErrors(uncertain);
  const double h = tau * step.unit;
  for (std::size_t i = 0; i < stateSize_; ++i) {
    const double noise = errors[i];
    if (defects_[i] > (std::isfinite(noise) ? kGatheredNoiseMargin * h * noise : 0)) return false;
  }
  return true;
}

// A step bound by accuracy has terms that fall off evenly. One bound by a fast, decayed mode does not.
bool Taylor::looksStiff(const Step& step) const {
  if (step.order < order_) return false;
  const double tau = step.length();
  const double early = largestTerm(step, 4, stateSize_) * std::pow(tau, 4);
  const double last = largestTerm(step, order_, stateSize_) * std::pow(tau, static_cast<double>(order_));
  if (early >= std::clamp(1e4 * tolerance_, 1e-8, 1e-4) || last <= 1e-4 * tolerance_) return false;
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
  return least <= tolerance_ || dueNow;
}

}  // namespace la
