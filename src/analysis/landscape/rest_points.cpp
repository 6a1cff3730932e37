#include "analysis/landscape/rest_points.hpp"

#include <optional>

namespace la::landscape {
namespace {

// All in sides of the square.
constexpr double kDifference = 1e-5;
constexpr double kLongestNewtonStep = 0.1;
constexpr double kFound = 1e-8;
constexpr double kSamePoint = 1e-3;
// Enough for a triple zero, where each round gains only a third.
constexpr int kNewtonRounds = 50;
// A spiral that loses less than this share in a radian is a centre.
constexpr double kLeastDamping = 1e-6;

// The slopes [a b; c d], divided by `size` to keep their products in range.
struct Jacobian {
  double a, b, c, d, size;

  [[nodiscard]] double determinant() const { return a * d - b * c; }
  [[nodiscard]] Spot eigenvector(double value) const {
    const Spot one{b, value - a};
    const Spot other{value - d, c};
    const Spot longer = distanceBetween(one, {}) > distanceBetween(other, {}) ? one : other;
    const double length = distanceBetween(longer, {});
    return {longer[0] / length, longer[1] / length};
  }
};

Jacobian jacobianAt(const Flow& flow, Spot at) {
  const auto [x, y] = at;
  const Spot right = flow({x + kDifference, y});
  const Spot left = flow({x - kDifference, y});
  const Spot up = flow({x, y + kDifference});
  const Spot down = flow({x, y - kDifference});
  const double size = distanceBetween(right, left) + distanceBetween(up, down);
  return {(right[0] - left[0]) / size, (up[0] - down[0]) / size, (right[1] - left[1]) / size,
          (up[1] - down[1]) / size, size / (2 * kDifference)};
}

RestPoint classified(Spot at, const Jacobian& slopes) {
  using enum RestPoint::Kind;
  const double mean = (slopes.a + slopes.d) / 2;
  const double determinant = slopes.determinant();
  if (determinant < 0) {
    const double half = std::sqrt(mean * mean - determinant);
    return {at, saddle, -determinant, {slopes.eigenvector(mean + half), slopes.eigenvector(mean - half)}};
  }
  if (std::abs(mean) <= kLeastDamping * std::sqrt(determinant)) return {at, centre, determinant};
  return {at, mean < 0 ? sink : source, determinant};
}

std::optional<RestPoint> restPointFrom(Spot at, const Flow& flow, const std::vector<RestPoint>& known) {
  const auto isHere = [&](const RestPoint& other) { return distanceBetween(other.at, at) < kSamePoint; };
  for (int round = 0; round < kNewtonRounds; ++round) {
    const auto [u, v] = flow(at);
    const Jacobian slopes = jacobianAt(flow, at);
    const double divisor = slopes.determinant() * slopes.size;
    const Spot step{(slopes.b * v - slopes.d * u) / divisor, (slopes.c * u - slopes.a * v) / divisor};
    const double length = distanceBetween(step, {});
    if (!std::isfinite(length)) break;
    const double share = length > kLongestNewtonStep ? kLongestNewtonStep / length : 1;
    at = {at[0] + share * step[0], at[1] + share * step[1]};
    if (std::max(std::abs(at[0] - 0.5), std::abs(at[1] - 0.5)) > 0.5 || std::ranges::any_of(known, isHere))
      break;
    if (length < kFound) return classified(at, slopes);
  }
  return std::nullopt;
}

}  // namespace

Task<std::vector<RestPoint>> findRestPoints(const Flow& flow, std::array<std::size_t, 2> grid) {
  const auto middleOf = [](std::size_t cell, std::size_t count) {
    return shareAt(2 * cell + 1, 2 * count + 1);
  };
  std::vector<RestPoint> points;
  for (std::size_t column = 0; column < grid[0]; ++column) {
    for (std::size_t row = 0; row < grid[1]; ++row) {
      const Spot seed{middleOf(column, grid[0]), middleOf(row, grid[1])};
      if (const std::optional<RestPoint> found = restPointFrom(seed, flow, points)) points.push_back(*found);
      co_await kPause;
    }
  }
  std::ranges::sort(points, {}, &RestPoint::at);
  co_return points;
}

}  // namespace la::landscape
