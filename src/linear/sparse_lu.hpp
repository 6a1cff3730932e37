#pragma once

#include <cstdint>

#include "linear/matrix.hpp"

namespace la {

// Gaussian elimination of a sparse matrix, a column at a time (Gilbert and Peierls). Of the rows whose entry
// is large enough, the first is the pivot, so a caller keeps the factors sparse by how it numbers the rows
// and columns. The pivots depend on the values alone, and never on an earlier matrix.
class SparseLu {
 public:
  void begin(std::size_t height);
  // To the column under way.
  void add(std::uint32_t row, double value) {
    touch(row);
    column_[row] += value;
  }
  // If the column depends on the earlier ones, solutions are not finite.
  void finishColumn();
  // Leaves the column out if no more than `negligible` remains of it beside the earlier ones.
  bool finishColumnIfIndependent(double negligible);

  // For a square matrix. The first overwrites `load`.
  void solve(std::span<double> load, std::span<double> solution) const;
  void solveTransposed(std::span<const double> load, std::span<double> solution) const;

 private:
  // x[to] -= factor x[from]
  struct Elimination {
    std::uint32_t to;
    std::uint32_t from;
    double factor;
  };
  struct Pivot {
    std::uint32_t row;
    std::uint32_t lowerBegin;
    std::uint32_t lowerEnd;
    double reciprocal;
  };

  void touch(std::uint32_t row);
  double reduceColumn();
  void pivotColumn(double largest);
  void clearColumn();

  std::vector<Elimination> lower_;
  std::vector<Elimination> upper_;
  std::vector<Pivot> pivots_;
  std::vector<std::uint32_t> pivotOfRow_;
  // The column under way: its values, the rows that have one, and a bit for each pivot yet to be applied.
  Vector column_;
  std::vector<std::uint8_t> isTouched_;
  std::vector<std::uint32_t> touched_;
  std::vector<std::uint64_t> due_;
};

}  // namespace la
