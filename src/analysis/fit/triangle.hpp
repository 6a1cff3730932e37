#pragma once

#include "linear/matrix.hpp"

namespace la {

// The rows [J | r] of a linear least-squares problem, kept as the triangle R of their QR factors. It takes no
// more room for a million rows, and unlike J^T J it does not square the condition, which chaos makes large.
class Triangle {
 public:
  explicit Triangle(std::size_t unknowns)
      : factor_(unknowns + 1, unknowns + 1), waiting_(unknowns + 1, kBlock) {}

  [[nodiscard]] std::size_t unknowns() const { return factor_.rows - 1; }
  void add(std::span<const double> slopes, double residual);
  // Adds the row weight (x[index] - target).
  void pull(std::size_t index, double weight, double target);

  // The x with the least |J x - r|. J must have full rank.
  Vector solve();
  // |r|^2 - |J x - r|^2
  double gainOf(std::span<const double> x);
  // That of J alone.
  Matrix factor();

 private:
  static constexpr std::size_t kBlock = 32;

  void absorb();

  Matrix factor_;
  Matrix waiting_;  // a column for each row that is not yet absorbed
  std::size_t count_ = 0;
};

// A singular value, with its right vector.
struct SingularDirection {
  double value = 0;
  Vector vector;
};

// Largest first.
std::vector<SingularDirection> singularDirections(const Matrix& a);

}  // namespace la
