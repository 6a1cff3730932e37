#include <algorithm>

#include "bindings/bind.hpp"
#include "bindings/bridge.hpp"
#include "bindings/equations_typed.hpp"
#include "language/families.hpp"
#include "language/names.hpp"
#include "language/tex.hpp"
#include "mechanics/exposition.hpp"
#include "notation/translate_scenario.hpp"
#include "scenario/document.hpp"
#include "scenario/json.hpp"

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
  const std::vector<std::string> keys = fromTexts(names);
  const bool isKey = hasIndex(formula) && std::find(keys.begin(), keys.end(), formula) != keys.end();
  const Grammar grammar = equation ? Grammar::equation : Grammar::formula;
  return val(toTex(formula, syntaxFor(keys, isKey ? Grammar::key : grammar)));
}

std::vector<std::string> keysOf(const Model& model) {
  std::vector<std::string> keys = model.names();
  for (const auto& [name, components] : model.compounds.vectors) keys.push_back(name);
  for (const auto& [name, members] : model.compounds.families)
    keys.insert(keys.end(), {name + "[]", "p_" + name + "[]"});
  for (const OwnFunction& function : model.compounds.functions) keys.push_back(function.name + "()");
  return keys;
}

TypesetSection typesetPassage(const Passage& passage, const SyntaxOptions& syntax) {
  TypesetSection section{passage.title, {}, passage.note};
  section.lines.reserve(passage.equations.size());
  for (std::size_t i = 0; i < passage.equations.size(); ++i) {
    const std::string& text = passage.equations[i];
    SyntaxOptions own = syntax;
    if (text.find(" <= ") != std::string::npos) own.grammar = Grammar::formula;  // a bound is a condition
    section.lines.push_back({toTex(text, own), text, passage.ranges.empty() ? "" : passage.ranges[i]});
  }
  return section;
}

bool readsBestAsTyped(const Model& model, const Field& source) {
  const auto& [vectors, families, functions] = model.compounds;
  return source.isObject() &&
         !(model.equations.empty() && vectors.empty() && families.empty() && functions.empty());
}

val equations(const std::string& text) {
  const Json document = parseDocument(text);
  const Scenario scenario = caches().reader.read(text);
  const Model& model = *scenario.model;
  const Field source = Field(document, "")["model"];
  const SyntaxOptions syntax = syntaxFor(keysOf(model), Grammar::equation);
  SyntaxOptions ranges = syntax;
  ranges.grammar = Grammar::ranges;

  std::vector<TypesetSection> sections;
  if (readsBestAsTyped(model, source)) {
    sections = sectionsAsTyped(source, syntax);
    if (!model.bodies.empty() && source["lagrangian"]) {
      sections[0].note = "The bodies add their own kinetic and potential energy to this.";
    } else if (!model.bodies.empty() && model.hasFunction) {
      sections.insert(sections.begin(), typesetPassage(expoundFunction(model), syntax));
    }
    sections.push_back(typesetPassage(expoundMotion(model), syntax));
    for (const Passage& passage : expoundFriction(model)) sections.push_back(typesetPassage(passage, syntax));
  } else {
    for (const Passage& passage : expound(model)) sections.push_back(typesetPassage(passage, syntax));
  }
  // The equations of motion stay last.
  const std::vector<TypesetSection> interventions = sectionsOfInterventions({document, ""}, syntax);
  sections.insert(sections.end() - 1, interventions.begin(), interventions.end());
  const auto describeLine = [&](const TypesetLine& line) {
    val described = val::object();
    described.set("tex", line.range.empty() ? line.tex : line.tex + ", \\quad " + toTex(line.range, ranges));
    described.set("text", line.text);
    if (!line.range.empty()) described.set("range", line.range);
    return described;
  };
  return arrayOf(sections, [&](const TypesetSection& section) {
    val described = val::object();
    described.set("title", section.title);
    described.set("lines", arrayOf(section.lines, describeLine));
    described.set("note", section.note);
    return described;
  });
}

std::string translate(const std::string& text) { return translateScenario(text, caches().reader); }

EMSCRIPTEN_BINDINGS(equations) {
  bindFunction<&translate>("translate");
  bindFunction<&typeset>("typeset");
  bindFunction<&equations>("equations");
}

}  // namespace
}  // namespace la
