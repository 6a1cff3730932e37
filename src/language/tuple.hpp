#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "expr/graph.hpp"

namespace la {

constexpr std::array<std::string_view, 3> kComponentSuffixes{"_x", "_y", "_z"};

// What a formula stands for: a number, or a vector of two or three. One of size 0 is not known yet.
class Tuple {
 public:
  Tuple() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): a number is a value
  Tuple(Expr number) : parts_{number}, size_(1) {}
  Tuple(Expr x, Expr y) : parts_{x, y}, size_(2) {}
  Tuple(Expr x, Expr y, Expr z) : parts_{x, y, z}, size_(3) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool isKnown() const { return size_ > 0; }
  [[nodiscard]] bool isVector() const { return size_ > 1; }
  // A plain 0 serves as a vector of any size, so that an empty sum can be added to one.
  [[nodiscard]] bool isZero() const { return size_ == 1 && parts_[0].is(0); }
  [[nodiscard]] bool fits(std::size_t size) const { return size_ == size || isZero(); }
  Expr operator[](std::size_t part) const { return parts_[size_ == 1 ? 0 : part]; }
  [[nodiscard]] std::span<const Expr> parts() const { return {parts_.data(), size_}; }
  void append(Expr part) { parts_.at(size_++) = part; }

 private:
  std::array<Expr, 3> parts_;
  std::size_t size_ = 0;
};

// "a number", or "a vector of 2 components".
std::string describeSize(std::size_t size);

// Which component a name such as r_y ends in; 3 for any other name.
std::size_t componentIn(std::string_view name);
// The r of r_y.
inline std::string wholeOf(std::string_view component) {
  return std::string(component.substr(0, component.size() - kComponentSuffixes[0].size()));
}

// Operands have sizes that fit each other.
Tuple operator+(const Tuple& a, const Tuple& b);
Tuple operator-(const Tuple& a, const Tuple& b);
Tuple scaled(const Tuple& a, Expr factor);
Tuple rateOf(const Tuple& a);
Expr dot(const Tuple& a, const Tuple& b);
// A number in the plane.
Tuple cross(const Tuple& a, const Tuple& b);
Expr lengthOf(const Tuple& a);
// A length to an even power, without the roots that have no derivative at 0.
Expr evenPowerOfLength(Expr length, double exponent);
// Anticlockwise, in the plane or about an axis of any length.
Tuple rotated(const Tuple& a, Expr angle);
Tuple rotated(const Tuple& a, const Tuple& axis, Expr angle);

}  // namespace la
