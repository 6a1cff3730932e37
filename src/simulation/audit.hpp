#pragma once

#include "simulation/locator.hpp"

namespace la {

// Holds each step to what the model itself says: no gap is negative, the rows that hold are kept, and the
// energy changes by the work that is done. The energy of a fixed-step method is left to drift, as that is its
// lesson.
class Audit {
 public:
  Audit(const Dynamics& dynamics, Evaluators& evaluators, const SolverOptions& options);

  // Takes the energy at the cursor as given: at the start, at a checkpoint, and after a jump.
  void open(const Cursor& cursor);

  // Whether a step from the cursor may stand as far as `tau`, where it has the state `end`. If it
  // `mustStand`, a miss in the energy is booked, and one in a gap throws a Breakdown. `gauges` may be null.
  bool passes(const Cursor& cursor, const Step& step, double tau, const Vector& end, const double* gauges,
              bool mustStand);
  // Whether the gauges are all that it needs of most steps.
  [[nodiscard]] bool goesByGauges() const { return errors_.empty() && (conserved_ || !auditsEnergy_); }
  // `passes` for a step of length `h`, where the gauges at its end leave no doubt.
  bool plainlyPasses(const Cursor& cursor, double h, const double* gauges);
  // Books the step that has passed, once the cursor has moved.
  void book(Cursor& cursor);
  // Books what a projection, or an impact, has added to the energy since the last reading.
  void bookChange(Cursor& cursor, bool lossAllowed);

  // Throws a Breakdown if rows that contradict each other have been left off.
  void checkRows(const Cursor& cursor, const Vector& magnitudes);
  // Whether the misses add up to enough for a closer look.
  [[nodiscard]] bool hasDoubts(const Cursor& cursor) const {
    const Ledger& ledger = cursor.ledger;
    return std::abs(ledger.unaccounted) * cursor.point.t > kUnaccountedEnergy * ledger.kineticIntegral &&
           !ledger.warned && auditsEnergy_;
  }
  // Once in a run: what to say if they matter.
  std::optional<std::string> verdict(Cursor& cursor);

 private:
  struct Reading {
    double energy = 0;
    double kinetic = 0;
    double power = 0;
    bool hasPower = true;  // which may need the forces solved for
  };

  Reading read(const std::shared_ptr<const Mode>& mode, double t, const Vector& state, bool withPower = true);
  std::optional<std::size_t> breachedRow(const Cursor& cursor, const Step& step, double tau,
                                         const Vector& end);
  Vector allowedErrors(Evaluator& evaluator, const Vector& magnitudes) const;
  bool balances(const Cursor& cursor, const Step& step, double tau, const Vector& end, const double* gauges);
  bool endsAt(const double* gauges);
  bool isSlight(const Cursor& cursor, double h, double miss);
  double beyondWork(const Cursor& cursor, const Step& step, double tau, double change);
  double explicableMiss(const Cursor& cursor, const Step& step, double tau);

  const Dynamics& dynamics_;
  Evaluators& evaluators_;
  bool auditsEnergy_;
  bool conserved_;
  bool rowsDoWork_;
  double accuracy_;

  Vector trustedErrors_;  // by row: what is allowed for the run's lengths alone
  Vector errors_;
  Reading start_;
  Reading end_;
  Ledger entry_;  // what the step that has passed adds
  Vector state_;
};

}  // namespace la
