#include "integrate/evaluator.hpp"

#include <algorithm>
#include <cmath>

namespace la {

Evaluator::Evaluator(const System& system)
    : system_(system),
      values_(system.equations.unknowns.size()),
      solution_(values_),
      entries_(system.equations.entries.size()),
      solver_(system.equations.shape) {
  for (const Expr symbol : system.equations.state) stateSlots_.push_back(symbol->symbol);
}

void Evaluator::rebind(const std::shared_ptr<const Mode>& mode) {
  mode_ = mode;
  snapshot_ = mode->snapshot;
}

const Vector& Evaluator::entries() {
  evaluate(system_.entries(), entries_.data());
  return entries_;
}

const SaddleSolver& Evaluator::factor(const ActiveRows& active) {
  solver_.factor(entries(), active);
  return solver_;
}

ActiveRows Evaluator::activate(const std::vector<RowStatus>& status) {
  std::vector<std::size_t> rows = holdingRows(status);
  return rows.empty() ? ActiveRows{} : solver_.activate(entries(), std::move(rows));
}

void Evaluator::solve(std::size_t order) {
  const std::vector<Expr>& unknowns = system_.equations.unknowns;
  if (system_.isExplicit()) {
    evaluate(system_.solutions(), values_.data());
    for (std::size_t i = 0; i < unknowns.size(); ++i) snapshot_[unknowns[i]] = values_[i];
    if (order == 0) return;
  }
  factor();
  for (std::size_t k = system_.isExplicit() ? 1 : 0; k <= order; ++k) {
    evaluate(system_.residuals(k), values_.data());
    solver_.solve(values_, solution_);
    for (std::size_t i = 0; i < unknowns.size(); ++i) {
      Expr symbol = unknowns[i];
      for (std::size_t j = 0; j < k; ++j) symbol = symbol.graph().symbolOf(symbol).rate;
      snapshot_[symbol] = 0.0 - solution_[i];
    }
  }
}

void Evaluator::rate(double t, std::span<const double> state, std::span<double> rates) {
  place(t, state);
  solve();
  const StateRange others = layout().others();
  for (std::size_t i = 0; i < others.first; ++i) rates[i] = snapshot_[system_.equations.rates[i]];
  if (others.count > 0) evaluate(system_.otherRates(), &rates[others.first]);
}

Vector Evaluator::rateErrors(const Snapshot& uncertain) {
  const StateRange others = layout().others();
  Vector found(others.first);
  for (std::size_t i = 0; i < others.first; ++i) found[i] = uncertain[system_.equations.rates[i]];
  if (others.count == 0) return found;
  const Vector more = errors(system_.otherRates(), uncertain);
  found.insert(found.end(), more.begin(), more.end());
  return found;
}

void Evaluator::watch(double t, std::span<const double> state, std::span<double> values) {
  place(t, state);
  const auto needsUnknowns = [](const Watched& watch) { return watch.formula.uses(role::kUnknown); };
  if (std::any_of(system_.watches.begin(), system_.watches.end(), needsUnknowns)) solve();
  evaluate(system_.watchValues(), values.data());
}

Snapshot Evaluator::uncertainty(std::span<const double> magnitudes, double relative) {
  Snapshot uncertain(system_.equations.time.graph());
  uncertain[system_.equations.time] = kEpsilon * std::abs(snapshot_[system_.equations.time]);
  for (std::size_t i = 0; i < magnitudes.size(); ++i)
    uncertain[system_.equations.state[i]] = relative * magnitudes[i];
  for (std::size_t i = 0; i < mode_->kicks.size(); ++i)
    uncertain[system_.equations.state[i]] += kEpsilon * mode_->kicks[i];
  return uncertain;
}

Snapshot Evaluator::uncertaintyWithUnknowns(std::span<const double> magnitudes, double relative) {
  Snapshot uncertain = uncertainty(magnitudes, relative);
  solve();
  const std::vector<Expr>& unknowns = system_.equations.unknowns;
  const Vector own = errors(system_.isExplicit() ? system_.solutions() : system_.residuals(), uncertain);
  if (system_.isExplicit()) {
    for (std::size_t i = 0; i < unknowns.size(); ++i) uncertain[unknowns[i]] = own[i];
    return uncertain;
  }
  // K z = -r, so z moves by K^-1 (dr + dK z). The solver's own rounding shows in what is left of K z + r, and
  // counts where rows are all but dependent, as in a wedge.
  const SaddleShape& shape = system_.equations.shape;
  const Vector entryErrors = errors(system_.entries(), uncertain);
  Vector imbalance = own;
  Vector left = values_;
  for (std::size_t e = 0; e < entryErrors.size(); ++e) {
    const auto [row, column] = shape.places[e];
    const double unknown = snapshot_[unknowns[column]];
    if (unknown == 0) continue;
    imbalance[row] += entryErrors[e] * std::abs(unknown);
    left[row] += entries_[e] * unknown;
  }
  for (std::size_t i = 0; i < imbalance.size(); ++i) imbalance[i] = std::max(imbalance[i], std::abs(left[i]));
  Vector bounds = solver_.bound(imbalance);
  if (!mode_->active.empty()) {
    // Where constraints hold a body still, K^-1 has zeros, and those are only zero to rounding themselves.
    Vector overRootMass = shape.diagonal(entries_);
    for (double& mass : overRootMass) mass = mass == 0 ? 0 : 1 / std::sqrt(std::abs(mass));
    addScaled(bounds, dot(imbalance, overRootMass), overRootMass);
  }
  for (std::size_t i = 0; i < unknowns.size(); ++i) uncertain[unknowns[i]] = bounds[i];
  return uncertain;
}

Snapshot Evaluator::uncertaintyAfter(std::span<const double> magnitudes, double elapsed, double relative) {
  const Equations& equations = system_.equations;
  Snapshot uncertain = uncertaintyWithUnknowns(magnitudes, relative);
  // The velocities come first, as the positions inherit from them.
  const StateRange others = layout().others();
  const Vector ofRates = others.count > 0 ? rateErrors(uncertain) : Vector{};
  for (std::size_t i = magnitudes.size(); i-- > 0;) {
    const double drift = elapsed * (i < others.first ? uncertain[equations.rates[i]] : ofRates[i]);
    if (std::isfinite(drift)) uncertain[equations.state[i]] += drift;
  }
  return uncertain;
}

}  // namespace la
