#include "analysis/sweep.hpp"
#include "analysis/inquiry.hpp"
#include "analysis/orbit_measures.hpp"
#include "analysis/registry/family.hpp"
#include "analysis/registry/periodic.hpp"
#include "analysis/registry/registry.hpp"
#include "analysis/turns.hpp"
#include "language/names.hpp"
#include "scenario/measured.hpp"
#include "simulation/run.hpp"

namespace la {
namespace {

constexpr std::size_t kMaxCells = 1U << 20U;
constexpr std::size_t kMaxPointsInAll = 10'000'000;

constexpr std::array kAxisKeys{
    format::name("name", "A parameter, or any key of initial").required().titled("Vary"),
    format::amount("from", "The first value").required().titled("From"),
    format::amount("to", "The last value").required().titled("To"),
    format::whole("count", "Evenly spaced values, both ends included")
        .within(1, kMaxCells)
        .required()
        .titled("Values"),
    format::flag("log", "Spaces them evenly in the logarithm"),
};
constexpr format::Record kAxis{kAxisKeys, "SweepAxis"};

constexpr format::Key kOfKey =
    format::formula("of", "What is measured; by default theta, or else the first coordinate").titled("Of");
constexpr std::array kFinalKeys{kOfKey};
constexpr std::array kOverTimeKeys{kOfKey, format::kSkip};
constexpr std::array kExponentKeys{format::kSkip};
constexpr std::array kFirstEventKeys{
    format::formula("when", "Formulas, equations or CONTACT.impact, of which the first to happen counts")
        .oneOrList()
        .required()
        .titled("When any of"),
    format::kDirection.byDefault(Direction::both),
};
constexpr auto kSectionPointsKeys =
    joinTables(kFinalKeys, format::kSectionKeys,
               std::array{
                   format::whole("points", "How many of the last crossings, for a bifurcation diagram")
                       .within(1, 10'000)
                       .byDefault(64)
                       .titled("Last points"),
                   format::kSkip,
               });

constexpr std::array kOrbitReadings{
    format::word("amplitude", OrbitReading::amplitude, "Amplitude"),
    format::word("phase", OrbitReading::phase, "Phase"),
    format::word("period", OrbitReading::period, "Period"),
    format::word("multiplier", OrbitReading::multiplier, "Largest multiplier"),
};
constexpr auto kOrbitMeasureKeys =
    joinTables(kFinalKeys, format::kOrbitKeys,
               std::array{format::choice("read", kOrbitReadings, "What is read from a periodic orbit")
                              .byDefault(OrbitReading::amplitude)
                              .titled("Read")});

constexpr std::array kMeasures{
    format::word("period", Measure::Kind::period, "Period", kOverTimeKeys),
    format::word("max", Measure::Kind::max, "Largest value", kOverTimeKeys),
    format::word("min", Measure::Kind::min, "Least value", kOverTimeKeys),
    format::word("mean", Measure::Kind::mean, "Mean value", kOverTimeKeys),
    format::word("final", Measure::Kind::final, "Final value", kFinalKeys),
    format::word("lyapunov", Measure::Kind::lyapunov, "Lyapunov exponent", kExponentKeys),
    format::word("event", Measure::Kind::event, "Time of an event", kFirstEventKeys),
    format::word("section", Measure::Kind::section, "Section points", kSectionPointsKeys),
    format::word("periodic", Measure::Kind::periodic, "Periodic orbit", kOrbitMeasureKeys),
    format::word("eigenvalues", Measure::Kind::eigenvalues, "Eigenvalues of steady motion"),
};
constexpr std::array kMeasureKeys{format::choice("kind", kMeasures, "").required().titled("Measure")};
constexpr format::Record kMeasure{kMeasureKeys, "SweepMeasure"};

constexpr std::array kSweepKeys{
    format::record("x", kAxis, "The first axis").required(),
    format::record("y", kAxis, "A second axis"),
    format::record("measure", kMeasure, "What is measured in each run"),
    format::formula("ask", "Instead of a measure: questions, or names of answers").oneOrList(),
    format::whole("cells",
                  "The cells to compute, in order; by default all. Cell j * x.count + i has x[i] and y[j]")
        .list()
        .apiOnly(),
    format::whole("maxSteps", "A cell that needs more steps fails").within(1, kMaxSteps).byDefault(1'000'000),
};

Vector readAxis(const Options& axis, const Scenario& scenario) {
  const std::size_t count = axis.whole("count");
  const std::string unit = unitsOfNames(*scenario.model)(canonicalName(axis["name"].text())).value_or("");
  const double from = readNumber(axis["from"], scenario, unit);
  const double to = readNumber(axis["to"], scenario, unit);
  const bool logarithmic = axis["log"].flag();
  if (logarithmic && !(from * to > 0)) axis["log"].fail("a logarithmic axis cannot reach or cross 0");
  return axisValues(from, to, count, logarithmic);
}

Measure readMeasure(const Options& options, const Model& model) {
  using Kind = Measure::Kind;
  Measure measure;
  measure.kind = options.choice<Kind>("kind");
  if (measure.kind == Kind::eigenvalues) return measure;
  if (measure.kind == Kind::event) {
    const Field list = options["when"];
    for (const Field& when : oneOrMore(list)) measure.events.push_back(readOccasion(when, options, model));
    if (measure.events.empty()) list.fail("give at least one event");
    return measure;
  }
  if (measure.kind == Kind::section) {
    measure.section = readSection(options, model);
    measure.points = options.whole("points");
  }
  measure.skip = readConstant(options["skip"], model, "s");
  measure.of = readColumn(options["of"], columnName(options["of"], model), model);
  if (measure.kind == Kind::period && !turningOf(measure.of).when)
    options["of"].fail("the swings of an acceleration or force cannot be timed");
  return measure;
}

std::vector<std::size_t> readCells(const Field& list, std::size_t total) {
  if (!list.exists()) return firstIndices(total);
  std::vector<std::size_t> cells;
  for (const Field& item : list.items()) cells.push_back(readWhole(item, 0, total - 1));
  return cells;
}

std::array<double, 2> placeOfCell(const Vector& x, const Vector& y, std::size_t cell) {
  return {x[cell % x.size()], y.empty() ? 0 : y[cell / x.size()]};
}

// The runs of a sweep's cells.
struct CellRuns {
  Vector x;
  Vector y;
  ScenarioFamily family;
  SystemCache* systems;
  Options measureOptions;
  std::shared_ptr<const Model> model;
  Measure measure;

  std::unique_ptr<Measurement> operator()(std::size_t cell) {
    Scenario scenario = family.at(placeOfCell(x, y, cell));
    // A parameter can change a built-in's structure, and formulas belong to one model.
    if (scenario.model != model) {
      measure = readMeasure(measureOptions, *scenario.model);
      model = scenario.model;
    }
    if (measure.kind == Measure::Kind::eigenvalues) return measureEigenvalues(std::move(scenario), *systems);
    if (measure.kind != Measure::Kind::periodic)
      return beginMeasuring(measure, std::move(scenario), *systems);
    PeriodicRequest orbit = readOrbit(measureOptions, scenario);
    orbit.columns = {measure.of};
    return measureOrbit(std::move(scenario), *systems, std::move(orbit),
                        measureOptions.choice<OrbitReading>("read"));
  }
};

Sweep::Begin askingRuns(const AnalysisRequest& request, const Vector& x, const Vector& y,
                        const std::vector<Field>& names) {
  return [x, y, family = ScenarioFamily(request.reader, request.text, names), options = request.options,
          systems = &request.systems](std::size_t cell) mutable -> std::unique_ptr<Measurement> {
    Scenario scenario = family.at(placeOfCell(x, y, cell));
    std::vector<Question> questions = readQuestions(options["ask"], scenario);
    return std::make_unique<Inquiry>(std::move(scenario), std::move(questions), *systems);
  };
}

// A cell that could not begin has no points.
Datum answersOf(const Sweep& sweep, const std::vector<Question>& questions) {
  Datum answers = Datum::object();
  for (std::size_t k = 0; k < questions.size(); ++k) {
    Vector column;
    column.reserve(sweep.points().size());
    for (const Vector& cell : sweep.points()) column.push_back(cell.empty() ? kNoValue : cell[k]);
    answers.add(questions[k].name, Datum::column(std::move(column)));
  }
  return answers;
}

Datum toRemark(const Sweep::Remark& remark) {
  return Datum::object().with("cell", remark.cell).with("reason", remark.reason);
}

Begun beginSweep(const AnalysisRequest& request) {
  const auto& [text, scenario, options, reader, systems] = request;
  const Vector x = readAxis(options.part("x"), scenario);
  const Vector y = options["y"] ? readAxis(options.part("y"), scenario) : Vector{};
  if (y.size() > kMaxCells / x.size())
    options["y"]["count"].fail("there are too many cells: the limit is " + std::to_string(kMaxCells));
  std::vector<Field> names{options["x"]["name"]};
  if (options["y"]) names.push_back(options["y"]["name"]);
  const bool asks = options["ask"].exists();
  if (asks == options["measure"].exists())
    options["measure"].fail("give either a measure, or questions to ask");
  const std::vector<Question> questions =
      asks ? readQuestions(options["ask"], scenario) : std::vector<Question>{};
  const Measure measure = asks ? Measure{} : readMeasure(options.part("measure"), *scenario.model);
  if (measure.kind == Measure::Kind::periodic) readOrbit(options.part("measure"), scenario);
  if (measure.skip && measure.skip.isConstant()) transientOf(measure.skip, scenario);

  const std::size_t total = x.size() * std::max<std::size_t>(1, y.size());
  const bool withPoints =
      measure.kind == Measure::Kind::section || measure.kind == Measure::Kind::eigenvalues;
  if (std::max(measure.points, questions.size()) > kMaxPointsInAll / total)
    (asks ? options["ask"] : options["measure"]["points"])
        .fail("there are too many points: the limit is " + std::to_string(kMaxPointsInAll));

  const auto sweep = std::make_shared<Sweep>(
      readCells(options["cells"], total),
      asks
          ? askingRuns(request, x, y, names)
          : CellRuns{x, y, {reader, text, names}, &systems, options.part("measure"), scenario.model, measure},
      options.whole("maxSteps"));
  const auto result = [=, warnings = scenario.warnings] {
    return Datum::object()
        .with("x", Datum::column(x))
        .with("y", y.empty() ? Datum() : Datum::column(y))
        .with("values", Datum::borrowed(sweep->values()))
        .with("points", withPoints ? Datum::list(sweep->points(), Datum::borrowed) : Datum())
        .with("answers", asks ? answersOf(*sweep, questions) : Datum())
        .with("failures", Datum::list(sweep->failures(), toRemark))
        .with("doubts", Datum::list(sweep->doubts(), toRemark))
        .with("warnings", Datum::list(warnings));
  };
  return {sweep, result};
}

}  // namespace

constexpr Analysis kSweepAnalysis{"sweep",
                                  "Measure a run for each value of one or two parameters or start values",
                                  {kSweepKeys, "SweepOptions"},
                                  beginSweep};

}  // namespace la
