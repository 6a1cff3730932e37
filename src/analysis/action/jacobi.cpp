#include "analysis/action/jacobi.hpp"

#include <algorithm>

#include "analysis/action/chebyshev.hpp"
#include "linear/eigenvalues.hpp"

namespace la::action {
namespace {

// Picard's error falls as (ω h)^k / k!. So few rounds settle only where ω h < π, and no panel then holds two
// foci of one field.
constexpr int kPicardRounds = 20;
constexpr double kPicardSettled = 1e-14;
constexpr double kResolvedFlow = 1e-10;
constexpr int kBisections = 48;

void setBlock(Matrix& whole, std::size_t top, std::size_t left, double factor, const Matrix& part) {
  for (std::size_t i = 0; i < part.rows; ++i) {
    for (std::size_t j = 0; j < part.columns; ++j) whole(top + i, left + j) = factor * part(i, j);
  }
}

// The second variation is the integral of u·A u + 2 u'·B u + u'·C u'. With p = B u + C u', Jacobi's equation
// is
//   u' = C⁻¹ (p - B u),   p' = (A - BᵀC⁻¹B) u + BᵀC⁻¹ p.
// This is its matrix for u and h p, in the time t/h.
Matrix jacobiMatrix(const Matrix& curvature, double h) {
  const std::size_t f = curvature.rows / 2;
  const Matrix mobility = inverse(curvature.block(f, f, f, f));
  const Matrix drift = mobility * curvature.block(f, 0, f, f);
  Matrix stiffness = curvature.block(0, 0, f, f);
  addScaled(stiffness.values, -1, (curvature.block(0, f, f, f) * drift).values);
  Matrix matrix(2 * f, 2 * f);
  setBlock(matrix, 0, 0, -h, drift);
  setBlock(matrix, 0, f, 1, mobility);
  setBlock(matrix, f, 0, h * h, stiffness);
  setBlock(matrix, f, f, h, transposed(drift));
  return matrix;
}

// The matrix that takes a field from the panel's start to each point, as a row.
std::optional<Matrix> flowOver(const std::vector<Jet>& jets, double length) {
  const std::size_t size = jets[0].curvature.rows;
  std::vector<Matrix> matrices;
  matrices.reserve(kPoints);
  Matrix still(0, size * size);
  for (const Jet& jet : jets) {
    matrices.push_back(jacobiMatrix(jet.curvature, length));
    still.appendRow(Matrix::identity(size).values);
  }
  Matrix flow = still;
  for (int round = 0; round < kPicardRounds; ++round) {
    Matrix rates(0, size * size);
    for (std::size_t j = 0; j < kPoints; ++j)
      rates.appendRow((matrices[j] * reshaped(flow.row(j), size)).values);
    Matrix next = rule().integral * rates;
    addScaled(next.values, 1, still.values);
    addScaled(flow.values, -1, next.values);
    const double change = largestMagnitude(flow.values);
    const double scale = largestMagnitude(next.values);
    flow = std::move(next);
    if (change > kPicardSettled * scale) continue;
    return unresolved(flow) <= kResolvedFlow * scale ? std::optional(flow) : std::nullopt;
  }
  return {};
}

// By Morse's theorem the foci are counted by the ways in which the action can fall. Those that the panel adds
// are the negative eigenvalues of U(0)ᵀ Φ_up⁻¹ U(x), the second variation of the paths with a corner at its
// start. A determinant's sign would miss a double focus.
std::size_t fociWithin(const Matrix& flow, const Matrix& fields, double x) {
  const std::size_t f = fields.columns;
  const Matrix carry = reshaped(interpolate(flow, x), 2 * f);
  Matrix form = transposed(fields.block(0, 0, f, f)) * inverse(carry.block(0, f, f, f)) *
                (carry.block(0, 0, f, 2 * f) * fields);
  addScaled(form.values, 1, transposed(form).values);
  return static_cast<std::size_t>(std::ranges::count_if(
      symmetricEigenpairs(form), [](const Eigenpair& pair) { return pair.value.real() < 0; }));
}

}  // namespace

std::vector<Jet> alongFrames(std::vector<Jet> jets, const Matrix& tangents, double length) {
  const std::size_t n = jets[0].slope.size() / 2;
  const std::size_t f = tangents.columns / n;
  const Matrix turning = rule().derivative * tangents;
  for (std::size_t j = 0; j < kPoints; ++j) {
    const Matrix tangent = reshaped(tangents.row(j), n);
    Matrix lift(2 * n, 2 * f);
    setBlock(lift, 0, 0, 1, tangent);
    setBlock(lift, n, 0, 1 / length, reshaped(turning.row(j), n));
    setBlock(lift, n, f, 1, tangent);
    const Matrix drop = transposed(lift);
    jets[j] = {drop * jets[j].slope, drop * (jets[j].curvature * lift)};
  }
  return jets;
}

JacobiFields::JacobiFields(std::size_t freedoms) : fields_(2 * freedoms, freedoms) {
  setBlock(fields_, freedoms, 0, 1, Matrix::identity(freedoms));
}

std::optional<Vector> JacobiFields::cross(const std::vector<Jet>& jets, double length) {
  const std::optional<Matrix> flow = flowOver(jets, length);
  if (!flow) return {};
  const std::size_t f = fields_.columns;
  if (length_ > 0) setBlock(fields_, f, 0, length / length_, fields_.block(f, 0, f, f));
  length_ = length;
  Vector foci(fociWithin(*flow, fields_, 1));
  for (std::size_t i = 0; i < foci.size(); ++i) {
    double before = 0;
    foci[i] = 1;
    for (int round = 0; round < kBisections; ++round) {
      const double middle = (before + foci[i]) / 2;
      (fociWithin(*flow, fields_, middle) > i ? foci[i] : before) = middle;
    }
  }
  // Only their span matters, and the fastest to grow would swamp the others.
  fields_ = orthonormalBasis(reshaped(flow->row(kPoints - 1), 2 * f) * fields_).block(0, 0, 2 * f, f);
  return foci;
}

}  // namespace la::action
