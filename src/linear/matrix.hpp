#pragma once

#include <cmath>
#include <cstddef>
#include <numbers>
#include <optional>
#include <span>
#include <vector>

#include "linear/tolerances.hpp"

namespace la {

using Vector = std::vector<double>;

// A dense matrix, row by row. Eigen does the decompositions, in one translation unit, as it is slow to
// compile.
struct Matrix {
  Matrix() = default;
  Matrix(std::size_t rowCount, std::size_t columnCount)
      : rows(rowCount), columns(columnCount), values(rowCount * columnCount) {}
  static Matrix identity(std::size_t size);

  double& operator()(std::size_t row, std::size_t column) { return values[row * columns + column]; }
  double operator()(std::size_t row, std::size_t column) const { return values[row * columns + column]; }
  [[nodiscard]] std::span<const double> row(std::size_t index) const {
    return std::span(values).subspan(index * columns, columns);
  }
  void appendRow(std::span<const double> added) {
    values.insert(values.end(), added.begin(), added.end());
    ++rows;
  }
  [[nodiscard]] Matrix block(std::size_t top, std::size_t left, std::size_t height, std::size_t width) const;
  [[nodiscard]] Matrix select(std::span<const std::size_t> rowList,
                              std::span<const std::size_t> columnList) const;

  std::size_t rows = 0;
  std::size_t columns = 0;
  Vector values;
};

Matrix operator*(const Matrix& a, const Matrix& b);
Vector operator*(const Matrix& a, std::span<const double> x);
Matrix transposed(const Matrix& a);
double trace(const Matrix& a);
double dot(std::span<const double> a, std::span<const double> b);
double norm(std::span<const double> a);
double largestMagnitude(std::span<const double> values);
Vector magnitudesOf(Vector values);
bool allFinite(std::span<const double> values);
// y += factor * x
void addScaled(std::span<double> y, double factor, std::span<const double> x);
std::vector<std::size_t> firstIndices(std::size_t count);
// Numbers between -1 and 1 that follow no pattern of a model's, and are the same on every machine.
inline double scattered(std::size_t index) {
  const auto k = static_cast<double>(index + 1);
  const double turns = k * k * std::numbers::phi;
  return 2 * (turns - std::floor(turns)) - 1;
}

// Scales each row to length 1, and returns the factors. A zero row stays as it is.
Vector normalizeRows(Matrix& a);

// With partial pivoting. Not finite where `a` is singular.
Matrix inverse(Matrix a);
void invertInPlace(double* a, std::size_t size, std::size_t* pivots);

// Solves a x = b by refinement with the factors of `nearby`, which is regular where `a` need not be. Returns
// the sign of the determinant of `nearby`.
double solveThrough(const Matrix& nearby, const Matrix& a, const Vector& b, Vector& x);

// Pivots below `threshold` times the largest count as zero in these.
std::size_t rankOf(const Matrix& a, double threshold);
Matrix pseudoInverse(const Matrix& a, double threshold);
// The shortest x that best meets a x = b. It is stable where a product with the inverse is not.
Vector leastSquares(const Matrix& a, std::span<const double> b, double threshold);

// Orthonormal columns: the first rank(a) of them span the columns of `a`.
Matrix orthonormalBasis(const Matrix& a);

// Orthonormal columns that span the directions which the rows leave open.
Matrix nullSpace(Matrix rows);
// S with S^T a S = 1, if `a` is positive definite: x = S u has the length of u in the metric `a`.
std::optional<Matrix> whitening(const Matrix& a);

}  // namespace la
