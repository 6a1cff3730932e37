#pragma once

#include "notation/paste.hpp"

namespace la {

// Gives each parameter with no value one, and the new coordinates a start from which they move.
void chooseValues(Proposal& proposal);

}  // namespace la
