#include "analysis/action/lagrangian.hpp"

#include <algorithm>

#include "analysis/action/chebyshev.hpp"
#include "expr/calculus.hpp"
#include "expr/error.hpp"
#include "expr/operators.hpp"

namespace la::action {
namespace {

constexpr std::size_t kMaxCoordinates = 12;
constexpr int kMaxRounds = 20;
// A Newton's step from within this share of the answer ends within its rounding.
constexpr double kLastRound = 1e-9;
constexpr double kDependentRows = 1e-9;
// Of the greatest. A coordinate with less has no mass of its own.
constexpr double kLeastInertia = 1e-12;

std::string objectionTo(const Model& model) {
  if (!model.hasFunction || model.coordinates.empty())
    return "this model is given by its equations, so it has no Lagrangian and no action";
  if (!model.frictions.empty())
    return "this model has friction, which no Lagrangian holds, so its motion need not make the action "
           "stationary";
  if (!std::ranges::all_of(model.constraints, &Constraint::holonomic))
    return "this model has a constraint on its velocities, to which the principle does not apply as it "
           "stands";
  if (model.coordinates.size() > kMaxCoordinates)
    return "trial paths are limited to " + std::to_string(kMaxCoordinates) +
           " coordinates, and this model has " + std::to_string(model.coordinates.size());
  const auto usesState = [](const Constraint& constraint) { return constraint.residual.uses(role::kState); };
  if (model.function.uses(role::kState) || std::ranges::any_of(model.constraints, usesState))
    return "this model's dynamics depend on a state with an equation of its own, which the action leaves out";
  return "";
}

void append(std::vector<Expr>& formulas, const std::vector<Expr>& more) {
  formulas.insert(formulas.end(), more.begin(), more.end());
}

// L(q, v) = p·v - H at v = H_p. So dp = H_pp⁻¹ (dv - H_pq dq), and L has the slopes -H_q and p.
Jet legendreTransform(const Jet& of, std::span<const double> momenta) {
  const std::size_t n = momenta.size();
  const Matrix mass = inverse(of.curvature.block(n, n, n, n));
  const Matrix drift = mass * of.curvature.block(n, 0, n, n);
  const Matrix gained = of.curvature.block(0, n, n, n) * drift;
  Jet jet{Vector(2 * n), Matrix(2 * n, 2 * n)};
  for (std::size_t i = 0; i < n; ++i) {
    jet.slope[i] = -of.slope[i];
    jet.slope[n + i] = momenta[i];
    for (std::size_t j = 0; j < n; ++j) {
      jet.curvature(i, j) = gained(i, j) - of.curvature(i, j);
      jet.curvature(n + i, j) = jet.curvature(j, n + i) = -drift(i, j);
      jet.curvature(n + i, n + j) = mass(i, j);
    }
  }
  return jet;
}

void scaleRows(Matrix& matrix, const Vector& factors) {
  for (std::size_t i = 0; i < matrix.values.size(); ++i) matrix.values[i] *= factors[i / matrix.columns];
}

}  // namespace

Vector readProbe(const Probe& probe, const Snapshot& at) {
  Vector values(probe.size());
  probe.evaluate(at, values.data());
  return values;
}

Lagrangian::Lagrangian(Trajectory& motion)
    : model_(motion.model()),
      hamiltonian_(model_.formalism == Formalism::hamiltonian),
      state_(model_.state()) {
  if (const std::string objection = objectionTo(model_); !objection.empty())
    throw ScenarioError("model", objection);
  state_.resize(2 * model_.coordinates.size());
  Expr augmented = model_.function;
  std::vector<Expr> rows;
  for (const Constraint& constraint : model_.constraints) {
    augmented -= constraint.multiplier * constraint.residual;
    rows.push_back(constraint.residual);
  }
  for (const Constraint& constraint : model_.constraints)
    append(rows, gradient(constraint.residual, model_.positions()));
  std::vector<Expr> derivatives = gradient(model_.function, state_);
  for (const Expr slope : gradient(augmented, state_)) append(derivatives, gradient(slope, state_));
  value_ = motion.probe({model_.lagrangian()});
  derivatives_ = motion.probe(derivatives);
  needs_ = motion.probe({augmented});
  if (!rows.empty()) constraints_ = motion.probe(rows);
  weigh(Snapshot(motion.snapshotAt(0, *needs_)));
}

void Lagrangian::weigh(const Snapshot& start) {
  const std::size_t n = model_.coordinates.size();
  scales_ = scalesOf(model_, start);
  units_.assign(n, 1);
  const Matrix curvature = jet(start).curvature;
  Vector inertias(n);
  for (std::size_t i = 0; i < n; ++i)
    inertias[i] = std::abs(curvature(n + i, n + i)) * scales_.state[i] * scales_.state[i];
  const double greatest = largestMagnitude(inertias);
  if (!allFinite(inertias) || greatest == 0)
    throw ScenarioError("model", "this model has no Lagrangian with a mass at its start, and so no action");
  for (std::size_t i = 0; i < n; ++i)
    units_[i] = scales_.state[i] / std::sqrt(inertias[i] > kLeastInertia * greatest ? inertias[i] : greatest);
}

double Lagrangian::reach() const {
  double reach = 0;
  for (std::size_t i = 0; i < size(); ++i) reach = std::max(reach, scales_.state[i] / units_[i]);
  return reach;
}

Jet Lagrangian::ownJet(const Snapshot& at) const {
  Vector values = readProbe(*derivatives_, at);
  Matrix curvature = reshaped(std::span(values).subspan(state_.size()), state_.size());
  values.resize(state_.size());
  return {std::move(values), std::move(curvature)};
}

Jet Lagrangian::jet(const Snapshot& at) const {
  const std::size_t n = size();
  Jet jet = ownJet(at);
  if (hamiltonian_) {
    Vector momenta(n);
    for (std::size_t i = 0; i < n; ++i) momenta[i] = at[state_[n + i]];
    jet = legendreTransform(jet, momenta);
  }
  for (std::size_t i = 0; i < 2 * n; ++i) {
    jet.slope[i] *= units_[i % n];
    for (std::size_t j = 0; j < 2 * n; ++j) jet.curvature(i, j) *= units_[i % n] * units_[j % n];
  }
  return jet;
}

double Lagrangian::value(const Snapshot& at) const {
  double value = 0;
  value_->evaluate(at, &value);
  return value;
}

Lagrangian::Rows Lagrangian::rowsAt(const Snapshot& at) const {
  const std::size_t count = model_.constraints.size();
  Vector values = readProbe(*constraints_, at);
  Matrix gradients = reshaped(std::span(values).subspan(count), count);
  for (std::size_t i = 0; i < gradients.values.size(); ++i) gradients.values[i] *= units_[i % size()];
  values.resize(count);
  return {std::move(values), std::move(gradients)};
}

Station Lagrangian::stationAt(Trajectory& motion, double t) const {
  const std::size_t n = size();
  Station station{motion.snapshotAt(t, *needs_), Vector(n), Vector(n)};
  const Vector slope = hamiltonian_ ? ownJet(station.at).slope : Vector();
  for (std::size_t i = 0; i < n; ++i) {
    station.position[i] = station.at[state_[i]] / units_[i];
    station.velocity[i] = (hamiltonian_ ? slope[n + i] : station.at[state_[n + i]]) / units_[i];
  }
  station.lagrangian = value(station.at);
  if (!isConstrained()) return station;
  Matrix gradients = rowsAt(station.at).gradients;
  station.rowFactors = normalizeRows(gradients);
  station.normal = pseudoInverse(gradients, kDependentRows);
  station.redundancy = Matrix::identity(gradients.rows);
  addScaled(station.redundancy.values, -1, (gradients * station.normal).values);
  return station;
}

Matrix Lagrangian::freeDirections(const Station& station) const {
  return isConstrained() ? nullSpace(transposed(station.normal)) : Matrix::identity(size());
}

std::optional<Foothold> Lagrangian::foothold(const Station& station, std::span<const double> along) const {
  Foothold found{station.frame * along, station.frame};
  if (!isConstrained()) return found;
  Snapshot at = station.at;
  const double near = kLastRound * (largestMagnitude(station.position) + reach());
  for (int round = 0; round < kMaxRounds; ++round) {
    for (std::size_t i = 0; i < size(); ++i)
      at[state_[i]] = station.at[state_[i]] + units_[i] * found.offset[i];
    auto [residuals, gradients] = rowsAt(at);
    scaleRows(gradients, station.rowFactors);
    for (std::size_t i = 0; i < residuals.size(); ++i) residuals[i] *= station.rowFactors[i];
    Matrix response = gradients * station.normal;
    addScaled(response.values, 1, station.redundancy.values);
    // Past a fold of the constraints, the way across would meet their far side.
    for (std::size_t i = 0; i < response.rows; ++i) {
      if (!(response(i, i) > 0)) return {};
    }
    const Matrix back = station.normal * inverse(std::move(response));
    addScaled(found.offset, -1, back * residuals);
    if (!allFinite(found.offset)) return {};
    if (largestMagnitude(residuals) > near) continue;
    addScaled(found.tangent.values, -1, (back * (gradients * station.frame)).values);
    return found;
  }
  return {};
}

// By Newton's method, which takes one round if H is quadratic in them. They are NaN where there are none.
void Lagrangian::matchMomenta(Snapshot& at, const Vector& velocity) const {
  const std::size_t n = size();
  const double near = kLastRound * (largestMagnitude(velocity) + reach() / scales_.time);
  for (int round = 0; round < kMaxRounds; ++round) {
    const Jet jet = ownJet(at);
    Vector miss(n);
    double worst = 0;
    for (std::size_t i = 0; i < n; ++i) {
      miss[i] = units_[i] * velocity[i] - jet.slope[n + i];
      worst = std::max(worst, std::abs(miss[i]) / units_[i]);
    }
    const Vector step = inverse(jet.curvature.block(n, n, n, n)) * miss;
    for (std::size_t i = 0; i < n; ++i) at[state_[n + i]] += step[i];
    if (worst <= near) return;
  }
  for (std::size_t i = 0; i < n; ++i) at[state_[n + i]] = std::nan("");
}

Snapshot Lagrangian::displaced(const Station& station, std::span<const double> offsets,
                               std::span<const double> rates) const {
  Snapshot at = station.at;
  for (std::size_t i = 0; i < size(); ++i) {
    at[state_[i]] += units_[i] * offsets[i];
    if (!hamiltonian_) at[state_[size() + i]] += units_[i] * rates[i];
  }
  if (hamiltonian_ && largestMagnitude(offsets) + largestMagnitude(rates) > 0) {
    Vector velocity = station.velocity;
    addScaled(velocity, 1, rates);
    matchMomenta(at, velocity);
  }
  return at;
}

}  // namespace la::action
