#include <algorithm>

#include "bindings/bind.hpp"
#include "bindings/bridge.hpp"
#include "language/names.hpp"
#include "language/tex.hpp"
#include "mechanics/exposition.hpp"
#include "notation/translate_scenario.hpp"

namespace la {
namespace {

using emscripten::val;

SyntaxOptions syntaxFor(std::vector<std::string> names, bool equation) {
  for (std::string& name : names) name = canonicalName(name);
  const auto isDeclared = [names = std::move(names)](const std::string& name) {
    return std::find(names.begin(), names.end(), name) != names.end();
  };
  return {isDeclared, equation};
}

val typeset(const std::string& formula, const val& names, bool equation) {
  return val(toTex(formula, syntaxFor(fromTexts(names), equation)));
}

val equations(const std::string& text) {
  const Scenario scenario = caches().reader.read(text);
  const SyntaxOptions syntax = syntaxFor(scenario.model->names(), true);
  val sections = val::array();
  for (const Passage& passage : expound(*scenario.model)) {
    val lines = val::array();
    for (const std::string& equation : passage.equations) {
      val line = val::object();
      line.set("tex", toTex(equation, syntax));
      line.set("text", equation);
      lines.call<void>("push", line);
    }
    val section = val::object();
    section.set("title", passage.title);
    section.set("lines", lines);
    section.set("note", passage.note);
    sections.call<void>("push", section);
  }
  return sections;
}

std::string translate(const std::string& text) { return translateScenario(text, caches().reader); }

EMSCRIPTEN_BINDINGS(equations) {
  bindFunction<&translate>("translate");
  bindFunction<&typeset>("typeset");
  bindFunction<&equations>("equations");
}

}  // namespace
}  // namespace la
