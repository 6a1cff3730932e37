#include "linear/matrix.hpp"

#include <Eigen/Cholesky>
#include <Eigen/LU>
#include <Eigen/QR>
#include <algorithm>
#include <cmath>
#include <numeric>

namespace la {
namespace {

using Dense = Eigen::MatrixXd;
using RowMajor = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

Eigen::Map<const RowMajor> view(const Matrix& a) {
  return {a.values.data(), static_cast<Eigen::Index>(a.rows), static_cast<Eigen::Index>(a.columns)};
}

Matrix fromEigen(const Dense& a) {
  Matrix result(a.rows(), a.cols());
  Eigen::Map<RowMajor>(result.values.data(), a.rows(), a.cols()) = a;
  return result;
}

Eigen::ColPivHouseholderQR<Dense> pivotedQr(const Dense& a) { return Eigen::ColPivHouseholderQR<Dense>(a); }

Eigen::CompleteOrthogonalDecomposition<Dense> decomposed(const Matrix& a, double threshold) {
  Eigen::CompleteOrthogonalDecomposition<Dense> decomposition;
  decomposition.setThreshold(threshold).compute(Dense(view(a)));
  return decomposition;
}

}  // namespace

Matrix Matrix::identity(std::size_t size) {
  Matrix result(size, size);
  for (std::size_t i = 0; i < size; ++i) result(i, i) = 1;
  return result;
}

Matrix Matrix::block(std::size_t top, std::size_t left, std::size_t height, std::size_t width) const {
  Matrix result(height, width);
  for (std::size_t i = 0; i < height; ++i) {
    for (std::size_t j = 0; j < width; ++j) result(i, j) = (*this)(top + i, left + j);
  }
  return result;
}

Matrix Matrix::select(std::span<const std::size_t> rowList, std::span<const std::size_t> columnList) const {
  Matrix result(rowList.size(), columnList.size());
  for (std::size_t i = 0; i < result.rows; ++i) {
    for (std::size_t j = 0; j < result.columns; ++j) result(i, j) = (*this)(rowList[i], columnList[j]);
  }
  return result;
}

Matrix transposed(const Matrix& a) {
  Matrix result(a.columns, a.rows);
  Eigen::Map<Dense>(result.values.data(), view(a).rows(), view(a).cols()) = view(a);
  return result;
}

double trace(const Matrix& a) { return view(a).trace(); }

double dot(std::span<const double> a, std::span<const double> b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

double norm(std::span<const double> a) { return std::sqrt(dot(a, a)); }

double largestMagnitude(std::span<const double> values) {
  double most = 0;
  for (const double value : values) most = std::max(most, std::abs(value));
  return most;
}

Vector magnitudesOf(Vector values) {
  for (double& value : values) value = std::abs(value);
  return values;
}

bool allFinite(std::span<const double> values) {
  return std::all_of(values.begin(), values.end(), [](double value) { return std::isfinite(value); });
}

std::vector<std::size_t> firstIndices(std::size_t count) {
  std::vector<std::size_t> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

Vector normalizeRows(Matrix& a) {
  Vector factors(a.rows);
  for (std::size_t i = 0; i < a.rows; ++i) {
    const double length = norm(a.row(i));
    factors[i] = length > 0 ? 1 / length : 1;
    for (std::size_t j = 0; j < a.columns; ++j) a(i, j) *= factors[i];
  }
  return factors;
}

Vector leastSquares(const Matrix& a, std::span<const double> b, double threshold) {
  if (a.values.empty()) return Vector(a.columns);
  const Eigen::VectorXd x = decomposed(a, threshold).solve(Eigen::VectorXd::Map(b.data(), view(a).rows()));
  return {x.begin(), x.end()};
}

std::size_t rankOf(const Matrix& a, double threshold) {
  return a.values.empty() ? 0 : pivotedQr(view(a)).setThreshold(threshold).rank();
}

Matrix orthonormalBasis(const Matrix& a) {
  if (a.values.empty()) return Matrix::identity(a.rows);
  return fromEigen(pivotedQr(view(a)).householderQ());
}

Matrix pseudoInverse(const Matrix& a, double threshold) {
  return a.values.empty() ? Matrix(a.columns, a.rows) : fromEigen(decomposed(a, threshold).pseudoInverse());
}

Matrix nullSpace(Matrix rows) {
  normalizeRows(rows);
  const std::size_t rank = rankOf(rows, kDependentCondition);
  return orthonormalBasis(transposed(rows)).block(0, rank, rows.columns, rows.columns - rank);
}

std::optional<Matrix> whitening(const Matrix& a) {
  if (!allFinite(a.values)) return std::nullopt;
  const Eigen::LLT<Dense> cholesky{Dense(view(a))};
  if (cholesky.info() != Eigen::Success) return std::nullopt;
  return inverse(fromEigen(cholesky.matrixU()));
}

}  // namespace la
