#include "simulation/conditions.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "mechanics/equations.hpp"
#include "mechanics/slopes.hpp"

namespace la {
namespace {

constexpr std::size_t kLargestDenseSearch = 100;  // coordinates

// For the positions, and for the velocities. A Hamiltonian's momenta have the inverse.
std::array<Matrix, 2> massesOf(const Model& model, const Snapshot& at) {
  const std::size_t n = model.coordinates.size();
  Matrix second(n, n);
  if (model.formalism == Formalism::lagrangian) {
    second.values = Function(massMatrix(model, model.function))(at);
    return {second, second};
  }
  const std::vector<Expr> state = model.state();
  const std::span<const Expr> momenta = model.layout().velocities().of(state);
  std::vector<Expr> entries;
  for (const Expr rate : gradient(model.function, momenta)) {
    for (const Expr entry : gradient(rate, momenta)) entries.push_back(entry);
  }
  second.values = Function(entries)(at);
  return {inverse(second), second};
}

bool hasMasses(const Model& model, const std::vector<Expr>& variables) {
  return model.hasFunction &&
         std::ranges::none_of(variables, [](Expr variable) { return variable.uses(role::kDeclared); });
}

Matrix metricOfScales(const Model& model, const std::vector<Expr>& variables, const Snapshot& at) {
  const std::vector<Expr> state = model.state();
  const Vector sizes = scalesOf(model, at).state;
  Matrix metric(variables.size(), variables.size());
  for (std::size_t i = 0; i < variables.size(); ++i) {
    const double size = sizes[std::ranges::find(state, variables[i]) - state.begin()];
    metric(i, i) = 1 / (size * size);
  }
  return metric;
}

// The mass metric. Beside a position, a velocity counts as the way that it covers in the model's time.
Matrix metricOf(const Model& model, const std::vector<Expr>& variables, const Snapshot& at) {
  if (!hasMasses(model, variables)) return metricOfScales(model, variables, at);
  const std::size_t n = model.coordinates.size();
  const std::array<Matrix, 2> masses = massesOf(model, at);
  const std::vector<Expr> state = model.state();
  std::vector<std::size_t> places;
  places.reserve(variables.size());
  for (const Expr variable : variables)
    places.push_back(std::find(state.begin(), state.end(), variable) - state.begin());
  const auto isPosition = [&](std::size_t place) { return place < n; };
  const bool mixed = std::any_of(places.begin(), places.end(), isPosition) &&
                     !std::all_of(places.begin(), places.end(), isPosition);
  const double time = mixed ? scalesOf(model, at).time : 1;
  Matrix metric(places.size(), places.size());
  bool massless = false;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const double factor = isPosition(places[i]) ? 1 : time * time;
    for (std::size_t j = 0; j < places.size(); ++j) {
      if (places[i] / n == places[j] / n)
        metric(i, j) = factor * masses[places[i] / n](places[i] % n, places[j] % n);
    }
    massless = massless || metric(i, i) == 0;
  }
  if (!massless) return metric;

  // A massless coordinate is by far the cheapest to move.
  const Vector sizes = scalesOf(model, at).state;
  double total = 0;
  for (std::size_t i = 0; i < places.size(); ++i) total += metric(i, i) * sizes[places[i]] * sizes[places[i]];
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (metric(i, i) == 0) metric(i, i) = kSlightInertia * total / (sizes[places[i]] * sizes[places[i]]);
  }
  return metric;
}

// The change of each variable that has length 1 in the diagonal of that metric, or without one its scale.
Vector unitsOf(const Model& model, const std::vector<Expr>& variables, const Snapshot& at) {
  if (variables.empty()) return {};
  const Scales scales = scalesOf(model, at);
  const std::vector<Expr> state = model.state();
  const StateLayout layout = model.layout();
  Slopes slopes({&model.function, 1}, at);
  Vector units;
  Vector sizes;
  for (const Expr variable : variables) {
    const std::size_t place = std::find(state.begin(), state.end(), variable) - state.begin();
    const bool isPosition = place < layout.coordinates;
    slopes.lookAlong(isPosition ? state[layout.velocityOf(place)] : variable);
    const double root = std::sqrt(2 * slopes.of(model.function).second);
    units.push_back(!isPosition ? 1 / (root * scales.time) : layout.holdsMomenta ? root : 1 / root);
    sizes.push_back(scales.state[place]);
  }
  return hasMasses(model, variables) && allFinite(units) && std::ranges::min(units) > 0 ? units : sizes;
}

// A built-in's own start name is one of its coordinates, an angle, or an angle's rate.
double sizeOfOwnName(const Model& model, Expr symbol, const Scales& here, const Scales& toGoals) {
  const auto name = std::find_if(model.startNames.begin(), model.startNames.end(),
                                 [&](const StartName& start) { return start.symbol == symbol; });
  if (name->quantity.unit == "rad") return 1;
  double rate = 0;
  for (std::size_t i = 0; i < model.coordinates.size(); ++i) {
    if (model.coordinates[i].quantity.name == name->quantity.name) return toGoals.state[i];
    rate = std::max(rate, toGoals.state[model.layout().velocityOf(i)] / here.state[i]);
  }
  return rate;
}

std::vector<Expr> formulasOf(const std::vector<Condition>& conditions) {
  std::vector<Expr> formulas;
  formulas.reserve(conditions.size());
  for (const Condition& condition : conditions) formulas.push_back(condition.formula);
  return formulas;
}

std::vector<Expr> slopesOf(const SearchSpace& space, const std::vector<Condition>& conditions,
                           std::vector<SaddleShape::Place>& places) {
  std::vector<Expr> slopes;
  if (space.model().begin || space.variables().empty()) return slopes;
  for (std::uint32_t row = 0; row < conditions.size(); ++row) {
    const std::vector<Expr> all = gradient(conditions[row].formula, space.variables());
    for (std::uint32_t column = 0; column < all.size(); ++column) {
      if (all[column].is(0)) continue;
      places.push_back({row, column});
      slopes.push_back(all[column]);
    }
  }
  return slopes;
}

double weightedNorm(Vector residuals, const Vector& weights) {
  for (std::size_t i = 0; i < residuals.size(); ++i) residuals[i] *= weights[i];
  return norm(residuals);
}

// The shortest step that meets the conditions to first order, and the weights that give their gradients
// length 1. Both are empty where there is none.
struct NewtonStep {
  Vector step;
  Vector weights;
};

NewtonStep denseStep(Matrix jacobian, Vector residuals) {
  if (!allFinite(jacobian.values)) return {};
  const Vector weights = normalizeRows(jacobian);
  for (std::size_t i = 0; i < residuals.size(); ++i) residuals[i] *= -weights[i];
  return {leastSquares(jacobian, residuals, kDependentCondition), weights};
}

NewtonStep sparseStep(const SparseRows& jacobian, Vector residuals) {
  if (!allFinite(jacobian.values)) return {};
  Vector weights = rowLengths(jacobian, residuals.size());
  for (double& weight : weights) weight = weight > 0 ? 1 / weight : 1;
  for (double& residual : residuals) residual = -residual;
  return {shortestSolution(jacobian, residuals), weights};
}

// One step of Newton's method, halved until it helps. Returns the share of the residual that is left.
double improve(const Conditions& conditions, Snapshot& snapshot) {
  const Vector residuals = conditions.residuals(snapshot);
  if (!allFinite(residuals)) return 1;
  auto [step, weights] = conditions.space().isLarge()
                             ? sparseStep(conditions.sparseJacobian(snapshot), residuals)
                             : denseStep(conditions.jacobian(snapshot), residuals);
  if (weights.empty()) return 1;
  const double before = weightedNorm(residuals, weights);
  for (int halving = 0; halving < 16; ++halving) {
    Snapshot next = conditions.space().moved(snapshot, step);
    const double after = weightedNorm(conditions.residuals(next), weights);
    if (after < before) {
      snapshot = std::move(next);
      return after / before;
    }
    for (double& part : step) part /= 2;
  }
  return 1;
}

}  // namespace

SearchSpace::SearchSpace(const Model& model, std::vector<Expr> variables, const Snapshot& at)
    : model_(model), variables_(std::move(variables)) {
  if (isLarge()) {
    units_ = unitsOf(model, variables_, at);
    return;
  }
  directions_ = Matrix::identity(variables_.size());
  if (model.begin) stateSizes_ = scalesOf(model, at).state;
  if (model.begin || variables_.size() > 1) {
    const std::optional<Matrix> whitened =
        model.begin ? std::nullopt : whitening(metricOf(model, variables_, at));
    if (whitened) directions_ = *whitened;
    const Vector sizes = whitened || variables_.empty() ? Vector{} : scalesAt(at);
    for (std::size_t i = 0; i < sizes.size(); ++i) directions_(i, i) = sizes[i];
  }
  lengths_ = inverse(directions_);
}

bool SearchSpace::isLarge() const { return !model_.begin && model_.coordinates.size() > kLargestDenseSearch; }

Vector SearchSpace::scalesAt(const Snapshot& at, std::span<const Condition> goals) const {
  const std::vector<Expr> state = model_.state();
  const Scales scales = scalesOf(model_, at, goals);
  const Scales here = model_.begin && !goals.empty() ? scalesOf(model_, at) : scales;
  Vector sizes;
  for (const Expr variable : variables_) {
    const auto place = std::find(state.begin(), state.end(), variable);
    sizes.push_back(place != state.end() ? scales.state[place - state.begin()]
                                         : sizeOfOwnName(model_, variable, here, scales));
  }
  return sizes;
}

Snapshot SearchSpace::changed(Snapshot snapshot, std::span<const double> change) const {
  for (std::size_t i = 0; i < change.size(); ++i) snapshot[variables_[i]] += change[i];
  if (model_.begin) model_.begin(snapshot);
  return snapshot;
}

Snapshot SearchSpace::moved(Snapshot snapshot, std::span<const double> alongDirections) const {
  if (!isLarge()) return changed(std::move(snapshot), directions_ * alongDirections);
  Vector change = units_;
  for (std::size_t i = 0; i < change.size(); ++i) change[i] *= alongDirections[i];
  return changed(std::move(snapshot), change);
}

Vector SearchSpace::displacement(const Snapshot& from, const Snapshot& to) const {
  Vector change;
  change.reserve(variables_.size());
  for (const Expr variable : variables_) change.push_back(to[variable] - from[variable]);
  for (std::size_t i = 0; i < units_.size(); ++i) change[i] /= units_[i];
  return isLarge() ? change : lengths_ * change;
}

Conditions::Conditions(const SearchSpace& space, const std::vector<Condition>& conditions)
    : space_(space),
      list_(conditions),
      values_(formulasOf(conditions)),
      slopes_(slopesOf(space, conditions, places_)) {}

Vector Conditions::residuals(const Snapshot& snapshot) const {
  Vector values = values_(snapshot);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] -= list_[i].target;
  return values;
}

SparseRows Conditions::sparseJacobian(const Snapshot& snapshot) const {
  SparseRows slopes{space_.variables().size(), places_, slopes_(snapshot)};
  for (std::size_t e = 0; e < places_.size(); ++e) slopes.values[e] *= space_.units()[places_[e].column];
  return slopes;
}

Matrix Conditions::jacobian(const Snapshot& snapshot) const {
  Matrix slopes(list_.size(), space_.variables().size());
  if (!space_.model().begin) {
    const Vector values = slopes_(snapshot);
    for (std::size_t e = 0; e < values.size(); ++e) slopes(places_[e].row, places_[e].column) = values[e];
    return slopes * space_.directions();
  }
  // A built-in's map to its state is code, with no formula to differentiate.
  for (std::size_t j = 0; j < slopes.columns; ++j) {
    const Expr variable = space_.variables()[j];
    const double size = space_.directions()(j, j);
    const double probe = kProbeShare * std::max(1.0, std::sqrt(std::abs(snapshot[variable]) / size));
    Vector step(slopes.columns);
    step[j] = probe;
    const Vector above = values_(space_.moved(snapshot, step));
    step[j] = -probe;
    const Vector below = values_(space_.moved(snapshot, step));
    for (std::size_t i = 0; i < slopes.rows; ++i) {
      const double difference = above[i] - below[i];
      const bool rounding = std::abs(difference) < kSolvedNoiseMargin * kEpsilon * std::abs(above[i]);
      slopes(i, j) = rounding ? 0 : difference / (2 * probe);
    }
  }
  return slopes;
}

bool Conditions::hold(const Snapshot& snapshot, const Snapshot& origin) const {
  const Model& model = space_.model();
  Snapshot uncertain(*model.graph);
  const std::vector<Expr> state = model.state();
  for (std::size_t i = 0; i < state.size(); ++i) {
    const double passed = model.begin ? 4 * space_.stateSizes()[i] : std::abs(origin[state[i]]);
    uncertain[state[i]] = kEpsilon * (std::abs(snapshot[state[i]]) + passed);
  }
  const Vector noise = values_.errors(snapshot, uncertain);
  const Vector misses = residuals(snapshot);
  for (std::size_t i = 0; i < misses.size(); ++i) {
    if (!(std::abs(misses[i]) <= kSolvedNoiseMargin * noise[i])) return false;
  }
  return true;
}

bool satisfy(const Conditions& conditions, Snapshot& snapshot) {
  const Snapshot origin = snapshot;
  if (conditions.hold(snapshot, origin)) return true;
  int slowRounds = 0;
  for (int round = 0; round < 200 && slowRounds < 12; ++round) {
    const double left = improve(conditions, snapshot);
    if (left == 1) break;
    if (left > 0.9) ++slowRounds;
    if (!conditions.hold(snapshot, origin)) continue;
    improve(conditions, snapshot);
    break;
  }
  return conditions.hold(snapshot, origin);
}

}  // namespace la
