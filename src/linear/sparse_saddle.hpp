#pragma once

#include "linear/saddle.hpp"
#include "linear/sparse_lu.hpp"

namespace la {

// What `SaddleSolver` does for a large, sparse K, in the same balanced units. A row that is not active has
// the equation "its multiplier is 0", so one order of elimination serves every mode.
class SparseSaddle {
 public:
  explicit SparseSaddle(const SaddleShape& shape);

  void factor(std::span<const double> entries, const ActiveRows& active);
  // The two may be the same.
  void solve(std::span<const double> load, std::span<double> solution) const;
  [[nodiscard]] Vector bound(std::span<const double> loadErrors) const;
  [[nodiscard]] double equationScale(std::size_t index) const { return equationScales_[index]; }

  // The rows that depend on the others. These two leave nothing factored.
  std::vector<std::size_t> spareRows(std::span<const double> entries, const std::vector<std::size_t>& rows);
  bool lacksInertia(std::span<const double> entries, const ActiveRows& active);

 private:
  struct SparseVector {
    std::vector<std::size_t> places;
    Vector values;
  };

  void balance(std::span<const double> entries, const std::vector<std::size_t>& rows);
  void eliminate(const std::vector<std::size_t>& spare);
  bool findDependencies(std::vector<std::size_t>& spare);
  void extend(std::vector<SparseVector>& basis, Vector& added) const;
  void removeParts(const std::vector<SparseVector>& basis, Vector& from) const;
  [[nodiscard]] bool isRow(std::size_t place) const { return order_[place] >= shape_.inertial; }

  // An index is in K, and a place in the order of elimination.
  const SaddleShape& shape_;
  std::vector<std::size_t> order_;
  std::vector<std::size_t> placeOf_;
  std::vector<std::vector<std::size_t>> entriesOfColumn_;
  std::vector<std::vector<std::size_t>> entriesOfRow_;
  Vector equationScales_;  // 0 for a row that is not active
  Vector unknownScales_;
  Vector balanced_;
  SparseLu lu_;
  // Orthonormal over the rows: the sums of equations that say nothing, and the forces that cancel.
  std::vector<SparseVector> emptyEquations_;
  std::vector<SparseVector> idleForces_;
  mutable Vector load_;
  mutable Vector solution_;
};

// A matrix as a list of its entries.
struct SparseRows {
  std::size_t columns = 0;
  std::vector<SaddleShape::Place> places = {};
  Vector values = {};
};

Vector rowLengths(const SparseRows& a, std::size_t rows);
// The shortest x with a x = b, leaving out each row that depends on the others.
Vector shortestSolution(const SparseRows& a, std::span<const double> b);

}  // namespace la
