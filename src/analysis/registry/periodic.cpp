#include "analysis/registry/periodic.hpp"

#include <algorithm>

#include "analysis/registry/whole.hpp"
#include "scenario/formula.hpp"

namespace la {
namespace {

constexpr auto kPeriodicKeys = joinTables(
    format::kOrbitKeys,
    std::array{format::formula("columns", "Whose amplitudes and phases are wanted; by default those of a run")
                   .list()});

Task<Datum> describeOrbit(Task<PeriodicOrbit> search, std::shared_ptr<const Model> model,
                          std::vector<std::string> names) {
  const PeriodicOrbit orbit = co_await search;
  const auto byColumn = [&](double Harmonic::* part) {
    Datum values = Datum::object();
    for (std::size_t i = 0; i < names.size(); ++i) values.add(names[i], orbit.harmonics[i].*part);
    return values;
  };
  Datum parameters = Datum::object();
  for (const Expr symbol : orbit.parameters)
    parameters.add(model->graph->symbolOf(symbol).name, orbit.start[symbol]);
  co_return Datum::object()
      .with("period", orbit.period)
      .with("multipliers", pairsOf(orbit.multipliers))
      .with("stability", orbit.stability)
      .with("isEquilibrium", orbit.isEquilibrium)
      .with("amplitudes", byColumn(&Harmonic::amplitude))
      .with("phases", byColumn(&Harmonic::phase))
      .with("advances", byColumn(&Harmonic::advance))
      .with("initial", initialOf(*model, orbit.start))
      .with("parameters", std::move(parameters))
      .with("warnings", Datum::list(orbit.warnings));
}

Begun beginPeriodic(const AnalysisRequest& request) {
  const Model& model = *request.scenario.model;
  const Field columns = request.options["columns"];
  std::vector<std::string> names = columns ? readTexts(columns) : defaultColumns(model);
  if (!columns) std::erase(names, "t");
  PeriodicRequest wanted = readOrbit(request.options, request.scenario);
  wanted.columns = parseColumns(model, names);
  return beginWhole([=, scenario = request.scenario, systems = &request.systems](double& progress) {
    return describeOrbit(findPeriodicOrbit(scenario, *systems, wanted, progress), scenario.model, names);
  });
}

}  // namespace

PeriodicRequest readOrbit(const Options& options, const Scenario& scenario) {
  const Field section = options["section"];
  if (section.exists() == options["period"].exists())
    section.fail("give either a section that the orbit crosses, or its period");
  PeriodicRequest request;
  if (options["returns"]) request.returns = options.whole("returns");
  if (!section.exists()) {
    if (request.returns > 0)
      options["returns"].fail("this counts crossings of a section. Give a multiple of the period");
    request.section.period = readConstant(options["period"], *scenario.model, "s");
    return request;
  }
  // A model's own name comes first, as an event with none is called by its formula.
  const auto named =
      std::ranges::find(scenario.events, section.isText() ? section.text() : "", &NamedEvent::name);
  if (named != scenario.events.end() && (named->acts() || !scenario.model->find(named->name))) {
    request.event = static_cast<std::size_t>(named - scenario.events.begin());
  } else {
    request.section.event = readOccasion(section, options, *scenario.model);
  }
  return request;
}

constexpr Analysis kPeriodicAnalysis{"periodic",
                                     "Find the periodic orbit nearest the start, and its multipliers",
                                     {kPeriodicKeys, "PeriodicOptions"},
                                     beginPeriodic,
                                     kMaxPeriodicCoordinates};

}  // namespace la
