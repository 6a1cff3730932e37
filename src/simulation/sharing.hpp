#pragma once

#include "simulation/cursor.hpp"

namespace la {

// Whether all that redundant rows leave open is how a collision shares its force among its own places, as
// between two stuck corners of a face. Neither a column nor the motion shows that. The evaluator is placed.
bool onlySharingIsOpen(const Dynamics& dynamics, Evaluator& evaluator);

}  // namespace la
