#include "analysis/poincare.hpp"
#include "analysis/registry/registry.hpp"
#include "scenario/formula.hpp"

namespace la {
namespace {

constexpr format::Key kPlaneKey = format::formula("plane",
                                                  "The picture's axes; by default a position that the "
                                                  "section does not use, and its velocity or momentum")
                                      .pair();

constexpr auto kPoincareKeys = joinTables(
    format::kSectionKeys,
    std::array{
        format::formula("columns", "Column names or formulas; by default those of a run").list(),
        format::whole("orbits", "The scenario's own orbit, and others at its energy, spread over the plane")
            .within(1, kMaxCopies)
            .byDefault(1)
            .titled("Orbits"),
        kPlaneKey,
        format::Key{"starts", format::Kind::planePoint,
                    "Points of the plane from which further orbits start, as by sectionStart"}
            .list()
            .apiOnly(),
        format::kSkip,
    });

constexpr auto kSectionStartKeys =
    joinTables(format::kSectionKeys,
               std::array{
                   kPlaneKey,
                   format::Key{"point", format::Kind::planePoint, "Where in the plane it starts"}.required(),
               });

std::vector<std::string> readPlane(const Field& field, const Model& model, const Section& section) {
  if (!field) {
    const std::array<std::string, 2> standard = defaultPlane(model, section);
    return {standard.begin(), standard.end()};
  }
  if (!field.isList() || field.items().size() != 2) field.fail("this must be two columns or formulas");
  return readTexts(field);
}

std::array<Expr, 2> axesOf(const Field& field, const std::vector<std::string>& plane, const Model& model) {
  return {readColumn(field, plane[0], model), readColumn(field, plane[1], model)};
}

PlanePoint readPlanePoint(const Field& field, const Scenario& scenario) {
  if (!field.isList() || field.items().size() != 2) field.fail("this must be two numbers");
  return {readNumber(field.items()[0], scenario), readNumber(field.items()[1], scenario)};
}

Begun beginPoincare(const AnalysisRequest& request) {
  const auto& [text, scenario, options, reader, systems] = request;
  const Model& model = *scenario.model;
  const Section section = readSection(options, model);
  const std::vector<std::string> names =
      options["columns"] ? readTexts(options["columns"]) : defaultColumns(model);
  const std::vector<std::string> plane = readPlane(options["plane"], model, section);
  PoincareRequest wanted{section,
                         parseColumns(model, names),
                         axesOf(options["plane"], plane, model),
                         options.whole("orbits"),
                         {},
                         readConstant(options["skip"], model, "s")};
  for (const Field& point : options["starts"].items())
    wanted.starts.push_back(readPlanePoint(point, scenario));
  if (wanted.starts.size() > kMaxCopies) options["starts"].fail("the limit is " + std::to_string(kMaxCopies));
  const auto job = std::make_shared<Poincare>(scenario, systems, std::move(wanted));
  const auto result = [=, kept = scenario.model] {
    PoincareResult found = job->result();
    const auto toOrbit = [&](const PoincareResult::Orbit& orbit) {
      return Datum::object()
          .with("initial", initialOf(*kept, orbit.start))
          .with("first", orbit.first)
          .with("count", orbit.count);
    };
    return Datum::object()
        .with("names", Datum::list(names))
        .with("values", Datum::columns(std::move(found.columns)))
        .with("plane", Datum::list(plane))
        .with("orbits", Datum::list(found.orbits, toOrbit))
        .with(found.outcome);
  };
  return {job, result};
}

Begun startOnSection(const AnalysisRequest& request) {
  const auto& [text, scenario, options, reader, systems] = request;
  const Model& model = *scenario.model;
  const Section section = readSection(options, model);
  const SectionPlane plane(scenario, systems, section,
                           axesOf(options["plane"], readPlane(options["plane"], model, section), model));
  const Scenario started = plane.requireStartAt(readPlanePoint(options["point"], scenario), "point");
  return finishedWith(initialOf(model, Walk(started, systems, {}).simulation().start()));
}

}  // namespace

constexpr Analysis kPoincareAnalysis{"poincare",
                                     "List the crossings of a Poincare section",
                                     {kPoincareKeys, "PoincareOptions"},
                                     beginPoincare};
constexpr Analysis kSectionStartAnalysis{
    "sectionStart", "", {kSectionStartKeys, "SectionStartOptions"}, startOnSection};

}  // namespace la
