#pragma once

#include "mechanics/shifts.hpp"

namespace la::check {

// What vanishes during one kind of motion.
struct Regime {
  std::string when;  // as in "while it slides"; empty for always
  std::vector<Expr> ofPositions = {};
  std::vector<Expr> ofVelocities = {};
  std::vector<Expr> ofAccelerations = {};
  std::vector<Expr> laws = {};  // the equations of motion, and whatever decides their forces
};

// The true equations, each as a formula that the motion keeps at 0.
std::vector<OwnedFormula> trueResiduals(const Model& model);

// The first leaves the forces that come and go open. The others each decide them in one way.
std::vector<Regime> regimesOf(const Model& model, const std::vector<Expr>& laws);

}  // namespace la::check
