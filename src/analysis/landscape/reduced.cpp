#include "analysis/landscape/reduced.hpp"

#include <numbers>

#include "analysis/starts.hpp"
#include "expr/error.hpp"
#include "expr/operators.hpp"
#include "mechanics/glossary.hpp"
#include "mechanics/slopes.hpp"

namespace la::landscape {
namespace {

constexpr double kWholeTurn = 2 * std::numbers::pi;
// In spans: the way off a point where only the coordinates are singular, such as a sphere's pole.
constexpr double kOffPole = 1e-7;
// The share of the run's energies that a state may miss, and the share of states that may miss by more, as
// those beside a singularity do.
constexpr double kEnergyMiss = 1e-4;
constexpr double kMissedShare = 0.02;

// The vertical axis of a phase plane.
Readout conjugateOf(const Readout& position, const Model& model) {
  const bool isMomentum = model.formalism == Formalism::hamiltonian && position.formula->op == Op::symbol;
  const Expr own = model.find((isMomentum ? "p_" : "") + position.text + (isMomentum ? "" : "_dot"));
  if (!own) {
    return {"(" + position.text + ")'", inState(model, timeDerivative(position.formula)),
            position.unit.empty() ? "" : position.unit + "/s"};
  }
  const std::string name = isMomentum ? "p_" + position.text : position.text + "_dot";
  return {name, inState(model, own), Glossary(model).lookUp(name).quantity.unit};
}

// The equations of motion, and what they are solved for. Friction is that of sliding.
FormulaSolver motionSolver(const Dynamics& dynamics, bool withForces) {
  const Model& model = dynamics.model();
  const bool isHamiltonian = model.formalism == Formalism::hamiltonian;
  std::vector<Expr> unknowns = timeDerivatives(isHamiltonian ? model.state() : model.driven());
  std::vector<Expr> residuals =
      isHamiltonian ? hamiltonRates(model) : motionResiduals(model, model.function, false);
  for (std::size_t i = 0; isHamiltonian && i < residuals.size(); ++i)
    residuals[i] = unknowns[i] - residuals[i];
  const std::vector<Expr> forces = appliedForces(model);
  for (std::size_t i = 0; i < forces.size(); ++i) {
    Expr& residual = residuals[isHamiltonian ? model.layout().velocityOf(i) : i];
    if (!withForces) {
      residual += inState(model, forces[i]);
      continue;
    }
    for (const Friction& friction : model.frictions) {
      const Expr slip = friction.slip[0];
      residual +=
          friction.kinetic * friction.given * sign(slip) * derivative(slip, model.coordinates[i].velocity);
    }
  }
  for (const Expr rate : timeDerivatives(constraintRates(model))) residuals.push_back(rate);
  for (const Constraint& constraint : model.constraints) unknowns.push_back(constraint.multiplier);
  return {dynamics, std::move(residuals), std::move(unknowns)};
}

}  // namespace

Reduced::Reduced(const Simulation& simulation, const Freedoms& freedoms, const std::vector<Readout>& chart,
                 const Stretch& stretch)
    : model_(*simulation.scenario().model),
      positions_(chart.size()),
      axes_{Axis{chart[0]}, Axis{chart.size() > 1 ? chart[1] : conjugateOf(chart[0], model_)}},
      base_(stretch.samples[0]),
      work_(base_),
      energy_(simulation.dynamics()->probe({model_.energy()})),
      readings_(simulation.dynamics()->probe({axes_[0].formula, axes_[1].formula})) {
  measure(simulation, stretch);
  for (const Symmetry& symmetry : freedoms.symmetries) {
    momenta_.push_back(evaluate(symmetry.momentum, base_));
    if (symmetry.coordinates.size() == 2) turned_ = {symmetry.direction[0].from, symmetry.direction[1].from};
  }
  if (!model_.constraints.empty())
    track_.emplace(simulation, stretch.samples, axes_[0].formula, freedoms.symmetries, axes_[0].span);
  prepareSolvers(simulation, freedoms);
  for (std::size_t i = 0; i < positions_; ++i) axes_[i].repeats = axes_[i].isAngle && repeatsAlong(i);
}

Spot Reduced::spotOf(const Snapshot& state) const {
  Spot spot{};
  readings_->evaluate(state, spot.data());
  return spot;
}

void Reduced::measure(const Simulation& simulation, const Stretch& stretch) {
  for (const Snapshot& sample : stretch.samples) {
    const Spot spot = spotOf(sample);
    for (std::size_t i = 0; i < spot.size(); ++i) axes_[i].used.include(spot[i]);
    energies_.include(valuesAt(*energy_, sample)[0]);
  }
  for (Axis& axis : axes_) {
    const double span = spanOf(axis.formula, base_, model_.state(), simulation.scales().state);
    const double larger = std::max(std::isfinite(span) ? span : 0, axis.used.width());
    axis.span = axis.isAngle || !(larger > 0) ? 1 : larger;
  }
}

void Reduced::prepareSolvers(const Simulation& simulation, const Freedoms& freedoms) {
  const Dynamics& dynamics = *simulation.dynamics();
  std::vector<Expr> gaps;
  gaps.reserve(model_.contacts.size());
  for (const Contact& contact : model_.contacts) gaps.push_back(contact.gap);
  if (!gaps.empty()) gaps_ = dynamics.probe(gaps);
  if (hasPhasePlane()) {
    accelerating_ = motionSolver(dynamics, !freedoms.isDriven);
    flow_ = dynamics.probe(timeDerivatives(std::array{axes_[0].formula, axes_[1].formula}));
  }
  if (model_.coordinates.empty()) return;
  std::vector<Expr> formulas;
  formulas.reserve(model_.coordinates.size());
  for (const Symmetry& symmetry : freedoms.symmetries) formulas.push_back(symmetry.momentum);
  for (std::size_t i = 0; i < positions_; ++i)
    formulas.push_back(inState(model_, timeDerivative(axes_[i].formula)));
  for (const Expr rate : constraintRates(model_)) formulas.push_back(rate);
  const std::span<const double> sizes = model_.layout().driven().of(simulation.scales().state);
  resting_.emplace(dynamics, formulas, model_.driven(), sizes);
  if (positions_ > 1) return;
  formulas[momenta_.size()] = axes_[1].formula;
  moving_.emplace(dynamics, formulas, model_.driven(), sizes);
}

bool Reduced::repeatsAlong(std::size_t axis) {
  const auto valueAt = [&](Spot spot) {
    if (hasPotential()) return energyAt(spot, false);
    const Spot rates = flow(spot);
    return rates[0] / axes_[0].span + rates[1] / axes_[1].span;
  };
  Range values;
  double miss = 0;
  for (const double shift : {0.0, 0.37, 2.1}) {
    Spot spot = start();
    spot[axis] += shift;
    spot[1 - axis] += shift * axes_[1 - axis].span / 8;
    const double here = valueAt(spot);
    spot[axis] += kWholeTurn;
    const double there = valueAt(spot);
    if (std::isnan(here) != std::isnan(there)) return false;
    values.include(here);
    if (!std::isnan(here)) miss = std::max(miss, std::abs(there - here));
  }
  return miss <= kEnergyMiss * values.width() + kTie * std::abs(values.high);
}

bool Reduced::place(Spot spot) {
  if (track_) return track_->place(spot[0], work_);
  for (std::size_t i = 0; i < positions_; ++i) {
    if (!axes_[i].isRadius) {
      work_[axes_[i].formula] = spot[i];
      continue;
    }
    if (spot[i] < 0) return false;
    const double x = base_[turned_[0]];
    const double y = base_[turned_[1]];
    const double radius = std::hypot(x, y);
    work_[turned_[0]] = spot[i] * (radius > 0 ? x / radius : 1);
    work_[turned_[1]] = spot[i] * (radius > 0 ? y / radius : 0);
  }
  return true;
}

bool Reduced::enter(Spot spot, bool atRest) {
  if (!resting_) return place(spot);
  const bool moves = moving_ && !atRest;
  Vector targets = momenta_;
  if (moves) targets.push_back(spot[1]);
  const FormulaSolver& solver = moves ? *moving_ : *resting_;
  if (!place(spot)) return false;
  if (solver.solve(work_, targets)) return true;
  for (std::size_t i = 0; i < positions_; ++i) spot[i] += kOffPole * axes_[i].span;
  return place(spot) && solver.solve(work_, targets);
}

bool Reduced::isInContact() {
  if (!gaps_) return false;
  try {
    for (const auto& survey : model_.surveys) survey(work_);
  } catch (const ScenarioError&) {
    return true;
  }
  return std::ranges::any_of(valuesAt(*gaps_, work_), [](double gap) { return gap < 0; });
}

bool Reduced::isBehindWall(Spot spot) { return gaps_ && place(spot) && isInContact(); }

double Reduced::energyAt(Spot spot, bool atRest) {
  double value = kNoValue;
  if (enter(spot, atRest)) energy_->evaluate(work_, &value);
  return value;
}

double Reduced::potential(Spot spot) { return isBehindWall(spot) ? kNoValue : energyAt(spot, true); }

double Reduced::energy(Spot spot) { return isBehindWall(spot) ? kNoValue : energyAt(spot, false); }

Spot Reduced::flow(Spot spot) {
  Spot rates{kNoValue, kNoValue};
  if (accelerating_ && enter(spot, false) && !isInContact() && accelerating_->solve(work_))
    flow_->evaluate(work_, rates.data());
  return rates;
}

bool Reduced::reproduces(const Stretch& stretch) {
  if (!hasPotential() || model_.constraints.empty()) return true;
  const double first = start()[0];
  Range all = energies_;
  Vector misses;
  misses.reserve(stretch.samples.size());
  for (const Snapshot& sample : stretch.samples) {
    Spot spot = spotOf(sample);
    if (axes_[0].repeats) spot[0] = first + std::remainder(spot[0] - first, kWholeTurn);
    all.include(energyAt(spot, true));
    misses.push_back(std::abs(energyAt(spot, false) - valuesAt(*energy_, sample)[0]));
  }
  const double allowed = kEnergyMiss * all.width() + kTie * std::abs(all.high);
  const auto missed = std::ranges::count_if(misses, [&](double miss) { return !(miss <= allowed); });
  return static_cast<double>(missed) <= kMissedShare * static_cast<double>(misses.size());
}

std::optional<Snapshot> Reduced::startAt(Spot spot, bool atRest) {
  if (!enter(spot, atRest && hasPotential()) || isInContact()) return std::nullopt;
  Snapshot names = work_;
  if (!model_.begin) return names;
  for (const StartName& name : model_.startNames) {
    // An angle's formula counts the turns of the run that it was in.
    const bool isShown = name.quantity.name == axes_[0].text;
    names[name.symbol] = isShown ? spot[0] : evaluate(model_.find(name.quantity.name), work_);
  }
  return names;
}

}  // namespace la::landscape
