#pragma once

#include "simulation/junction.hpp"

namespace la {

// Keeps a cursor's state and mode in agreement with the rows. `magnitudes` is the size of each state value.
class Consistency {
 public:
  Consistency(const Dynamics& dynamics, Evaluators& evaluators, const SolverOptions& options)
      : dynamics_(dynamics),
        evaluators_(evaluators),
        projectsPermanent_(options.stabilization == Stabilization::projection),
        creepingShare_(creepingShareFor(options)) {}

  // Takes out what a step has drifted off the rows that hold. True if the evaluator is left factored at the
  // cursor.
  bool removeDrift(Cursor& cursor, const Vector& magnitudes);

  // The one way on from the start and from every jump: the impact law, the choice of mode, and the
  // projection. `cause` is the watch that fired, if any. Returns what happened to the contacts.
  std::vector<Event> restore(Cursor& cursor, const Watch* cause, const Vector& magnitudes);

  // Whether any row is not permanent.
  [[nodiscard]] bool hasChoices() const {
    return !dynamics_.rows().empty() && !dynamics_.rows().back().isPermanent();
  }

  // Gives the cursor a mode in which the rows have this status.
  void setStatus(Cursor& cursor, std::vector<RowStatus> status);

 private:
  static double creepingShareFor(const SolverOptions& options);
  std::vector<std::size_t> dropLostFacets(Cursor& cursor, const Vector& magnitudes);
  void choose(Junction& junction);

  const Dynamics& dynamics_;
  Evaluators& evaluators_;
  bool projectsPermanent_;
  double creepingShare_;
  Instant projected_;  // the cursor stays as it is if the projection fails
};

}  // namespace la
