#pragma once

#include "simulation/consistency.hpp"
#include "simulation/locator.hpp"

namespace la {

// A jump that the user has asked for: new values from events, and constraints that begin or end. It brings
// the branches and the rows into line, and leaves the contacts to `Consistency::restore`.
class Intervention {
 public:
  // `magnitudes` is the size of each state value, and grows with the new ones.
  Intervention(const Dynamics& dynamics, Evaluators& evaluators, Consistency& consistency, Cursor& cursor,
               Vector& magnitudes);

  void assign(const NamedEvent& event, const Vector& values);
  // Throws a Breakdown if the positions do not fit a constraint that begins, or are inside a wall.
  void finish();
  // Once all is restored: takes the sign of a crossing's formula afresh, so that the jump is no crossing of
  // it.
  void rearm(const Hit& crossing);
  // Of the contacts that the new positions have opened.
  [[nodiscard]] const std::vector<Event>& releases() const { return releases_; }

 private:
  // Formulas' values before the jump, and how near to 0 they count as being on it.
  struct Before {
    Vector values;
    Vector blur;
  };

  double watchAhead(std::size_t watch, double share);
  Before measure(const Function& function);
  Snapshot blurred(Evaluator& evaluator, double share);
  void followSwitches();
  void followConditions();
  void checkFit(const std::vector<std::size_t>& changed);
  void projectOntoConstraints();
  void surveyAnew();
  void releaseMovedRows();
  [[nodiscard]] std::string blame() const;

  const Dynamics& dynamics_;
  Evaluators& evaluators_;
  Consistency& consistency_;
  Cursor& cursor_;
  Vector& magnitudes_;
  Before arguments_;
  Before watches_;
  Vector depths_;
  std::string actors_;
  std::vector<Event> releases_;
};

// Whether a constraint's `while` disagrees with the cursor's mode.
bool conditionsChanged(const Dynamics& dynamics, Evaluators& evaluators, const Cursor& cursor);

}  // namespace la
