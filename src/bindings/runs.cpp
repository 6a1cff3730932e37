#include "bindings/bind.hpp"
#include "language/warnings.hpp"
#include "scenario/events.hpp"
#include "scenario/formula.hpp"
#include "simulation/run.hpp"

namespace la {
namespace {

using emscripten::val;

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
  if (!at.isNull()) {
    const Scope scope = scopeOf(*scenario.model, scenario.parameters);
    request.at = inField(
        "at", [&] { return eventsMeantBy(at.as<std::string>(), *scenario.model, scope, scenario.events); });
  }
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
