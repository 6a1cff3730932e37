#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "integrate/lookout.hpp"
#include "integrate/stages.hpp"
#include "integrate/stepper.hpp"

namespace la {

// The order of a Taylor step, its length and the test at its end. The two lanes of a pair are kept apart, so
// they may be neighbouring columns of one run, or one column of two runs. Every step waits for this, so it is
// inline.
class TaylorControl {
 public:
  // On a level start only every fourth coefficient is not zero.
  static constexpr std::size_t kOrdersConsulted = 4;
  // The largest coefficients of the last orders, on their scales, from the highest down.
  using LastTerms = std::array<Pair, kOrdersConsulted>;
  // A divisor that changes by less of itself needs no closer look.
  static constexpr double kPlainDivisorChange = 0.9;

  // Jorba and Zou's order, half of -ln(tolerance), is best where only the series cost anything. A few more
  // cost about as much there, and take fewer steps, each of which has costs of its own.
  explicit TaylorControl(double tolerance)
      : tolerance_(std::max(tolerance, kEpsilon)),
        order_(
            static_cast<std::size_t>(std::clamp(std::ceil(3.5 - std::log(tolerance) * 7 / 12), 8.0, 28.0))),
        fractionOfRadius_(kSafety * std::pow(tolerance, 1 / static_cast<double>(order_))),
        keptOfOrigin_(SolverOptions{}.tolerance / tolerance_) {
    for (std::size_t j = 0; j < kOrdersConsulted; ++j) overOrders_[j] = 1 / static_cast<double>(order_ - j);
  }

  [[nodiscard]] double tolerance() const { return tolerance_; }
  [[nodiscard]] std::size_t order() const { return order_; }

  // In a unit of time near the step size, coefficients neither overflow nor vanish at any scale of units.
  static double unitFor(double size) {
    return std::bit_cast<double>(std::bit_cast<std::uint64_t>(size) & (0x7FFULL << 52U));
  }

  // How large a column may count as.
  static double ceilingOf(std::size_t column, const StateLayout& layout, const Scales& scales) {
    return column < layout.coordinates ? kFarOrigin * scales.state[column] : kInfinity;
  }
  // As `withoutOrigin`. At the default tolerance a step is as good as the rounding of a position.
  [[nodiscard]] Pair sizeOf(Pair value, Pair ceiling) const {
    const Pair size = magnitude(value);
    return smaller(size, larger(ceiling, keptOfOrigin_ * size));
  }

  // The last coefficients estimate the radius of convergence, and the step is a fixed fraction of it.
  [[nodiscard]] Pair lengthFor(const LastTerms& terms, Pair guess) const {
    const auto logOf = [&](std::size_t j) { return roughLog2(terms[j]) * overOrders_[j]; };
    const Pair logs = larger(larger(logOf(0), logOf(1)), larger(logOf(2), logOf(3)));
    return smaller(kMaxGrowth * guess, fractionOfRadius_ * roughExp2(-logs));
  }

  // The usual case in one pass: three terms give every scale, which is if anything too small, and the step is
  // much like the last. It does not hold otherwise, or where anything is not finite.
  struct Usual {
    Pair length;
    PairMask holds;
  };
  [[gnu::always_inline]] Usual usualLength(const Step& step, Pair guess, const double* ceilings,
                                           double* scales) const {
    const std::size_t width = step.width;
    const double* first = step.rows.data();
    const double* last = first + order_ * width;
    Pair total = {0, 0};  // keeps what is not a number
    LastTerms terms{};
    for (std::size_t i = 0; i < width; i += 2) {
      const Pair early =
          larger(magnitude(*pairs(first + width + i)), magnitude(*pairs(first + 2 * width + i)) * guess);
      const Pair scale = larger(sizeOf(*pairs(first + i), *pairs(ceilings + i)), early * guess);
      *pairs(scales + i) = scale;
      const Pair over = 1 / scale;
      const auto termOf = [&](std::size_t j) { return magnitude(*pairs(last - j * width + i)) * over; };
      total += termOf(0);
      terms = {larger(terms[0], termOf(0)), larger(terms[1], termOf(1)), larger(terms[2], termOf(2)),
               larger(terms[3], termOf(3))};
    }
    const Pair length = lengthFor(terms, guess);
    return {length, (total <= std::numeric_limits<double>::max()) & (length >= guess / 2)};
  }

  // Far from a Gaussian pulse or a tanh wall, the series show nothing of it. Their argument does.
  static double keepInView(const Step& step, std::size_t steepColumn, double tau) {
    const double room = roomOfSteepArgument(step.coefficient(0, steepColumn));
    while (step.magnitudeOf(steepColumn, tau, 1) > room) tau *= 0.75;
    return tau;
  }

  // By how much more than is allowed a series' slope at `tau` differs from the equations' rate there.
  template <class Number>
  [[nodiscard]] Number excessOf(Number difference, Number tau, Number scale) const {
    return __builtin_elementwise_abs(difference) * tau -
           ((100 * tolerance_ + kLeastDefect) * scale + kUnderflow);
  }

 private:
  static constexpr double kMaxGrowth = 8;
  static constexpr double kSafety = 0.9;

  // A step size needs two digits, and a double's bits give those far faster than log and pow.
  static Pair roughLog2(Pair x) {
    using Halves = std::int32_t __attribute__((vector_size(16)));
    const auto halves = __builtin_bit_cast(Halves, x);
    return __builtin_convertvector(__builtin_shufflevector(halves, halves, 1, 3), Pair) * 0x1p-20 - 1023;
  }

  // For x from -1000 to 1000. Like the logarithm it never falls, so the least of two lanes' lengths is the
  // length for both.
  static Pair roughExp2(Pair x) {
    using Bits = std::uint64_t __attribute__((vector_size(16)));
    const Pair whole = __builtin_elementwise_floor(x);
    const Pair part = x - whole;
    const auto power = __builtin_bit_cast(Pair, __builtin_bit_cast(Bits, whole + (0x1p52 + 1023)) << 52);
    return power * (1 + part * (0.66 + 0.34 * part));
  }

  double tolerance_;
  std::size_t order_;
  double fractionOfRadius_;
  double keptOfOrigin_;
  std::array<double, kOrdersConsulted> overOrders_{};
};

}  // namespace la
