#include "bindings/equations_described.hpp"

#include <algorithm>

#include "bindings/bridge.hpp"
#include "language/families.hpp"
#include "language/glyph.hpp"
#include "language/names.hpp"
#include "language/tex.hpp"
#include "language/tex_width.hpp"
#include "mechanics/legend.hpp"

namespace la {
namespace {

// In em, beside the indent: LaTeX's article has 34.5.
constexpr double kPageWidth = 30;

std::vector<std::string> keysOf(const Model& model) {
  std::vector<std::string> keys = model.names();
  for (const auto& [name, components] : model.compounds.vectors) keys.push_back(name);
  for (const auto& [name, members] : model.compounds.families)
    keys.insert(keys.end(), {name + "[]", "p_" + name + "[]"});
  for (const OwnFunction& function : model.compounds.functions) keys.push_back(function.name + "()");
  return keys;
}

std::string pageSource(const std::vector<std::string>& lines) {
  std::string source;
  for (const std::string& line : lines) {
    const char* indent = "& ";
    for (const std::string& piece : brokenTex(line, kPageWidth)) {
      source += (source.empty() ? "" : " \\\\\n") + (indent + piece);
      indent = "& \\qquad {}";
    }
  }
  const std::string_view hint = "\\allowbreak ";
  for (std::size_t at = source.find(hint); at != std::string::npos; at = source.find(hint, at))
    source.replace(at, hint.size(), " ");
  return lines.empty() ? "" : "\\begin{aligned}\n" + source + "\n\\end{aligned}";
}

// An event's line has words that are no formulas, such as a contact's name.
std::vector<std::string> namesAmongWords(const std::string& text) {
  std::vector<std::string> names;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find(' ', start), text.size());
    try {
      for (std::string& name : namesIn(text.substr(start, end - start))) names.push_back(std::move(name));
    } catch (const ScenarioError&) {
      continue;
    }
  }
  return names;
}

emscripten::val describeLegend(const Model& model, const Glossary& glossary, const TypesetSection& section) {
  std::vector<std::string> names;
  for (const TypesetLine& line : section.lines) {
    for (const std::string& used : namesAmongWords(line.text + " " + line.range)) {
      std::string name(splitDots(used).base);
      if (std::ranges::find(names, name) == names.end()) names.push_back(std::move(name));
    }
  }
  emscripten::val legend = emscripten::val::array();
  for (const std::string& name : names) {
    const std::string meaning = legendOf(model, glossary, name);
    if (meaning.empty() || name == "lagrangian" || name == "energy") continue;
    emscripten::val entry = emscripten::val::object();
    entry.set("name", name);
    entry.set("tex", nameTex(name));
    entry.set("meaning", meaning);
    legend.call<void>("push", entry);
  }
  return legend;
}

}  // namespace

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

SyntaxOptions syntaxFor(const Model& model) { return syntaxFor(keysOf(model), Grammar::equation); }

emscripten::val describeSections(const Model& model, const std::vector<TypesetSection>& sections) {
  const SyntaxOptions ranges = syntaxFor(keysOf(model), Grammar::ranges);
  const Glossary glossary(model);
  return arrayOf(sections, [&](const TypesetSection& section) {
    std::vector<std::string> typeset;
    const auto describeLine = [&](const TypesetLine& line) {
      typeset.push_back(line.range.empty() ? line.tex
                                           : line.tex + ", \\quad \\allowbreak " + toTex(line.range, ranges));
      emscripten::val described = emscripten::val::object();
      described.set("tex", typeset.back());
      described.set("text", line.text);
      if (!line.range.empty()) described.set("range", line.range);
      return described;
    };
    emscripten::val described = emscripten::val::object();
    described.set("title", section.title);
    described.set("lines", arrayOf(section.lines, describeLine));
    described.set("note", section.note);
    described.set("abbreviations", section.abbreviations);
    described.set("legend", describeLegend(model, glossary, section));
    described.set("source", pageSource(typeset));
    return described;
  });
}

}  // namespace la
