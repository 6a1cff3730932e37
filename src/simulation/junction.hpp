#pragma once

#include "simulation/cursor.hpp"

namespace la {

// A row at an instant when its error is zero: a contact that touches, or a switch that the motion is on.
struct Touch {
  std::size_t row = 0;
  double rate = 0;  // of the gap: minus the row's velocity error
  double gapNoise = 0;
  double rateNoise = 0;
  double pressing = 0;  // the gap's downward acceleration if it were left alone
  bool held = false;    // in the step before
  bool closed = false;  // with no rate worth following
  bool struck = false;
  double depth = 0;  // minus the gap
};

// How some rows answer to pushes on them, while the permanent rows hold.
struct Coupling {
  Matrix normals;     // a row for each: its gap's gradient
  Matrix kicks;       // a row for each: the velocities that a unit impulse on it gives
  Matrix mobilities;  // a row for each: the change in its rate, by a unit impulse on each coordinate
  Matrix matrix;      // the change in each rate, by a unit impulse on each
};

// The instant between two steps: which contacts touch, and how they act on each other. The impact law and the
// choice of mode both work on it. "Touching" and "still" are judged from `magnitudes` alone, the size of each
// state value.
struct Junction {
  // `atCursor` has all rows, and `fired` is the watch that ended the step, if any.
  Junction(const Dynamics& compiled, Evaluator& atCursor, const Watch* fired, const Vector& stateSizes,
           Cursor& place);

  [[nodiscard]] bool causedBy(Watch::Kind kind, const Touch& touch) const;
  // Whether leaving at this speed is not worth following, as the return is lost in rounding or ends a long
  // series.
  [[nodiscard]] bool isSpent(const Touch& touch, double speed) const;
  [[nodiscard]] const Contact& contactOf(const Touch& touch) const;
  [[nodiscard]] double restitutionOf(const Touch& touch) const;
  void report(EventKind kind, std::size_t contact);

  // Has the run warn of it, once.
  void noteParadox(const std::string& what);
  // After the cursor's mode has changed.
  void rebind();
  // How far each symbol can be off.
  [[nodiscard]] Snapshot uncertainty() const;
  // After the cursor's velocities have changed.
  void measureRates();
  // The switches that the motion is on, and might stay on.
  std::vector<Touch> findKinks();
  // The acceleration of each row's gap, with only these rows in force.
  Vector openings(const ActiveRows& active);
  // It leaves the evaluator factored for the permanent rows.
  Coupling couplingOf(const std::vector<Touch>& chosen);

  const Dynamics& dynamics;
  Evaluator& evaluator;
  const Watch* cause;
  const Vector& magnitudes;
  Cursor& cursor;
  ActiveRows permanent;
  std::vector<Touch> touches;  // of contacts
  Coupling coupling;           // of those
  std::vector<Event> events;
};

// Whether the corners and sides at which bodies meet may just have been chosen anew.
inline bool isResurveyed(const Dynamics& dynamics, const Watch* cause) {
  return cause != nullptr && cause->kind == Watch::Kind::transition && !dynamics.model().surveys.empty();
}

// Refuses a start inside a wall.
void checkStartingGaps(const Dynamics& dynamics, Evaluator& evaluator, const Vector& magnitudes);

}  // namespace la
