#pragma once

#include "analysis/fit/problem.hpp"
#include "analysis/task.hpp"

namespace la {

// How large a change of each varied value is a large one. For most parameters that is their guess. For a
// start value, and a guess of about 0, it is the change that moves the formulas by the readings' spread.
Task<Vector> findSizes(Trials& trials, Vector guess, double spread);

// Far more steps than values near the guess should need.
Task<std::size_t> findStepBudget(Scenario scenario, SystemCache& systems);

// The time of about one swing of a motion, or else its duration.
double swingTimeOf(const Scenario& scenario, SystemCache& systems);

}  // namespace la
