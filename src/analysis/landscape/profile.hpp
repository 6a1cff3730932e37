#pragma once

#include "analysis/landscape/reduced.hpp"

namespace la::landscape {

struct Extremum {
  double place;
  double energy;
  bool isMinimum;
};

// The potential over one degree of freedom.
struct Profile {
  Range range;
  Range energies;  // the range worth showing
  Vector places;   // rising; they include the extrema and the walls' faces
  Vector values;   // NaN behind walls, and at poles
  std::vector<Extremum> extrema;
  std::vector<Range> walls;
  Vector turningPoints;  // at the start's energy, in whatever well
};

Task<Profile> findProfile(Reduced& system);

}  // namespace la::landscape
