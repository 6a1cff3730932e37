#pragma once

#include "simulation/simulation.hpp"

namespace la {

// What is left of a state without the coordinates that do not matter. One that is idle changes no force, gap
// or event. A heading changes only the direction of travel, so that velocity is read in axes that turn with
// it.
struct Reduction {
  struct Reading {
    std::size_t name;  // its place among the start names
    Expr formula;
    double span;
    bool wraps;  // whether a whole turn changes nothing
  };

  std::vector<Expr> starts;  // each start name, as a formula of the motion
  std::vector<Reading> readings;
  std::vector<std::size_t> idle;  // among the start names, with any heading
  bool hasHeading = false;

  [[nodiscard]] std::vector<Expr> formulas() const;
};

// For a simulation at its start. Of its events, those that only stop the run do not count.
Reduction reduce(const Simulation& simulation);

// Formulas at a cursor.
Vector readAt(const Probe& probe, Evaluators& evaluators, const Cursor& cursor);

// Puts a cursor on the rows that hold in its mode. Throws a Breakdown if it cannot.
void projectCursor(const Dynamics& dynamics, Evaluators& evaluators, Cursor& cursor);

}  // namespace la
