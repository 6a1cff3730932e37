#include "expr/sine.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <random>

namespace la {
namespace {

double lastPlacesOff(double value, long double truth) {
  const double size = std::abs(static_cast<double>(truth));
  return static_cast<double>(std::abs(value - truth) / (std::nextafter(size, 2.0) - size));
}

void expectWithinLastPlace(double angle) {
  const Pair found = sineAndCosine(angle);
  ASSERT_LT(lastPlacesOff(found[0], std::sin(static_cast<long double>(angle))), 1) << angle;
  ASSERT_LT(lastPlacesOff(found[1], std::cos(static_cast<long double>(angle))), 1) << angle;
  ASSERT_EQ(sineAndCosine(-angle)[0], -found[0]) << angle;
  ASSERT_EQ(sineAndCosine(-angle)[1], found[1]) << angle;
}

TEST(Sine, IsWithinTheLastPlaceAtAnySize) {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 200'000 && !HasFailure(); ++trial)
    expectWithinLastPlace(
        std::exp2(std::uniform_real_distribution(trial % 2 == 0 ? -1.0 : -60.0, 19.0)(random)));
}

TEST(Sine, KeepsItsDigitsNextToEveryZero) {
  for (int n = 1; n < 100'000 && !HasFailure(); ++n)
    expectWithinLastPlace(static_cast<double>(n * std::numbers::pi_v<long double> / 2));
}

TEST(Sine, KeepsTheSignOfZeroAndHasNoValueAtInfinity) {
  EXPECT_TRUE(std::signbit(sineAndCosine(-0.0)[0]));
  EXPECT_EQ(sineAndCosine(0)[1], 1);
  EXPECT_TRUE(std::isnan(sineAndCosine(INFINITY)[1]));
}

}  // namespace
}  // namespace la
