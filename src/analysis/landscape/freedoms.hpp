#pragma once

#include "analysis/task.hpp"
#include "simulation/simulation.hpp"

namespace la::landscape {

// A quantity on an axis.
struct Readout {
  std::string text;  // as a scenario would have it
  Expr formula;
  std::string unit;
  bool isAngle = false;
  bool isRadius = false;
};

// A shift of one coordinate, or a turn in the plane of two, that changes nothing.
struct Symmetry {
  std::vector<std::size_t> coordinates;
  std::vector<Replacement> direction;  // of the state
  Expr momentum;
  Expr advance;  // the part of the velocity that is along it
};

// What a model is free to do, once its constraints and symmetries are taken out.
struct Freedoms {
  std::vector<Symmetry> symmetries;
  // Sets of readings, of which each might tell every such position apart. The most natural is first.
  std::vector<std::vector<Readout>> charts;
  bool isForced = false;  // by anything that is not in L or H
  // Whether those forces need more than the state, as a drive or a contact's friction does.
  bool isDriven = false;
};

// For a simulation at its start. Throws a ScenarioError that says why, unless one or two are left.
Task<Freedoms> findFreedoms(const Simulation& start);

}  // namespace la::landscape
