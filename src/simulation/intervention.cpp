#include "simulation/intervention.hpp"

#include <algorithm>
#include <cmath>

#include "expr/error.hpp"
#include "language/unicode.hpp"
#include "scenario/parameters.hpp"
#include "simulation/discretes.hpp"
#include "simulation/projection.hpp"

namespace la {
namespace {

// The constraints whose `while` has changed.
std::vector<std::size_t> changedConstraints(const Dynamics& dynamics, Evaluator& evaluator) {
  const std::vector<Constraint>& constraints = dynamics.model().constraints;
  const Vector truths = evaluator.evaluate(dynamics.conditions());
  std::vector<std::size_t> changed;
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    if (std::isnan(truths[i]))
      throw Breakdown("the condition of " + constraints[i].title() + " has no value");
    if (constraints[i].on && truths[i] != evaluator.snapshot()[constraints[i].on]) changed.push_back(i);
  }
  return changed;
}

}  // namespace

bool conditionsChanged(const Dynamics& dynamics, Evaluators& evaluators, const Cursor& cursor) {
  return dynamics.model().hasPassingConstraints() &&
         !changedConstraints(dynamics, evaluators.at(cursor)).empty();
}

Intervention::Intervention(const Dynamics& dynamics, Evaluators& evaluators, Consistency& consistency,
                           Cursor& cursor, Vector& magnitudes)
    : dynamics_(dynamics),
      evaluators_(evaluators),
      consistency_(consistency),
      cursor_(cursor),
      magnitudes_(magnitudes),
      arguments_(measure(dynamics.switchArguments())),
      watches_(measure(evaluators.at(cursor).system().watchValues())),
      depths_(evaluators.at(cursor).evaluate(dynamics.positionErrors())) {}

// How far each symbol is off, if the motion is by this share of the run's scales.
Snapshot Intervention::blurred(Evaluator& evaluator, double share) {
  Vector sizes = evaluator.scales().state;
  addScaled(sizes, kGatheredNoiseMargin * kEpsilon / share, magnitudes_);
  Snapshot uncertain = evaluator.uncertaintyWithUnknowns(sizes, share);
  uncertain[dynamics_.model().time] = kSimultaneous * cursor_.point.t;
  return uncertain;
}

Intervention::Before Intervention::measure(const Function& function) {
  if (function.size() == 0) return {};
  Evaluator& evaluator = evaluators_.at(cursor_);
  // The run's scales know nothing of the events, so the blur is taken from the motion itself.
  const double instant = kCrowdedEvents * cursor_.point.t;
  Vector rates(magnitudes_.size());
  evaluator.rate(cursor_.point.t, cursor_.point.state, rates);
  Vector blur(rates.size());
  for (std::size_t i = 0; i < blur.size(); ++i)
    blur[i] = kRootOverlap * magnitudes_[i] + instant * std::abs(rates[i]);
  Snapshot uncertain = evaluator.uncertaintyWithUnknowns(blur, 1);
  uncertain[dynamics_.model().time] = instant;
  return {evaluator.evaluate(function), evaluator.errors(function, uncertain)};
}

std::string Intervention::blame() const { return "the event " + actors_; }

void Intervention::assign(const NamedEvent& event, const Vector& values) {
  const Model& model = dynamics_.model();
  const std::vector<Expr>& state = dynamics_.system(false).equations.state;
  actors_ += (actors_.empty() ? "" : " or ") + inQuotes(event.name);
  Mode* mode = nullptr;
  for (std::size_t k = 0; k < values.size(); ++k) {
    const Expr target = event.set[k].target;
    if (!std::isfinite(values[k])) {
      throw Breakdown("the event " + inQuotes(event.name) + " gives " + model.graph->symbolOf(target).name +
                      " a value that is not a finite number");
    }
    if (target.uses(role::kParameter)) {
      if (mode == nullptr) mode = &cursor_.changeMode();
      mode->snapshot[target] = values[k];
      continue;
    }
    const std::size_t i = std::find(state.begin(), state.end(), target) - state.begin();
    cursor_.point.state[i] = values[k];
    magnitudes_[i] = std::max(magnitudes_[i], std::abs(values[k]));
  }
  try {
    if (mode != nullptr) checkParameters(model, mode->snapshot);
  } catch (const ScenarioError& error) {
    throw Breakdown("after the event " + inQuotes(event.name) + ", " + error.what());
  }
  followSwitches();
}

// A switch that was on its zero, and still is, keeps its side: the motion may just have crossed it.
void Intervention::followSwitches() {
  const std::vector<Expr>& switches = dynamics_.switches();
  const Function& function = dynamics_.switchArguments();
  // Each round settles at least one more level of nesting.
  for (std::size_t round = 0; round < switches.size(); ++round) {
    Evaluator& evaluator = evaluators_.at(cursor_);
    const Vector noise = evaluator.errors(function, evaluator.uncertaintyWithUnknowns(magnitudes_));
    const Vector arguments = evaluator.evaluate(function);
    Vector branches = cursor_.mode->branches;
    for (std::size_t i = 0; i < switches.size(); ++i) {
      const bool stays =
          std::max(std::abs(arguments_.values[i]), std::abs(arguments[i])) <= arguments_.blur[i];
      if (stays || arguments[i] == arguments_.values[i]) continue;
      const bool centred = std::abs(arguments[i]) <= kNoiseMargin * noise[i];
      const double branch = applyToNumbers(switches[i]->op, centred ? 0 : arguments[i]);
      if (std::isfinite(branch)) branches[i] = branch;
      arguments_.values[i] = arguments[i];
    }
    if (branches == cursor_.mode->branches) return;
    cursor_.changeMode().branches = std::move(branches);
  }
}

void Intervention::followConditions() {
  if (!dynamics_.model().hasPassingConstraints()) return;
  const std::vector<std::size_t> changed = changedConstraints(dynamics_, evaluators_.at(cursor_));
  if (changed.empty()) return;
  Mode& mode = cursor_.changeMode();
  std::vector<RowStatus> status = mode.status;
  for (const std::size_t row : changed) {
    const bool begins = !mode.holds(row);
    mode.snapshot[dynamics_.rows()[row].on] = begins ? 1 : 0;
    status[row] = begins ? RowStatus::holding : RowStatus::off;
  }
  consistency_.setStatus(cursor_, std::move(status));
  followSwitches();
  checkFit(changed);
}

void Intervention::checkFit(const std::vector<std::size_t>& changed) {
  Evaluator& evaluator = evaluators_.at(cursor_);
  const Vector errors = evaluator.evaluate(dynamics_.positionErrors());
  const Vector allowed = evaluator.errors(dynamics_.positionErrors(), blurred(evaluator, kFittingPosition));
  for (const std::size_t row : changed) {
    if (!cursor_.mode->holds(row) || std::abs(errors[row]) <= allowed[row]) continue;
    throw Breakdown(dynamics_.model().constraints[row].title() +
                    " begins, but the positions do not fit it: its two sides differ by " +
                    roughly(std::abs(errors[row])));
  }
}

// With the contacts left out, which can push but not pull.
void Intervention::projectOntoConstraints() {
  if (dynamics_.model().constraints.empty()) return;
  Cursor free = cursor_;
  consistency_.setStatus(free, freeStatus(dynamics_.rows(), free.mode->snapshot));
  if (free.mode->active.empty()) return;
  try {
    project(dynamics_, evaluators_.in(free.mode), true, magnitudes_, cursor_.point);
  } catch (const Breakdown&) {
    if (actors_.empty()) throw;
    throw Breakdown("no state near the one that " + blame() + " sets meets the constraints");
  }
  followSwitches();
}

void Intervention::surveyAnew() {
  const Model& model = dynamics_.model();
  if (model.surveys.empty() || actors_.empty()) return;
  Snapshot snapshot = evaluators_.at(cursor_).snapshot();
  try {
    for (const auto& survey : model.surveys) survey(snapshot);
  } catch (const ScenarioError& error) {
    throw Breakdown("after " + blame() + ", " + error.what());
  }
  takeDiscretes(model, snapshot, cursor_.changeMode());
}

void Intervention::releaseMovedRows() {
  const std::vector<Row>& rows = dynamics_.rows();
  if (rows.empty()) return;
  Evaluator& evaluator = evaluators_.at(cursor_);
  const Vector depths = evaluator.evaluate(dynamics_.positionErrors());
  const Vector noise = evaluator.errors(dynamics_.positionErrors(), blurred(evaluator, kAuditedLength));
  std::vector<RowStatus> status = cursor_.mode->status;
  const std::vector<RowStatus> free = freeStatus(rows, cursor_.mode->snapshot);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].isPermanent()) continue;
    const bool contact = rows[i].kind == RowKind::contact;
    if (contact && !actors_.empty() && !(depths[i] <= std::max(depths_[i], 0.0) + noise[i])) {
      throw Breakdown(blame() + " puts the motion inside the contact " +
                      dynamics_.model().contacts[rows[i].owner].name + ": its gap would be " +
                      roughly(-depths[i]) + ", and must not be negative");
    }
    if (status[i] != RowStatus::holding || std::abs(depths[i] - depths_[i]) <= noise[i]) continue;
    status[i] = free[i];
    if (contact) releases_.push_back({cursor_.point.t, EventKind::release, rows[i].owner});
  }
  // The rank of the rows may be another in the new positions.
  consistency_.setStatus(cursor_, std::move(status));
}

// The jump onto a constraint may itself change a condition, which the next step finds.
void Intervention::finish() {
  followConditions();
  projectOntoConstraints();
  surveyAnew();
  releaseMovedRows();
}

// A watch's value after this share of the run's time, if the state keeps its rates.
double Intervention::watchAhead(std::size_t watch, double share) {
  Evaluator& evaluator = evaluators_.in(cursor_.mode);
  const double time = share * std::min(evaluator.scales().time, cursor_.point.t);
  Vector state = cursor_.point.state;
  Vector rates(state.size());
  evaluator.rate(cursor_.point.t, state, rates);
  addScaled(state, time, rates);
  Vector values(dynamics_.watches().size());
  evaluator.watch(cursor_.point.t + time, state, values);
  return values[watch];
}

void Intervention::rearm(const Hit& crossing) {
  const std::size_t watch = crossing.watch;
  Evaluator& evaluator = evaluators_.at(cursor_);
  const Snapshot uncertain = evaluator.uncertaintyWithUnknowns(magnitudes_);
  const Function& function = evaluator.system().watchValues();
  const double value = evaluator.evaluate(function)[watch];
  const double noise = kNoiseMargin * evaluator.errors(function, uncertain)[watch];
  // What the root was missed by. A formula that jumped across its zero has missed nothing.
  const double before = std::abs(watches_.values[watch]);
  Side& side = cursor_.sides[watch];
  const bool atRoot = crossing.tau > 0 || before <= std::max(watches_.blur[watch], side.slack);
  const double miss = atRoot ? 2 * before : 0;
  side = {};
  if (std::abs(value) <= miss + noise) {
    side.slack = std::abs(value) + noise;
    const double change = watchAhead(watch, kSwitchBlur) - watchAhead(watch, -kSwitchBlur);
    if (std::abs(change) > 2 * noise) side.left = change > 0 ? 1 : -1;
  } else {
    side.sign = value > 0 ? 1 : -1;
  }
}

}  // namespace la
