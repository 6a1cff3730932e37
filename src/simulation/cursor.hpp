#pragma once

#include <limits>
#include <optional>
#include <string>

#include "integrate/breakdown.hpp"
#include "integrate/evaluator.hpp"
#include "integrate/step.hpp"
#include "simulation/dynamics.hpp"

namespace la {

constexpr double kNever = kInfinity;

struct Event {
  double t = 0;
  EventKind kind = EventKind::crossing;
  std::size_t index = 0;  // of the contact or friction, or among the scenario's events for a crossing
};

struct Warning {
  double t = 0;
  std::string text;
};

// What tells accumulating bounces from merely fast ones.
struct BounceMemory {
  double peakSpeed = 0;
  double lastImpact = -kNever;
};

struct Side {
  std::int8_t sign = 0;  // of a crossing's formula, or 0 if it has had none yet; -1 for a warning given
  double trustedSize = kNever;  // above this the formula is plainly more than rounding, with no analysis
  // After its event has acted and left the formula on its zero: how far off that it is, and the sign with
  // which it leaves.
  double slack = -1;
  std::int8_t left = 0;
  bool lost = false;  // whether a whole step since then has stayed within rounding
};

// What an event's `once` needs, and what tells that one which acts comes without end.
struct EventMemory {
  std::size_t count = 0;
  double last = 0;
  double interval = 0;  // before the last
  double longest = 0;
  std::size_t repeats = 0;  // in a row, at one instant
  std::size_t shrinks = 0;  // intervals in a row that were shorter than the one before
  std::int8_t headed = 0;   // the side that its formula was going to, until it has left its zero
  bool rebounded = false;   // whether it went back instead
};

// The audit's account of the energy.
struct Ledger {
  double unaccounted = 0;      // the sum of what the steps have missed
  double kineticIntegral = 0;  // over time
  double trustedMiss = 0;      // a step may miss this much, with no analysis
  bool warned = false;
};

// Everything that the rest of a motion depends on. A copy is a checkpoint.
struct Cursor {
  Instant point;
  std::shared_ptr<const Mode> mode;
  std::vector<Side> sides;               // by watch
  std::optional<std::size_t> justFired;  // the watch that ended the last step
  std::vector<BounceMemory> bounces;     // by row
  std::vector<EventMemory> occasions;    // by event, if any has an `if`, a `once` or a `set`
  std::vector<Event> justReported;       // since time last moved on
  Ledger ledger;
  double untilSingular = kNever;  // the time left to a singular position of the constraints
  std::size_t steps = 0;
  std::size_t stalls = 0;   // steps in a row that barely moved time on
  std::size_t rattles = 0;  // limits of friction in a row, each right after the last
  double lastRattle = 0;
  std::size_t stiffSteps = 0;  // sampled steps in a row that looked stiff
  double stiffSize = 0;        // of the first of those
  bool warnedOfRolling = false;
  bool warnedOfRedundancy = false;
  bool warnedOfParadox = false;
  std::string paradox;  // the first of friction that was met

  // Past steps and checkpoints keep the old mode.
  Mode& changeMode() {
    const auto changed = std::make_shared<Mode>(*mode);
    mode = changed;
    return *changed;
  }
};

// The evaluators of one run, each made on first use.
class Evaluators {
 public:
  explicit Evaluators(const Dynamics& dynamics) : dynamics_(dynamics) {}

  Evaluator& in(const std::shared_ptr<const Mode>& mode, bool allRows) {
    std::optional<Evaluator>& slot = evaluators_[allRows ? 1 : 0];
    Evaluator& evaluator = slot ? *slot : slot.emplace(dynamics_.system(allRows));
    evaluator.bind(mode);
    return evaluator;
  }
  Evaluator& in(const std::shared_ptr<const Mode>& mode) { return in(mode, mode->needsAllRows); }

  Evaluator& at(const Cursor& cursor, bool allRows) {
    Evaluator& evaluator = in(cursor.mode, allRows);
    evaluator.place(cursor.point.t, cursor.point.state);
    return evaluator;
  }
  Evaluator& at(const Cursor& cursor) { return at(cursor, cursor.mode->needsAllRows); }

  // The snapshot of a point, with whatever else `probe` needs.
  Snapshot& snapshotFor(const Probe& probe, const std::shared_ptr<const Mode>& mode, double t,
                        const Vector& state) {
    Evaluator& evaluator = in(mode);
    evaluator.place(t, state);
    if (const std::optional<std::size_t> order = probe.unknownOrder()) evaluator.solve(*order);
    return evaluator.snapshot();
  }

 private:
  const Dynamics& dynamics_;
  std::array<std::optional<Evaluator>, 2> evaluators_;
};

}  // namespace la
