#pragma once

#include "simulation/cursor.hpp"

namespace la {

// Why no step leads on from `point`, in the words of physics.
std::string diagnose(const Dynamics& dynamics, Evaluator& evaluator, const Instant& point);

// Refuses a start at which the equations do not hold up.
void checkStartingEquations(const Dynamics& dynamics, Evaluator& evaluator, const Instant& point);

// Names a switch for a message.
std::string describeSwitch(Expr picker);

// Stops where flipping a switch makes the energy, a momentum, a constraint or a gap jump. The true motion
// would take an impulse there, which the equations on either side know nothing of. A switch in
// time alone may change the energy, and the momenta are carried across it.
void checkContinuity(const Dynamics& dynamics, Evaluator& evaluator, std::size_t flipped,
                     const Vector& branches, const Vector& magnitudes);

}  // namespace la
