#include "analysis/modes.hpp"

#include <algorithm>

#include "analysis/registry/whole.hpp"
#include "analysis/steady.hpp"

namespace la {
namespace {

constexpr std::array kModesKeys{
    format::number("amplitude",
                   "How far a played mode moves, in the coordinate that moves most; by default a round share "
                   "of its scale")
        .titled("Amplitude"),
    format::whole("about", "Which equilibrium, counted from the lowest in energy; by default the nearest")
        .within(1, kMaxEquilibria)
        .titled("Equilibrium"),
    format::flag("steady",
                 "About the start's steady motion, in which only coordinates that do not matter advance")
        .titled("About steady motion"),
    format::flag("others", "Seeks the other equilibria even if the nearest is wanted, to list them")
        .apiOnly(),
};

Task<Datum> listModes(Scenario scenario, Options options, SystemCache& systems,
                      std::optional<double> amplitude, double& progress) {
  const Model& model = *scenario.model;
  std::vector<Modes> all;
  if (options["steady"].flag()) {
    all.push_back(co_await findSteadyModes(scenario, systems, amplitude));
  } else {
    const bool withOthers = options["about"].exists() || options["others"].flag();
    all = co_await findModes(scenario, systems, amplitude, withOthers, progress);
  }
  // The others come by rising energy, and the nearest takes its place among them.
  const auto above = std::find_if(all.begin() + 1, all.end(),
                                  [&](const Modes& other) { return other.energy >= all[0].energy; });
  const auto nearest = static_cast<std::size_t>(above - all.begin());
  std::rotate(all.begin(), all.begin() + 1, above);
  const std::size_t about = options["about"].exists() ? options.whole("about") : nearest;
  if (about > all.size())
    options["about"].fail("this must be at most " + std::to_string(all.size()) +
                          ", as no more equilibria were found");
  Modes& found = all[about - 1];
  std::ranges::sort(found.eigenvalues, std::greater{},
                    [](Complex value) { return std::pair(value.real(), value.imag()); });
  const auto toEquilibrium = [&](const Modes& modes) {
    return Datum::object()
        .with("equilibrium", initialOf(model, modes.equilibrium))
        .with("stability", modes.stability())
        .with("energy", modes.energy);
  };
  const auto toMode = [&](const NormalMode& mode) {
    return Datum::object()
        .with("frequency", mode.frequency())
        .with("growth", mode.growth)
        .with("oscillation", mode.oscillation)
        .with("kind", mode.kind())
        .with("shape", Datum::list(mode.shape))
        .with("phase", Datum::list(mode.phase))
        .with("initial", initialOf(model, mode.start));
  };
  co_return Datum::object()
      .with("coordinates", Datum::list(found.coordinates))
      .with("equilibrium", initialOf(model, found.equilibrium))
      .with("stability", found.stability())
      .with("resting", Datum::list(found.resting))
      .with("equilibria", Datum::list(all, toEquilibrium))
      .with("about", about)
      .with("modes", Datum::list(found.modes, toMode))
      .with("eigenvalues", pairsOf(found.eigenvalues))
      .with("warnings", Datum::list(found.warnings));
}

Begun beginModes(const AnalysisRequest& request) {
  const Options& options = request.options;
  const std::optional<double> amplitude = options.number("amplitude", request.scenario);
  if (options["about"].exists() && options.whole("about") > 0 && options["steady"].flag())
    options["about"].fail(
        "only states of rest are counted. Give a start near the steady motion that is wanted");
  return beginWhole([=, scenario = request.scenario, systems = &request.systems](double& progress) {
    return listModes(scenario, options, *systems, amplitude, progress);
  });
}

}  // namespace

constexpr Analysis kModesAnalysis{"modes",
                                  "Find the nearest equilibrium and its normal modes",
                                  {kModesKeys, "ModesOptions"},
                                  beginModes,
                                  kMaxModesCoordinates};

}  // namespace la
