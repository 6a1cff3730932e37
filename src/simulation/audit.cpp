#include "simulation/audit.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "expr/error.hpp"

namespace la {
namespace {

// A bound on rounding that was measured some steps ago is trusted less with each.
constexpr double kTrustDecay = 0.97;

Vector positiveParts(Vector values) {
  for (double& value : values) value = std::max(value, 0.0);
  return values;
}

// Baumgarte's terms, and constraints that are left to drift, do work that the model does not have.
bool auditsEnergy(const Dynamics& dynamics, const SolverOptions& options) {
  const bool drifts =
      !dynamics.model().constraints.empty() && options.stabilization != Stabilization::projection;
  return !hasFixedStep(options.method) && !drifts && dynamics.model().hasFunction;
}

}  // namespace

Audit::Audit(const Dynamics& dynamics, Evaluators& evaluators, const SolverOptions& options)
    : dynamics_(dynamics),
      evaluators_(evaluators),
      auditsEnergy_(auditsEnergy(dynamics, options)),
      conserved_(dynamics.balance().power.is(0)),
      rowsDoWork_(dynamics.balance().power.uses(role::kUnknown)),
      accuracy_(hasFixedStep(options.method) ? 0 : kAuditMargin * std::max(options.tolerance, kEpsilon)),
      errors_(dynamics.rows().size()),
      state_(dynamics.stateSize()) {}

Audit::Reading Audit::read(const std::shared_ptr<const Mode>& mode, double t, const Vector& state,
                           bool withPower) {
  Evaluator& evaluator = evaluators_.in(mode);
  evaluator.place(t, state);
  const bool solves = rowsDoWork_ && (!mode->active.empty() || evaluator.layout().declaredStates > 0);
  if (solves && withPower) evaluator.solve();
  std::array<double, 3> values{};
  evaluator.evaluate(dynamics_.balanceValues(), values.data());
  return {values[0], std::abs(values[1]), values[2], withPower || !solves};
}

void Audit::open(const Cursor& cursor) {
  // The first call is at the start, also for a replay.
  if (trustedErrors_.size() < errors_.size())
    trustedErrors_ = allowedErrors(evaluators_.at(cursor), Vector(state_.size()));
  if (auditsEnergy_) start_ = read(cursor.mode, cursor.point.t, cursor.point.state, false);
}

bool Audit::passes(const Cursor& cursor, const Step& step, double tau, const Vector& end,
                   const double* gauges, bool mustStand) {
  if (const std::optional<std::size_t> row =
          errors_.empty() ? std::nullopt : breachedRow(cursor, step, tau, end)) {
    if (!mustStand) return false;
    if (!cursor.mode->holds(*row)) {
      throw Breakdown("the gap of " + dynamics_.model().contacts[dynamics_.rows()[*row].owner].name +
                      " turns negative, and no impact can be found for it");
    }
  }
  return !auditsEnergy_ || balances(cursor, step, tau, end, gauges) || mustStand;
}

// How far each row's position error may be off: by rounding, and by the method's share of the run's lengths.
Vector Audit::allowedErrors(Evaluator& evaluator, const Vector& magnitudes) const {
  Vector uncertain(magnitudes.size());
  addScaled(uncertain, kEpsilon + accuracy_ / kGatheredNoiseMargin, magnitudes);
  addScaled(uncertain, kAuditedLength / kGatheredNoiseMargin, evaluator.scales().state);
  Vector allowed = evaluator.errors(dynamics_.positionErrors(), evaluator.uncertainty(uncertain, 1));
  for (double& error : allowed) error *= kGatheredNoiseMargin;
  return allowed;
}

// A gap that is negative, or a row that holds and has drifted. At rest nothing else bounds a step, and the
// rounding of the forces would carry a body off as the square of its length.
std::optional<std::size_t> Audit::breachedRow(const Cursor& cursor, const Step& step, double tau,
                                              const Vector& end) {
  Evaluator& evaluator = evaluators_.in(cursor.mode);
  evaluator.place(step.start + tau * step.unit, end);
  evaluator.evaluate(dynamics_.positionErrors(), errors_.data());
  Vector allowed;
  for (std::size_t row = 0; row < errors_.size(); ++row) {
    const bool drifts = cursor.mode->holds(row) && auditsEnergy_;
    const double error = drifts ? std::abs(errors_[row]) : errors_[row];
    if (!(drifts || cursor.mode->status[row] == RowStatus::off) || !(error > trustedErrors_[row])) continue;
    if (allowed.empty()) {
      step.magnitudesAt(tau, state_);
      allowed = allowedErrors(evaluator, state_);
      // What a projection has left is no fault of this step.
      addScaled(allowed, 1, positiveParts(evaluators_.at(cursor).evaluate(dynamics_.positionErrors())));
    }
    if (error > allowed[row]) return row;
  }
  return std::nullopt;
}

void Audit::checkRows(const Cursor& cursor, const Vector& magnitudes) {
  Evaluator& evaluator = evaluators_.at(cursor);
  const Vector errors = evaluator.evaluate(dynamics_.positionErrors());
  const Vector allowed = allowedErrors(evaluator, magnitudes);
  for (const std::size_t row : cursor.mode->active.rows) {
    if (!(std::abs(errors[row]) > allowed[row])) continue;
    throw Breakdown("the constraints and resting contacts cannot all be kept: they contradict each other");
  }
}

bool Audit::balances(const Cursor& cursor, const Step& step, double tau, const Vector& end,
                     const double* gauges) {
  const double h = tau * step.unit;
  if (!conserved_ || gauges == nullptr || !endsAt(gauges))
    end_ = read(cursor.mode, tau == step.length() ? step.end : step.start + h, end);
  double miss = end_.energy - start_.energy;
  if (!conserved_) miss = beyondWork(cursor, step, tau, miss);
  // A potential may have no value where its forces have one.
  if (!std::isfinite(miss)) miss = 0;
  if (isSlight(cursor, h, miss)) return true;
  entry_.trustedMiss = explicableMiss(cursor, step, tau);
  return std::abs(miss) <= entry_.trustedMiss;
}

bool Audit::plainlyPasses(const Cursor& cursor, double h, const double* gauges) {
  if (!goesByGauges()) return false;
  return !auditsEnergy_ || (endsAt(gauges) && isSlight(cursor, h, end_.energy - start_.energy));
}

// Takes the reading at the step's end from the gauges, and says whether it is finite.
[[gnu::always_inline]] inline bool Audit::endsAt(const double* gauges) {
  end_ = {gauges[0], std::abs(gauges[1])};
  return std::isfinite(gauges[0] + gauges[1]);
}

// Makes the step's entry, and says whether its miss needs no analysis.
[[gnu::always_inline]] inline bool Audit::isSlight(const Cursor& cursor, double h, double miss) {
  entry_ = {miss, h * smaller(both(start_.kinetic), both(end_.kinetic))[0],
            kTrustDecay * cursor.ledger.trustedMiss};
  return std::abs(miss) <= entry_.trustedMiss + accuracy_ * (start_.kinetic + end_.kinetic);
}

// The work is Simpson's rule, whose error is far below its distance from the trapezoid's.
double Audit::beyondWork(const Cursor& cursor, const Step& step, double tau, double change) {
  const double h = tau * step.unit;
  if (!start_.hasPower) start_ = read(cursor.mode, cursor.point.t, cursor.point.state);
  step.valuesAt(tau / 2, state_);
  const double middle = read(cursor.mode, step.start + h / 2, state_).power;
  const double trapezoid = h * (start_.power + end_.power) / 2;
  const double work = (trapezoid + 2 * h * middle) / 3;
  const double gross = h * (std::abs(start_.power) + std::abs(middle) + std::abs(end_.power));
  const double doubt = std::abs(work - trapezoid) + kQuadratureSlack * gross;
  return std::copysign(std::max(0.0, std::abs(change - work) - doubt), change - work);
}

// What rounding and the method's tolerance can make of the energy. This is slow.
double Audit::explicableMiss(const Cursor& cursor, const Step& step, double tau) {
  Evaluator& evaluator = evaluators_.in(cursor.mode);
  double miss = kUnderflow;
  for (const double at : {0.0, tau / 2, tau}) {
    const Vector noise = evaluator.errors(dynamics_.balanceValues(),
                                          uncertaintyInStep(evaluator, step, at, accuracy_ / kNoiseMargin));
    const double bound = kNoiseMargin * (noise[0] + tau * step.unit * noise[2]);
    if (std::isfinite(bound)) miss = std::max(miss, bound);
  }
  return miss;
}

void Audit::book(Cursor& cursor) {
  Ledger& ledger = cursor.ledger;
  ledger.unaccounted += entry_.unaccounted;
  if (std::isfinite(entry_.kineticIntegral)) ledger.kineticIntegral += entry_.kineticIntegral;
  ledger.trustedMiss = entry_.trustedMiss;
  entry_ = {};
  start_ = end_;
}

void Audit::bookChange(Cursor& cursor, bool lossAllowed) {
  if (!auditsEnergy_) return;
  const double before = start_.energy;
  open(cursor);
  const double gain = start_.energy - before;
  // A wall that moves may do any work in an impact.
  if (std::isfinite(gain) && (!lossAllowed || (gain > 0 && !rowsDoWork_))) cursor.ledger.unaccounted += gain;
}

// Each step's miss may be within its rounding, and that be enormous, as in a close pass far from the origin.
std::optional<std::string> Audit::verdict(Cursor& cursor) {
  Ledger& ledger = cursor.ledger;
  const double miss = std::abs(ledger.unaccounted);
  const auto steps = static_cast<double>(cursor.steps);
  const double kinetic = std::max(ledger.kineticIntegral / cursor.point.t, start_.kinetic);
  if (!(miss > (kUnaccountedEnergy + steps * accuracy_) * kinetic)) return std::nullopt;
  Evaluator& evaluator = evaluators_.at(cursor);
  Vector sizes = magnitudesOf(cursor.point.state);
  addScaled(sizes, 1, evaluator.scales().state);
  const double lately = std::min(cursor.point.t, cursor.point.stepSize);
  const Vector noise =
      evaluator.errors(dynamics_.balanceValues(), evaluator.uncertaintyAfter(sizes, lately, accuracy_));
  if (!(miss > kNoiseMargin * (steps * noise[0] + std::fmax(cursor.point.t * noise[2], kUnderflow))))
    return std::nullopt;
  ledger.warned = true;
  return "By t = " + roughly(cursor.point.t) + " the energy has changed by " +
         roughly(ledger.unaccounted, 2) +
         " more than the work that was done, so the motion from there on cannot be trusted. The cause is "
         "rounding, or a change too sudden to follow. For a close pass, put the origin at the centre of "
         "attraction.";
}

}  // namespace la
