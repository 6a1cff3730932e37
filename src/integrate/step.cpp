#include "integrate/step.hpp"

#include <cmath>

namespace la {

void Step::valuesAt(double tau, std::span<double> values) const {
  std::size_t i = 0;
  for (; i + 1 < values.size(); i += 2) {
    Pair value = *pairs(&rows[order * width + i]);
    for (std::size_t k = order; k-- > 0;) value = value * tau + *pairs(&rows[k * width + i]);
    *pairs(&values[i]) = value;
  }
  if (i == values.size()) return;
  values[i] = 0;
  for (std::size_t k = order + 1; k-- > 0;) values[i] = values[i] * tau + coefficient(k, i);
}

namespace {

// A polynomial in tau^2 with its slope, by Horner's rule.
struct HalfSeries {
  Pair value = {0, 0};
  Pair slope = {0, 0};

  void take(Pair square, const double* coefficients) {
    slope = slope * square + value;
    value = value * square + *pairs(coefficients);
  }
};

}  // namespace

// Horner's rule waits on each result in turn, so the odd and the even orders go side by side, for two pairs.
// A pair left over is done twice. With p = c_0 + tau u and u = O(tau^2) + tau E(tau^2),
//   p' = u + tau (E + 2 tau (O' + tau E')).
void Step::valuesAndSlopesAt(Pair tau, Vector& valuesOut, Vector& slopesOut) const {
  const std::size_t size = valuesOut.size();
  double* values = valuesOut.data();
  double* slopes = slopesOut.data();
  const Pair square = tau * tau;
  for (std::size_t i = 0; i < size; i += 4) {
    const std::size_t next = i + 2 < size ? 2 : 0;
    const double* first = &rows[i];
    const double* row = first + order * width;
    HalfSeries oddA;
    HalfSeries oddB;
    HalfSeries evenA;
    HalfSeries evenB;
    if (order % 2 == 1) {
      oddA.value = *pairs(row);
      oddB.value = *pairs(row + next);
      row -= width;
    }
    for (; row != first; row -= 2 * width) {
      evenA.take(square, row);
      evenB.take(square, row + next);
      oddA.take(square, row - width);
      oddB.take(square, row - width + next);
    }
    const auto finish = [&](std::size_t column, const HalfSeries& odd, const HalfSeries& even) {
      const Pair rest = odd.value + tau * even.value;
      const Pair value = *pairs(&rows[column]) + tau * rest;
      const Pair slope = rest + tau * (even.value + 2 * tau * (odd.slope + tau * even.slope));
      if (column + 1 < size) {
        *pairs(&values[column]) = value;
        *pairs(&slopes[column]) = slope;
      } else {
        values[column] = value[0];
        slopes[column] = slope[0];
      }
    };
    finish(i, oddA, evenA);
    finish(i + next, oddB, evenB);
  }
}

double Step::magnitudeOf(std::size_t column, double tau, std::size_t first) const {
  double total = 0;
  for (std::size_t k = order + 1; k-- > 0;)
    total = total * tau + (k >= first ? std::abs(coefficient(k, column)) : 0);
  return total;
}

void Step::magnitudesAt(double tau, std::span<double> magnitudes) const {
  std::size_t i = 0;
  for (; i + 1 < magnitudes.size(); i += 2) {
    Pair total = {0, 0};
    for (std::size_t k = order + 1; k-- > 0;) total = total * tau + magnitude(*pairs(&rows[k * width + i]));
    *pairs(&magnitudes[i]) = total;
  }
  if (i < magnitudes.size()) magnitudes[i] = magnitudeOf(i, tau);
}

void Step::copyColumn(std::size_t column, Vector& coefficients) const {
  coefficients.resize(order + 1);
  for (std::size_t k = 0; k <= order; ++k) coefficients[k] = coefficient(k, column);
}

}  // namespace la
