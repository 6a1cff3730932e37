#pragma once

#include "analysis/modes.hpp"

namespace la {

// `findModes` for a model with typed equations: the eigenvalues of its whole state's rates, one mode for each
// real value or conjugate pair.
Task<std::vector<Modes>> findFlowModes(const Scenario& scenario, SystemCache& systems,
                                       std::optional<double> amplitude, bool withOthers);

}  // namespace la
