#include "bindings/bind.hpp"
#include "language/names.hpp"
#include "language/suggest.hpp"
#include "language/unicode.hpp"
#include "language/warnings.hpp"
#include "scenario/events.hpp"
#include "scenario/formula.hpp"
#include "scenario/json.hpp"
#include "simulation/run.hpp"

namespace la {
namespace {

using emscripten::val;

// The events of that name. Anything else that a `when` could be is added to the scenario.
std::vector<std::size_t> eventsMeantBy(const std::string& at, Scenario& scenario) {
  std::vector<std::size_t> found;
  std::vector<std::string> names;
  for (const NamedEvent& event : scenario.events) {
    if (event.name == at) found.push_back(names.size());
    names.push_back(event.name);
  }
  if (!found.empty()) return found;
  const Model& model = *scenario.model;
  const auto named = [&](const Contact& contact) { return contact.name == at; };
  const bool contact = std::ranges::any_of(model.contacts, named);
  if (!contact && !canonicalName(at).empty() && !model.find(canonicalName(at)))
    throw ScenarioError("at", inQuotes(at) + " is not an event" + suggestion(at, names, "events"));
  Json list = Json::array();
  list[0]["when"] = contact ? at + ".impact" : at;
  try {
    scenario.events.push_back(readEvents({list, ""}, model, scopeOf(model, scenario.parameters))[0]);
  } catch (ScenarioError& error) {
    error.field = "at";
    throw;
  }
  return {names.size()};
}

val runScenario(const std::string& text, const val& names, const val& times, std::size_t samples,
                const val& at) {
  Scenario scenario = caches().reader.read(text);
  const std::vector<std::string> columns =
      names.isNull() ? defaultColumns(*scenario.model) : fromTexts(names);
  const FormulaWarnings ofColumns;
  RunRequest request{parseColumns(*scenario.model, columns), {}, samples};
  scenario.warnings.insert(scenario.warnings.end(), ofColumns.list().begin(), ofColumns.list().end());
  if (!times.isNull()) request.times = fromNumbers(times);
  const std::size_t own = scenario.events.size();
  if (!at.isNull()) request.at = eventsMeantBy(at.as<std::string>(), scenario);
  RunResult result = run(scenario, caches().systems, request);
  std::erase_if(result.events,
                [&](const Event& event) { return event.kind == EventKind::crossing && event.index >= own; });
  val answer = val::object();
  answer.set("names", toArray(columns));
  answer.set("values", toFloat64Arrays(result.columns));
  answer.set("events", toEvents(scenario, result.events));
  answer.set("warnings", toArray(result.warnings));
  answer.set("end", result.end);
  answer.set("stopped", textOrNull(result.stopped));
  answer.set("steps", result.steps);
  return answer;
}

EMSCRIPTEN_BINDINGS(runs) { bindFunction<&runScenario>("run"); }

}  // namespace
}  // namespace la
