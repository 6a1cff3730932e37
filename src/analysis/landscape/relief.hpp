#pragma once

#include "analysis/landscape/reduced.hpp"
#include "analysis/landscape/rest_points.hpp"

namespace la::landscape {

constexpr std::size_t kReliefPoints = 121;

// The potential over two degrees of freedom.
struct Relief {
  Window window;
  Range energies;  // the range worth showing
  Vector values;   // on a square grid from edge to edge, row by row; NaN behind walls
  // Of the flow downhill, so that a sink is a minimum. In shares of the window.
  std::vector<RestPoint> restPoints;
};

Task<Relief> findRelief(Reduced& system);

}  // namespace la::landscape
