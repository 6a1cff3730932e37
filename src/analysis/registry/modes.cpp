#include "analysis/modes.hpp"
#include "analysis/registry/registry.hpp"

namespace la {
namespace {

// Its matrices are dense, and its work is not sliced.
constexpr std::size_t kMaxModesCoordinates = 100;

constexpr std::array kModesKeys{
    format::number("amplitude",
                   "How far a played mode moves, in the coordinate that moves most; by default a round share "
                   "of its scale")
        .titled("Amplitude"),
    format::whole("about", "Which equilibrium, counted from the lowest in energy; by default the nearest")
        .within(1, kMaxEquilibria)
        .titled("Equilibrium"),
    format::flag("others", "Seeks the other equilibria even if the nearest is wanted, to list them")
        .apiOnly(),
};

Begun listModes(const AnalysisRequest& request) {
  const Model& model = *request.scenario.model;
  const Options& options = request.options;
  std::vector<Modes> all =
      findModes(request.scenario, request.systems, options.number("amplitude", request.scenario),
                options["about"].exists() || options["others"].flag());
  // The others come by rising energy, and the nearest takes its place among them.
  const auto above = std::find_if(all.begin() + 1, all.end(),
                                  [&](const Modes& other) { return other.energy >= all[0].energy; });
  const auto nearest = static_cast<std::size_t>(above - all.begin());
  std::rotate(all.begin(), all.begin() + 1, above);
  const std::size_t about = options["about"].exists() ? options.whole("about") : nearest;
  if (about > all.size())
    options["about"].fail("this must be at most " + std::to_string(all.size()) +
                          ", as no more equilibria were found");
  const Modes& found = all[about - 1];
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
  return finishedWith(Datum::object()
                          .with("coordinates", Datum::list(found.coordinates))
                          .with("equilibrium", initialOf(model, found.equilibrium))
                          .with("stability", found.stability())
                          .with("resting", Datum::list(found.resting))
                          .with("equilibria", Datum::list(all, toEquilibrium))
                          .with("about", about)
                          .with("modes", Datum::list(found.modes, toMode))
                          .with("warnings", Datum::list(found.warnings)));
}

}  // namespace

constexpr Analysis kModesAnalysis{"modes",
                                  "Find the nearest equilibrium and its normal modes",
                                  {kModesKeys, "ModesOptions"},
                                  listModes,
                                  kMaxModesCoordinates};

}  // namespace la
