#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace la {

// `factor` times a product of powers of the SI base units.
struct Unit {
  double factor = 1;
  std::array<double, 7> powers{};  // of kg, m, s, A, K, mol and cd
  // These two are no dimensions. They tell a torque from an energy, and that 1 Hz is 2 pi rad/s.
  double angle = 0;
  double cycles = 0;
};

constexpr Unit kSecond{1, {0, 0, 1}};
constexpr Unit kRadian{1, {}, 1};
constexpr Unit kJoule{1, {1, 2, -2}};

// a times b to the power.
Unit times(Unit a, const Unit& b, double power = 1);
bool sameDimension(const Unit& a, const Unit& b);
// In dimension and in scale.
bool sameUnit(const Unit& a, const Unit& b);
// What takes a number in one unit to another of the same dimension.
double conversion(const Unit& from, const Unit& to);

// Reads `N/cm`, `kg m^2` or `m·s⁻¹`. Nothing for any other text, such as `J/kg K`, which has two readings.
std::optional<Unit> readUnit(std::string_view text);
// The same grammar with other words.
using UnitWords = std::function<std::optional<Unit>(const std::string&)>;
std::optional<Unit> readUnit(std::string_view text, const UnitWords& words);

// "N", "kg·m²/s" or "cm/s". Empty for a pure number.
std::string unitName(const Unit& unit);

}  // namespace la
