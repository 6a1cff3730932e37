#pragma once

#include <cstdint>
#include <memory>

#include "linear/matrix.hpp"

namespace la {

class SparseSaddle;

// Where the entries of a matrix K lie. Their values go with it as a list in the same order.
//
//   K = | M  D |     M  the inertia          G  a row's gradient: how its error changes with the motion
//       | G  0 |     D  a row's direction of force. It is G^T for an ideal constraint, but need not be.
struct SaddleShape {
  struct Place {
    std::uint32_t row;
    std::uint32_t column;
  };

  std::size_t inertial = 0;  // the size of M
  std::size_t rows = 0;      // of G
  std::vector<Place> places;

  [[nodiscard]] std::size_t size() const { return inertial + rows; }
  // The rows' part of a load or a solution.
  [[nodiscard]] std::span<const double> ofRows(const Vector& whole) const {
    return std::span(whole).subspan(inertial);
  }
  [[nodiscard]] Vector diagonal(std::span<const double> entries) const;
  // These give a row of the result for each chosen row of G.
  [[nodiscard]] Matrix gradients(std::span<const double> entries, std::span<const std::size_t> chosen) const;
  [[nodiscard]] Matrix directions(std::span<const double> entries, std::span<const std::size_t> chosen) const;
};

// The rows of G that are in force.
struct ActiveRows {
  std::vector<std::size_t> rows;
  // How many are independent. It is settled on the constraints and then held: a little off them, as inside a
  // Runge-Kutta step, redundant rows look independent.
  std::size_t rank = 0;
  std::vector<std::size_t> spare = {};  // for a sparse solver: rows that depend on the others

  [[nodiscard]] bool empty() const { return rows.empty(); }
  [[nodiscard]] bool redundant() const { return rank < rows.size(); }
};

// Solves K z = load with only the active rows assembled. Loads and solutions have a place for every row, and
// those of inactive rows are ignored or 0. Redundant rows share their force by least squares. Where K is
// singular the solutions are not finite. A small or full K is inverted, and any other left to `SparseSaddle`.
class SaddleSolver {
 public:
  explicit SaddleSolver(const SaddleShape& shape);
  SaddleSolver(const SaddleSolver&) = delete;
  SaddleSolver& operator=(const SaddleSolver&) = delete;
  ~SaddleSolver();

  // Null for a dense solver.
  [[nodiscard]] const SparseSaddle* sparse() const { return sparse_.get(); }

  void factor(std::span<const double> entries, const ActiveRows& active);

  void solve(std::span<const double> load, std::span<double> solution) const;
  // The first part of the solution, for a load on M's part alone, and for one on the rows alone. It is valid
  // until the next call.
  [[nodiscard]] std::span<const double> responseToForces(std::span<const double> forces) const;
  [[nodiscard]] std::span<const double> responseToRows(std::span<const double> rowLoads) const;
  // How far the solution can be off, if each load can be off by this much.
  [[nodiscard]] Vector bound(std::span<const double> loadErrors) const;
  // The solutions for each unit load in turn, with which a program solves a small system in line.
  void tabulate(double* solutions) const;

  // These two leave nothing factored.
  ActiveRows activate(std::span<const double> entries, std::vector<std::size_t> rows);
  // Whether some motion that the active rows allow has no inertia, to rounding.
  bool lacksInertia(std::span<const double> entries, const ActiveRows& active);

 private:
  void assemble(std::span<const double> entries, const std::vector<std::size_t>& rows);
  void balance();
  [[nodiscard]] Matrix assembledGradients() const;
  void invertRedundant(std::size_t rank);
  [[nodiscard]] std::span<const double> responseTo(std::span<const double> part, std::size_t offset) const;

  const SaddleShape& shape_;
  std::unique_ptr<SparseSaddle> sparse_;
  std::vector<std::size_t> indices_;  // in K, of each assembled equation
  std::vector<std::size_t> slots_;    // and the other way
  // The active part of K, transposed. `factor` turns row j into the solution for a unit load on equation j.
  Matrix work_;
  Vector equationScales_;
  Vector unknownScales_;
  std::vector<std::size_t> pivots_;
  mutable Vector load_;
  mutable Vector solution_;
};

}  // namespace la
