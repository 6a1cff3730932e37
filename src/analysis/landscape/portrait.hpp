#pragma once

#include "analysis/landscape/profile.hpp"
#include "analysis/landscape/rest_points.hpp"

namespace la::landscape {

// In the direction of time.
using FlowLine = std::vector<Spot>;

// All but the window is in shares of the window.
struct Portrait {
  Window window;
  std::vector<RestPoint> restPoints;
  std::vector<FlowLine> separatrices;  // the saddles' stable and unstable manifolds
  std::vector<FlowLine> lines;
};

// The profile is null for a system with no potential.
Task<Portrait> findPortrait(Reduced& system, const Profile* profile);

}  // namespace la::landscape
