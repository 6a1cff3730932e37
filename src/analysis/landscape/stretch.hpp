#pragma once

#include "analysis/landscape/freedoms.hpp"
#include "analysis/landscape/range.hpp"

namespace la::landscape {

// A part of a run over which the cyclic momenta and the parameters stay as they are. Only events change them.
struct Stretch {
  std::vector<Snapshot> samples;  // at least one
  Range times;                    // with no end if nothing can change them
  Outcome outcome;
};

// The stretch that holds the time `at`. The simulation is at its start, and is run.
Task<Stretch> findStretch(Simulation& simulation, const std::vector<Symmetry>& symmetries, double at);

}  // namespace la::landscape
