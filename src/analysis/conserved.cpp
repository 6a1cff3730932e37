#include "analysis/conserved.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/starts.hpp"
#include "expr/error.hpp"
#include "expr/operators.hpp"

namespace la {
namespace {

using Causes = std::vector<std::string>;

void conclude(Candidate& candidate, const Causes& causes, const std::string& otherwise) {
  candidate.conserved = causes.empty();
  if (causes.empty()) {
    candidate.reason = "Conserved: " + otherwise + ".";
    return;
  }
  candidate.reason = "Not conserved: ";
  for (std::size_t i = 0; i < causes.size(); ++i) candidate.reason += (i > 0 ? "; " : "") + causes[i];
  candidate.reason += ".";
}

class Judge {
 public:
  Judge(const Scenario& scenario, const Witnesses& witnesses)
      : model_(*scenario.model),
        parameters_(scenario.parameters),
        witnesses_(witnesses),
        letter_(model_.formalism == Formalism::hamiltonian ? "H" : "L") {}

  [[nodiscard]] bool isCyclic(const Coordinate& coordinate) const {
    const auto holds = [&](const Constraint& constraint) {
      return constraint.holonomic && uses(constraint.residual, coordinate.position);
    };
    return !uses(model_.function, coordinate.position) &&
           std::none_of(model_.constraints.begin(), model_.constraints.end(), holds);
  }

  [[nodiscard]] Candidate energy() const {
    Candidate energy{"energy", model_.energy(), Candidate::Kind::energy};
    Causes causes = isSteady(energy.formula) ? Causes{} : leaksOfEnergy();
    const auto lossy = [&](const Contact& contact) { return evaluate(contact.restitution, parameters_) < 1; };
    if (std::any_of(model_.contacts.begin(), model_.contacts.end(), lossy))
      causes.emplace_back("impacts with a restitution below 1 take energy away");
    for (const Contact& contact : model_.contacts) {
      if (uses(contact.gap, model_.time)) causes.push_back("the contact " + contact.name + " moves");
    }
    const auto rubs = [&](const Friction& friction) { return isRough(friction); };
    const auto rubber = std::find_if(model_.frictions.begin(), model_.frictions.end(), rubs);
    if (rubber != model_.frictions.end()) causes.push_back("the friction " + rubber->name + " can do work");
    conclude(energy, causes,
             letter_ + " does not depend on t, and no other force does work" +
                 (model_.contacts.empty() ? "" : ", the impacts being elastic"));
    return energy;
  }

  [[nodiscard]] Candidate momentum(std::size_t index) const {
    const Coordinate& coordinate = model_.coordinates[index];
    const std::string& name = coordinate.quantity.name;
    Candidate momentum{"p_" + name, model_.momenta()[index], Candidate::Kind::momentum};
    Causes causes;
    if (!isSteady(momentum.formula)) {
      const bool damped = uses(model_.dissipation, coordinate.velocity);
      const bool forced = coordinate.force && !witnesses_.vanishes(coordinate.force);
      causes.push_back((damped   ? "dissipation"
                        : forced ? "a force"
                                 : "a velocity constraint") +
                       (" acts on " + name));
    }
    const auto pushes = [&](const Contact& contact) { return uses(contact.gap, coordinate.position); };
    const auto pusher = std::find_if(model_.contacts.begin(), model_.contacts.end(), pushes);
    if (pusher != model_.contacts.end())
      causes.push_back("the contact " + pusher->name + " can push on " + name);
    for (const Friction& friction : model_.frictions) {
      const auto drags = [&](Expr part) { return uses(part, coordinate.velocity); };
      if (!isRough(friction) || std::ranges::none_of(friction.slip.parts(), drags)) continue;
      causes.push_back("the friction " + friction.name + " can act on " + name);
      break;
    }
    conclude(momentum, causes, letter_ + " does not depend on " + name + ", and no force acts on it");
    return momentum;
  }

  [[nodiscard]] Candidate formula(Candidate candidate) const {
    if (candidate.formula.uses(role::kUnknown | role::kUnknownRate)) {
      candidate.upToRun = true;
      candidate.reason = "It uses accelerations or forces, so only this run can tell.";
      return candidate;
    }
    const bool steady = isSteady(candidate.formula);
    conclude(candidate, steady ? Causes{} : Causes{"the equations of motion change it"},
             "the equations of motion keep its rate at 0");
    if (steady && !model_.contacts.empty()) {
      candidate.upToRun = true;
      candidate.reason = "It is constant while no contact touches.";
    }
    if (steady && !model_.frictions.empty()) {
      candidate.upToRun = true;
      candidate.reason = "It is constant while no friction or contact acts.";
    }
    return candidate;
  }

 private:
  [[nodiscard]] bool isRough(const Friction& friction) const {
    return friction.holding.uses(role::kVarying) || evaluate(friction.holding, parameters_) != 0;
  }

  [[nodiscard]] bool uses(Expr formula, Expr symbol) const {
    return formula && dependsOn(formula, symbol) && !witnesses_.vanishes(derivative(formula, symbol));
  }

  [[nodiscard]] bool isSteady(Expr formula) const { return witnesses_.vanishes(timeDerivative(formula)); }

  [[nodiscard]] Causes leaksOfEnergy() const {
    Causes causes;
    if (uses(model_.function, model_.time)) causes.push_back(letter_ + " depends on t");
    Expr power = model_.constant(0);
    bool damped = false;
    for (const Coordinate& coordinate : model_.coordinates) {
      if (coordinate.force) power += coordinate.force * coordinate.velocity;
      damped = damped || uses(model_.dissipation, coordinate.velocity);
    }
    if (damped) causes.emplace_back("there is dissipation");
    if (!witnesses_.vanishes(power)) causes.emplace_back("the applied forces do work");
    for (const Constraint& constraint : model_.constraints) {
      const bool moves =
          constraint.holonomic
              ? uses(constraint.residual, model_.time)
              : !witnesses_.vanishes(atZero({&constraint.residual, 1}, model_.velocities())[0]);
      if (!moves) continue;
      causes.emplace_back("a moving constraint does work");
      break;
    }
    if (causes.empty()) causes.emplace_back("the equations of motion change it");
    return causes;
  }

  const Model& model_;
  const Snapshot& parameters_;
  const Witnesses& witnesses_;
  std::string letter_;
};

// A built-in that moves in other coordinates than its symmetry's names the momenta as columns.
std::vector<Candidate> namedMomenta(const Model& model) {
  std::vector<Candidate> momenta;
  for (const Definition& definition : model.definitions) {
    const std::string& name = definition.quantity.name;
    if (!model.name.empty() && (name.starts_with("p_") || name.find("momentum") != std::string::npos))
      momenta.push_back({name, definition.formula, Candidate::Kind::momentum});
  }
  return momenta;
}

// What the equations cannot know: the impacts, and the jumps of a formula whose rate is 0 on either side.
void judgeByRun(Candidate& quantity, const Change& change, double noise) {
  const double rounding = kDriftMargin * (noise + kEpsilon * change.size);
  if (quantity.upToRun) {
    // In free flight a formula with no rate shows the method's own error.
    const bool steady = !quantity.formula.uses(role::kUnknown | role::kUnknownRate);
    const double allowed = rounding + (steady ? kStepErrorMargin * change.inFlight : 0);
    quantity.conserved = std::max(quantity.drift, change.jump) <= allowed && std::isfinite(quantity.value);
    quantity.reason += quantity.conserved ? " In this run it does not change." : " In this run it changes.";
  } else if (quantity.conserved && change.jump > rounding + kStepErrorMargin * change.inOneStep) {
    conclude(quantity, {"it jumps at t = " + roughly(change.jumpTime)}, "");
  }
}

std::vector<Candidate> withoutMemory(const Scenario& scenario, std::vector<Candidate> formulas) {
  const Model& model = *scenario.model;
  refuseInterventions(scenario, role::kParameter,
                      "conservation is judged for one set of equations. Plot it instead");
  constexpr std::string_view kReason = "conservation is judged from the present state only. Plot it instead";
  refuseMemory(model.dynamicsFormulas(), role::kIntegral, "model", kReason);
  for (const Candidate& own : formulas)
    refuseMemory({own.formula}, role::kIntegral | role::kInitial, "formulas", kReason);
  return formulas;
}

}  // namespace

Conserved::Conserved(const Scenario& scenario, SystemCache& systems, std::vector<Candidate> formulas,
                     std::size_t samples)
    : formulas_(withoutMemory(scenario, std::move(formulas))),
      witnesses_(Simulation(scenario, systems.dynamicsFor(scenario))),
      verdicts_(judge(scenario)) {
  for (const Candidate& quantity : verdicts_.quantities) recorded_.push_back(quantity.formula);
  recording_.emplace(scenario, systems, recorded_, samples);
  changes_ = Changes(recorded_.size());
}

void Conserved::work() {
  recording_->work();
  changes_.see(recording_->walk());
  if (!done()) return;
  for (const Change& change : changes_.list()) {
    if (change.mode) witnesses_.addReached(*change.mode, change.point, changes_.magnitudes());
  }
  verdicts_ = judge(recording_->walk().simulation().scenario());
  std::erase_if(verdicts_.quantities,
                [&](const Candidate& quantity) { return columnOf(quantity) == recorded_.size(); });
}

std::size_t Conserved::columnOf(const Candidate& quantity) const {
  return std::find(recorded_.begin(), recorded_.end(), quantity.formula) - recorded_.begin();
}

ConservedResult Conserved::judge(const Scenario& scenario) const {
  const Model& model = *scenario.model;
  const Judge judge(scenario, witnesses_);
  ConservedResult verdicts;
  std::vector<Candidate>& quantities = verdicts.quantities;
  if (model.hasFunction) {
    quantities.push_back(judge.energy());
  } else if (const Expr own = model.find("energy")) {
    quantities.push_back(judge.formula({"energy", own, Candidate::Kind::energy}));
  }
  for (std::size_t i = 0; i < model.coordinates.size() && model.hasFunction; ++i) {
    if (!judge.isCyclic(model.coordinates[i])) continue;
    verdicts.cyclic.push_back(model.coordinates[i].quantity.name);
    quantities.push_back(judge.momentum(i));
  }
  for (const std::vector<Candidate>& others : {namedMomenta(model), formulas_}) {
    for (const Candidate& other : others) {
      const auto sameName = [&](const Candidate& known) { return known.name == other.name; };
      if (other.name != "t" && std::none_of(quantities.begin(), quantities.end(), sameName))
        quantities.push_back(judge.formula(other));
    }
  }
  return verdicts;
}

ConservedResult Conserved::result() const {
  ConservedResult result = verdicts_;
  result.times = recording_->times();
  result.outcome = recording_->walk().outcome();
  if (std::ranges::any_of(recording_->walk().simulation().scenario().events, &NamedEvent::acts))
    result.outcome.warnings.emplace_back(
        "Events set new values, and what those conserve is judged from this run alone.");
  for (Candidate& quantity : result.quantities) {
    const std::size_t column = columnOf(quantity);
    Vector& changes = result.changes.emplace_back(recording_->columns()[column]);
    if (changes.empty()) continue;
    quantity.value = changes[0];
    for (double& change : changes) {
      change -= quantity.value;
      quantity.drift = std::max(quantity.drift, std::abs(change));
    }
    judgeByRun(quantity, changes_.list()[column], witnesses_.noiseInRun(quantity.formula));
  }
  return result;
}

}  // namespace la
