#include "analysis/landscape/portrait.hpp"
#include "analysis/landscape/relief.hpp"
#include "analysis/registry/whole.hpp"
#include "expr/error.hpp"
#include "expr/text.hpp"
#include "mechanics/glossary.hpp"

namespace la {
namespace landscape {
namespace {

constexpr format::Key kAtTime =
    format::number("at", "The time whose momenta and parameters are used, where events change them")
        .in("s")
        .byDefault(0);

constexpr std::array kPotentialKeys{
    kAtTime,
    format::flag("portrait", "Also finds the phase portrait, for one degree of freedom").apiOnly(),
};

constexpr std::array kPotentialStartKeys{
    format::number("x", "The position on the horizontal axis").required(),
    format::number("y", "The value on the vertical axis of the portrait or the map; by default at rest"),
    kAtTime,
};

// A scenario's run, and its reduction.
struct Study {
  std::unique_ptr<Simulation> simulation;
  Freedoms freedoms;
  Stretch stretch;
  std::unique_ptr<Reduced> system;
};

Task<Study> study(Scenario scenario, Options options, SystemCache& systems) {
  const double at = options.number("at", scenario).value_or(0);
  if (!(at >= 0)) options["at"].fail("this must not be negative");
  if (at >= scenario.duration && std::ranges::any_of(scenario.events, &NamedEvent::acts))
    scenario.duration = 2 * at;
  // The figure is that of the true motion, which a crude solver would leave.
  if (hasFixedStep(scenario.solver.method)) scenario.solver = {};
  scenario.solver.stabilization = Stabilization::projection;
  scenario.solver.tolerance = std::min(scenario.solver.tolerance, kTie);
  Study found;
  found.simulation = std::make_unique<Simulation>(scenario, systems.dynamicsFor(scenario));
  found.freedoms = co_await findFreedoms(*found.simulation);
  found.stretch = co_await findStretch(*found.simulation, found.freedoms.symmetries, at);
  for (const std::vector<Readout>& chart : found.freedoms.charts) {
    found.system = std::make_unique<Reduced>(*found.simulation, found.freedoms, chart, found.stretch);
    if (found.system->reproduces(found.stretch)) co_return std::move(found);
    co_await kPause;
  }
  throw ScenarioError("model",
                      "no one coordinate tells this system's positions apart, so its potential is no curve");
}

Datum endsOf(Range range) { return Datum::list(std::array{range.low, range.high}); }

Datum axisOf(const Axis& axis, Range range) {
  return Datum::object()
      .with("formula", axis.text)
      .with("unit", axis.unit)
      .with("angle", axis.isAngle)
      .with("repeats", axis.repeats)
      .with("range", endsOf(range));
}

Datum curveOf(const Profile& profile, const Reduced& system) {
  const auto toEquilibrium = [](const Extremum& extremum) {
    return Datum::object()
        .with("x", extremum.place)
        .with("energy", extremum.energy)
        .with("kind", extremum.isMinimum ? "minimum" : "maximum");
  };
  return Datum::object()
      .with("x", axisOf(system.axes()[0], profile.range))
      .with("energies", endsOf(profile.energies))
      .with("positions", Datum::column(profile.places))
      .with("values", Datum::column(profile.values))
      .with("equilibria", Datum::list(profile.extrema, toEquilibrium))
      .with("turningPoints", Datum::list(profile.turningPoints))
      .with("walls", Datum::list(profile.walls, endsOf));
}

// With the names of the kinds, in their order.
Datum restPointsOf(const std::vector<RestPoint>& points, const Window& window,
                   const std::array<const char*, 4>& kinds) {
  return Datum::list(points, [&](const RestPoint& point) {
    const auto [x, y] = spotIn(window, point.at);
    return Datum::object().with("x", x).with("y", y).with("kind",
                                                          kinds.at(static_cast<std::size_t>(point.kind)));
  });
}

Datum mapOf(const Relief& relief, const Reduced& system) {
  return Datum::object()
      .with("x", axisOf(system.axes()[0], relief.window[0]))
      .with("y", axisOf(system.axes()[1], relief.window[1]))
      .with("energies", endsOf(relief.energies))
      .with("size", kReliefPoints)
      .with("values", Datum::column(relief.values))
      .with("equilibria",
            restPointsOf(relief.restPoints, relief.window, {"saddle", "saddle", "minimum", "maximum"}));
}

Datum portraitOf(const Portrait& portrait, const Reduced& system) {
  const auto toLine = [&](const FlowLine& line) {
    std::array<Vector, 2> columns;
    for (const Spot& shares : line) {
      for (std::size_t i = 0; i < shares.size(); ++i) columns[i].push_back(portrait.window[i].at(shares[i]));
    }
    return Datum::object().with("x", Datum::column(columns[0])).with("y", Datum::column(columns[1]));
  };
  return Datum::object()
      .with("x", axisOf(system.axes()[0], portrait.window[0]))
      .with("y", axisOf(system.axes()[1], portrait.window[1]))
      .with("equilibria",
            restPointsOf(portrait.restPoints, portrait.window, {"centre", "saddle", "sink", "source"}))
      .with("separatrices", Datum::list(portrait.separatrices, toLine))
      .with("lines", Datum::list(portrait.lines, toLine));
}

Datum summaryOf(const Study& found) {
  const Model& model = *found.simulation->scenario().model;
  const Freedoms& freedoms = found.freedoms;
  Glossary glossary(model);
  const auto toCyclic = [&](std::size_t index) {
    const Symmetry& symmetry = freedoms.symmetries[index];
    const auto toName = [&](std::size_t i) { return Datum(model.coordinates[i].quantity.name); };
    return Datum::object()
        .with("coordinates", Datum::list(symmetry.coordinates, toName))
        .with("momentum", found.system->momenta()[index])
        .with("unit", glossary.unitOf(symmetry.momentum));
  };
  Datum energy;
  if (model.hasFunction) {
    // A model may have given the name to something else.
    energy = Datum::object()
                 .with("formula", model.find("energy") == model.energy() ? "energy" : toText(model.energy()))
                 .with("unit", glossary.unitOf(model.energy()))
                 .with("value", found.system->startEnergy());
  }
  const char* forces = freedoms.isForced ? "steady" : "none";
  return Datum::object()
      .with("energy", std::move(energy))
      .with("cyclic", Datum::list(firstIndices(freedoms.symmetries.size()), toCyclic))
      .with("forces", freedoms.isDriven ? "driven" : forces)
      .with("from", found.stretch.times.low)
      .with("until", std::isfinite(found.stretch.times.high) ? Datum(found.stretch.times.high) : Datum())
      .with(found.stretch.outcome);
}

Task<Datum> findPotential(Scenario scenario, Options options, SystemCache& systems, double& progress) {
  const Study found = co_await study(std::move(scenario), options, systems);
  Reduced& system = *found.system;
  progress = 0.3;
  Datum result = summaryOf(found);
  std::optional<Profile> profile;
  if (system.hasPotential() && system.hasPhasePlane()) profile = co_await findProfile(system);
  result.add("curve", profile ? curveOf(*profile, system) : Datum());
  progress = 0.4;
  Datum map;
  if (!system.hasPhasePlane()) map = mapOf(co_await findRelief(system), system);
  result.add("map", std::move(map));
  Datum portrait;
  if (system.hasPhasePlane() && options["portrait"].flag())
    portrait = portraitOf(co_await findPortrait(system, profile ? &*profile : nullptr), system);
  else if (!system.hasPotential())
    throw ScenarioError("model", "equations alone give no potential, but only a phase portrait");
  result.add("portrait", std::move(portrait));
  co_return result;
}

Task<Datum> findStartInPotential(Scenario scenario, Options options, SystemCache& systems) {
  const std::optional<double> x = options.number("x", scenario);
  const std::optional<double> y = options.number("y", scenario);
  if (!x) options["x"].fail("this is required");
  const Study found = co_await study(scenario, options, systems);
  if (!y && !found.system->hasPhasePlane()) options["y"].fail("this is required for two degrees of freedom");
  const Spot spot{x.value_or(0), y.value_or(0)};
  if (const std::optional<Snapshot> start = found.system->startAt(spot, !y))
    co_return initialOf(*scenario.model, *start);
  throw ScenarioError(
      "x", found.system->isBehindWall(spot) ? "this is behind a wall" : "the system cannot be there");
}

Begun beginPotential(const AnalysisRequest& request) {
  return beginWhole([scenario = request.scenario, options = request.options, systems = &request.systems](
                        double& progress) { return findPotential(scenario, options, *systems, progress); });
}

Begun beginPotentialStart(const AnalysisRequest& request) {
  return beginWhole([scenario = request.scenario, options = request.options, systems = &request.systems](
                        double& /*progress*/) { return findStartInPotential(scenario, options, *systems); });
}

}  // namespace
}  // namespace landscape

constexpr Analysis kPotentialAnalysis{"potential",
                                      "Print the potential, with the cyclic coordinates removed",
                                      {landscape::kPotentialKeys, "PotentialOptions"},
                                      landscape::beginPotential};
constexpr Analysis kPotentialStartAnalysis{"potentialStart",
                                           "",
                                           {landscape::kPotentialStartKeys, "PotentialStartOptions"},
                                           landscape::beginPotentialStart};

}  // namespace la
