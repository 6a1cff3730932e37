#include "analysis/forces/energy_bars.hpp"

#include <algorithm>

#include "expr/calculus.hpp"
#include "expr/operators.hpp"
#include "expr/over_time.hpp"
#include "mechanics/body_terms.hpp"
#include "mechanics/energy_balance.hpp"

namespace la::forces {
namespace {

// More bars of one kind than this are added up.
constexpr std::size_t kMostBars = 5;

bool isFlow(const EnergyBar& bar) { return bar.kind == BarKind::taken || bar.kind == BarKind::given; }

// The part of a Lagrangian's energy that its velocities give.
Expr movingEnergy(const Model& model, Expr lagrangian) {
  const std::vector<Expr> velocities = model.velocities();
  const std::vector<Expr> momenta = gradient(lagrangian, velocities);
  Expr energy = atZero({&lagrangian, 1}, velocities)[0] - lagrangian;
  for (std::size_t j = 0; j < momenta.size(); ++j) energy += momenta[j] * velocities[j];
  return energy;
}

// Where p = 0 is not rest, as in a magnetic field, H at p = 0 is no potential energy.
bool hasPlainPotential(const Model& model) {
  if (model.formalism == Formalism::lagrangian) return true;
  const std::vector<Expr> drift = atZero(gradient(model.function, model.momenta()), model.momenta());
  return std::ranges::all_of(drift, [](Expr part) { return part.is(0); });
}

std::string bodiesMovedBy(const Cast& cast, const ForceSource& source) {
  std::vector<std::string> names;
  for (const CastMember& actor : cast.actors) {
    const auto moves = [&](const Component& part) {
      return std::ranges::count(actor.movers, part.coordinate) > 0;
    };
    if (actor.mass.formula && std::ranges::any_of(source.direction, moves)) names.push_back(actor.name);
  }
  return names.size() == 1 ? names[0] : names.size() == 2 ? names[0] + " and " + names[1] : "";
}

Expr workOf(const Model& model, const std::vector<ForceSource>& sources, const auto& counts) {
  Expr power = model.constant(0);
  for (const ForceSource& source : sources) {
    if (!counts(source)) continue;
    for (const auto& [coordinate, value] : source.direction)
      power += value * model.coordinates[coordinate].velocity;
  }
  return power;
}

}  // namespace

EnergyBars::EnergyBars(const Cast& cast, const std::vector<ForceSource>& sources, const Scenario& scenario)
    : stored_(cast.model.constant(0)) {
  if (!cast.model.hasFunction) return;
  if (hasPlainPotential(cast.model)) {
    addKinetic(cast);
    addPotential(cast, sources);
  } else {
    add(BarKind::kinetic, "Hamiltonian", cast.model.function);
  }
  addFlows(cast, sources, scenario);
  std::vector<Expr> formulas;
  for (const EnergyBar& bar : bars_) {
    for (const ScaledFormula& part : bar.parts) formulas.push_back(part.formula);
  }
  probe_.emplace(formulas);
}

void EnergyBars::add(BarKind kind, const std::string& label, Expr formula) {
  if (formula.is(0)) return;
  const auto same = [&](const EnergyBar& bar) { return bar.kind == kind && bar.label == label; };
  const auto found = std::ranges::find_if(bars_, same);
  EnergyBar& bar = found == bars_.end() ? bars_.emplace_back(EnergyBar{kind, label}) : *found;
  bar.parts.push_back({formula});
  if (!isFlow(bar)) stored_ += formula;
}

// A body's is m v²/2 with the whole of its velocity, though the `energy` column leaves out what a moving
// support gives.
void EnergyBars::addKinetic(const Cast& cast) {
  const Model& model = cast.model;
  const bool byMomenta = model.formalism == Formalism::hamiltonian;
  stored_ = byMomenta ? model.function - model.potential() : movingEnergy(model, cast.typed);
  EnergyBar rest{BarKind::kinetic, "other kinetic", {{stored_}}};
  for (const RigidBody& body : model.bodies) {
    if (body.mass) add(BarKind::kinetic, "kinetic, " + body.name, model.find(kineticName(body.name)));
  }
  for (const CastMember& actor : cast.actors) {
    if (!actor.mass.formula || actor.rigid != nullptr) continue;
    const Expr kinetic = actor.mass.formula * dot(actor.velocity(), actor.velocity()) / 2;
    bars_.push_back({BarKind::kinetic, "kinetic, " + actor.name, {{kinetic, actor.mass.factor}}});
    rest.parts.push_back({movingEnergy(model, kinetic), -actor.mass.factor});
    stored_ += kinetic - rest.parts.back().formula;
  }
  if (std::ranges::count(cast.explained, false) > 0 && !rest.parts[0].formula.is(0)) bars_.push_back(rest);
  if (bars_.size() > kMostBars + 1) {
    for (std::size_t i = 1; i < bars_.size(); ++i)
      bars_[0].parts.insert(bars_[0].parts.end(), bars_[i].parts.begin(), bars_[i].parts.end());
    bars_.resize(1);
  }
  if (bars_.size() == 1) bars_[0].label = "kinetic";
}

void EnergyBars::addPotential(const Cast& cast, const std::vector<ForceSource>& sources) {
  const Model& model = cast.model;
  Expr weight = sumOf(model, cast.weightTerms);
  for (const RigidBody& body : model.bodies) {
    for (std::size_t axis = 0; axis < body.centre.size() && body.mass; ++axis)
      weight -= body.mass * model.find(gravityName(axis)) * body.centre[axis];
  }
  add(BarKind::potential, "gravity", weight);
  std::vector<const ForceSource*> stores;
  for (const ForceSource& source : sources) {
    if (source.energy) stores.push_back(&source);
  }
  const auto plainLabel = [](const ForceSource* source) {
    return labelOf(source->kind == ForceKind::spring ? source->kind : ForceKind::potential, source->name);
  };
  for (const ForceSource* source : stores) {
    const std::string label = plainLabel(source);
    const std::string bodies = bodiesMovedBy(cast, *source);
    const auto differs = [&](const ForceSource* other) {
      return plainLabel(other) == label && !other->direction.empty() && bodiesMovedBy(cast, *other) != bodies;
    };
    const bool apart = stores.size() <= kMostBars && !bodies.empty() && std::ranges::any_of(stores, differs);
    add(BarKind::potential, apart ? label + ", " + bodies : label, source->energy);
  }
}

void EnergyBars::addFlows(const Cast& cast, const std::vector<ForceSource>& sources,
                          const Scenario& scenario) {
  const Model& model = cast.model;
  const auto powerOf = [&](ForceKind kind) {
    return workOf(model, sources,
                  [&](const ForceSource& source) { return source.kind == kind && !source.mark; });
  };
  const auto addWork = [&](BarKind kind, const std::string& label, Expr power) {
    if (!power.is(0)) add(kind, label, (kind == BarKind::taken ? -1.0 : 1.0) * integralOf(power));
  };
  const std::vector<FrictionColumn> columns = frictionColumns(model);
  if (!columns.empty()) add(BarKind::taken, "friction", -formulaOf(model, columns.back()));
  addWork(BarKind::taken, "friction", powerOf(ForceKind::friction));
  addWork(BarKind::taken, "drag", powerOf(ForceKind::drag));
  addWork(BarKind::given, "applied forces", powerOf(ForceKind::applied));

  // A drive is all that changes with time by itself: a support, a constraint, a wall or the potential.
  const auto timed = [](Expr formula) { return formula.uses(role::kTime | role::kState); };
  const auto moving = [&](const Constraint& own) {
    return timed(own.residual) ||
           (!own.holonomic && !atZero({&own.residual, 1}, model.velocities())[0].is(0));
  };
  const bool driven = timed(model.function) || timed(stored_) ||
                      std::ranges::any_of(model.constraints, moving) ||
                      std::ranges::any_of(model.contacts, timed, &Contact::gap) ||
                      std::ranges::any_of(cast.actors, [&](const CastMember& actor) {
                        return actor.mass.formula && std::ranges::any_of(actor.position.parts(), timed);
                      });
  const bool sets = std::ranges::any_of(scenario.events, &NamedEvent::acts);
  const bool strikes = !model.contacts.empty() || model.hasPassingConstraints();
  if (driven && (sets || strikes)) {
    Expr power = energyBalanceOf(model, rowsOf(model)).power;
    for (const ForceKind kind : {ForceKind::friction, ForceKind::drag, ForceKind::applied})
      power -= powerOf(kind);
    for (const Friction& friction : model.frictions) power -= friction.power(model);
    add(BarKind::given, "the drive", integralOf(power) + stored_ - model.energy());
  }
  if (!driven && !sets && !strikes) return;
  closing_ = bars_.size();
  bars_.push_back(strikes ? EnergyBar{BarKind::taken, sets ? "impacts and events" : "impacts"}
                          : EnergyBar{BarKind::given, sets ? "events" : "the drive"});
}

Vector EnergyBars::measure(Trajectory& trajectory, double t) const {
  Vector parts(probe_->size());
  probe_->evaluate(trajectory.snapshotAt(t, *probe_), parts.data());
  Vector values(bars_.size());
  std::size_t next = 0;
  for (std::size_t i = 0; i < bars_.size(); ++i) {
    for (const ScaledFormula& part : bars_[i].parts) values[i] += part.factor * parts[next++];
  }
  return values;
}

double EnergyBars::balanceOf(const Vector& values) const {
  double balance = 0;
  for (std::size_t i = 0; i < bars_.size(); ++i)
    balance += bars_[i].kind == BarKind::given ? -values[i] : values[i];
  return balance;
}

Vector EnergyBars::read(Trajectory& trajectory, double t) {
  if (bars_.empty()) return {};
  if (!first_) first_ = measure(trajectory, 0);
  Vector values = measure(trajectory, t);
  const double gain = balanceOf(values) - balanceOf(*first_);
  for (std::size_t i = 0; i < bars_.size(); ++i) {
    if (isFlow(bars_[i])) values[i] -= (*first_)[i];
  }
  if (closing_) values[*closing_] = bars_[*closing_].kind == BarKind::given ? gain : -gain;
  return values;
}

}  // namespace la::forces
