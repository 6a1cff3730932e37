#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace la {

constexpr double kFullTurn = 2 * std::numbers::pi;

// On the screen, in CSS pixels, with y down.
struct Vec2 {
  double x = 0;
  double y = 0;
};

inline Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
inline Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
inline Vec2 operator*(double k, Vec2 a) { return {k * a.x, k * a.y}; }
inline double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline double length(Vec2 a) { return std::sqrt(dot(a, a)); }
inline bool isFinite(Vec2 a) { return std::isfinite(a.x) && std::isfinite(a.y); }
inline Vec2 rightOf(Vec2 way) { return {-way.y, way.x}; }
inline Vec2 heading(double angle) { return {std::cos(angle), std::sin(angle)}; }

// In the model's space and units.
struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;
};

inline Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 operator*(double k, Vec3 a) { return {k * a.x, k * a.y, k * a.z}; }
inline Vec3 eachTimes(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
inline double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(Vec3 a) { return std::sqrt(dot(a, a)); }
inline double largest(Vec3 a) { return std::max({std::abs(a.x), std::abs(a.y), std::abs(a.z)}); }
inline bool isFinite(Vec3 a) { return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z); }

// Zero stays zero.
template <class Vector>
Vector unit(Vector a) {
  const double size = length(a);
  return size > 0 ? (1 / size) * a : a;
}

template <class Value>
Value between(Value a, Value b, double part) {
  return a + part * (b - a);
}

struct Rect {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;

  [[nodiscard]] double width() const { return right - left; }
  [[nodiscard]] double height() const { return bottom - top; }
  [[nodiscard]] double shorterSide() const { return std::min(width(), height()); }
  [[nodiscard]] Vec2 centre() const { return {(left + right) / 2, (top + bottom) / 2}; }
  [[nodiscard]] Rect grown(double by) const { return {left - by, top - by, right + by, bottom + by}; }
  [[nodiscard]] Rect lowered(double by) const { return {left, top + by, right, bottom + by}; }
  [[nodiscard]] std::array<Vec2, 4> corners() const {
    return {{{left, top}, {right, top}, {right, bottom}, {left, bottom}}};
  }
  [[nodiscard]] Vec2 nearestTo(Vec2 p) const {
    return {std::max(left, std::min(p.x, right)), std::max(top, std::min(p.y, bottom))};
  }
  [[nodiscard]] bool contains(Vec2 p) const {
    return p.x >= left && p.x <= right && p.y >= top && p.y <= bottom;
  }
};

// Bounds of the finite points added so far.
struct Box {
  static constexpr double kFar = std::numeric_limits<double>::infinity();
  Vec3 low{kFar, kFar, kFar};
  Vec3 high{-kFar, -kFar, -kFar};

  void add(Vec3 p) {
    if (!isFinite(p)) return;
    low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
    high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
  }
  [[nodiscard]] bool empty() const { return low.x > high.x; }
  [[nodiscard]] Vec3 centre() const { return empty() ? Vec3{} : 0.5 * (low + high); }
  [[nodiscard]] Vec3 half() const { return empty() ? Vec3{} : 0.5 * (high - low); }
};

}  // namespace la
