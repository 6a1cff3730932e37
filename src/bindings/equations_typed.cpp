#include "bindings/equations_typed.hpp"

#include <algorithm>
#include <cctype>

#include "language/families.hpp"
#include "language/names.hpp"
#include "language/tex.hpp"
#include "scenario/json.hpp"

namespace la {
namespace {

// "r[i=1..N]" is r[i], for "i=1..N".
TypesetLine withoutNamedRanges(const std::string& key) {
  TypesetLine line;
  int depth = 0;
  std::size_t start = 0;  // of the index that is being read
  for (std::size_t i = 0; i < key.size(); ++i) {
    const char c = key[i];
    if (depth == 1 && (c == ',' || c == ']')) {
      const std::string index = key.substr(start, i - start);
      const std::size_t equals = index.find('=');
      const bool named = equals < index.find("..");
      line.text += named ? index.substr(0, equals) : index;
      if (named) line.range += (line.range.empty() ? "" : ",") + index;
      line.text += c;
      start = i + 1;
    } else if (depth == 0) {
      line.text += c;
      start = i + 1;
    }
    if (c == '[' || c == '(') ++depth;
    if (c == ']' || c == ')') --depth;
  }
  return line;
}

class TypedSections {
 public:
  explicit TypedSections(const SyntaxOptions& syntax) : syntax_(syntax) {}

  [[nodiscard]] TypesetLine function(const std::string& letter, const Field& formula) const {
    return equated({syntax_.isDeclared(letter) ? "\\mathcal{" + letter + "}" : letter, letter}, formula);
  }

  [[nodiscard]] TypesetLine definition(const Field& member) const {
    const Field formula = member.isObject() ? member["formula"] : member;
    const bool indexed = hasIndex(member.key()) && !isSignature(member.key());
    // A list has a value for each member, so it keeps its range beside it.
    TypesetLine left =
        indexed && !formula.isList() ? withoutNamedRanges(member.key()) : TypesetLine{"", member.key()};
    left.tex = tex(left.text, indexed ? Grammar::key : Grammar::formula);
    return equated(std::move(left), formula);
  }

  [[nodiscard]] TypesetLine constraint(const Field& item) const {
    TypesetLine line = asEquation(item.isObject() ? item["equation"] : item);
    line.range = item["for"].text();
    return line;
  }

  [[nodiscard]] TypesetLine contact(const Field& item) const {
    const TypesetLine gap = value(item["gap"]);
    return {gap.tex + " \\ge 0", gap.text + " >= 0", item["for"].text()};
  }

  [[nodiscard]] TypesetLine passingConstraint(const Field& item) const {
    TypesetLine line = constraint(item);
    append(line, "while", condition(item["while"]));
    return line;
  }

  // What it sets, and then when.
  [[nodiscard]] TypesetLine event(const Field& item) const {
    TypesetLine line{"", "", item["for"].text()};
    for (const Field& member : item["set"].members()) {
      const TypesetLine right = value(member, Grammar::formula);
      const bool first = line.text.empty();
      line.tex += (first ? "" : ",\\;\\allowbreak ") +
                  tex(member.key(), hasIndex(member.key()) ? Grammar::key : Grammar::formula) +
                  " \\leftarrow " + right.tex;
      line.text += (first ? "" : ", ") + member.key() + " := " + right.text;
    }
    append(line, item["once"].flag() ? "once, when" : "when", occasion(item["when"]));
    const std::string direction = item["direction"].text();
    if (direction == "up" || direction == "down")
      append(line, direction == "up" ? "upwards" : "downwards", {});
    if (item["if"]) append(line, "if", condition(item["if"]));
    return line;
  }

 private:
  static void append(TypesetLine& line, const std::string& word, const TypesetLine& more) {
    line.tex += "\\quad \\allowbreak \\text{" + word + " }" + more.tex;
    line.text += " " + word + (more.text.empty() ? "" : " " + more.text);
  }

  [[nodiscard]] TypesetLine condition(const Field& field) const { return value(field, Grammar::formula); }

  // A contact's name may be any text, of which only letters and digits are typeset.
  [[nodiscard]] TypesetLine occasion(const Field& when) const {
    std::string words = when.text();
    const std::size_t dot = words.rfind('.');
    const bool ofContact = dot != std::string::npos && dot > 0 && words[dot - 1] != '.' &&
                           words.size() > dot + 3 && !canonicalName(words.substr(dot + 1)).empty();
    if (!ofContact) return asEquation(when);
    std::replace_if(words.begin(), words.end(), [](unsigned char c) { return std::isalnum(c) == 0; }, ' ');
    return {"\\text{" + words + "}", when.text()};
  }

  [[nodiscard]] TypesetLine asEquation(const Field& field) const {
    const TypesetLine line = value(field);
    const bool whole = parseSyntax(line.text, syntax_).back().kind == SyntaxKind::equation;
    return whole ? line : TypesetLine{line.tex + " = 0", line.text + " = 0"};
  }

  [[nodiscard]] std::string tex(const std::string& text, Grammar grammar) const {
    SyntaxOptions syntax = syntax_;
    syntax.grammar = grammar;
    return toBreakableTex(text, syntax);
  }

  [[nodiscard]] TypesetLine value(const Field& field, Grammar grammar = Grammar::equation) const {
    if (!field.isList()) {
      const std::string text = field.isText() ? field.text() : field.json().dump();
      return {tex(text, grammar), text};
    }
    TypesetLine list;
    for (const Field& item : field.items()) {
      const TypesetLine part = value(item, grammar);
      list.tex += (list.tex.empty() ? "" : ", \\allowbreak ") + part.tex;
      list.text += (list.text.empty() ? "" : ", ") + part.text;
    }
    return {"\\bigl(" + list.tex + "\\bigr)", "(" + list.text + ")"};
  }

  [[nodiscard]] TypesetLine equated(TypesetLine left, const Field& formula) const {
    const TypesetLine right = value(formula);
    left.tex += " = " + right.tex;
    left.text += " = " + right.text;
    return left;
  }

  const SyntaxOptions& syntax_;
};

}  // namespace

std::vector<TypesetSection> sectionsOfInterventions(const Field& scenario, const SyntaxOptions& syntax) {
  const TypedSections typed(syntax);
  TypesetSection constraints{
      "Constraints that begin and end", {}, "A multiplier is 0 while its constraint is off."};
  const Field model = scenario["model"];
  for (const char* key : {"constraints", "velocity_constraints"}) {
    for (const Field& item : model.isObject() ? model[key].items() : std::vector<Field>{}) {
      if (item.isObject() && item["while"]) constraints.lines.push_back(typed.passingConstraint(item));
    }
  }
  TypesetSection events{"Events that act", {}, "An event takes all its right sides first."};
  for (const Field& item : scenario["events"].items()) {
    if (!item["set"].members().empty()) events.lines.push_back(typed.event(item));
  }
  std::vector<TypesetSection> sections{constraints, events};
  std::erase_if(sections, [](const TypesetSection& section) { return section.lines.empty(); });
  return sections;
}

std::vector<TypesetSection> sectionsAsTyped(const Field& model, const SyntaxOptions& syntax) {
  const TypedSections typed(syntax);
  TypesetSection definitions{"Definitions", {}};
  for (const Field& member : model["definitions"].members())
    definitions.lines.push_back(typed.definition(member));
  TypesetSection constraints{"Constraints", {}, "Their multipliers are numbered in this order."};
  for (const char* key : {"constraints", "velocity_constraints"}) {
    for (const Field& item : model[key].items()) constraints.lines.push_back(typed.constraint(item));
  }
  TypesetSection contacts{"Contacts", {}, "A contact's force is zero while its gap is open."};
  for (const Field& item : model["contacts"].items()) contacts.lines.push_back(typed.contact(item));

  TypesetSection function{model["hamiltonian"] ? "Hamiltonian" : "Lagrangian", {}};
  if (model["hamiltonian"]) function.lines.push_back(typed.function("H", model["hamiltonian"]));
  if (model["lagrangian"]) function.lines.push_back(typed.function("L", model["lagrangian"]));
  TypesetSection equations{"Equations", {}};
  for (const Field& item : model["equations"].items()) equations.lines.push_back(typed.constraint(item));

  std::vector<TypesetSection> sections{function, equations, definitions, constraints, contacts};
  std::erase_if(sections, [](const TypesetSection& section) { return section.lines.empty(); });
  return sections;
}

}  // namespace la
