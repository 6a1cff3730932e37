#include "analysis/vibrations.hpp"

#include <algorithm>
#include <cmath>

namespace la {
namespace {

// The size of a + sign a^T.
double sizeWithMirror(const Matrix& a, double sign) {
  Matrix sum = a;
  addScaled(sum.values, sign, transposed(a).values);
  return norm(sum.values);
}

std::vector<Eigenpair> solveUndamped(const Matrix& stiffness, double scale) {
  std::vector<Eigenpair> pairs = symmetricEigenpairs(stiffness);
  for (Eigenpair& pair : pairs) {
    const double square = std::abs(pair.value.real()) <= kEigenvalueRounding * scale ? 0 : pair.value.real();
    pair.value = square > 0 ? Complex(0, std::sqrt(square)) : Complex(std::sqrt(std::abs(square)), 0);
  }
  return pairs;
}

// In a unit of time in which its entries are at most 1.
std::vector<Eigenpair> solveFirstOrder(const Matrix& drag, const Matrix& stiffness, double rate) {
  const std::size_t n = drag.rows;
  Matrix system(2 * n, 2 * n);
  for (std::size_t i = 0; i < n; ++i) {
    system(i, n + i) = 1;
    for (std::size_t j = 0; j < n; ++j) {
      system(n + i, j) = -stiffness(i, j) / (rate * rate);
      system(n + i, n + j) = -drag(i, j) / rate;
    }
  }
  std::vector<Eigenpair> pairs = eigenpairs(system);
  for (Eigenpair& pair : pairs) {
    pair.value *= rate;
    pair.vector.resize(n);
  }
  return pairs;
}

double likeness(const Eigenpair& a, const Eigenpair& b) {
  Complex overlap = 0;
  double length = 0;
  for (std::size_t i = 0; i < a.vector.size(); ++i) {
    overlap += std::conj(a.vector[i]) * b.vector[i];
    length += std::norm(b.vector[i]);
  }
  return std::norm(overlap) / length;
}

// Real values pair up by their shapes, or by their signs where energy is conserved.
void keepLargerOfEachPair(std::vector<Eigenpair> real, bool conservative, std::vector<Eigenpair>& kept) {
  std::stable_sort(real.begin(), real.end(),
                   [](const Eigenpair& a, const Eigenpair& b) { return a.value.real() < b.value.real(); });
  while (real.size() >= 2) {
    const Eigenpair& larger = kept.emplace_back(std::move(real.back()));
    real.pop_back();
    const auto lessAlike = [&](const Eigenpair& a, const Eigenpair& b) {
      return likeness(larger, a) < likeness(larger, b);
    };
    real.erase(conservative ? real.begin() : std::max_element(real.begin(), real.end(), lessAlike));
  }
}

}  // namespace

Vibrations solveVibrations(const Matrix& drag, const Matrix& stiffness, double stiffnessScale) {
  const double swing = std::sqrt(stiffnessScale);
  const double rate = swing + norm(drag.values);
  const bool potential = sizeWithMirror(stiffness, -1) <= 10 * kNegligiblePart * stiffnessScale;
  if (potential && norm(drag.values) <= kNegligiblePart / 10 * swing) {
    Vibrations undamped{solveUndamped(stiffness, stiffnessScale), {}};
    for (const Eigenpair& pair : undamped.modes)
      undamped.eigenvalues.insert(undamped.eigenvalues.end(), {pair.value, 0.0 - pair.value});
    return undamped;
  }

  const bool conservative = potential && sizeWithMirror(drag, 1) <= kNegligiblePart * rate;
  std::vector<Complex> all;
  std::vector<Eigenpair> kept;
  std::vector<Eigenpair> real;
  for (Eigenpair& pair : solveFirstOrder(drag, stiffness, rate)) {
    if (std::abs(pair.value) <= kDoubleEigenvalueRounding * swing + kEigenvalueRounding * rate)
      pair.value = 0;
    if (std::abs(pair.value.imag()) <= kDoubleEigenvalueRounding * std::abs(pair.value)) pair.value.imag(0);
    if (pair.value.imag() == 0) {
      all.push_back(pair.value);
      real.push_back(std::move(pair));
    } else if (pair.value.imag() > 0) {
      // Without damping, a spiral that dies is one that grows, run backwards.
      const double growth = conservative ? std::abs(pair.value.real()) : pair.value.real();
      const double noise = (conservative ? kDoubleEigenvalueRounding : kNegligiblePart) * rate;
      if (std::abs(growth) <= noise) pair.value.real(0);
      all.insert(all.end(), {pair.value, std::conj(pair.value)});
      if (std::abs(growth) > noise) pair.value.real(growth);
      kept.push_back(std::move(pair));
    }
  }
  keepLargerOfEachPair(std::move(real), conservative, kept);
  return {std::move(kept), std::move(all)};
}

}  // namespace la
