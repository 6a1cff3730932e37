#include "notation/mend_fields.hpp"

#include <algorithm>

#include "language/names.hpp"
#include "language/unicode.hpp"
#include "notation/mend.hpp"
#include "notation/mend_slips.hpp"
#include "notation/mend_words.hpp"
#include "scenario/field.hpp"

namespace la {
namespace {

// What stands to the left and the right of a mark.
std::pair<std::string, std::string> sidesOf(const std::string& text, std::size_t at, std::size_t width) {
  const auto trimmed = [](const std::string& side) {
    const std::size_t first = side.find_first_not_of(" \t\n\r");
    return first == std::string::npos ? "" : side.substr(first, side.find_last_not_of(" \t\n\r") + 1 - first);
  };
  return {trimmed(text.substr(0, at)), trimmed(text.substr(at + width))};
}

bool isNewtonsLaw(const std::string& formula) {
  const Words words(formula);
  const bool accelerates =
      std::ranges::any_of(words, [](const Token& word) { return splitDots(word.name).order == 2; });
  const bool force = words[0].name == "F" && words[1].mark == '=' && words.size() <= 5 &&
                     (words.uses("ma") || (words.uses("m") && words.uses("a")));
  return accelerates || force || formula.find("\\ddot") != std::string::npos;
}

// T - V or T - U, perhaps after "L =", with neither defined.
bool explainEnergies(ScenarioError& error, const Words& words, const Vocabulary& vocabulary) {
  const std::size_t first = words[1].mark == '=' ? 2 : 0;
  const std::string& kinetic = words[first].name;
  const std::string& potential = words[first + 2].name;
  const bool shaped =
      words.size() == first + 3 && (words[first + 1].mark == '-' || words[first + 1].mark == '+');
  if (!shaped || !isOneOf(kinetic, "T K KE") || !isOneOf(potential, "V U PE")) return false;
  if (vocabulary.names.contains(kinetic) || vocabulary.names.contains(potential)) return false;
  error.toDefine = {kinetic, potential};
  reword(error, kinetic + " and " + potential +
                    " are not defined: write the two energies out, as in 1/2 m y'^2 - m g y, or define each");
  return true;
}

// a > b holds where a - b is positive.
std::string gapOf(const std::string& condition) {
  for (const std::string_view mark : {">=", "<=", "≥", "≤", ">", "<"}) {
    const std::size_t at = condition.find(mark);
    if (at == std::string::npos) continue;
    auto [greater, less] = sidesOf(condition, at, mark.size());
    if (mark[0] == '<' || mark == "≤") std::swap(greater, less);
    if (greater.empty() || less.empty() || (greater + less).find_first_of("<>") != std::string::npos)
      return "";
    if (less == "0") return greater;
    const Words below(less);
    const bool negated = below[0].mark == '-' && below.factorEnd(0) == below.size();
    const std::string term = below.has('+') || below.has('-') ? "(" + less + ")" : less;
    if (negated) return (greater == "0" ? "" : greater + " + ") + below.text(1, below.size());
    return (greater == "0" ? "-" : greater + " - ") + term;
  }
  return "";
}

// Offers a formula, with any further slip in it mended too. False if it cannot be read.
bool offerPart(ScenarioError& error, const std::string& part, const std::string& label,
               const Vocabulary& vocabulary) {
  for (Mend& found : mendsOf(part, vocabulary, Statement::formula))
    error.fixes.push_back(std::move(found.fix));
  if (error.fixes.empty() && !syntaxFault(part, vocabulary, Statement::formula))
    error.fixes.push_back({label, part});
  return !error.fixes.empty();
}

// Marks the first bytes of the formula.
void pointAt(ScenarioError& error, const std::string& formula, std::size_t bytes) {
  error.code = ErrorCode::formula;
  error.formula = formula;
  error.span = {0, utf16Length(formula.substr(0, bytes))};
  error.unknownName.clear();
}

// The text at a field's path, or nothing.
std::string textAt(const Field& place, const std::string& path) {
  if (place.path() == path) return place.isText() ? place.text() : "";
  if (!path.starts_with(place.path()) || !(place.isObject() || place.isList())) return "";
  for (const Field& inner : place.isList() ? place.items() : place.members()) {
    std::string text = textAt(inner, path);
    if (!text.empty()) return text;
  }
  return "";
}

bool mendGap(ScenarioError& error, const std::string& formula, const Vocabulary& vocabulary) {
  const std::string gap = gapOf(formula);
  if (gap.empty() || !offerPart(error, gap, "Write " + gap, vocabulary)) return false;
  pointAt(error, formula, formula.size());
  reword(error, "a gap is a distance that stays at or above 0, not a condition: write " + gap);
  return true;
}

bool mendLoad(ScenarioError& error, const std::string& formula) {
  const Words words(formula);
  const auto isMultiplier = [](const Token& word) {
    return word.name.ends_with("_lambda") || word.name.starts_with("lambda");
  };
  if (!std::string_view(error.what()).starts_with("a load is") || words.uses("abs") || words.has('+') ||
      std::ranges::count_if(words, isMultiplier) != 1 || formula.find('-', 1) != std::string::npos)
    return false;
  const std::string size = "abs(" + formula + ")";
  error.fixes.push_back({"Write " + size, size});
  pointAt(error, formula, formula.size());
  reword(error, "a constraint may push either way, and the load is the size of its force: write " + size);
  return true;
}

// The name that a field's value is given to, or nothing.
std::string ownName(const std::string& field) {
  if (field == "model.lagrangian") return "L";
  if (field == "model.hamiltonian") return "H";
  std::string path = field;
  if (path.ends_with(".formula") || path.ends_with(".value")) path.resize(path.rfind('.'));
  return canonicalName(path.substr(path.rfind('.') + 1));
}

bool mendRepeatedName(ScenarioError& error, const std::string& formula, const Vocabulary& vocabulary) {
  const std::size_t at = formula.find('=');
  if (at == std::string::npos || at != formula.rfind('=')) return false;
  const auto [left, right] = sidesOf(formula, at, 1);
  const std::string name = canonicalName(left);
  if (name.empty() || name != ownName(error.field)) return false;
  if (!offerPart(error, right, "Leave out " + left + " =", vocabulary)) return false;
  pointAt(error, formula, at + 1);
  reword(error, "this is already the value of " + left + ": give only what comes after the =");
  return true;
}

}  // namespace

Statement statementAt(const std::string& field) {
  const bool equation = field.find("constraints[") != std::string::npos || field.starts_with("events[") ||
                        field.starts_with("model.equations[");
  return equation ? Statement::equation : Statement::formula;
}

void reword(ScenarioError& error, const std::string& reason) {
  static_cast<std::runtime_error&>(error) = std::runtime_error(reason);
  error.brief.clear();
}

bool explainNoLagrangian(ScenarioError& error, const std::string& formula, const Vocabulary& vocabulary) {
  if (!isNewtonsLaw(formula)) return explainEnergies(error, Words(formula), vocabulary);
  error.unknownName.clear();
  reword(error,
         "this looks like an equation of motion, but a Lagrangian is a function of coordinates, velocities "
         "and t: "
         "kinetic minus potential energy. For m x'' = -k x write 1/2 m x'^2 - 1/2 k x^2, and give any other "
         "force "
         "under forces. Or keep it as it is, and move it to equations");
  if (Words(formula).has('=') && formula.find_first_of("'\\_") != std::string::npos)
    error.code = ErrorCode::equation;
  return true;
}

bool mendField(ScenarioError& error, const Json& document, const Vocabulary& vocabulary) {
  const std::string formula = error.span ? error.formula : textAt({document, ""}, error.field);
  if (formula.size() > kLongestMended || statementAt(error.field) == Statement::equation) return false;
  // A lone acceleration in a sum that is otherwise a Lagrangian has its own message, which names it.
  const bool whole = error.span || formula.find('^') == std::string::npos;
  if (error.field == "model.lagrangian" && whole && explainNoLagrangian(error, formula, vocabulary))
    return true;
  return (error.field.ends_with("].gap") && mendGap(error, formula, vocabulary)) ||
         (error.field.ends_with("].normal") && mendLoad(error, formula)) ||
         mendRepeatedName(error, formula, vocabulary);
}

}  // namespace la
