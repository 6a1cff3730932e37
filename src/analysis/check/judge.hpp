#pragma once

#include "analysis/check/faults.hpp"

namespace la::check {

enum class Verdict : std::uint8_t {
  right,
  trivial,        // true whatever moves, as 0 = 0 is
  constraint,     // follows from the constraints alone
  partly,         // true only on one side of some zero
  smallAngle,     // true to first order in the angles
  currentValues,  // true only for the scenario's parameters
  wrong,
};

struct Judgement {
  Verdict verdict = Verdict::wrong;
  std::string when = {};  // the regime in which it holds, if not in all
  Expr owner = {};        // the symbol whose equation it is a multiple of, if there is one
  Expr side = {};         // for `partly`: it holds where this is positive
  bool hasUnknowns = true;
  bool hasValue = true;
  std::vector<Fault> faults = {};
};

// The names that an equation may use. Forces that only a run can tell are symbols of their own.
Scope equationScope(const Scenario& scenario);

// Whether `residual` = 0 is an equation of this scenario's motion, whatever its parameters are.
Judgement judge(const Scenario& scenario, Expr residual);

}  // namespace la::check
