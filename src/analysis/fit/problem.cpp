#include "analysis/fit/problem.hpp"

#include <algorithm>
#include <cmath>

#include "expr/error.hpp"
#include "simulation/simulation.hpp"

namespace la {

Scenario Trials::at(std::span<const double> values) const {
  Scenario scenario = problem_.scenarioAt(values.first(problem_.varied.size()));
  scenario.duration = problem_.readings.times.back();
  std::erase_if(scenario.events, [](const NamedEvent& event) { return !event.acts(); });
  for (NamedEvent& event : scenario.events) event.stop = false;
  scenario.solver.tolerance = std::min(scenario.solver.tolerance, kNeighbourTolerance);
  return scenario;
}

bool Trials::allows(std::span<const double> values) const {
  try {
    const Scenario scenario = at(values);
    return Simulation(scenario, systems_.dynamicsFor(scenario)).stopped().empty();
  } catch (const ScenarioError&) {
    return false;
  }
}

const std::vector<Expr>& Trials::formulasOf(const Scenario& scenario) {
  if (model_ != scenario.model) formulas_ = problem_.formulasOf(*scenario.model);
  model_ = scenario.model;
  return formulas_;
}

double spreadOf(const Readings& readings) {
  double count = 0;
  double squares = 0;
  double largest = 0;
  for (const Vector& column : readings.columns) {
    double seen = 0;
    double mean = 0;
    for (const double value : column) {
      if (std::isnan(value)) continue;
      const double offset = value - mean;
      mean += offset / ++seen;
      squares += offset * (value - mean);
      largest = std::max(largest, std::abs(value));
    }
    count += seen;
  }
  if (squares > 0) return std::sqrt(squares / count);
  return largest > 0 ? largest : 1;
}

}  // namespace la
