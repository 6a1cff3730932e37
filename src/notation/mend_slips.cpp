#include "notation/mend_slips.hpp"

#include "expr/functions.hpp"
#include "language/names.hpp"
#include "language/syntax.hpp"
#include "notation/mend_names.hpp"

namespace la {
namespace {

constexpr int kMostSlips = 40;
constexpr std::size_t kLongestLabel = 48;

Fix spliced(const Words& words, std::size_t first, std::size_t last, const std::string& text) {
  return {text, words.replaced(first, last, text)};
}

// a/b c, where `below` is the b. A space or a function ends the divisor, as in L/2 cos(x), and so does the
// 2 of 1/2m. In p^2/2m nothing does.
std::vector<Fix> divisorMends(const Words& words, std::size_t below) {
  const std::size_t next = words.factorEnd(below);
  if (words[below - 1].mark != '/' || !words.beginsFactor(next)) return {};
  const auto isTight = [&](std::size_t i) { return !words[i].afterSpace && !words.isFunction(i); };
  const bool tight = isTight(next);
  std::size_t last = words.factorEnd(next);
  while (words.beginsFactor(last) && (tight ? isTight(last) : !words.isFunction(last)))
    last = words.factorEnd(last);

  const std::size_t above = words.factorStart(below - 1);
  const bool numbers =
      above + 3 == next && words[above].kind == TokenKind::number && words[below].kind == TokenKind::number;
  const bool chained = above + 1 == below || words[above - 1].mark == '/';
  const std::string gap = words[next].afterSpace ? "" : " ";
  const Fix beside = chained ? spliced(words, below, next, words.text(below, next) + " *" + gap)
                             : spliced(words, above, next, "(" + words.text(above, next) + ")" + gap);
  const Fix under = spliced(words, below, last, "(" + words.text(below, last) + ")");
  const std::string top = words.text(above, below);
  const Fix first{(chained ? top : "") + beside.label + (gap.empty() ? " " : "") +
                      words.text(next, words.factorEnd(next)),
                  beside.formula};
  const Fix second{top + under.label, under.formula};
  if (tight && !numbers && !words.opens(next)) return {second, first};
  return {first, second};
}

// 9,81
std::vector<Fix> commaMends(const Words& words, std::size_t at) {
  const bool decimal = words[at].kind == TokenKind::number && words[at + 1].mark == ',' &&
                       words[at + 2].kind == TokenKind::number && !words[at + 2].afterSpace;
  if (!decimal) return {};
  const std::string whole = words.text(at, at + 1);
  const std::string rest = words.text(at + 2, at + 3);
  std::vector<Fix> fixes{spliced(words, at, at + 3, whole + "." + rest)};
  if (rest.size() == 3 && whole != "0") fixes.push_back(spliced(words, at, at + 3, whole + rest));
  return fixes;
}

std::vector<Fix> bracketMends(const Words& words, std::size_t at) {
  std::string needed;
  for (std::size_t i = 0; i < words.size() && !(i == at && words.closes(at)); ++i) {
    if (words.opens(i)) needed += words[i].mark == '(' ? ')' : static_cast<char>(words[i].mark + 2);
    if (words.closes(i) && !needed.empty()) needed.pop_back();
  }
  if (words.closes(at) && needed.empty())
    return {{"it without that bracket", words.replaced(at, at + 1, "")}};
  if (needed.empty()) return {};
  const std::string closing(1, needed.back());
  if (words.closes(at)) {
    if (words.text(at, at + 1) == closing) return {};
    return {spliced(words, at, at + 1, closing)};
  }
  if (!words.opens(at)) return {};
  const Fix atEnd{closing + " at the end", words.formula() + closing};
  // A function most often has one factor for its argument.
  const std::size_t last = words.factorEnd(at + 1);
  if (!words.isFunction(at - 1) || last == words.size()) return {atEnd};
  const Fix early = spliced(words, at - 1, last, words.text(at - 1, last) + closing);
  return {early, atEnd};
}

// sin^-1(x)
std::vector<Fix> inverseMends(const Words& words, std::size_t at) {
  const std::string inverse = "a" + words[at].name;
  if (!words.isFunction(at) || findFunction(inverse) == nullptr) return {};
  for (std::size_t last = at + 2; last <= at + 6; ++last) {
    if (words.opens(last) && isOneOf(words.text(at + 1, last), "^-1 ^(-1) ⁻¹"))
      return {spliced(words, at, last, inverse)};
  }
  return {};
}

std::vector<Fix> syntaxMends(const Words& words, const ScenarioError& fault) {
  const std::size_t at = words.indexAt(fault.span.value_or(Span{}));
  if (at == words.size()) return {};
  for (const auto mends : {commaMends, divisorMends, bracketMends, inverseMends}) {
    std::vector<Fix> fixes = mends(words, at);
    if (!fixes.empty()) return fixes;
  }
  return {};
}

std::vector<Fix> firstNameMends(const Words& words, const Vocabulary& vocabulary) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string base(splitDots(words[i].name).base);
    if (base.empty() || isKnownName(base, vocabulary)) continue;
    // dot(a, b) is a function, and dot(x) is not.
    if (words.isFunction(i) && (base != "dot" || words.bracketEnd(i + 1) != i + 4)) continue;
    std::vector<Fix> fixes = nameMends(words, i, vocabulary);
    if (!fixes.empty()) return fixes;
  }
  return {};
}

std::vector<Fix> firstMends(const std::string& formula, const Vocabulary& vocabulary, Statement statement) {
  const Words words(formula);
  const auto fault = syntaxFault(formula, vocabulary, statement);
  std::vector<Fix> fixes = fault ? syntaxMends(words, *fault) : std::vector<Fix>{};
  return fixes.empty() ? firstNameMends(words, vocabulary) : fixes;
}

// Takes the likeliest mend of each later slip. False if the formula stays malformed.
bool mendTheRest(Fix& fix, const Vocabulary& vocabulary, Statement statement) {
  for (int round = 0; round < kMostSlips; ++round) {
    const std::vector<Fix> next = firstMends(fix.formula, vocabulary, statement);
    if (next.empty()) return !syntaxFault(fix.formula, vocabulary, statement);
    fix.formula = next[0].formula;
    if (fix.label.ends_with("…") || fix.label.find(next[0].label) != std::string::npos) continue;
    fix.label += fix.label.size() + next[0].label.size() > kLongestLabel ? ", …" : ", " + next[0].label;
  }
  return false;
}

}  // namespace

std::optional<ScenarioError> syntaxFault(const std::string& formula, const Vocabulary& vocabulary,
                                         Statement statement) {
  const auto isDeclared = [&](const std::string& name) { return vocabulary.names.contains(name); };
  const auto compoundOf = [&](const std::string& name) {
    const auto found = vocabulary.names.find(name);
    if (found == vocabulary.names.end()) return Compound::none;
    if (found->second.isFamily) return Compound::family;
    return found->second.role == NameRole::function ? Compound::function : Compound::none;
  };
  try {
    parseSyntax(formula, {isDeclared, statement == Statement::equation ? Grammar::equation : Grammar::formula,
                          compoundOf});
    return std::nullopt;
  } catch (const ScenarioError& error) {
    return error;
  }
}

std::vector<Fix> withoutSlips(const std::string& formula, const Vocabulary& vocabulary, Statement statement) {
  std::vector<Fix> fixes = firstMends(formula, vocabulary, statement);
  std::erase_if(fixes, [&](Fix& fix) { return !mendTheRest(fix, vocabulary, statement); });
  return fixes;
}

}  // namespace la
