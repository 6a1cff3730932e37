#pragma once

#include "analysis/registry/begun.hpp"
#include "simulation/dynamics.hpp"

namespace la {

// The one analysis that the compact player has too.
Begun beginAnswering(const Scenario& scenario, std::vector<Question> questions, SystemCache& systems);

}  // namespace la
