#include "analysis/periodic.hpp"

#include "analysis/orbit_search.hpp"
#include "expr/error.hpp"
#include "integrate/methods.hpp"

namespace la {
namespace {

constexpr double kStiffTolerance = 1e-13;
constexpr std::size_t kRacedSteps = 2000;

// Drops the events that change nothing, and gives the section's place among the rest.
std::optional<std::size_t> watchSection(Scenario& scenario, const PeriodicRequest& request) {
  Section section = request.section;
  section.everyTurn = true;
  std::optional<std::size_t> place;
  std::vector<NamedEvent> kept;
  for (std::size_t i = 0; i < scenario.events.size(); ++i) {
    NamedEvent event = scenario.events[i];
    if (request.event == i) {
      event.stop = false;
      section.event = event;
      if (event.acts()) place = kept.size();
    }
    if (event.stop || event.acts()) kept.push_back(std::move(event));
  }
  scenario.events = std::move(kept);
  if (place || section.period) return place;
  scenario = watchingSection(std::move(scenario), section);
  return scenario.events.size() - 1;
}

// Differences of runs need all the digits. Radau is slow to give them, and is kept only where it outruns
// Taylor.
Task<SolverOptions> exactSolver(Scenario scenario, SystemCache& systems) {
  const SolverOptions stiff{.method = scenario.solver.method, .tolerance = kStiffTolerance};
  if (kMethods[static_cast<std::size_t>(stiff.method)].name != "radau") co_return SolverOptions{};
  Vector reached;
  for (const SolverOptions& solver : {SolverOptions{}, stiff}) {
    scenario.solver = solver;
    Simulation trial(scenario, systems.dynamicsFor(scenario));
    while (trial.cursor().steps < kRacedSteps && !trial.ended()) {
      trial.advance();
      co_await kPause;
    }
    reached.push_back(trial.time());
  }
  co_return reached[1] > 2 * reached[0] ? stiff : SolverOptions{};
}

}  // namespace

Task<PeriodicOrbit> findPeriodicOrbit(Scenario scenario, SystemCache& systems, PeriodicRequest request,
                                      double& progress) {
  if (scenario.model->coordinates.size() > kMaxPeriodicCoordinates) {
    throw ScenarioError("model.coordinates",
                        "the limit for periodic orbits is " + std::to_string(kMaxPeriodicCoordinates));
  }
  scenario.solver = co_await exactSolver(scenario, systems);
  request.event = watchSection(scenario, request);
  refuseMemory(
      movingFormulas(scenario), role::kIntegral | role::kInitial, "model",
      "a periodic orbit needs a motion that depends on its present state only. Declare a state for it");
  OrbitSearch search(scenario, systems, std::move(request));
  try {
    co_return co_await search.find(progress);
  } catch (const Breakdown& breakdown) {
    std::string reason = breakdown.what();
    if (reason.ends_with('.')) reason.pop_back();
    throw ScenarioError("initial", "no periodic orbit was found near the start: " + reason);
  }
}

}  // namespace la
