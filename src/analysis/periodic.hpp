#pragma once

#include "analysis/harmonics.hpp"
#include "analysis/section.hpp"
#include "linear/eigenvalues.hpp"

namespace la {

constexpr std::size_t kMaxReturns = 64;
// Each round of the search costs four runs for each.
constexpr std::size_t kMaxPeriodicCoordinates = 50;

struct PeriodicRequest {
  Section section;
  std::optional<std::size_t> event = {};  // one of the scenario's, in place of the section's own
  std::size_t returns = 0;                // crossings in a period; 0 to have them found
  std::vector<Expr> columns = {};
};

struct PeriodicOrbit {
  double period = 0;
  std::vector<Complex> multipliers;  // the largest first
  double largestMultiplier = 0;      // in size, without the 1 of a shift along the orbit
  std::string stability;
  bool isEquilibrium = false;
  Snapshot start;
  std::vector<Expr> parameters;     // those that events set and that repeat. `start` has their values
  std::vector<Harmonic> harmonics;  // by column
  std::vector<std::string> warnings;
  std::string doubt;  // one of the warnings, if this may not be the orbit that was meant
};

// The periodic orbit nearest to the start, stable or not. Throws a ScenarioError that says why there is none.
Task<PeriodicOrbit> findPeriodicOrbit(Scenario scenario, SystemCache& systems, PeriodicRequest request,
                                      double& progress);

}  // namespace la
