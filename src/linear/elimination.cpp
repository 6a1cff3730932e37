// The dense products and eliminations that run on every step or event. There Eigen allocates, does not skip
// zeros and, in WebAssembly, does not vectorise.

#include <algorithm>
#include <cmath>
#include <utility>

#include "expr/pair.hpp"
#include "linear/matrix.hpp"

namespace la {
namespace {

void subtractScaled(double* row, double factor, const double* other, std::size_t size) {
  std::size_t j = 0;
  for (; j + 4 <= size; j += 4) {
    pairs(row + j)[0] -= factor * pairs(other + j)[0];
    pairs(row + j)[1] -= factor * pairs(other + j)[1];
  }
#pragma clang loop vectorize(disable)
  for (; j < size; ++j) row[j] -= factor * other[j];
}

// L U with partial pivoting. The array holds columns, so that every update runs along it.
class Triangles {
 public:
  explicit Triangles(const Matrix& a) : columns_(a.rows, a.rows), pivots_(a.rows) {
    const std::size_t size = a.rows;
    for (std::size_t i = 0; i < size; ++i) {
      for (std::size_t j = 0; j < size; ++j) columns_(j, i) = a(i, j);
    }
    for (std::size_t k = 0; k < size; ++k) {
      double* column = &columns_(k, 0);
      const std::size_t best =
          std::max_element(column + k, column + size,
                           [](double p, double q) { return std::abs(p) < std::abs(q); }) -
          column;
      pivots_[k] = best;
      for (std::size_t j = 0; best != k && j < size; ++j) std::swap(columns_(j, k), columns_(j, best));
      for (std::size_t i = k + 1; i < size; ++i) column[i] /= column[k];
      for (std::size_t j = k + 1; j < size; ++j) {
        if (columns_(j, k) != 0)
          subtractScaled(&columns_(j, k) + 1, columns_(j, k), column + k + 1, size - k - 1);
      }
    }
  }

  [[nodiscard]] Vector solve(Vector x) const {
    const std::size_t size = x.size();
    for (std::size_t k = 0; k < size; ++k) std::swap(x[k], x[pivots_[k]]);
    for (std::size_t k = 0; k < size; ++k)
      subtractScaled(&x[k] + 1, x[k], columns_.row(k).data() + k + 1, size - k - 1);
    for (std::size_t k = size; k-- > 0;) {
      x[k] /= columns_(k, k);
      subtractScaled(x.data(), x[k], columns_.row(k).data(), k);
    }
    return x;
  }

  [[nodiscard]] double determinantSign() const {
    double sign = 1;
    for (std::size_t k = 0; k < pivots_.size(); ++k)
      sign = (columns_(k, k) < 0) != (pivots_[k] != k) ? -sign : sign;
    return sign;
  }

 private:
  Matrix columns_;
  std::vector<std::size_t> pivots_;
};

}  // namespace

void addScaled(std::span<double> y, double factor, std::span<const double> x) {
  subtractScaled(y.data(), -factor, x.data(), y.size());
}

Matrix operator*(const Matrix& a, const Matrix& b) {
  Matrix result(a.rows, b.columns);
  for (std::size_t i = 0; i < a.rows; ++i) {
    for (std::size_t k = 0; k < a.columns; ++k) {
      if (a(i, k) != 0)
        subtractScaled(result.values.data() + i * b.columns, -a(i, k), b.row(k).data(), b.columns);
    }
  }
  return result;
}

// Four rows at a time, as each sum must wait for its last term.
Vector operator*(const Matrix& a, std::span<const double> x) {
  Vector result(a.rows);
  std::size_t i = 0;
  for (; i + 4 <= a.rows; i += 4) {
    Pair upper = {0, 0};
    Pair lower = upper;
    for (std::size_t j = 0; j < a.columns; ++j) {
      upper += Pair{a(i, j), a(i + 1, j)} * x[j];
      lower += Pair{a(i + 2, j), a(i + 3, j)} * x[j];
    }
    pairs(&result[i])[0] = upper;
    pairs(&result[i])[1] = lower;
  }
  for (; i < a.rows; ++i) result[i] = dot(a.row(i), x);
  return result;
}

double solveThrough(const Matrix& nearby, const Matrix& a, const Vector& b, Vector& x) {
  constexpr int kRefinements = 3;
  const Triangles triangles(nearby);
  x = triangles.solve(b);
  for (int round = 1; round < kRefinements; ++round) {
    Vector miss = a * x;
    addScaled(miss, -1, b);
    addScaled(x, -1, triangles.solve(std::move(miss)));
  }
  return triangles.determinantSign();
}

// Gauss and Jordan's elimination.
void invertInPlace(double* a, std::size_t size, std::size_t* pivots) {
  for (std::size_t k = 0; k < size; ++k) {
    std::size_t best = k;
    for (std::size_t i = k + 1; i < size; ++i) {
      if (std::abs(a[i * size + k]) > std::abs(a[best * size + k])) best = i;
    }
    pivots[k] = best;
    double* pivotRow = a + k * size;
    if (best != k) std::swap_ranges(pivotRow, pivotRow + size, a + best * size);
    const double over = 1 / std::exchange(pivotRow[k], 1);
    for (std::size_t j = 0; j < size; ++j) pivotRow[j] *= over;
    for (std::size_t i = 0; i < size; ++i) {
      double* row = a + i * size;
      if (i == k || row[k] == 0) continue;
      const double factor = std::exchange(row[k], 0);
      subtractScaled(row, factor, pivotRow, size);
    }
  }
  for (std::size_t k = size; k-- > 0;) {
    for (std::size_t i = 0; pivots[k] != k && i < size; ++i)
      std::swap(a[i * size + k], a[i * size + pivots[k]]);
  }
}

Matrix inverse(Matrix a) {
  std::vector<std::size_t> pivots(a.rows);
  invertInPlace(a.values.data(), a.rows, pivots.data());
  return a;
}

}  // namespace la
