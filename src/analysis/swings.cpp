#include "analysis/swings.hpp"

#include "analysis/turns.hpp"
#include "expr/error.hpp"
#include "simulation/run.hpp"

namespace la {
namespace {

// A swing takes tens of steps, unless a far faster motion rides on it.
constexpr std::size_t kMaxStepsBetweenTurns = 500'000;
// The first swing alone may not show that the turns are uneven.
constexpr std::size_t kTurnsToJudge = 7;
constexpr std::size_t kStepsToJudge = 2000;

std::string shortfall(const std::string& name, std::span<const double> turns, std::size_t count) {
  if (turns.empty()) return name + " never turns, so it has no swings to time";
  return name + " stops turning after t = " + roughly(turns.back()) + ", with " +
         std::to_string((turns.size() - 1) / 2) + " of the " + std::to_string(count) + " swings done";
}

}  // namespace

Task<Swings> findTurns(Scenario scenario, SystemCache& systems, std::string name, Expr quantity,
                       std::size_t count, double& progress) {
  std::erase_if(scenario.events, [](const NamedEvent& event) { return !event.acts(); });
  for (NamedEvent& event : scenario.events) event.stop = false;
  if (!scenario.events.emplace_back(turningOf(quantity)).when)
    throw ScenarioError("coordinate", "swings of " + name + " cannot be timed");
  Simulation simulation(scenario, systems.dynamicsFor(scenario));
  Turns turns(simulation, quantity);
  std::size_t lastTurnStep = 0;
  const auto step = [&] {
    advanceWithinLimits(simulation);
    for (const Event& event : simulation.events) {
      if (event.kind != EventKind::crossing || event.index + 1 != scenario.events.size()) continue;
      turns.add(simulation, event.t);
      lastTurnStep = simulation.cursor().steps;
    }
    simulation.events.clear();
  };
  while (turns.times().size() <= 2 * count) {
    if (simulation.ended() || turns.still() ||
        simulation.cursor().steps > lastTurnStep + kMaxStepsBetweenTurns) {
      const bool tooFarToMatter = simulation.time() > 1e6 * scenario.duration;
      const std::string why =
          simulation.stopped().empty() || tooFarToMatter ? "" : ". " + simulation.stopped();
      throw ScenarioError("count", shortfall(name, turns.times(), count) + why);
    }
    step();
    progress = std::min(1.0, static_cast<double>(turns.times().size()) / static_cast<double>(2 * count + 2));
    co_await kPause;
  }
  const std::span<const double> wanted = turns.times().first(2 * count + 1);
  Swings swings{{wanted.begin(), wanted.end()}, {}};
  for (const Warning& warning : simulation.warnings) swings.warnings.push_back(warning.text);

  const std::size_t lastStep = kTurnsToJudge * simulation.cursor().steps + kStepsToJudge;
  while (turns.times().size() < kTurnsToJudge && !simulation.ended() && !turns.still() &&
         simulation.cursor().steps < lastStep) {
    step();
    co_await kPause;
  }
  if (turns.uneven()) {
    swings.warnings.push_back(
        "The turns of " + name +
        " are uneven: short moves lie between long ones. Every two turns were counted as a "
        "swing, which may not be a period of the motion. Time an angle or another coordinate.");
  }
  co_return swings;
}

std::string defaultSwinger(const Model& model) {
  const Expr theta = model.find("theta");
  if (model.coordinates.empty()) return model.columns.front();
  return theta && theta.uses(role::kCoordinate) ? "theta" : model.coordinates[0].quantity.name;
}

}  // namespace la
