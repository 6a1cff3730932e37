#include "analysis/fit/triangle.hpp"

#include <algorithm>
#include <cmath>

namespace la {
namespace {

// Jacobi's method converges quadratically, in under ten.
constexpr int kMostSweeps = 60;

std::span<double> rowIn(Matrix& a, std::size_t row) {
  return std::span(a.values).subspan(row * a.columns, a.columns);
}

void rotateRows(Matrix& a, std::size_t i, std::size_t j, double tangent) {
  const double cosine = 1 / std::sqrt(1 + tangent * tangent);
  for (std::size_t k = 0; k < a.columns; ++k) {
    const double first = a(i, k);
    a(i, k) = cosine * (first - tangent * a(j, k));
    a(j, k) = cosine * (a(j, k) + tangent * first);
  }
}

}  // namespace

void Triangle::add(std::span<const double> slopes, double residual) {
  for (std::size_t j = 0; j < slopes.size(); ++j) waiting_(j, count_) = slopes[j];
  waiting_(slopes.size(), count_) = residual;
  if (++count_ == kBlock) absorb();
}

void Triangle::pull(std::size_t index, double weight, double target) {
  Vector slopes(unknowns());
  slopes[index] = weight;
  add(slopes, weight * target);
}

// One Householder reflection for each column, of its diagonal entry and the waiting rows.
void Triangle::absorb() {
  for (std::size_t j = 0; j < factor_.rows && count_ > 0; ++j) {
    const std::span<const double> below = waiting_.row(j).first(count_);
    const double squares = dot(below, below);
    if (squares < kTiniest) continue;
    const double top = factor_(j, j);
    const double diagonal = -std::copysign(std::sqrt(top * top + squares), top);
    const double head = top - diagonal;
    factor_(j, j) = diagonal;
    for (std::size_t k = j + 1; k < factor_.rows; ++k) {
      const std::span<double> other = rowIn(waiting_, k).first(count_);
      const double share = (head * factor_(j, k) + dot(below, other)) / (diagonal * head);
      factor_(j, k) += share * head;
      addScaled(other, share, below);
    }
  }
  count_ = 0;
}

Vector Triangle::solve() {
  absorb();
  const std::size_t n = unknowns();
  Vector x(n);
  for (std::size_t i = n; i-- > 0;) x[i] = (factor_(i, n) - dot(factor_.row(i).first(n), x)) / factor_(i, i);
  return x;
}

double Triangle::gainOf(std::span<const double> x) {
  absorb();
  const std::size_t n = unknowns();
  double gain = 0;
  for (std::size_t i = 0; i < n; ++i) {
    const double explained = dot(factor_.row(i).first(n), x);
    gain += explained * (2 * factor_(i, n) - explained);
  }
  return gain;
}

Matrix Triangle::factor() {
  absorb();
  return factor_.block(0, 0, unknowns(), unknowns());
}

// One-sided Jacobi: the columns are turned in pairs until they are orthogonal. Small values keep their
// digits.
std::vector<SingularDirection> singularDirections(const Matrix& a) {
  const std::size_t n = a.columns;
  Matrix columns = transposed(a);
  Matrix vectors = Matrix::identity(n);
  bool turned = true;
  for (int sweep = 0; turned && sweep < kMostSweeps; ++sweep) {
    turned = false;
    for (std::size_t i = 0; i < n; ++i) {
      for (std::size_t j = i + 1; j < n; ++j) {
        const double first = norm(columns.row(i));
        const double second = norm(columns.row(j));
        const double overlap = dot(columns.row(i), columns.row(j));
        if (std::abs(overlap) <= kNoiseMargin * kEpsilon * first * second + kTiniest) continue;
        const double cotangent = (second - first) * (second + first) / (2 * overlap);
        const double tangent =
            std::copysign(1.0, cotangent) / (std::abs(cotangent) + std::hypot(1.0, cotangent));
        rotateRows(columns, i, j, tangent);
        rotateRows(vectors, i, j, tangent);
        turned = true;
      }
    }
  }
  std::vector<SingularDirection> found;
  found.reserve(n);
  for (std::size_t i = 0; i < n; ++i)
    found.push_back({norm(columns.row(i)), {vectors.row(i).begin(), vectors.row(i).end()}});
  std::ranges::sort(found, std::greater{}, &SingularDirection::value);
  return found;
}

}  // namespace la
