#include "analysis/fit/fit.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/registry/family.hpp"
#include "analysis/registry/registry.hpp"
#include "language/unicode.hpp"
#include "language/warnings.hpp"
#include "mechanics/model_units.hpp"
#include "scenario/formula.hpp"
#include "scenario/unit_check.hpp"

namespace la {
namespace {

constexpr std::size_t kMostFitRows = 1'000'000;
constexpr std::size_t kMostFitValues = 50;
constexpr std::size_t kMostMatches = 50;

constexpr std::array kMatchKeys{
    format::formula("formula", "What was measured, as a column or formula").required(),
    format::number("values", "A reading for each time; NaN for none").list().required(),
    format::text("unit", "That of the readings, if it is not the formula's"),
};
constexpr format::Record kMatch{kMatchKeys, "PlainFitMatch"};

constexpr std::array kFitKeys{
    format::number("times", "The model's time at each row, in any order").list().required(),
    format::text("timeUnit", "That of the times, if it is not the second"),
    format::record("match", kMatch, "The columns of readings").list().required(),
    format::name("vary", "The parameters and start values to find").list().required(),
    format::amount("from", "Leave out the readings before this time").in("s"),
    format::amount("until", "Leave out the readings after this time").in("s"),
};

// What takes numbers in the unit at `field` to `wanted`, or to SI where that is not known.
double factorOfUnit(const Field& field, const std::optional<Unit>& wanted, const std::string& subject) {
  const std::string text = field.text();
  if (text.empty()) return 1;
  const std::optional<Unit> given = readUnit(text);
  if (!given) {
    FormulaWarnings::add(inQuotes(text) + " is not a unit that is known here, so the readings of " + subject +
                         " are taken as they are.");
    return 1;
  }
  if (!wanted) return given->factor;
  if (!sameDimension(*given, *wanted))
    field.fail("the readings are in " + text + ", but " + subject + " is " + inUnit(*wanted));
  return conversion(*given, *wanted);
}

Vector readScaled(const Options& options, std::string_view name, double factor) {
  Vector numbers = options.numbers(name);
  if (numbers.size() > kMostFitRows)
    options[name].fail("there are " + std::to_string(numbers.size()) + " rows, and the limit is " +
                       std::to_string(kMostFitRows));
  for (std::size_t row = 0; row < numbers.size(); ++row) {
    numbers[row] *= factor;
    if (std::abs(numbers[row]) > kEnormous)
      options[name].fail("row " + std::to_string(row + 1) + " is infinite, or too large");
  }
  return numbers;
}

Vector readMatched(const Options& match, const Model& model, std::size_t rows) {
  const Field formula = match["formula"];
  if (!formula.isText()) formula.expected("a column or formula, in quotes");
  const std::optional<InferredUnit> unit = ModelUnits(model).of(readColumn(formula, formula.text(), model));
  const std::optional<Unit> wanted = unit && unit->isFirm() ? std::optional(unit->unit) : std::nullopt;
  Vector values = readScaled(match, "values", factorOfUnit(match["unit"], wanted, formula.text()));
  if (values.size() != rows)
    match["values"].fail("there are " + std::to_string(values.size()) + " values for " +
                         std::to_string(rows) + " times");
  return values;
}

// The rows from `from` until `until` that have a reading, in order of time.
Readings chooseRows(const Readings& all, const Options& options, const Scenario& scenario) {
  const double from = options.number("from", scenario).value_or(-kInfinity);
  const double until = options.number("until", scenario).value_or(kInfinity);
  if (until <= from) options["until"].fail("this must be after " + roughly(from) + ", where the fit begins");
  std::vector<std::size_t> rows;
  std::size_t timeless = 0;
  for (std::size_t row = 0; row < all.times.size(); ++row) {
    if (std::ranges::all_of(all.columns, [&](const Vector& column) { return std::isnan(column[row]); }))
      continue;
    const double t = all.times[row];
    // A time that was converted may have been rounded past the end that it is meant to be on.
    const double slack = kNoiseMargin * kEpsilon * std::abs(t);
    if (std::isnan(t)) ++timeless;
    if (t + slack >= from && t - slack <= until) rows.push_back(row);
  }
  if (timeless > 0)
    FormulaWarnings::add("Rows with a reading but no time were left out: " + std::to_string(timeless) + ".");
  std::ranges::stable_sort(rows, {}, [&](std::size_t row) { return all.times[row]; });
  const auto chosen = [&](const Vector& column) {
    Vector part;
    part.reserve(rows.size());
    for (const std::size_t row : rows) part.push_back(column[row]);
    return part;
  };
  Readings readings{chosen(all.times), {}};
  readings.columns.reserve(all.columns.size());
  for (const Vector& column : all.columns) readings.columns.push_back(chosen(column));
  return readings;
}

void checkReadings(const Readings& readings, const Options& options, std::size_t varied) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < readings.columns.size(); ++i) {
    const auto own =
        std::ranges::count_if(readings.columns[i], [](double value) { return !std::isnan(value); });
    if (own == 0) options["match"].item(i)["values"].fail("there are no readings in the time that is fitted");
    count += static_cast<std::size_t>(own);
  }
  if (count <= varied) {
    options["vary"].fail("a fit needs more readings than values to vary, but has " + std::to_string(count) +
                         " for " + std::to_string(varied));
  }
  if (readings.times[0] < 0) {
    options["times"].fail("the readings begin at t = " + roughly(readings.times[0]) +
                          ", before the motion does. Fit from 0 to leave the earlier ones out");
  }
  if (readings.times.back() == 0) options["times"].fail("every reading is at t = 0");
}

std::vector<Field> itemsUpTo(const Field& list, std::size_t most) {
  std::vector<Field> items = list.items();
  if (items.empty() || items.size() > most)
    list.fail("this must be a list of 1 to " + std::to_string(most) + " items");
  return items;
}

FitProblem readFitProblem(const AnalysisRequest& request) {
  const auto& [text, scenario, options, reader, systems] = request;
  const std::vector<Field> names = itemsUpTo(options["vary"], kMostFitValues);
  const auto family = std::make_shared<ScenarioFamily>(reader, text, names);
  const Vector guesses = family->ownValues(scenario, systems);
  FitProblem problem;
  for (std::size_t j = 0; j < names.size(); ++j) {
    const std::string& name = family->nameOf(j);
    if (std::ranges::count(scenario.model->structure, name, &StructuralValue::name) > 0)
      names[j].fail(name + " sets how many parts the model has, and so cannot be fitted");
    problem.varied.push_back({name, guesses[j], family->isParameter(j)});
  }
  problem.scenarioAt = [family](std::span<const double> values) { return family->at(values); };

  Readings all{readScaled(options, "times", factorOfUnit(options["timeUnit"], kSecond, "the time")), {}};
  std::vector<std::string> formulas;
  for (const Field& item : itemsUpTo(options["match"], kMostMatches)) {
    all.columns.push_back(readMatched(options.part("match", item), *scenario.model, all.times.size()));
    formulas.push_back(item["formula"].text());
  }
  problem.formulasOf = [formulas](const Model& model) { return parseColumns(model, formulas); };
  problem.readings = chooseRows(all, options, scenario);
  checkReadings(problem.readings, options, names.size());
  return problem;
}

Datum describeFit(const Fit& fit) {
  const std::vector<VariedValue>& varied = fit.problem().varied;
  const FitResult& found = fit.found();
  const auto byName = [&](std::span<const double> numbers) {
    Datum object = Datum::object();
    for (std::size_t j = 0; j < varied.size(); ++j) object.add(varied[j].name, numbers[j]);
    return object;
  };
  Datum correlations = Datum::object();
  for (std::size_t j = 0; j < varied.size(); ++j)
    correlations.add(varied[j].name, byName(found.certainty.correlations.row(j)));
  const auto namesOf = [&](const std::vector<std::size_t>& group) {
    return Datum::list(group, [&](std::size_t j) { return Datum(varied[j].name); });
  };
  return Datum::object()
      .with("values", byName(found.values))
      .with("uncertainties", byName(found.certainty.errors))
      .with("correlations", std::move(correlations))
      .with("rms", found.rms)
      .with("converged", found.converged)
      .with("inseparable", Datum::list(found.certainty.inseparable, namesOf))
      .with("times", Datum::borrowed(fit.problem().readings.times))
      .with("residuals", Datum::list(found.residuals, Datum::borrowed))
      .with("warnings", Datum::list(found.warnings));
}

Begun beginFit(const AnalysisRequest& request) {
  const auto job = std::make_shared<Fit>(readFitProblem(request), request.systems);
  return {job, [job] { return describeFit(*job); }};
}

}  // namespace

// Its command reads a file, and so is written out in src/cli.
constexpr Analysis kFitAnalysis{"fit", "", {kFitKeys, "PlainFitOptions"}, beginFit};

}  // namespace la
