#include <algorithm>

#include "bindings/bind.hpp"
#include "bindings/bridge.hpp"
#include "language/families.hpp"
#include "language/names.hpp"
#include "language/tex.hpp"
#include "mechanics/exposition.hpp"
#include "notation/translate_scenario.hpp"

namespace la {
namespace {

using emscripten::val;

// A function or a family is named by its key, as in U(r) or q[1..N].
SyntaxOptions syntaxFor(const std::vector<std::string>& keys, Grammar grammar) {
  std::unordered_map<std::string, Compound> kinds;
  for (const std::string& key : keys) {
    const Compound kind = isSignature(key) ? Compound::function
                          : hasIndex(key)  ? Compound::family
                                           : Compound::none;
    Compound& known = kinds[canonicalName(key.substr(0, key.find_first_of("([")))];
    known = std::max(known, kind);
  }
  const auto compound = [kinds](const std::string& name) {
    const auto found = kinds.find(std::string(splitDots(name).base));
    return found == kinds.end() ? Compound::none : found->second;
  };
  return {[kinds](const std::string& name) { return kinds.contains(name); }, grammar, compound};
}

val typeset(const std::string& formula, const val& names, bool equation) {
  return val(toTex(formula, syntaxFor(fromTexts(names), equation ? Grammar::equation : Grammar::formula)));
}

val equations(const std::string& text) {
  const Scenario scenario = caches().reader.read(text);
  const SyntaxOptions syntax = syntaxFor(scenario.model->names(), Grammar::equation);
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
