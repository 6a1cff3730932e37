#pragma once

#include <vector>

#include "expr/calculus.hpp"
#include "linear/saddle.hpp"
#include "mechanics/rows.hpp"
#include "mechanics/state_layout.hpp"

namespace la {

// state' = rates, where the unknowns z among the rates solve residuals(z) = 0. The residuals are linear in z,
// and their matrix is that of `SaddleShape`. For a Lagrangian, z is the accelerations, the declared states'
// rates, and then a multiplier for each row. This is all that a method of integration knows of a model.
struct Equations {
  Expr time;
  StateLayout layout;
  std::vector<Expr> state;
  std::vector<Expr> rates;      // symbols, but for those of the other states
  std::vector<Expr> canonical;  // the state with momenta in the velocities' place
  std::vector<Expr> unknowns;
  std::vector<Expr> residuals;
  SaddleShape shape;
  std::vector<Expr> entries;
  std::vector<Expr> solutions;  // the unknowns as formulas, where the matrix is diagonal; otherwise empty
  std::vector<Expr> absentUnknowns;  // the multipliers of the rows that were left out, which are 0

  // Formulas of the state that are wanted at each step's end. A series gets them almost free, beside its
  // order 0.
  std::vector<Expr> gauges;

  void addState(Expr symbol, Expr rate);
  // Leaves out an entry that is plainly 0.
  void addEntry(std::size_t row, std::size_t column, Expr value);
};

struct EquationOptions {
  bool allRows = false;  // and not only the permanent ones
  double baumgarte = 0;  // alpha, or 0 for none
};

// Of the coordinates alone: any other states are added to them.
Equations deriveEquations(const Model& model, const std::vector<Row>& rows, const EquationOptions& options);

// Lagrange's equations for `lagrangian`, with the model's forces and constraints: one formula for each
// coordinate that the motion keeps at zero.
std::vector<Expr> lagrangeResiduals(const Model& model, Expr lagrangian, bool contacts);

// Those, or the coordinates' typed equations, and then the states' equations.
std::vector<Expr> motionResiduals(const Model& model, Expr lagrangian, bool contacts);

// The given forces and those of dissipation, on each coordinate.
std::vector<Expr> appliedForces(const Model& model);

// The rates of the coordinates, then of the momenta.
std::vector<Expr> hamiltonRates(const Model& model);

// The second derivatives of `lagrangian` in the velocities, row by row.
std::vector<Expr> massMatrix(const Model& model, Expr lagrangian);

// Each constraint as a condition on the velocities.
std::vector<Expr> constraintRates(const Model& model);

}  // namespace la
