#include "bindings/bridge.hpp"

#include <array>

#include "expr/error.hpp"
#include "models/catalogue.hpp"

namespace la {

using emscripten::val;

namespace {

val wrapped(const char* key, const val& value) {
  val outcome = val::object();
  outcome.set(key, value);
  return outcome;
}

val toFault(const ScenarioError& error) {
  val fault = wrapped("reason", val(std::string(error.what())));
  fault.set("field", error.field);
  fault.set("code", nameOf(error.code));
  if (!error.brief.empty()) fault.set("brief", error.brief);
  if (error.textOffset) fault.set("textOffset", *error.textOffset);
  if (!error.unknownName.empty()) {
    fault.set("unknownName", error.unknownName);
    fault.set("unknownOrder", error.unknownOrder);
  }
  val fixes = val::array();
  for (const auto& [label, formula] : error.fixes) {
    val fix = wrapped("label", val(label));
    fix.set("formula", formula);
    fixes.call<void>("push", fix);
  }
  fault.set("fixes", fixes);
  fault.set("toDefine", toArray(error.toDefine));
  if (!error.span) return fault;
  val span = wrapped("start", val(error.span->start));
  span.set("end", error.span->end);
  fault.set("span", span);
  fault.set("formula", error.formula);
  return fault;
}

}  // namespace

Scenario MendingReader::read(std::string_view bytes) {
  try {
    return ScenarioReader::read(bytes);
  } catch (ScenarioError& error) {
    if (mendError != nullptr) mendError(error, bytes, *this);
    throw;
  }
}

std::string MendingReader::normalize(std::string_view bytes, std::string_view overridesJson) {
  try {
    return ScenarioReader::normalize(bytes, overridesJson);
  } catch (ScenarioError& error) {
    if (mendError != nullptr) mendError(error, bytes, *this);
    throw;
  }
}

Caches& caches() {
  static Caches kept{MendingReader(builtInCatalogue()), {}};
  return kept;
}

val succeeded(const val& value) { return wrapped("value", value); }

val failed() {
  try {
    throw;
  } catch (const ScenarioError& error) {
    return wrapped("fault", toFault(error));
  } catch (const std::exception& error) {
    return wrapped("failure", val(std::string(error.what())));
  }
}

val toFloat64Array(std::span<const double> values) {
  return val(emscripten::typed_memory_view(values.size(), values.data())).call<val>("slice");
}

val toFloat64Arrays(const std::vector<Vector>& columns) {
  val arrays = val::array();
  for (std::size_t i = 0; i < columns.size(); ++i) arrays.set(i, toFloat64Array(columns[i]));
  return arrays;
}

val toArray(const std::vector<std::string>& texts) { return val::array(texts); }

val toEvents(const Scenario& scenario, const std::vector<Event>& events) {
  constexpr std::array kKinds{"crossing", "impact", "rest", "release", "stick", "slip"};
  val list = val::array();
  for (std::size_t i = 0; i < events.size(); ++i) {
    const Event& event = events[i];
    val entry = wrapped("t", val(event.t));
    entry.set("kind", kKinds.at(static_cast<std::size_t>(event.kind)));
    entry.set("name", event.kind == EventKind::crossing ? scenario.events[event.index].name
                                                        : ownerOf(*scenario.model, event.kind, event.index));
    list.set(i, entry);
  }
  return list;
}

val textOrNull(const std::string& text) { return text.empty() ? val::null() : val(text); }

Vector fromNumbers(const val& numbers) { return emscripten::convertJSArrayToNumberVector<double>(numbers); }

std::vector<std::string> fromTexts(const val& texts) {
  return emscripten::vecFromJSArray<std::string>(texts);
}

}  // namespace la
