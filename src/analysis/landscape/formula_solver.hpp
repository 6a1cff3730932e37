#pragma once

#include "simulation/dynamics.hpp"

namespace la::landscape {

// As many formulas as unknowns, to be solved at thousands of points. Most are linear, and take one step.
class FormulaSolver {
 public:
  // The unknowns' sizes are needed only where the formulas may not be linear.
  FormulaSolver(const Dynamics& dynamics, std::vector<Expr> formulas, std::vector<Expr> unknowns,
                std::span<const double> sizes = {});

  // Gives the first formulas these values, and the rest 0. False if there is no such solution.
  bool solve(Snapshot& at, std::span<const double> targets = {}) const;

 private:
  [[nodiscard]] Vector stepAt(const Snapshot& at, std::span<const double> targets) const;
  bool iterate(Snapshot& at, std::span<const double> targets) const;

  std::vector<Expr> unknowns_;
  Vector sizes_;
  std::shared_ptr<const Probe> values_;  // the formulas, and then their slopes row by row
  bool isLinear_ = true;
};

Vector valuesAt(const Probe& probe, const Snapshot& at);

}  // namespace la::landscape
