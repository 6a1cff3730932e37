#pragma once

#include "simulation/grips.hpp"

namespace la {

// The impact law. It changes the cursor's velocities until no touching contact approaches.
// `grips` is null for a model with no friction.
void resolveImpacts(Junction& junction, Grips* grips);

// Where friction lets no finite force keep a sliding contact out of its wall, an impulse stops it. False if
// none can.
bool resolveJam(Junction& junction, Grips& grips);

// Changes a point's velocities so that it has these momenta, as it must after a step in the masses at some
// time.
void keepMomenta(const Dynamics& dynamics, Evaluator& evaluator, const Vector& momenta, Instant& point);

}  // namespace la
