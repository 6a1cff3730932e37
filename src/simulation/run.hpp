#pragma once

#include "simulation/simulation.hpp"

namespace la {

constexpr std::size_t kMaxSteps = 50'000'000;
constexpr std::size_t kMaxEvents = 1'000'000;
constexpr std::size_t kMaxValues = 10'000'000;  // rows times columns

struct RunRequest {
  std::vector<Expr> columns;
  std::optional<Vector> times;
  std::size_t samples = 1001;
  std::vector<std::size_t> at = {};  // events, at whose occurrences the rows are instead
};

struct RunResult {
  std::vector<Vector> columns;
  std::vector<Event> events;
  std::vector<std::string> warnings;
  double end = 0;
  std::string stopped;
  std::size_t steps = 0;
};

void checkRowCount(const std::string& field, std::size_t rows, std::size_t columns);

// Takes one step, or stops the simulation at the limits on steps and events. It may first glide over some
// that end before `unseenUntil`.
void advanceWithinLimits(Simulation& simulation, double unseenUntil = 0);

// Runs to the duration or a stopping event, keeping nothing but the rows. Times past the end have no row.
RunResult run(const Scenario& scenario, SystemCache& systems, const RunRequest& request);

}  // namespace la
