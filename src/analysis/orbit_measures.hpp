#pragma once

#include "analysis/measure.hpp"
#include "analysis/periodic.hpp"

namespace la {

enum class OrbitReading : std::uint8_t { amplitude, phase, period, multiplier };

// Of the orbit nearest to this run's own start. The request has one column.
std::unique_ptr<Measurement> measureOrbit(Scenario scenario, SystemCache& systems, PeriodicRequest request,
                                          OrbitReading reading);

// The points are the real parts about the start's steady motion, and the value is the largest, apart from
// those of zero modes.
std::unique_ptr<Measurement> measureEigenvalues(Scenario scenario, SystemCache& systems);

}  // namespace la
