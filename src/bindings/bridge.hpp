#pragma once

#include <emscripten/val.h>

#include <span>
#include <string>

#include "expr/error.hpp"
#include "scenario/formula.hpp"
#include "scenario/reader.hpp"
#include "simulation/cursor.hpp"

namespace la {

// A reader whose errors get their fixes, in a module that holds the code for them.
struct MendingReader : ScenarioReader {
  using ScenarioReader::ScenarioReader;
  Scenario read(std::string_view bytes);
  std::string normalize(std::string_view bytes, std::string_view overridesJson);

  static inline void (*mendError)(ScenarioError&, std::string_view bytes, ScenarioReader&) = nullptr;
};

class Presentation;

// What one engine keeps between calls: the models and what was compiled for them.
struct Caches {
  MendingReader reader;
  SystemCache systems;
  std::weak_ptr<Presentation> presentation = {};  // the last motion's
};
Caches& caches();

emscripten::val succeeded(const emscripten::val& value);
// To be called while an exception is being handled.
emscripten::val failed();

// An exception that left through JavaScript would leave the C++ stack pointer behind. So it is returned as a
// value, and `unwrap` in errors.ts throws it.
template <class Work>
emscripten::val guarded(const Work& work) {
  try {
    return succeeded(work());
  } catch (...) {
    return failed();
  }
}

template <class Items, class Convert>
emscripten::val arrayOf(const Items& items, const Convert& convert) {
  emscripten::val list = emscripten::val::array();
  for (const auto& item : items) list.call<void>("push", convert(item));
  return list;
}

emscripten::val toFloat64Array(std::span<const double> values);
emscripten::val toFloat64Arrays(const std::vector<Vector>& columns);
emscripten::val toArray(const std::vector<std::string>& texts);
emscripten::val toEvents(const Scenario& scenario, const std::vector<Event>& events);
// Null for an empty text.
emscripten::val textOrNull(const std::string& text);
Vector fromNumbers(const emscripten::val& numbers);
std::vector<std::string> fromTexts(const emscripten::val& texts);

}  // namespace la
