// Symmetries are tried on numbers: a wheel's angle is all over the formulas of its body, and cancels.

#include "analysis/reduction.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "analysis/starts.hpp"
#include "expr/operators.hpp"
#include "mechanics/slopes.hpp"
#include "simulation/projection.hpp"

namespace la {
namespace {

// Of the spans: how far the trial state is from the start, and the shifts that are tried.
constexpr double kOffStart = 0.05;
constexpr std::array kTrialShifts{0.61, -7.3};

// What decides the jumps of a motion, beside its rows.
std::vector<Expr> triggersOf(const Simulation& simulation) {
  std::vector<Expr> formulas;
  for (const Row& row : simulation.dynamics()->rows())
    formulas.insert(formulas.end(), {row.positionError, row.velocityError});
  for (const Expr picker : simulation.dynamics()->switches()) formulas.push_back(picker.operand());
  for (const Contact& contact : simulation.scenario().model->contacts)
    formulas.push_back(contact.restitution);
  for (const NamedEvent& event : simulation.scenario().events) {
    if (event.stop && !event.acts()) continue;
    formulas.insert(formulas.end(), {event.when, event.condition});
    for (const auto& [target, value] : event.set) formulas.push_back(value - target);
  }
  std::erase_if(formulas, [](Expr formula) { return !formula || formula.uses(role::kIntegral); });
  return formulas;
}

class SymmetryTrial {
 public:
  SymmetryTrial(const Simulation& simulation, const Reduction& whole)
      : simulation_(simulation),
        model_(*simulation.scenario().model),
        evaluators_(*simulation.dynamics()),
        triggers_(triggersOf(simulation)),
        base_(simulation.start()) {
    for (const auto& reading : whole.readings)
      base_[symbolOf(reading.name)] += kOffStart * reading.span * arbitrary(2, reading.name);
    if (!model_.begin) moveOntoRows();
    for (const Expr trigger : triggers_)
      spans_.push_back(spanOf(trigger, simulation.start(), model_.state(), simulation.scales().state));
  }

  [[nodiscard]] Expr symbolOf(std::size_t name) const { return model_.startNames[name].symbol; }

  [[nodiscard]] Snapshot shifted(std::size_t name, double shift) const {
    Snapshot moved = base_;
    moved[symbolOf(name)] += shift;
    return moved;
  }

  // Whether the readings change at the same rates there, and every trigger is the same.
  bool changesNothing(const Snapshot& moved, const Reduction& reduction) {
    const Dynamics& dynamics = *simulation_.dynamics();
    Vector spans;
    spans.reserve(reduction.readings.size());
    for (const auto& reading : reduction.readings) spans.push_back(reading.span / simulation_.scales().time);
    return (triggers_.empty() || agree(*dynamics.probe(triggers_), moved, spans_)) &&
           agree(*dynamics.probe(timeDerivatives(reduction.formulas())), moved, spans);
  }

  // The trial sees one branch of each switch.
  [[nodiscard]] bool mayMatterElsewhere(std::size_t name) const {
    const auto has = [&](Expr formula) { return formula->conditional && dependsOn(formula, symbolOf(name)); };
    return std::ranges::any_of(simulation_.dynamics()->system(false).equations.residuals, has);
  }

 private:
  [[nodiscard]] Cursor cursorOf(Snapshot start) const {
    Cursor cursor = simulation_.cursor();
    // A drive may be 0 at the start.
    cursor.point.t = kTrialShifts[0] * simulation_.scales().time;
    if (model_.begin) {
      model_.begin(start);
      cursor.changeMode().snapshot = start;
    }
    const std::vector<Expr> state = model_.state();
    for (std::size_t i = 0; i < state.size(); ++i) cursor.point.state[i] = start[state[i]];
    return cursor;
  }

  void moveOntoRows() {
    Cursor cursor = cursorOf(base_);
    try {
      projectCursor(*simulation_.dynamics(), evaluators_, cursor);
    } catch (const Breakdown&) {
      cursor = simulation_.cursor();
    }
    const std::vector<Expr> state = model_.state();
    for (std::size_t i = 0; i < state.size(); ++i) base_[state[i]] = cursor.point.state[i];
  }

  bool agree(const Probe& probe, const Snapshot& moved, const Vector& spans) {
    try {
      const Vector before = readAt(probe, evaluators_, cursorOf(base_));
      const Vector after = readAt(probe, evaluators_, cursorOf(moved));
      for (std::size_t i = 0; i < before.size(); ++i) {
        if (!(std::abs(after[i] - before[i]) <= kCancelled * (std::abs(before[i]) + spans[i]))) return false;
      }
      return true;
    } catch (const std::runtime_error&) {
      return false;  // the model has no such state
    }
  }

  const Simulation& simulation_;
  const Model& model_;
  Evaluators evaluators_;
  std::vector<Expr> triggers_;
  Vector spans_;
  Snapshot base_;
};

Reduction everyReading(const Simulation& simulation) {
  const Model& model = *simulation.scenario().model;
  const Vector& sizes = simulation.scales().state;
  Reduction whole;
  for (const StartName& name : model.startNames) {
    const std::size_t place = whole.starts.size();
    const Expr formula = model.begin ? model.find(name.quantity.name) : name.symbol;
    const double span =
        model.begin ? spanOf(formula, simulation.start(), model.state(), sizes) : sizes[place];
    whole.starts.push_back(formula);
    whole.readings.push_back({place, formula, span > 0 ? span : 1, false});
  }
  return whole;
}

// The velocities of two idle coordinates, as seen from axes that are turned by a heading.
bool tryHeading(SymmetryTrial& trial, Reduction& reduction, std::size_t heading,
                const std::array<std::size_t, 2>& velocities) {
  const auto [x, y] = velocities;
  const double turn = kTrialShifts[0];
  Snapshot moved = trial.shifted(heading, turn);
  const Expr angle = trial.symbolOf(heading);
  const Expr u = trial.symbolOf(x);
  const Expr v = trial.symbolOf(y);
  const double along = moved[u] * std::cos(turn) - moved[v] * std::sin(turn);
  moved[v] = moved[u] * std::sin(turn) + moved[v] * std::cos(turn);
  moved[u] = along;
  Reduction turned = reduction;
  const double span = std::max(turned.readings[x].span, turned.readings[y].span);
  turned.readings[x] = {x, u * cos(angle) + v * sin(angle), span, false};
  turned.readings[y] = {y, v * cos(angle) - u * sin(angle), span, false};
  const auto rides = [&](const auto& reading) { return std::ranges::count(turned.idle, reading.name) > 0; };
  Reduction rest = turned;
  std::erase_if(rest.readings, rides);
  if (!trial.changesNothing(moved, rest)) return false;
  reduction = std::move(turned);
  reduction.idle.push_back(heading);
  reduction.hasHeading = true;
  return true;
}

void findHeading(SymmetryTrial& trial, Reduction& reduction, const Model& model) {
  const StateLayout layout = model.layout();
  const auto steers = [&](Expr symbol) {
    return std::ranges::any_of(model.constraints, [&](const Constraint& constraint) {
      return !constraint.holonomic && dependsOn(constraint.residual, symbol);
    });
  };
  std::vector<std::size_t> travelling;
  for (const std::size_t name : reduction.idle) {
    if (name < layout.coordinates && steers(model.coordinates[name].velocity))
      travelling.push_back(layout.velocityOf(name));
  }
  for (std::size_t heading = 0; heading < layout.coordinates; ++heading) {
    if (!steers(trial.symbolOf(heading)) || std::ranges::count(reduction.idle, heading) > 0) continue;
    for (const std::size_t x : travelling) {
      for (const std::size_t y : travelling) {
        if (x != y && tryHeading(trial, reduction, heading, {x, y})) return;
      }
    }
  }
}

}  // namespace

std::vector<Expr> Reduction::formulas() const {
  std::vector<Expr> all;
  all.reserve(readings.size());
  for (const Reading& reading : readings) all.push_back(reading.formula);
  return all;
}

Vector readAt(const Probe& probe, Evaluators& evaluators, const Cursor& cursor) {
  Vector values(probe.size());
  probe.evaluate(evaluators.snapshotFor(probe, cursor.mode, cursor.point.t, cursor.point.state),
                 values.data());
  return values;
}

void projectCursor(const Dynamics& dynamics, Evaluators& evaluators, Cursor& cursor) {
  if (cursor.mode->active.empty()) return;
  Vector magnitudes = magnitudesOf(cursor.point.state);
  addScaled(magnitudes, 1, cursor.mode->scales->state);
  project(dynamics, evaluators.in(cursor.mode), true, magnitudes, cursor.point);
}

Reduction reduce(const Simulation& simulation) {
  const Model& model = *simulation.scenario().model;
  Reduction reduction = everyReading(simulation);
  SymmetryTrial trial(simulation, reduction);
  for (auto& reading : reduction.readings) {
    const std::size_t name = reading.name;
    if (isRate(model.startNames[name])) continue;
    const auto unseen = [&](double shift) {
      return trial.changesNothing(trial.shifted(name, shift), reduction);
    };
    const bool idle = unseen(kTrialShifts[0] * reading.span) && unseen(kTrialShifts[1] * reading.span);
    if (idle && !trial.mayMatterElsewhere(name)) reduction.idle.push_back(name);
    // A length of light years does not notice 2 pi metres either.
    reading.wraps = !idle && unseen(2 * std::numbers::pi) && !unseen(2);
  }
  if (!model.begin) findHeading(trial, reduction, model);
  std::erase_if(reduction.readings,
                [&](const auto& reading) { return std::ranges::count(reduction.idle, reading.name) > 0; });
  return reduction;
}

}  // namespace la
