#pragma once

#include "analysis/task.hpp"
#include "linear/eigenvalues.hpp"
#include "simulation/dynamics.hpp"

namespace la {

// Each coordinate moves as shape exp(growth t) cos(oscillation t + phase).
struct NormalMode {
  double growth = 0;
  double oscillation = 0;
  Vector shape;
  Vector phase;
  Snapshot start;  // plays it alone

  // Minus the growth for an unstable mode.
  [[nodiscard]] double frequency() const { return growth > 0 ? -growth : oscillation; }
  [[nodiscard]] std::string kind() const;
};

struct Modes {
  std::vector<std::string> coordinates;
  Snapshot equilibrium;  // as a start
  double energy = 0;
  std::vector<std::string> resting;
  std::vector<NormalMode> modes;  // by frequency
  std::vector<std::string> warnings;
  std::vector<Complex> eigenvalues = {};

  [[nodiscard]] std::string stability() const;
};

constexpr std::size_t kMaxEquilibria = 12;
// The matrices are dense, and a slice of the work factors several.
constexpr std::size_t kMaxModesCoordinates = 100;

// The small motions about the equilibrium nearest to the start, and then, if asked, about others by rising
// energy. `amplitude` is that of the modes' starts. Throws a ScenarioError that says why where there are
// none.
Task<std::vector<Modes>> findModes(Scenario scenario, SystemCache& systems, std::optional<double> amplitude,
                                   bool withOthers, double& progress);

// Throws a ScenarioError for a scenario whose small motions are not those of one linear system.
void requireModes(const Scenario& scenario);

}  // namespace la
