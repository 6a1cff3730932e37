#include "simulation/stepping.hpp"

#include <algorithm>
#include <utility>

#include "integrate/methods.hpp"
#include "integrate/taylor.hpp"
#include "simulation/diagnosis.hpp"

namespace la {
namespace {

// A singular position is approached by this share of the way at a time.
constexpr double kSingularApproach = 0.35;
constexpr double kSlipApproach = 0.5;
// Past an interruption the old equations need not even exist, so a step is confirmed just short of it.
constexpr double kJustShort = 0.999;
// A step is taken again if an event comes within this share of it, unless it is only so many of the shortest.
constexpr double kLeastShare = 1.0 / 256;
constexpr double kLeastRetaken = 16;
constexpr std::size_t kPatientStalls = 8;

// Redundant rows share their force anew at each point, but a series keeps the sharing of its start. Where
// friction slides on them that changes the motion, and the series is confirmed only for steps that are far
// too short.
bool sharesDiffer(const Mode& mode, double refused) {
  return mode.active.redundant() && refused < kRattlingStep * mode.scales->time &&
         std::ranges::count(mode.status, RowStatus::sliding) > 0;
}

}  // namespace

Stepping::Stepping(const Dynamics& dynamics, Evaluators& evaluators, Locator& locator, Audit& audit,
                   const SolverOptions& options)
    : dynamics_(dynamics), evaluators_(evaluators), locator_(locator), audit_(audit), options_(options) {}

Stepping::~Stepping() = default;

std::unique_ptr<Stepper> Stepping::makeStepperFor(const std::shared_ptr<const Mode>& mode, Resort resort) {
  Evaluator& evaluator = evaluators_.in(mode);
  if (resort == Resort::method) return makeStepper(evaluator, options_);
  return resort == Resort::points ? makeDop853(evaluator, options_.tolerance) : makeHop(evaluator);
}

bool Stepping::takeOffer(const Cursor& cursor, const Step& step, const Vector& end) {
  const double* gauges = std::exchange(offeredGauges_, nullptr);
  leapt_ = false;
  return (dynamics_.watches().empty() ||
          !locator_.firstInterruption(evaluators_.in(cursor.mode), step, cursor)) &&
         audit_.passes(cursor, step, step.length(), end, gauges, false);
}

std::optional<Hit> Stepping::proposeOwn(const Cursor& cursor, Step& step, Vector& end) {
  Evaluator& evaluator = evaluators_.in(cursor.mode);
  leapt_ = cursor.untilSingular < kNever && tryLeap(cursor, step);
  if (leapt_) {
    step.valuesAt(step.length(), end);
    return locator_.firstInterruption(evaluator, step, cursor);
  }
  resort_ = Resort::method;
  // A method's own error can make both modes seem wrong at one instant. Over a shorter step it cannot.
  const bool undecided = cursor.stalls > kPatientStalls && cursor.justFired;
  advance(cursor, undecided ? cursor.point.stepSize / 4 : reachFrom(cursor), step);
  if (undecided) step.nextSize = step.end - step.start;
  return trimToTrusted(cursor, step, end);
}

// Slip in a plane has no direction at 0. A series sees that coming, but a method's stages would hop over it.
double Stepping::reachFrom(const Cursor& cursor) {
  const double reach = kSingularApproach * cursor.untilSingular;
  const bool bySeries = options_.method == Method::taylor && resort_ == Resort::method;
  return bySeries || dynamics_.model().frictions.empty() ? reach : std::min(reach, reachOfSlips(cursor));
}

double Stepping::reachOfSlips(const Cursor& cursor) {
  if (dynamics_.frictionPaces().size() == 0) return kInfinity;
  Evaluator& evaluator = evaluators_.at(cursor);
  evaluator.solve();
  return kSlipApproach / largestMagnitude(evaluator.evaluate(dynamics_.frictionPaces()));
}

void Stepping::advance(const Cursor& cursor, double limit, Step& step) {
  while (!stepperFor(cursor.mode, resort_).advance(cursor.point, limit, step)) fallBack(cursor);
}

void Stepping::fallBack(const Cursor& cursor) {
  if (resort_ == Resort::hop || hasFixedStep(options_.method))
    throw Breakdown(diagnose(dynamics_, evaluators_.in(cursor.mode), cursor.point));
  resort_ = resort_ == Resort::method ? Resort::points : Resort::hop;
}

// Only a series can cross a singular position, whichever method does the rest.
bool Stepping::tryLeap(const Cursor& cursor, Step& step) {
  std::unique_ptr<Taylor>& leaper = leapers_[cursor.mode->needsAllRows ? 1 : 0];
  if (!leaper) leaper = std::make_unique<Taylor>(evaluators_.in(cursor.mode), SolverOptions{}.tolerance);
  const double accuracy = hasFixedStep(options_.method) ? kFixedStepLeapError : options_.tolerance;
  return leaper->leap(cursor.point, cursor.untilSingular, accuracy, step);
}

std::optional<Hit> Stepping::trimToTrusted(const Cursor& cursor, Step& step, Vector& end) {
  Evaluator& evaluator = evaluators_.in(cursor.mode);
  for (;;) {
    const std::optional<Hit> hit =
        dynamics_.watches().empty() ? std::nullopt : locator_.firstInterruption(evaluator, step, cursor);
    leapt_ = resort_ == Resort::hop;
    if (leapt_) {
      step.valuesAt(step.length(), end);
      return hit;
    }
    const double tau = hit ? kJustShort * hit->tau : step.length();
    const double shortest = shortestStep(step.start);
    const double length = step.end - step.start;
    const bool interpolated = options_.method != Method::taylor || resort_ != Resort::method;
    // An interpolated watch is only as good as its size over the whole step, which dwarfs an early event.
    if (hit && interpolated && hit->tau < kLeastShare * step.length() && hit->tau > 0 &&
        length > kLeastRetaken * shortest) {
      advance(cursor, std::max(4 * hit->tau * step.unit, shortest), step);
      continue;
    }
    const bool lastChance = tau * step.unit < 1.5 * shortest;
    Stepper& stepper = stepperFor(cursor.mode, resort_);
    if (stepper.confirm(step, tau, end)) {
      if (audit_.passes(cursor, step, tau, end, stepper.gauges(), tau * step.unit < kLeastRetaken * shortest))
        return hit;
      if (interpolated) {
        advance(cursor, tau * step.unit / 2, step);
        continue;
      }
    } else if (lastChance || (!interpolated && sharesDiffer(*cursor.mode, tau * step.unit))) {
      fallBack(cursor);
      advance(cursor, reachFrom(cursor), step);
      continue;
    }
    step.nextSize = std::max(tau * step.unit / 2, shortest);
    step.end = step.start + step.nextSize;
  }
}

}  // namespace la
