#pragma once

#include <optional>

#include "linear/matrix.hpp"

// A pseudoinverse costs ten times a plain inverse, which counts in a search of a large model.

namespace la {

constexpr std::size_t kLargestSmallSearch = 20;  // coordinates

// The inverse of a square matrix, if its condition number is surely below 1 / threshold.
inline std::optional<Matrix> soundInverse(const Matrix& a, double threshold) {
  Matrix result = inverse(a);
  if (norm(a.values) * norm(result.values) * threshold < 1) return result;
  return std::nullopt;
}

// (G G^T)^-1 G for long rows G of length 1, if they are far from dependent. It is the pseudoinverse of G^T.
inline std::optional<Matrix> dualRows(const Matrix& rows) {
  constexpr double kLeastIndependence = 1e-7;
  if (rows.columns <= kLargestSmallSearch) return std::nullopt;
  const std::optional<Matrix> overGram = soundInverse(rows * transposed(rows), kLeastIndependence);
  if (!overGram) return std::nullopt;
  return transposed(transposed(rows) * *overGram);
}

}  // namespace la
