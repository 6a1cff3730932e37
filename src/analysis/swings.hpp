#pragma once

#include "analysis/task.hpp"
#include "simulation/dynamics.hpp"

namespace la {

struct Swings {
  Vector turns;
  std::vector<std::string> warnings;
};

// The times of turns 0 to 2 * count of a quantity, whatever the duration. A turn is a zero of its rate, and a
// start from rest is turn 0. Throws a ScenarioError if the motion does not turn that often.
Task<Swings> findTurns(Scenario scenario, SystemCache& systems, std::string name, Expr quantity,
                       std::size_t count, double& progress);

// What swings unless told otherwise: theta, or else the first coordinate.
std::string defaultSwinger(const Model& model);

}  // namespace la
