#include "expr/sine.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <numbers>

namespace la {
namespace {

// The first two parts of pi/2 have 33 bits, so their products with a count are exact.
constexpr std::array kQuarterTurn{0x1.921fb544p+0, 0x1.0b4611a6p-34, 0x1.3198a2e037073p-69};
constexpr double kLargestReduced = 0x1p17;  // beyond this, e below is too large for one term
// Adding this leaves a whole number, in the lowest bits.
constexpr double kRounder = 0x1.8p52;

// What turns the sine and cosine of x into those of x + n pi/2. Each is a pair.
struct Quadrant {
  std::array<double, 2> ofSine;
  std::array<double, 2> ofCosine;
  std::array<double, 16> terms;  // Taylor's: of a sine from x^3 on, and of a cosine from x^4 on
};

constexpr auto kQuadrants = [] {
  std::array<Quadrant, 4> all{
      {{{1, 0}, {0, 1}, {}}, {{0, -1}, {1, 0}, {}}, {{-1, 0}, {0, -1}, {}}, {{0, 1}, {-1, 0}, {}}}};
  double factorial = 2;
  for (std::size_t i = 0; i < all[0].terms.size(); ++i) {
    factorial *= static_cast<double>(i + 3);
    for (std::size_t n = 0; n < all.size(); ++n)
      all[n].terms[i ^ (n % 2)] = ((i + 1) / 2 % 2 == 0 ? -1 : 1) / factorial;
  }
  return all;
}();

[[gnu::noinline]] Pair byLibrary(double angle) { return Pair{std::sin(angle), std::cos(angle)}; }

}  // namespace

// With the angle as n pi/2 + x + e, where e is about the rounding of x, and with z = x^2 and w = 1 - z/2:
//   sin(x + e) = x + x z S(z) + e w,
//   cos(x + e) = w + z z C(z) - e x + what w has lost by rounding.
Pair sineAndCosine(double angle) {
  if (!(std::abs(angle) < kLargestReduced) || angle == 0) return byLibrary(angle);
  const double rounded = angle * (2 * std::numbers::inv_pi) + kRounder;
  const double n = rounded - kRounder;
  const double first = angle - n * kQuarterTurn[0];
  const double second = n * kQuarterTurn[1];
  const double x = first - second;
  const double e = ((first - x) - second) - n * kQuarterTurn[2];

  const Quadrant& quadrant = kQuadrants[std::bit_cast<std::uint64_t>(rounded) % 4];
  const auto turned = [&](double sine, double cosine) {
    return sine * *pairs(quadrant.ofSine.data()) + cosine * *pairs(quadrant.ofCosine.data());
  };
  const double z = x * x;
  const double w = 1 - z / 2;
  const Pair square = both(z * z);
  const auto twoTerms = [&](std::size_t i) {
    return *pairs(&quadrant.terms[i]) + *pairs(&quadrant.terms[i + 2]) * z;
  };
  const Pair series =
      (twoTerms(0) + twoTerms(4) * square) + (twoTerms(8) + twoTerms(12) * square) * (square * square);
  return turned(x, w) + (turned(x, z) * z * series + turned(e * w, ((1 - w) - z / 2) - e * x));
}

}  // namespace la
