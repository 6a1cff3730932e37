#include "analysis/action/chebyshev.hpp"

namespace la::action {
namespace {

constexpr std::size_t kDegree = kPoints - 1;

double endWeight(std::size_t j) { return j == 0 || j == kDegree ? 0.5 : 1; }
double barycentricWeight(std::size_t j) { return j % 2 == 0 ? endWeight(j) : -endWeight(j); }
double angleOf(std::size_t j) { return std::numbers::pi * static_cast<double>(j) / kDegree; }

// With x = (1 - cos θ)/2, the integral of cos kθ dx from 0 is that of (sin (k+1)θ - sin (k-1)θ)/4 dθ.
double integralOfTerm(double k, double angle) {
  const auto ofSine = [&](double m) { return m == 0 ? 0 : (1 - std::cos(m * angle)) / m; };
  return (ofSine(k + 1) - ofSine(k - 1)) / 4;
}

Rule makeRule() {
  Rule made{.derivative = Matrix(kPoints, kPoints)};
  Matrix coefficients(kPoints, kPoints);
  Matrix integrals(kPoints, kPoints);
  made.points.resize(kPoints);
  for (std::size_t j = 0; j < kPoints; ++j) made.points[j] = (1 - std::cos(angleOf(j))) / 2;
  for (std::size_t i = 0; i < kPoints; ++i) {
    for (std::size_t j = 0; j < kPoints; ++j) {
      coefficients(i, j) = 2 * endWeight(i) * endWeight(j) * std::cos(angleOf(i * j)) / kDegree;
      integrals(i, j) = integralOfTerm(static_cast<double>(j), angleOf(i));
      if (i == j) continue;
      made.derivative(i, j) = barycentricWeight(j) / barycentricWeight(i) / (made.points[i] - made.points[j]);
      made.derivative(i, i) -= made.derivative(i, j);
    }
  }
  made.integral = integrals * coefficients;
  made.highest = coefficients.block(kPoints - 2, 0, 2, kPoints);
  return made;
}

}  // namespace

const Rule& rule() {
  static const Rule kRule = makeRule();
  return kRule;
}

Vector interpolate(const Matrix& values, double x) {
  Vector sum(values.columns);
  double total = 0;
  for (std::size_t j = 0; j < kPoints; ++j) {
    if (x == rule().points[j]) return {values.row(j).begin(), values.row(j).end()};
    const double weight = barycentricWeight(j) / (x - rule().points[j]);
    addScaled(sum, weight, values.row(j));
    total += weight;
  }
  for (double& value : sum) value /= total;
  return sum;
}

double unresolved(const Matrix& values) {
  return allFinite(values.values) ? largestMagnitude((rule().highest * values).values) : kInfinity;
}

Matrix reshaped(std::span<const double> values, std::size_t rows) {
  Matrix matrix(rows, values.size() / rows);
  matrix.values.assign(values.begin(), values.end());
  return matrix;
}

}  // namespace la::action
