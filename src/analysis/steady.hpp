#pragma once

#include "analysis/modes.hpp"

namespace la {

// The modes about the steady motion nearest to the start: one in which only coordinates that do not matter
// advance. Those have no part in the shapes, and no eigenvalues.
Task<Modes> findSteadyModes(Scenario scenario, SystemCache& systems, std::optional<double> amplitude);

}  // namespace la
