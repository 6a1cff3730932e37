#pragma once

#include "linear/matrix.hpp"

// A smooth function on [0, 1], held as its values at Chebyshev's points, both ends included.
namespace la::action {

constexpr std::size_t kPoints = 17;

struct Rule {
  Vector points;
  // Each acts on the values.
  Matrix derivative;
  Matrix integral;  // from 0 to each point
  Matrix highest;   // the last coefficients of the series

  [[nodiscard]] std::span<const double> weights() const { return integral.row(kPoints - 1); }
};

const Rule& rule();

// In these, `values` has a row for each point, and a column for each function.
Vector interpolate(const Matrix& values, double x);
// How far the worst function may be from its polynomial. Infinite if a value is not finite.
double unresolved(const Matrix& values);

// A row that holds a matrix, as that matrix.
Matrix reshaped(std::span<const double> values, std::size_t rows);

}  // namespace la::action
