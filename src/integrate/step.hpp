#pragma once

#include <span>

#include "expr/pair.hpp"
#include "linear/matrix.hpp"

namespace la {

// Where an integration stands. The next step is a function of this and the mode alone, so that a run which
// resumes from a checkpoint gives the same bits.
struct Instant {
  double t = 0;
  Vector state;
  double stepSize = 0;  // a guess for the next step; 0 before the first
};

// The motion from `start` to `end` as polynomials in tau = (t - start) / unit. Row k of `rows` has the
// coefficients of tau^k: first the state's, then the watches'.
struct Step {
  double start = 0;
  double end = 0;
  double unit = 1;
  double nextSize = 0;
  std::size_t order = 0;
  std::size_t width = 0;
  Vector rows;

  [[nodiscard]] double tauOf(double t) const { return (t - start) / unit; }
  [[nodiscard]] double length() const { return tauOf(end); }
  [[nodiscard]] double coefficient(std::size_t k, std::size_t column) const {
    return rows[k * width + column];
  }

  // These fill as many columns as the target has.
  void valuesAt(double tau, std::span<double> values) const;
  // Even columns take the first `tau`, and odd ones the second. It may read one value past the last row.
  void valuesAndSlopesAt(Pair tau, Vector& valuesOut, Vector& slopesOut) const;

  // The sum of the sizes of a column's terms from order `first` on: a bound on the column, and the scale
  // of its rounding error.
  [[nodiscard]] double magnitudeOf(std::size_t column, double tau, std::size_t first = 0) const;
  void magnitudesAt(double tau, std::span<double> magnitudes) const;
  void copyColumn(std::size_t column, Vector& coefficients) const;
};

}  // namespace la
