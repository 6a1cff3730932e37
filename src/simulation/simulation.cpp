#include "simulation/simulation.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "expr/error.hpp"

#include "expr/over_time.hpp"
#include "integrate/taylor.hpp"
#include "mechanics/switches.hpp"
#include "simulation/branches.hpp"
#include "simulation/diagnosis.hpp"
#include "simulation/discretes.hpp"
#include "simulation/impacts.hpp"
#include "simulation/intervention.hpp"
#include "simulation/junction.hpp"
#include "simulation/memory.hpp"
#include "simulation/sharing.hpp"
#include "simulation/singular.hpp"
#include "simulation/start.hpp"

namespace la {
namespace {

constexpr std::size_t kMaxStalls = 1000;
constexpr std::size_t kMaxRattles = 1000;
constexpr std::size_t kStiffnessSampling = 64;
constexpr std::size_t kStiffSamplesToWarn = 32;
// Steps that grow by this much are leaving the stiffness behind, as after a slip has begun in a plane.
constexpr double kEasedStiffness = 10;
// A singular position is looked for this many steps ahead.
constexpr double kSingularHorizon = 20;

Breakdown undecided(const Friction& friction) {
  return Breakdown("the friction " + friction.name +
                   " can neither stick nor slide, as in Painlevé's paradox");
}

}  // namespace

std::string Simulation::atTime(double t) { return "at t = " + roughly(t); }

Simulation::Simulation(Scenario scenario, std::shared_ptr<const Dynamics> dynamics)
    : scenario_(std::move(scenario)),
      dynamics_(std::move(dynamics)),
      evaluators_(*dynamics_),
      occasions_(scenario_.events),
      locator_(*dynamics_, occasions_),
      audit_(*dynamics_, evaluators_, scenario_.solver),
      stepping_(*dynamics_, evaluators_, locator_, audit_, scenario_.solver),
      consistency_(*dynamics_, evaluators_, scenario_.solver) {
  try {
    begin();
  } catch (const Breakdown& breakdown) {
    throw ScenarioError("initial", breakdown.what());
  }
}

Simulation::~Simulation() = default;

void Simulation::chooseFirstMode() {
  const Model& model = *scenario_.model;
  for (const Friction& friction : model.frictions) clearFriction(friction, start_);
  // A model that is too large is refused before the long survey of its scales.
  static_cast<void>(dynamics_->system(false));
  Vector branches = Function(dynamics_->switches())(start_);
  for (double& branch : branches) branch = std::isfinite(branch) ? branch : 1;
  Scales scales = scalesOf(model, start_);
  for (const State& state : std::span(dynamics_->states()).subspan(model.states.size()))
    scales.state.push_back(sizeOfState(model, state, start_, scales));
  cursor_.mode = std::make_shared<const Mode>(
      Mode{start_, std::make_shared<const Scales>(std::move(scales)), std::move(branches)});
  cursor_.changeMode().zeros = sleepersAt(model, start_);
  consistency_.setStatus(cursor_, freeStatus(dynamics_->rows(), start_));
}

double Simulation::initialValue(Expr symbol) {
  const Expr source = symbol.graph().symbolOf(symbol).source;
  const std::shared_ptr<const Probe> probe = dynamics_->probe({source});
  const bool solved = symbol.uses(role::kSolvedInitial);
  double value = 0;
  probe->evaluate(solved ? evaluators_.snapshotFor(*probe, cursor_.mode, 0, cursor_.point.state) : start_,
                  &value);
  return value;
}

void Simulation::begin() {
  const Model& model = *scenario_.model;
  std::vector<std::string> notes = scenario_.warnings;
  start_ = completeStart(scenario_, notes);
  inField("initial", [&] {
    for (const auto& survey : model.surveys) survey(start_);
  });
  for (std::string& note : notes) warnings.push_back({0, std::move(note)});

  const std::vector<Expr> initials = symbolsBehind(dynamics_->sources(), role::kInitial);
  for (const Expr symbol : initials)
    start_[symbol] = symbol.uses(role::kSolvedInitial) ? 1 : initialValue(symbol);
  for (const Expr symbol : model.state()) cursor_.point.state.push_back(start_[symbol]);
  cursor_.point.state.resize(dynamics_->stateSize());
  for (const State& state : std::span(dynamics_->states()).subspan(model.states.size()))
    start_[state.symbol] = 0;
  magnitudes_ = magnitudesOf(cursor_.point.state);
  state_ = cursor_.point.state;
  cursor_.sides.resize(dynamics_->watches().size());
  cursor_.bounces.resize(dynamics_->rows().size());
  if (occasions_.needsMemory()) cursor_.occasions.resize(scenario_.events.size());
  chooseFirstMode();
  warnOfForces();
  Evaluator& evaluator = evaluators_.in(cursor_.mode);
  checkStartingEquations(*dynamics_, evaluator, cursor_.point);
  stepping_.stepperFor(cursor_.mode);
  checkStartingGaps(*dynamics_, evaluator, magnitudes_);
  if (consistency_.hasChoices()) {
    const std::vector<Event> happened = consistency_.restore(cursor_, nullptr, magnitudes_);
    // A contact that begins at rest has had no event.
    if (!happened.empty() && happened.front().kind == EventKind::impact) {
      for (const Event& event : happened) report(event);
    }
    warnOfForces();
  }
  // Only events and outputs use these, so the value that stood in for them has had no effect.
  for (const Expr symbol : initials) {
    if (!symbol.uses(role::kSolvedInitial)) continue;
    start_[symbol] = initialValue(symbol);
    cursor_.changeMode().snapshot[symbol] = start_[symbol];
  }
  if (!due_.empty() || conditionsChanged(*dynamics_, evaluators_, cursor_)) intervene(nullptr);
  audit_.open(cursor_);
  stepMode_ = cursor_.mode;
}

void Simulation::resume(const Cursor& checkpoint) {
  cursor_ = checkpoint;
  step_.start = step_.end = time();
  ended_ = false;
  stopped_.clear();
  audit_.open(cursor_);
}

void Simulation::stop(const std::string& cause) {
  ended_ = true;
  stopped_ = "The run stopped " + atTime(time()) + ": " + cause + ".";
}

Snapshot& Simulation::snapshotAt(double t, const Probe& probe) {
  if (t < time()) step_.valuesAt(step_.tauOf(t), state_);
  Snapshot& snapshot = t < time() ? evaluators_.snapshotFor(probe, stepMode_, t, state_)
                                  : evaluators_.snapshotFor(probe, cursor_.mode, time(), cursor_.point.state);
  recall(probe, snapshot);
  return snapshot;
}

void Simulation::recall(const Probe& probe, Snapshot& snapshot) {
  if (probe.remembered().empty()) return;
  if (!memory_) memory_ = std::make_unique<Memory>(scenario_, dynamics_);
  memory_->fill(probe.remembered(), snapshot);
}

void Simulation::advance() {
  try {
    takeStep();
  } catch (const Breakdown& breakdown) {
    due_.clear();
    acting_.clear();
    step_.start = std::min(step_.start, time());
    step_.end = time();
    stop(breakdown.what());
  }
}

void Simulation::takeStep() {
  if (stepMode_ != cursor_.mode) stepMode_ = cursor_.mode;
  const std::optional<Hit> hit = stepping_.propose(cursor_, step_, state_);
  const Watch* cause = hit ? &dynamics_->watches()[hit->watch] : nullptr;
  const double tau = hit ? hit->tau : step_.length();
  const bool projects = scenario_.solver.stabilization == Stabilization::projection;
  if (hit || !stepMode_->active.empty()) step_.magnitudesAt(tau, magnitudes_);
  if (time() == 0 && !hit && projects && stepMode_->active.redundant() && !stepMode_->needsAllRows)
    checkRedundantStart(*dynamics_, evaluators_.in(stepMode_), magnitudes_, {step_.end, state_});

  const std::optional<double> stopAt = dynamics_->watches().empty() ? std::nullopt : reportPassings(hit);
  const double actsAt = hit && !stopAt && occasions_.anyActs() ? timeOf(*hit) : -1;
  arrive(stopAt.value_or(hit ? tau : kNever));
  if (actsAt >= 0) cursor_.point.t = step_.end = actsAt;
  cursor_.justFired = hit ? std::optional(hit->watch) : std::nullopt;
  ended_ = ended_ || stopAt;
  if (stopAt) return;

  audit_.book(cursor_);
  if (hit || stepping_.leapt()) audit_.open(cursor_);
  if (hit || !stepMode_->active.empty()) settle(hit);
  if (audit_.hasDoubts(cursor_)) warnOfEnergy();
  watchProgress(cause);
}

void Simulation::offer(const Offer& offer) {
  offer.write(step_);
  offer.writeEnd(state_);
  stepping_.expectOffer(offer.gauges.data());
}

void Simulation::glideUntil(double until) {
  if (!takesOffers() || !audit_.goesByGauges() || !locator_.onlyReports()) return;
  auto& taylor = static_cast<Taylor&>(stepping_.stepperFor(cursor_.mode));
  evaluators_.in(cursor_.mode);  // binds the method to this mode
  while (taylor.advance(cursor_.point, kInfinity, step_)) {
    const double tau = step_.length();
    if (!taylor.confirm(step_, tau, state_)) return;
    const double* gauges = taylor.gauges();
    const Offer own{.shared = &step_,
                    .sharedEnd = state_.data(),
                    .runs = 1,
                    .end = step_.end,
                    .unit = step_.unit,
                    .nextSize = step_.nextSize,
                    .length = tau,
                    .gauges = {gauges[0], gauges[1]}};
    if (!(step_.end < until && glide(own))) return stepping_.expectOffer(gauges);
  }
}

// What is left of `takeStep` for such a step.
bool Simulation::glide(const Offer& offer) {
  const double length = offer.length * offer.unit;
  if (isStall(length, offer.end) || (cursor_.steps + 1) % kStiffnessSampling == 0 || cursor_.justFired ||
      !locator_.isClear(offer, cursor_) || !audit_.plainlyPasses(cursor_, length, offer.gauges.data()))
    return false;
  offer.writeEnd(cursor_.point.state);
  cursor_.point.t = offer.end;
  cursor_.point.stepSize = offer.nextSize;
  ++cursor_.steps;
  audit_.book(cursor_);
  if (audit_.hasDoubts(cursor_)) warnOfEnergy();
  return true;
}

// Puts the cursor back on its rows, takes it through the jump that ended the step, and looks ahead.
void Simulation::settle(const std::optional<Hit>& hit) {
  const bool factored = consistency_.removeDrift(cursor_, magnitudes_);
  if (!stepMode_->active.empty()) audit_.bookChange(cursor_, false);
  if (scenario_.solver.stabilization == Stabilization::projection && cursor_.mode->active.redundant())
    audit_.checkRows(cursor_, magnitudes_);
  if (hit) jump(*hit);
  if (scenario_.model->constraints.empty()) return;
  cursor_.untilSingular =
      cursor_.mode->active.empty()
          ? kNever
          : timeUntilSingular(evaluators_.in(cursor_.mode), cursor_.point,
                              kSingularHorizon * cursor_.point.stepSize, factored && !hit);
}

// Moves the cursor to the step's end, or to where an event cuts it.
void Simulation::arrive(double cutAt) {
  Instant& point = cursor_.point;
  const double before = std::exchange(point.stepSize, step_.nextSize);
  if (cutAt < kNever) {
    step_.valuesAt(cutAt, state_);
    step_.end = std::min(step_.end, step_.start + cutAt * step_.unit);
    // Free flight sets no step size of its own, so let it follow the spacing of the events.
    point.stepSize =
        cutAt > 0 ? std::max(cutAt * step_.unit, step_.nextSize / 16) : std::min(step_.nextSize, before);
  }
  point.t = step_.end;
  point.state.swap(state_);
  ++cursor_.steps;
}

void Simulation::jump(const Hit& hit) {
  const Watch& cause = dynamics_->watches()[hit.watch];
  const Model& model = *scenario_.model;
  Evaluator& evaluator = evaluators_.at(cursor_);
  if (cause.kind == Watch::Kind::transition) {
    Snapshot snapshot = evaluator.snapshot();
    try {
      model.transitions[cause.index].apply(snapshot);
    } catch (const ScenarioError& error) {
      throw Breakdown(error.what());
    }
    takeDiscretes(model, snapshot, cursor_.changeMode());
    for (std::size_t i = 0; i < state_.size(); ++i)
      cursor_.point.state[i] = snapshot[evaluator.system().equations.state[i]];
  } else if (cause.kind >= Watch::Kind::branch) {
    changeBranch(cause, hit.side);
  }
  if (due_.empty() && !conditionsChanged(*dynamics_, evaluators_, cursor_)) {
    audit_.open(cursor_);
    for (const Event& event : consistency_.restore(cursor_, &cause, magnitudes_)) report(event);
    audit_.bookChange(cursor_, true);
    if (!due_.empty()) intervene(nullptr);
  } else {
    intervene(&cause);
  }
  warnOfForces();
}

void Simulation::changeBranch(const Watch& cause, double side) {
  const std::size_t index = cause.index;
  const bool inTime = !dynamics_->switches()[index].uses(role::kVarying & ~role::kTime);
  // At the very start a switch on its zero has yet to pick its side.
  const bool midway = time() > 0;
  Evaluator& evaluator = evaluators_.at(cursor_);
  Vector branches = cursor_.mode->branches;
  if (cause.kind == Watch::Kind::cell) {
    settleBranches(*dynamics_, evaluator, {index}, branches);
  } else {
    branches[index] = side;
    settleBranches(*dynamics_, evaluator, dynamics_->dependents()[index], branches);
  }
  // A condition on its zero has a side already.
  if (midway || (!inTime && scenario_.model->function->conditional))
    checkContinuity(*dynamics_, evaluator, index, branches, magnitudes_);
  const Vector momenta = evaluator.evaluate(dynamics_->momenta());
  cursor_.changeMode().branches = std::move(branches);
  if (!midway || !inTime) return;
  // No force is infinite at a step in time, so the momenta go on as they were, whatever the velocities do.
  const Vector after = evaluators_.at(cursor_).evaluate(dynamics_->momenta());
  if (!std::equal(momenta.begin(), momenta.end() - 1, after.begin()))
    keepMomenta(*dynamics_, evaluators_.at(cursor_), momenta, cursor_.point);
}

void Simulation::warnOfEnergy() {
  if (std::optional<std::string> verdict = audit_.verdict(cursor_))
    warnings.push_back({time(), std::move(*verdict)});
}

void Simulation::warnOfForces() {
  if (!cursor_.paradox.empty() && !std::exchange(cursor_.warnedOfParadox, true))
    warnings.push_back({time(), "At t = " + roughly(time()) + " " + cursor_.paradox + "."});
  if (!cursor_.mode->active.redundant() || cursor_.warnedOfRedundancy) return;
  if (std::exchange(examinedMode_, cursor_.mode) == cursor_.mode) return;
  if (onlySharingIsOpen(*dynamics_, evaluators_.at(cursor_))) return;
  cursor_.warnedOfRedundancy = true;
  const std::string subject =
      cursor_.mode->needsAllRows
          ? "The resting contacts" +
                std::string(!scenario_.model->frictions.empty()   ? " and stuck frictions"
                            : dynamics_->rows().back().isSwitch() ? " and stuck switches"
                                                                  : "") +
                " are redundant " + atTime(time())
          : "The constraints are redundant";
  warnings.push_back(
      {time(), subject + (scenario_.model->frictions.empty()
                              ? ": the motion is unique, but the forces are not. The least ones are reported."
                              : ": their forces are not unique. The least ones are taken, and what friction "
                                "does may depend on that.")});
}

void Simulation::watchRattles(const Watch* cause) {
  if (time() - cursor_.lastRattle > kRattlingStep * cursor_.mode->scales->time) cursor_.rattles = 0;
  if (cause == nullptr || cause->kind != Watch::Kind::grip) return;
  cursor_.lastRattle = time();
  if (++cursor_.rattles > kMaxRattles) throw undecided(scenario_.model->frictions[cause->index]);
}

void Simulation::watchProgress(const Watch* cause) {
  const double length = step_.end - step_.start;
  if (cause != nullptr || cursor_.rattles > 0) watchRattles(cause);
  const bool stalled = isStall(length, time()) || (cause != nullptr && length <= kCrowdedEvents * time());
  // Many rows may take many short steps, but not as many of no length.
  const bool goesRound = length == 0 && cursor_.stalls > kMaxStalls;
  cursor_.stalls = stalled ? cursor_.stalls + 1 + (goesRound ? dynamics_->rows().size() / 2 : 0) : 0;
  if (cursor_.stalls > kMaxStalls * (1 + dynamics_->rows().size())) {
    if (cause == nullptr || cause->kind == Watch::Kind::transition) {
      throw Breakdown(diagnose(*dynamics_, evaluators_.in(cursor_.mode), cursor_.point));
    }
    if (cause->kind == Watch::Kind::grip) throw undecided(scenario_.model->frictions[cause->index]);
    if (cause->kind == Watch::Kind::gap || cause->kind == Watch::Kind::force) {
      throw Breakdown("the contact " + scenario_.model->contacts[dynamics_->rows()[cause->index].owner].name +
                      " can neither rest nor open, as it is crushed, or caught in a corner. Type each side "
                      "of a corner as a contact");
    }
    if (cause->kind == Watch::Kind::crossing)
      throw Breakdown("the event " + scenario_.events[cause->index].name + " comes without end");
    if (cause->kind == Watch::Kind::cell) {
      throw Breakdown("the argument of a floor, ceil or mod changes too fast to be followed");
    }
    for (const Constraint& constraint : scenario_.model->constraints) {
      if (constraint.on && turnsOn(constraint.condition, dynamics_->switches()[cause->index]))
        throw Breakdown(constraint.title() + " begins and ends without end: each undoes its condition");
    }
    throw Breakdown("the motion sticks on " + describeSwitch(dynamics_->switches()[cause->index]) +
                    ": both sides push it back. That can be followed only in a Lagrangian's forces or in "
                    "equations, where "
                    "they are linear in its sign");
  }
  if (cause != nullptr || cursor_.steps % kStiffnessSampling != 0 ||
      cursor_.stiffSteps == kStiffSamplesToWarn)
    return;
  if (cursor_.stiffSteps == 0 || step_.nextSize > kEasedStiffness * cursor_.stiffSize) {
    cursor_.stiffSteps = 0;
    cursor_.stiffSize = step_.nextSize;
  }
  cursor_.stiffSteps = stepping_.stepperFor(stepMode_).looksStiff(step_) ? cursor_.stiffSteps + 1 : 0;
  if (cursor_.stiffSteps == kStiffSamplesToWarn) {
    warnings.push_back(
        {time(), "The model is stiff: " + atTime(time()) + " steps are only " + roughly(step_.nextSize, 2) +
                     " s long, though the motion is smooth. The method radau would be much faster."});
  }
}

}  // namespace la
