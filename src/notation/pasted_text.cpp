#include "notation/pasted_text.hpp"

#include <algorithm>

#include "language/names.hpp"
#include "language/unicode.hpp"
#include "notation/mend_fields.hpp"
#include "notation/mend_words.hpp"

namespace la {
namespace {

constexpr std::size_t kMostLines = 200;
constexpr std::string_view kLagrangianNames = "L Lag Lagr lag Lagrangian lagrangian Lagrange";
constexpr std::string_view kHamiltonianNames = "H Ham Hamiltonian hamiltonian";

// The name on the left of a line, in any notation and without arguments. Empty if it is none.
std::string nameOnLeft(const std::string& left) {
  if (left.find("cal") != std::string::npos && left.starts_with('\\'))
    return left.find('H') == std::string::npos ? "L" : "H";
  if (left.starts_with("ℒ")) return "L";
  if (left.starts_with("ℋ")) return "H";
  const std::string head = left.substr(
      0, std::min(left.find_first_of("([", left.starts_with("\\[") ? 2 : 0), left.find("\\left")));
  if (!canonicalName(head).empty() || head.empty()) return canonicalName(head);
  try {
    return canonicalName(readingsOf(head, {.open = true})[0].formula);
  } catch (const ScenarioError&) {
    return "";
  }
}

}  // namespace

PastedText::PastedText(const std::string& text, std::string field, const Vocabulary& vocabulary)
    : field_(std::move(field)),
      declared_(vocabulary),
      vocabulary_(vocabulary),
      statement_(statementAt(field_)) {
  PastedLines pasted =
      statement_ == Statement::equation ? PastedLines{.lines = {{"", text, text}}} : pastedLines(text);
  if (pasted.lines.size() > kMostLines)
    throw ScenarioError(field_, "this has too many lines: the limit is 200");
  moving_ = pasted.moving;
  declareSymbols(pasted.symbols);
  for (PastedLine& line : pasted.lines) lines_.push_back({nameOnLeft(line.left), std::move(line)});
  vocabulary_.open = true;
  chooseMain();
  if (field_ == "model.hamiltonian") declareMomenta();
  for (std::size_t i = 0; i < lines_.size(); ++i) {
    if (i == main_ || lines_[i].name.empty()) continue;
    vocabulary_.names.insert({std::string(splitDots(lines_[i].name).base), {}});
    dropArguments(lines_[i].pasted.left);
  }
  for (Line& line : lines_) translate(line);
}

// The symbols xdot and dx stand for the velocity of x.
void PastedText::declareSymbols(const NameList& symbols) {
  for (const std::string& name : symbols) {
    if (name.find("dot") != std::string::npos || (name[0] == 'd' && isListed(symbols, name.substr(1))))
      continue;
    const bool moves = isListed(moving_, name) || isListed(symbols, "d" + name);
    vocabulary_.names.insert({name, {moves ? NameRole::varying : NameRole::constant}});
  }
}

// Lest ptheta be taken for p times theta.
void PastedText::declareMomenta() {
  for (const Line& line : lines_) {
    for (const std::string& name : basesIn(line.pasted.right)) {
      if (name == "pr" || (name[0] == 'p' && isCoordinateLike(name.substr(1))))
        vocabulary_.names.insert({name, {}});
    }
  }
}

bool PastedText::isDynamics() const { return field_ == "model.lagrangian" || field_ == "model.hamiltonian"; }
bool PastedText::defines(std::string_view name) const {
  return std::ranges::any_of(lines_, [&](const Line& line) { return line.name == name; });
}

// The last line with one of these names. A number is a length, also where it is called L.
std::size_t PastedText::lastNamed(std::string_view names) const {
  for (std::size_t i = lines_.size(); i-- > 0;) {
    const bool number = lines_[i].pasted.right.find_first_not_of("0123456789.eE+- ") == std::string::npos;
    if (!number && isOneOf(lines_[i].name, names)) return i;
  }
  return lines_.size();
}

void PastedText::chooseMain() {
  main_ = lines_.size() - 1;
  if (isDynamics()) return chooseDynamics();
  if (!field_.starts_with("model.definitions.") || lines_.empty() || lines_.back().name.empty()) return;
  const std::string own = canonicalName(field_.substr(field_.rfind('.') + 1));
  main_ = std::ranges::find(lines_, own, &Line::name) - lines_.begin();
  if (own.empty())
    main_ = lines_.size();
  else if (lines_.size() == 1)
    main_ = 0;
}

void PastedText::chooseDynamics() {
  const std::size_t none = lines_.size();
  const std::size_t lagrangian = lastNamed(kLagrangianNames);
  const std::size_t hamiltonian = lastNamed(kHamiltonianNames);
  if (lagrangian < none && (field_ == "model.lagrangian" || hamiltonian == none)) {
    main_ = lagrangian;
    field_ = "model.lagrangian";
  } else if (hamiltonian < none) {
    main_ = hamiltonian;
    field_ = "model.hamiltonian";
  } else if (none > 1 && !lines_.back().name.empty()) {
    chooseByEnergies();
  }
}

// The line that begins with T -, or else T - V itself. Without those, a line with no name.
void PastedText::chooseByEnergies() {
  const std::size_t kinetic = lastNamed("T K KE");
  const std::size_t potential = lastNamed("V U PE");
  main_ = lines_.size();
  if (std::max(kinetic, potential) == main_) {
    main_ = std::ranges::find(lines_, "", &Line::name) - lines_.begin();
    return;
  }
  const char sign = field_ == "model.lagrangian" ? '-' : '+';
  const auto combines = [&](const Line& line) {
    const Words words(line.pasted.right);
    return words[0].name == lines_[kinetic].name && words[1].mark == static_cast<char32_t>(sign);
  };
  main_ = std::ranges::find_if(lines_, combines) - lines_.begin();
  const std::string formula = lines_[kinetic].name + " " + sign + " " + lines_[potential].name;
  if (main_ == lines_.size()) lines_.push_back({"", {"", formula, formula}});
}

// After V(x) = ..., a V(x) is V.
void PastedText::dropArguments(const std::string& left) {
  const std::size_t bracket = left.find('(');
  if (bracket == std::string::npos || left.find("\\left") != std::string::npos || left.ends_with("(t)"))
    return;
  for (Line& line : lines_) {
    std::string& right = line.pasted.right;
    for (std::size_t at = right.find(left); at != std::string::npos; at = right.find(left, at + 1))
      right.replace(at + bracket, left.size() - bracket, " ");
  }
}

void PastedText::translate(Line& line) {
  const std::string& text = line.pasted.right;
  for (const Mend& found : mendsOf(text, vocabulary_, statement_)) {
    line.readings.push_back(found.fix.formula);
    for (const std::string& name : found.varying) listOnce(moving_, name);
    for (const std::string& name : found.vectors) listOnce(vectors_, name);
  }
  if (line.readings.empty() && !syntaxFault(text, vocabulary_, statement_)) line.readings.push_back(text);
}

void PastedText::refuse(const Line& line) const {
  readingsOf(line.pasted.right, vocabulary_, statement_);
  throw ScenarioError(field_, inQuotes(line.pasted.whole) + " cannot be read");
}

}  // namespace la
