#include "simulation/dynamics.hpp"

#include <algorithm>

#include "expr/calculus.hpp"
#include "expr/conditions.hpp"
#include "expr/error.hpp"
#include "expr/operators.hpp"
#include "expr/over_time.hpp"

#include "mechanics/switches.hpp"
#include "simulation/event_formula.hpp"

namespace la {
namespace {

constexpr std::size_t kCachedDynamics = 8;
constexpr std::size_t kCachedNodes = 200'000;
constexpr std::size_t kCachedProbes = 32;
// A `nearest` is kept until its argument is this far off. Past a half, it cannot chatter.
constexpr double kCellReach = 0.75;

double baumgarteOf(const Scenario& scenario) {
  return scenario.solver.stabilization == Stabilization::baumgarte ? scenario.solver.alpha : 0;
}

std::vector<Expr> eventFormulasOf(const Scenario& scenario) {
  std::vector<Expr> formulas;
  formulas.reserve(scenario.events.size());
  for (const NamedEvent& event : scenario.events) {
    formulas.push_back(event.kind == EventKind::crossing ? event.when : Expr{});
  }
  return formulas;
}

std::vector<Expr> recalledBy(const Scenario& scenario) {
  std::vector<Expr> formulas;
  for (const NamedEvent& event : scenario.events) {
    formulas.push_back(event.condition);
    for (const Assignment& assignment : event.set) formulas.push_back(assignment.value);
  }
  return symbolsBehind(std::move(formulas), role::kIntegral | role::kInitial);
}

// The constraint that keeps a switch of its own condition at zero, as y = 0 does while y <= 0.
std::optional<std::size_t> keeperOf(const Model& model, Expr picker) {
  for (std::size_t i = 0; i < model.constraints.size(); ++i) {
    const Constraint& constraint = model.constraints[i];
    if (!constraint.on || !turnsOn(constraint.condition, picker)) continue;
    const Expr kept = gate(constraint.on, picker.operand());
    if (kept == constraint.residual || gate(constraint.on, -picker.operand()) == constraint.residual)
      return i;
  }
  return std::nullopt;
}

// A switch that the motion sticks to has its argument at 0, whichever branch is held.
Expr centredWhileStuck(const Model& model, Expr formula) {
  std::vector<Replacement> centred;
  // The switches around it stay those that are followed.
  for (const Expr node : reachable(formula)) {
    if (switchOf(node)) centred.push_back({node, node});
  }
  for (const ForceSwitch& own : model.forceSwitches)
    centred.push_back({own.picker, own.picker * (1 - own.stuck)});
  return substitute(formula, centred);
}

}  // namespace

Dynamics::Dynamics(const Scenario& scenario, Expr integral)
    : model_(scenario.model),
      baumgarte_(baumgarteOf(scenario)),
      eventFormulas_(eventFormulasOf(scenario)),
      recalled_(recalledBy(scenario)),
      rows_(inField("model", [&] { return rowsOf(*model_); })),
      balance_(inField("model", [&] { return energyBalanceOf(*model_, rows_); })) {
  using Kind = Watch::Kind;
  for (std::size_t i = 0; i < eventFormulas_.size(); ++i) {
    if (!eventFormulas_[i]) continue;
    const auto [numerator, divisor] = asFraction(withCutsAsSwitches(eventFormulas_[i]));
    watches_.push_back({Kind::crossing, i, numerator});
    if (divisor) watches_.push_back({Kind::divisor, i, divisor});
  }
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    const Row& row = rows_[i];
    if (row.kind != RowKind::contact) continue;
    watches_.push_back({Kind::gap, i, -row.positionError, i});
    watches_.push_back({Kind::force, i, row.multiplier, i});
  }
  for (std::size_t i = 0; i < model_->frictions.size(); ++i) {
    for (const auto& [limit, formula] : limitsOf(model_->frictions[i]))
      watches_.push_back({Kind::grip, i, formula, {}, limit});
  }
  for (std::size_t i = 0; i < model_->transitions.size(); ++i) {
    watches_.push_back({Kind::transition, i, model_->transitions[i].trigger});
  }
  for (std::size_t i = 0; i < model_->warningTriggers.size(); ++i) {
    watches_.push_back({Kind::warning, i, model_->warningTriggers[i].quantity});
  }
  findStates(integral);
  watchSwitches();
}

void Dynamics::findStates(Expr integral) {
  std::vector<Expr> formulas = sources();
  formulas.push_back(integral);
  states_ = model_->states;
  for (State& state : statesBehind(formulas)) {
    const auto same = [&](const State& known) { return known.symbol == state.symbol; };
    if (std::none_of(states_.begin(), states_.end(), same)) states_.push_back(std::move(state));
  }
}

void Dynamics::watchSwitches() {
  using Kind = Watch::Kind;
  const std::vector<Expr> formulas = sources();
  switches_ = switchesIn(formulas);
  const std::vector<Expr> awake = wakingConditions(formulas, switches_);
  for (std::size_t i = 0; i < switches_.size(); ++i) {
    arguments_.push_back(gate(awake[i], switches_[i].operand()));
    if (switches_[i]->op == Op::nearest) {
      watches_.push_back(
          {Kind::cell, i, gate(awake[i], (switches_[i].operand() - switches_[i]) / kCellReach)});
      continue;
    }
    const auto sticks = [&](const Row& row) {
      return row.isSwitch() && model_->forceSwitches[row.owner].picker == switches_[i];
    };
    const auto row = std::find_if(rows_.begin(), rows_.end(), sticks);
    watches_.push_back({Kind::branch, i, arguments_[i]});
    if (row == rows_.end()) {
      watches_.back().row = keeperOf(*model_, switches_[i]);
      continue;
    }
    watches_.back().row = row - rows_.begin();
    watches_.push_back({Kind::share, i, switches_[i] + row->multiplier, watches_.back().row});
  }
  dependents_.resize(switches_.size());
  if (std::none_of(formulas.begin(), formulas.end(), [](Expr formula) { return formula->conditional; }))
    return;
  for (std::size_t i = 0; i < switches_.size(); ++i) {
    for (const Expr inner : switchesIn({arguments_[i]})) {
      const std::size_t place = std::find(switches_.begin(), switches_.end(), inner) - switches_.begin();
      if (place != i) dependents_.at(place).push_back(i);
    }
  }
}

bool Dynamics::serves(const Scenario& scenario) const {
  return scenario.model == model_ && baumgarteOf(scenario) == baumgarte_ &&
         eventFormulasOf(scenario) == eventFormulas_ && recalledBy(scenario) == recalled_;
}

std::vector<Expr> Dynamics::sources() const {
  std::vector<Expr> formulas{model_->function, model_->dissipation};
  for (const Coordinate& coordinate : model_->coordinates) formulas.push_back(coordinate.force);
  for (const Constraint& constraint : model_->constraints)
    formulas.insert(formulas.end(), {constraint.residual, constraint.condition});
  formulas.insert(formulas.end(), recalled_.begin(), recalled_.end());
  for (const TypedEquation& equation : model_->equations) formulas.push_back(equation.residual);
  for (const Watch& watch : watches_) formulas.push_back(watch.formula);
  for (const Friction& friction : model_->frictions) formulas.push_back(friction.kinetic);
  for (const State& state : states_) formulas.push_back(state.rate);
  std::erase(formulas, Expr{});
  return formulas;
}

const System& Dynamics::system(bool allRows) const {
  std::optional<System>& slot = systems_[allRows ? 1 : 0];
  if (slot) return *slot;
  std::vector<Watched> watched;
  watched.reserve(watches_.size());
  for (const Watch& watch : watches_)
    watched.push_back(
        {watch.formula, watch.isHeldAtZero() ? watch.row : std::nullopt, watch.kind == Watch::Kind::gap});
  Equations equations =
      inField("model", [&] { return deriveEquations(*model_, rows_, {allRows, baumgarte_}); });
  for (const State& state : states_) equations.addState(state.symbol, centredWhileStuck(*model_, state.rate));
  equations.gauges = {balance_.energy, balance_.kinetic};
  return slot.emplace(std::move(equations), std::move(watched), switches_);
}

const Function& Dynamics::ofEachRow(std::optional<Function>& slot, Expr Row::* formula) const {
  if (slot) return *slot;
  std::vector<Expr> formulas;
  formulas.reserve(rows_.size());
  for (const Row& row : rows_) formulas.push_back(row.*formula);
  return slot.emplace(formulas, Bindings{switches_, {}});
}

const Function& Dynamics::positionErrors() const { return ofEachRow(positionErrors_, &Row::positionError); }

const Function& Dynamics::velocityErrors() const { return ofEachRow(velocityErrors_, &Row::velocityError); }

const Function& Dynamics::momenta() const {
  if (momenta_) return *momenta_;
  std::vector<Expr> formulas = model_->momenta();
  formulas.push_back(model_->energy());
  return momenta_.emplace(formulas, Bindings{switches_, {}});
}

const Function& Dynamics::switchArguments() const {
  return switchArguments_ ? *switchArguments_ : switchArguments_.emplace(arguments_, Bindings{switches_, {}});
}

const Function& Dynamics::frictionValues() const {
  if (frictionValues_) return *frictionValues_;
  std::vector<Expr> formulas;
  for (const Friction& friction : model_->frictions) {
    formulas.insert(formulas.end(), {friction.given, friction.factor, friction.kinetic, friction.holding});
    for (const Tuple& vector : {friction.isPlanar() ? friction.slip : friction.along[0], friction.normal}) {
      for (std::size_t i = 0; i < 3; ++i)
        formulas.push_back(i < vector.size() ? vector[i] : model_->constant(0));
    }
  }
  return frictionValues_.emplace(formulas, Bindings{switches_, {}});
}

const Function& Dynamics::frictionPaces() const {
  if (frictionPaces_) return *frictionPaces_;
  std::vector<Expr> formulas;
  for (const Friction& friction : model_->frictions) {
    if (friction.isPlanar()) formulas.push_back(friction.pace());
  }
  return frictionPaces_.emplace(formulas, Bindings{switches_, {}});
}

const Function& Dynamics::conditions() const {
  if (conditions_) return *conditions_;
  std::vector<Expr> formulas;
  formulas.reserve(model_->constraints.size());
  for (const Constraint& own : model_->constraints)
    formulas.push_back(own.on ? own.condition : model_->constant(1));
  return conditions_.emplace(formulas, Bindings{switches_, {}});
}

const Function& Dynamics::balanceValues() const {
  if (balanceValues_) return *balanceValues_;
  return balanceValues_.emplace(std::array{balance_.energy, balance_.kinetic, balance_.power},
                                Bindings{switches_, {}});
}

std::shared_ptr<const Probe> Dynamics::probe(const std::vector<Expr>& formulas) const {
  std::vector<std::uint32_t> key;
  key.reserve(formulas.size());
  for (const Expr formula : formulas) key.push_back(formula->id);
  if (const auto found = probes_.find(key); found != probes_.end()) return found->second;
  if (probes_.size() >= kCachedProbes) probes_.clear();
  return probes_[key] = std::make_shared<const Probe>(formulas);
}

std::shared_ptr<const Dynamics> Dynamics::carrying(Expr integral, const Scenario& eventless) const {
  for (const auto& [carried, dynamics] : carriers_) {
    if (carried == integral) return dynamics;
  }
  if (carriers_.size() >= kCachedDynamics) carriers_.clear();
  return carriers_.emplace_back(integral, std::make_shared<const Dynamics>(eventless, integral)).second;
}

std::shared_ptr<const Dynamics> SystemCache::find(const Scenario& scenario) {
  const auto found = std::find_if(recent_.begin(), recent_.end(),
                                  [&](const auto& dynamics) { return dynamics->serves(scenario); });
  if (found == recent_.end()) return nullptr;
  recent_.splice(recent_.begin(), recent_, found);
  return recent_.front();
}

void SystemCache::makeRoom() {
  std::size_t nodes = 0;
  std::size_t count = 0;
  recent_.remove_if([&](const auto& dynamics) {
    nodes += dynamics->model().graph->size();
    return ++count >= kCachedDynamics || nodes > kCachedNodes;
  });
}

void SystemCache::keep(std::shared_ptr<const Dynamics> dynamics) {
  makeRoom();
  recent_.push_front(std::move(dynamics));
}

std::shared_ptr<const Dynamics> SystemCache::dynamicsFor(const Scenario& scenario) {
  if (std::shared_ptr<const Dynamics> known = find(scenario)) return known;
  makeRoom();
  return recent_.emplace_front(std::make_shared<const Dynamics>(scenario));
}

}  // namespace la
