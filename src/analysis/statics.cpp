#include "analysis/statics.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/quick_inverse.hpp"
#include "expr/error.hpp"
#include "expr/operators.hpp"
#include "mechanics/slopes.hpp"
#include "simulation/cursor.hpp"
#include "simulation/diagnosis.hpp"

namespace la {
namespace {

// Multiples of the model's time at which a drive is looked for. The ratio is no round number.
constexpr int kTimeRungs = 24;
constexpr double kFirstRung = 1.37e-3;
constexpr double kTimeRatio = 3.71;
constexpr std::size_t kMaxLandmarks = 64;

Matrix matrixIn(const Vector& values, std::size_t first, std::size_t rows, std::size_t columns) {
  Matrix matrix(rows, columns);
  std::copy_n(values.begin() + static_cast<std::ptrdiff_t>(first), rows * columns, matrix.values.begin());
  return matrix;
}

Matrix combined(double aFactor, Matrix a, double bFactor, const Matrix& b) {
  for (double& value : a.values) value *= aFactor;
  addScaled(a.values, bFactor, b.values);
  return a;
}

void append(std::vector<Expr>& formulas, const std::vector<Expr>& more) {
  formulas.insert(formulas.end(), more.begin(), more.end());
}

}  // namespace

Matrix columnsIn(const Vector& units, Matrix a) {
  for (std::size_t i = 0; i < a.rows; ++i) {
    for (std::size_t j = 0; j < a.columns; ++j) a(i, j) *= units[j];
  }
  return a;
}

Matrix inUnits(const Vector& units, const Matrix& a) {
  return transposed(columnsIn(units, transposed(columnsIn(units, a))));
}

Statics::Statics(const Dynamics& dynamics, const Snapshot& start, const Scales& scales)
    : model_(dynamics.model()),
      rows_(dynamics.rows()),
      n_(model_.coordinates.size()),
      start_(start),
      scales_(scales),
      timed_(dynamics.sources()),
      switches_(dynamics.switches()),
      signs_(switches_),
      units_(n_, 1) {
  std::erase_if(timed_, [](Expr formula) { return !formula || !formula.uses(role::kTime); });
  const bool hamiltonian = model_.formalism == Formalism::hamiltonian;
  std::vector<Expr> values = hamiltonian ? hamiltonRates(model_)
                                         : atZero(lagrangeResiduals(model_, model_.function, true),
                                                  timeDerivatives(model_.velocities()));
  std::vector<Expr> slopes;
  for (const Expr symbol : model_.state()) {
    const Replacement direction{symbol, model_.constant(1)};
    append(slopes, directionalDerivatives(values, {&direction, 1}));
  }
  if (!hamiltonian) append(slopes, massMatrix(model_, model_.function));

  std::vector<Expr> gradients(rows_.size() * n_, model_.constant(0));
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    values.push_back(rows_[i].positionError);
    for (const auto& [coordinate, value] : rows_[i].gradient) gradients[i * n_ + coordinate] = value;
  }

  const Bindings bindings{switches_, {}};
  values_.emplace(values, bindings);
  gradients_.emplace(gradients, bindings);
  slopes_.emplace(slopes, bindings);

  const Matrix mass = linearise({start, {}}).mass;
  double heaviest = 0;
  for (std::size_t i = 0; i < n_; ++i) heaviest = std::max(heaviest, std::sqrt(mass(i, i)) * scales.state[i]);
  for (std::size_t i = 0; i < n_; ++i)
    units_[i] = mass(i, i) > 0 ? 1 / std::sqrt(mass(i, i)) : scales.state[i] / (heaviest > 0 ? heaviest : 1);
}

Vector Statics::at(const Function& function, const Snapshot& snapshot) const {
  return function(snapshot, signs_(snapshot).data());
}

Snapshot Statics::uncertaintyAt(const Snapshot& snapshot) const {
  Snapshot uncertain(*model_.graph);
  uncertain[model_.time] = kEpsilon * snapshot[model_.time];
  for (std::size_t i = 0; i < n_; ++i) {
    const Expr position = model_.coordinates[i].position;
    uncertain[position] = kEpsilon * std::max(std::abs(start_[position]), scales_.state[i]);
  }
  for (const Expr symbol : model_.state()) uncertain[symbol] += kEpsilon * std::abs(snapshot[symbol]);
  for (const Row& row : rows_) uncertain[row.multiplier] = kEpsilon * std::abs(snapshot[row.multiplier]);
  return uncertain;
}

Vector Statics::noiseOf(const Function& function, const Snapshot& snapshot) const {
  Vector noise = function.errors(snapshot, uncertaintyAt(snapshot), signs_(snapshot).data());
  for (double& bound : noise) bound = std::isfinite(bound) ? kSolvedNoiseMargin * bound : 0;
  return noise;
}

// Newton's method on dH/dp = 0. It takes one round where H is quadratic in the momenta.
void Statics::stopMomenta(Snapshot& snapshot) const {
  for (const Coordinate& coordinate : model_.coordinates) snapshot[coordinate.momentum] = 0;
  double last = kNever;
  for (int round = 0; round < 30; ++round) {
    Vector rates = at(*values_, snapshot);
    rates.resize(n_);
    if (norm(rates) == 0 || !(norm(rates) < last)) return;
    last = norm(rates);
    const Vector change = linearise({snapshot, {}}).mass * rates;
    for (std::size_t i = 0; i < n_; ++i) snapshot[model_.coordinates[i].momentum] -= change[i];
  }
}

Imbalance Statics::balance(Configuration& configuration) const {
  Snapshot& snapshot = configuration.snapshot;
  if (model_.formalism == Formalism::hamiltonian) {
    stopMomenta(snapshot);
    const Vector rates = at(*values_, snapshot);
    return {Vector(rates.begin() + static_cast<std::ptrdiff_t>(n_), rates.end()), {}, Matrix(0, n_)};
  }
  for (const Coordinate& coordinate : model_.coordinates) snapshot[coordinate.velocity] = 0;
  for (const Row& row : rows_) snapshot[row.multiplier] = 0;
  const Vector values = at(*values_, snapshot);
  const std::vector<std::size_t> rows = holdingRows(configuration.status);
  Imbalance imbalance{Vector(n_), {}, {}};
  addScaled(imbalance.forces, -1, values);
  for (const std::size_t row : rows) imbalance.rowErrors.push_back(values[n_ + row]);
  imbalance.gradients =
      matrixIn(at(*gradients_, snapshot), 0, rows_.size(), n_).select(rows, firstIndices(n_));
  if (rows.empty() || !allFinite(imbalance.gradients.values)) return imbalance;

  // The multipliers that leave the least force, in the mass metric.
  Matrix scaled = columnsIn(units_, imbalance.gradients);
  const Vector factors = normalizeRows(scaled);
  const std::optional<Matrix> dual = dualRows(scaled);
  const Matrix fit = columnsIn(units_, dual ? *dual : pseudoInverse(transposed(scaled), kDependentCondition));
  // In a long chain the first fit leaves more than the forces' own rounding.
  for (int round = 0; round < 2; ++round) {
    Vector multipliers = fit * imbalance.forces;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      multipliers[i] *= factors[i];
      snapshot[rows_[rows[i]].multiplier] += multipliers[i];
    }
    addScaled(imbalance.forces, -1, transposed(imbalance.gradients) * multipliers);
  }
  return imbalance;
}

bool Statics::isEquilibrium(const Configuration& configuration, const Imbalance& imbalance) const {
  const Vector noise = noiseOf(*values_, configuration.snapshot);
  const std::size_t first = model_.formalism == Formalism::hamiltonian ? n_ : 0;
  double force = 0;
  double allowed = 0;
  for (std::size_t i = 0; i < n_; ++i) {
    force += std::abs(imbalance.forces[i]) * units_[i];
    allowed += noise[first + i] * units_[i];
  }
  const std::vector<std::size_t> rows = holdingRows(configuration.status);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (!(std::abs(imbalance.rowErrors[i]) <= noise[n_ + rows[i]])) return false;
  }
  return force <= allowed;
}

Vector Statics::forceNoise(const Configuration& configuration) const {
  const std::size_t first = model_.formalism == Formalism::hamiltonian ? n_ : 0;
  return matrixIn(noiseOf(*values_, configuration.snapshot), first, n_, 1).values;
}

Matrix Statics::stiffnessNoise(const Configuration& configuration) const {
  const Vector noise = noiseOf(*slopes_, configuration.snapshot);
  if (model_.formalism == Formalism::lagrangian) return matrixIn(noise, 0, n_, n_);
  return matrixIn(noise, 0, 2 * n_, 2 * n_).block(0, n_, n_, n_);
}

// For a Hamiltonian q' = A q + B p and p' = C q + E p. With M = B^-1 and p = M (q' - A q), that is
//   M q'' - (M A + E M) q' + (E M A - C) q = 0.
Linearisation Statics::linearise(const Configuration& configuration) const {
  Vector slopes = at(*slopes_, configuration.snapshot);
  if (!allFinite(slopes)) {
    Snapshot moving = configuration.snapshot;
    const std::vector<Expr> state = model_.state();
    for (const Expr symbol : model_.layout().velocities().of(state)) moving[symbol] += kBarelyMoving;
    slopes = at(*slopes_, moving);
  }
  if (model_.formalism == Formalism::lagrangian) {
    const auto part = [&](std::size_t index) {
      return transposed(matrixIn(slopes, index * n_ * n_, n_, n_));
    };
    return {part(2), part(1), part(0), Matrix::identity(n_), Matrix(n_, n_)};
  }
  const Matrix jacobian = transposed(matrixIn(slopes, 0, 2 * n_, 2 * n_));
  const Matrix mass = inverse(jacobian.block(0, n_, n_, n_));
  const Matrix carried = mass * jacobian.block(0, 0, n_, n_);
  const Matrix turning = jacobian.block(n_, n_, n_, n_);
  return {mass, combined(-1, carried, -1, turning * mass),
          combined(1, turning * carried, -1, jacobian.block(n_, 0, n_, n_)), mass,
          combined(-1, carried, 0, carried)};
}

bool Statics::sameEquations(const Snapshot& snapshot, const Vector& branches, const Snapshot& otherSnapshot,
                            const Vector& otherBranches) const {
  for (const Function* function : {&*values_, &*gradients_, &*slopes_}) {
    const Vector one = (*function)(snapshot, branches.data());
    const Vector other = (*function)(otherSnapshot, otherBranches.data());
    const Vector noise = noiseOf(*function, snapshot);
    const Vector otherNoise = noiseOf(*function, otherSnapshot);
    for (std::size_t i = 0; i < one.size(); ++i) {
      if (std::abs(one[i] - other[i]) > noise[i] + otherNoise[i] + kCancelled * std::abs(one[i]))
        return false;
    }
  }
  return true;
}

// Ever later times; and those at, beside and between the places where a pulse or a late force could be.
Vector Statics::timesToTry(const Snapshot& snapshot) const {
  Vector times;
  if (timed_.empty()) return times;
  for (int rung = 0; rung < kTimeRungs; ++rung)
    times.push_back(kFirstRung * std::pow(kTimeRatio, rung) * scales_.time);
  Slopes slopes(timed_, snapshot);
  slopes.lookAlong(model_.time);
  const Vector landmarks = slopes.landmarks();
  const std::size_t stride = landmarks.size() / kMaxLandmarks + 1;
  for (std::size_t i = 0; i < landmarks.size(); i += stride) {
    const double t = landmarks[i];
    times.insert(times.end(), {t, i + 1 < landmarks.size() ? (t + landmarks[i + 1]) / 2 : kTimeRatio * t});
    for (int digits = 1; digits < 12; digits += 2) times.push_back(t * (1 + std::pow(0.1, digits)));
  }
  return times;
}

// Judged by value, as the time often cancels: in a rotating frame typed by its x and y, say.
void Statics::requireSteady(const Configuration& configuration) const {
  for (const double t : timesToTry(configuration.snapshot)) {
    Snapshot later = configuration.snapshot;
    later[model_.time] = t;
    if (sameEquations(configuration.snapshot, signs_(configuration.snapshot), later, signs_(later))) continue;
    throw ScenarioError("model",
                        "the equations depend on t, so there is no equilibrium to oscillate about. Set the "
                        "drive to 0, or use coordinates that move with it");
  }
}

void Statics::requireSmooth(const Configuration& configuration) const {
  const Vector signs = signs_(configuration.snapshot);
  for (std::size_t i = 0; i < switches_.size(); ++i) {
    if (switches_[i]->op == Op::nearest) continue;
    const Expr argument = switches_[i].operand();
    const Function function({&argument, 1});
    if (std::abs(function(configuration.snapshot)[0]) > noiseOf(function, configuration.snapshot)[0])
      continue;
    Vector above = signs;
    Vector below = signs;
    above[i] = 1;
    below[i] = -1;
    if (sameEquations(configuration.snapshot, above, configuration.snapshot, below)) continue;
    throw ScenarioError("model",
                        "the equilibrium lies on " + describeSwitch(switches_[i]) +
                            ", where the forces have no derivative, so small motions are not linear");
  }
}

std::pair<Vector, Matrix> Statics::positionErrors(const Configuration& configuration) const {
  return {matrixIn(at(*values_, configuration.snapshot), n_, rows_.size(), 1).values,
          matrixIn(at(*gradients_, configuration.snapshot), 0, rows_.size(), n_)};
}

bool Statics::penetrates(const Configuration& configuration, std::size_t row) const {
  const std::size_t index = n_ + row;
  const double depth = at(*values_, configuration.snapshot)[index];
  return depth > 0 && depth > noiseOf(*values_, configuration.snapshot)[index];
}

}  // namespace la
