#include "notation/paste_lines.hpp"

#include <algorithm>
#include <map>

#include "language/names.hpp"
#include "notation/mend_words.hpp"

namespace la {
namespace {

constexpr auto kNowhere = std::string::npos;

std::string stripped(std::string_view text, std::string_view ends = " \t\r\n") {
  const std::size_t first = text.find_first_not_of(ends);
  return first == kNowhere ? "" : std::string(text.substr(first, text.find_last_not_of(ends) + 1 - first));
}

bool holds(std::string_view text, std::string_view part) { return text.find(part) != kNowhere; }

// Puts `with` in place of each stretch from `opening` to `closing`, or to the end.
void replaceStretches(std::string& text, std::string_view opening, std::string_view closing,
                      std::string_view with) {
  for (std::size_t at = text.find(opening); at != kNowhere; at = text.find(opening, at + with.size())) {
    const std::size_t end = text.find(closing, at + opening.size());
    text.replace(at, end == kNowhere ? kNowhere : end + closing.size() - at, with);
  }
}

std::string withoutWrapping(std::string text) {
  replaceStretches(text, "(*", "*)", " ");
  for (const char* comment : {"#", "%", "//"}) replaceStretches(text, comment, "\n", "\n");
  for (const char* command : {"\\begin{", "\\end{", "\\label{", "\\tag{"})
    replaceStretches(text, command, "}", "\n");
  for (const char* prompt : {"In[", "In ["}) replaceStretches(text, prompt, ":", "\n");
  for (const char* continued : {"...\n", "...\r\n"}) replaceStretches(text, continued, "", " ");
  for (const char* end : {"\\\\", "$", "\\qquad", "\\quad", ">>>"}) replaceStretches(text, end, "", "\n");
  for (const char* mark : {"\\\n", "\\\r\n", "&", "\\nonumber", "\\notag"})
    replaceStretches(text, mark, "", " ");
  for (const char* sign : {":=", "\\equiv"}) replaceStretches(text, sign, "", "=");
  // \[Theta] is one of Mathematica's letters.
  if (holds(text, "\\]")) {
    for (const char* mark : {"\\[", "\\]"}) replaceStretches(text, mark, "", "\n");
  }
  return text;
}

// Cuts at any of these marks outside brackets. In LaTeX's \, and \; they are spaces.
std::vector<std::string> cutAt(const std::string& text, std::string_view marks) {
  std::vector<std::string> parts(1);
  int depth = 0;
  char before = 0;
  for (const char c : text) {
    depth = std::max(0, depth + int{holds("([{", {&c, 1})} - int{holds(")]}", {&c, 1})});
    if (depth == 0 && holds(marks, {&c, 1}) && (before != '\\' || c == '\n'))
      parts.emplace_back();
    else
      parts.back() += c;
    before = c;
  }
  for (std::string& part : parts) part = stripped(part);
  return parts;
}

// A long formula is broken before or after an operator.
std::vector<std::string> statementsOf(const std::string& text) {
  std::vector<std::string> statements;
  for (const std::string& line : cutAt(text, "\n;")) {
    if (line.empty()) continue;
    const bool goesOn = !statements.empty() && !statements.back().ends_with("import *") &&
                        (holds("+-*/=", statements.back().substr(statements.back().size() - 1)) ||
                         holds("+-*/=", line.substr(0, 1)) || line.starts_with("−"));
    if (goesOn)
      statements.back() += " " + line;
    else
      statements.push_back(line);
  }
  return statements;
}

std::vector<std::string> wordsOf(const std::string& list) {
  std::vector<std::string> words = cutAt(stripped(list, " ()[]"), ", ");
  std::erase(words, "");
  return words;
}

// The m of "l = 0.5 m" is no mass.
std::string withoutUnit(const std::string& value) {
  const std::size_t end = value.find_first_not_of("0123456789.eE+-");
  if (end == 0 || end == kNowhere || value[end] != ' ') return value;
  std::string number = value.substr(0, end);
  const std::string unit = stripped(value.substr(end));
  if (isOneOf(unit, "kg m s N J m/s m/s^2 m/s² N/m rad rad/s")) return number;
  if (unit == "cm") return number + "/100";
  return isOneOf(unit, "mm g ms") ? number + "/1000" : value;
}

// The (2.1) after a book's equation is no factor.
std::string withoutNumber(const std::string& formula) {
  const std::size_t opening = formula.find_last_not_of("0123456789.", formula.size() - 2);
  if (!formula.ends_with(')') || opening == kNowhere || opening < 2 || formula[opening] != '(')
    return formula;
  const std::string before = stripped(formula.substr(0, opening), " \t,.");
  if (before.empty() || !holds(" \t", formula.substr(opening - 1, 1))) return formula;
  const Words words(before);
  const bool operand = holds("+-*/^", before.substr(before.size() - 1)) || words.isFunction(words.size() - 1);
  return operand ? formula : stripped(formula.substr(0, formula.find_last_not_of(" \t,.", opening - 1) + 1));
}

class LineReader {
 public:
  void read(const std::string& statement) {
    const std::string first = statement.substr(0, statement.find_first_of(" (["));
    if (isOneOf(first, "import from clear clc close restart with using Clear ClearAll assume print display"))
      return;
    if (first == "syms") return declareAll(cutAt(statement.substr(first.size()), " "), false);
    const std::vector<std::string> sides = cutAt(statement, "=");
    if (sides.size() == 1) return add("", statement, statement);
    if (declares(sides[0], sides[1]) || readsList(statement)) return;
    add(sides[0], sides.back(), statement);
  }

  PastedLines result;

 private:
  void add(std::string left, std::string right, const std::string& whole) {
    // The sentence's own punctuation.
    while (right.ends_with(',') || right.ends_with('.') || right.ends_with(':')) {
      right.pop_back();
      if (right.ends_with('\\')) right.pop_back();
      right = stripped(right);
    }
    if (left.ends_with('+') || left.ends_with('-')) {
      right = left + " (" + right + ")";
      left = stripped(left.substr(0, left.size() - 1));
    }
    right = withoutNumber(right);
    if (!left.empty()) right = withoutUnit(right);
    if (!right.empty()) result.lines.push_back({std::move(left), std::move(right), whole});
  }

  void declareAll(const std::vector<std::string>& words, bool moving) {
    for (const std::string& word : words) {
      const std::string name = canonicalName(word.substr(0, word.find('(')));
      if (name.empty() || isOneOf(name, "t real positive")) continue;
      result.symbols.push_back(name);
      if (moving || holds(word, "(")) result.moving.push_back(name);
    }
  }

  bool declares(const std::string& left, const std::string& right) {
    const std::string called = right.substr(0, right.find('('));
    const std::string function = called.substr(called.rfind('.') + 1);
    if (right.ends_with("._t")) return true;
    if (right == left + "(t)") {
      declareAll({left}, true);
      return true;
    }
    if (!isOneOf(function, "symbols Symbol var sym Function dynamicsymbols") || called == right) return false;
    const std::vector<std::string> arguments = cutAt(stripped(right.substr(called.size()), "()"), ",");
    const std::vector<std::string> names = wordsOf(left);
    const bool dynamic = function == "dynamicsymbols";
    const bool rates = dynamic && arguments.size() == 2 && arguments[1].ends_with('1');
    const std::vector<std::string> printed = wordsOf(stripped(arguments[0], "'\""));
    for (std::size_t i = 0; dynamic && i < std::min(names.size(), printed.size()); ++i) {
      const auto variable = variables_.try_emplace(printed[i], rates ? printed[i] : names[i]).first;
      if (rates) add(names[i], variable->second + "'", left);
    }
    if (!rates) declareAll(names, dynamic || holds(right, "Function"));
    return true;
  }

  // m = 1, g = 9.81 and m, g = 1, 9.81
  bool readsList(const std::string& statement) {
    std::vector<std::string> items = cutAt(statement, ",");
    std::erase(items, "");
    if (items.size() < 2) return false;
    if (std::ranges::all_of(items, [](const std::string& item) { return holds(item, "="); })) {
      for (const std::string& item : items) read(item);
      return true;
    }
    const std::vector<std::string> sides = cutAt(statement, "=");
    const std::vector<std::string> names = cutAt(sides[0], ",");
    const std::vector<std::string> values = cutAt(sides[1], ",");
    if (names.size() != values.size()) return false;
    for (std::size_t i = 0; i < names.size(); ++i) add(names[i], values[i], names[i] + " = " + values[i]);
    return true;
  }

  std::map<std::string, std::string> variables_;  // th by theta, after th = dynamicsymbols('theta')
};

}  // namespace

PastedLines pastedLines(std::string_view text) {
  LineReader reader;
  for (const std::string& statement : statementsOf(withoutWrapping(std::string(text))))
    reader.read(statement);
  return std::move(reader.result);
}

}  // namespace la
