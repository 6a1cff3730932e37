#include "notation/outline.hpp"

#include <algorithm>
#include <vector>

namespace la::notation {
namespace {

using Kind = Lexeme::Kind;

constexpr const char* kSeveral = "this holds more than one formula: give each a place of its own";

std::vector<std::size_t> outerMarks(const Lexemes& lexemes, std::string_view marks) {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < lexemes.size(); i = closingOf(lexemes, i) + 1) {
    if (lexemes[i].is(marks)) found.push_back(i);
  }
  return found;
}

// The (2.3) at the end of a line.
bool dropEquationNumber(Lexemes& lexemes, Attempt& attempt) {
  const std::size_t size = lexemes.size();
  if (size < 4 || attempt.dialect.isProgram()) return false;
  const Lexeme& opening = lexemes[size - 3];
  const Lexeme& before = lexemes[size - 4];
  if (!opening.is("(") || lexemes[size - 2].kind != Kind::number || !lexemes.back().is(")")) return false;
  const bool afterValue =
      before.closes() || before.is("'") || before.kind == Kind::number || before.kind == Kind::word;
  const bool certain = before.is(", . ;") || (afterValue && opening.onNewLine);
  const Span place{opening.span.start, lexemes.back().span.end};
  if (!certain && !(afterValue && opening.spaced && attempt.decide(true, place))) return false;
  lexemes.resize(size - 3);
  return true;
}

bool trimOnce(Lexemes& lexemes, Attempt& attempt) {
  const std::size_t size = lexemes.size();
  if (size == 0) return false;
  if (lexemes.back().is(", . ; :")) {
    lexemes.pop_back();
  } else if (size > 2 && lexemes[size - 2].is("//") &&
             lexemes.back().isWord("Simplify FullSimplify Expand N")) {
    lexemes.resize(size - 2);
  } else if (lexemes[0].is("{") && closingOf(lexemes, 0) == size - 1) {
    lexemes.pop_back();
    lexemes.pop_front();
  } else if (lexemes[0].isWord("return") || (lexemes[0].is(">") && !attempt.dialect.tex)) {
    lexemes.pop_front();
  } else {
    return dropEquationNumber(lexemes, attempt);
  }
  return true;
}

void trimEnds(Lexemes& lexemes, Attempt& attempt) {
  constexpr int kMostLayers = 20;
  for (int layer = 0; layer < kMostLayers && trimOnce(lexemes, attempt);) ++layer;
}

// Copied from Wikipedia, a formula comes twice: as bare characters, and then as {\displaystyle ...}.
void dropBareCopy(Lexemes& lexemes, const Attempt& attempt) {
  const std::size_t start = attempt.text.find("{\\displaystyle");
  if (start == std::string_view::npos || containsAny(attempt.text.substr(0, start), "\\ {")) return;
  if (!containsAny(attempt.text.substr(0, start), "=") || !containsAny(attempt.text.substr(start), "="))
    return;
  for (std::size_t i = 0; i < lexemes.size(); i = closingOf(lexemes, i) + 1) {
    if (lexemes[i].is("{") && closingOf(lexemes, i) + 1 == lexemes.size()) return eraseAt(lexemes, 0, i);
  }
}

// L, \mathcal{L}_0 or L(q, \dot q, t). Empty for anything else.
std::string nameOnLeft(const Lexemes& lexemes, std::size_t end) {
  std::string name;
  bool lowered = false;
  for (std::size_t i = 0; i < end; ++i) {
    const Lexeme& next = lexemes[i];
    if (next.is("( [") && !name.empty()) {
      i = closingOf(lexemes, i);
    } else if (next.is("_") && !name.empty()) {
      lowered = true;
      name += '_';
    } else if ((next.kind == Kind::word && name.empty()) || (lowered && next.kind != Kind::mark)) {
      name += next.text;
    } else if (!next.is("{ } \\vec")) {
      return {};
    }
  }
  return name;
}

// In `T = a, V = b` the part between the two signs is not a link of a chain.
void checkLink(const Lexemes& lexemes, Span link, const Attempt& attempt) {
  for (std::size_t i = link.start; i < link.end; i = closingOf(lexemes, i) + 1) {
    const Lexeme& next = lexemes[i];
    const bool follows = i > link.start && (lexemes[i - 1].kind != Kind::mark || lexemes[i - 1].closes() ||
                                            lexemes[i - 1].is("'"));
    const bool startsAnew = next.onNewLine ? !next.is("+ - · × *")
                                           : next.spaced && i + 1 == link.end && next.isWord("T V U K L H E");
    if (next.is(", ; :") || next.isWord("where with and so") || (follows && startsAnew))
      attempt.fail(next.span, kSeveral);
  }
}

// Each line of a chain may begin with the same name again.
bool repeatsStart(const Lexemes& lexemes, Span range) {
  for (std::size_t i = range.start; i < range.end; ++i) {
    if (lexemes[i].text != lexemes[i - range.start].text) return false;
  }
  return lexemes[range.start].onNewLine;
}

// @(x, t) and lambda x, t:
void dropArgumentList(Lexemes& lexemes) {
  if (lexemeAt(lexemes, 0).is("@") && lexemeAt(lexemes, 1).is("("))
    return eraseAt(lexemes, 0, closingOf(lexemes, 1) + 1);
  const std::vector<std::size_t> ends = outerMarks(lexemes, ": ->");
  if (ends.size() == 1 && lexemes[0].isWord("lambda")) eraseAt(lexemes, 0, ends[0] + 1);
}

std::string trimChain(Lexemes& lexemes, const Attempt& attempt) {
  const std::vector<std::size_t> signs = outerMarks(lexemes, "= :=");
  if (signs.empty()) return {};
  std::string left = nameOnLeft(lexemes, signs[0]);
  const bool difference =
      signs[0] == 3 && lexemes[0].isWord("T K") && lexemes[1].is("-") && lexemes[2].isWord("V U");
  if (left.empty() && !difference)
    attempt.fail(lexemes[signs[0]].span,
                 "this is an equation, where a formula is wanted: only a name may stand before the =");
  for (std::size_t i = 1; i < signs.size(); ++i) {
    const std::size_t end =
        signs[i] - (repeatsStart(lexemes, {signs[i] - signs[0], signs[i]}) ? signs[0] : 0);
    checkLink(lexemes, {signs[i - 1] + 1, end}, attempt);
  }
  eraseAt(lexemes, 0, signs.back() + 1);
  return difference ? "L" : left;
}

// eq = a == b, eq := a = b, and f(x) = a = 0.
std::string trimAssignment(Lexemes& lexemes) {
  const std::vector<std::size_t> signs = outerMarks(lexemes, "= := ==");
  if (signs.empty() || lexemes[signs[0]].is("==")) return {};
  const bool vanishes = signs.back() + 2 == lexemes.size() && lexemes.back().text == "0";
  const bool named = signs.size() == 1 ? lexemeAt(lexemes, signs[0] + 1).text == "Eq"
                                       : vanishes || lexemes[signs[0]].text != lexemes[signs[1]].text;
  std::string left = named ? nameOnLeft(lexemes, signs[0]) : "";
  if (!left.empty()) eraseAt(lexemes, 0, signs[0] + 1);
  return left;
}

}  // namespace

std::string trimStatement(Lexemes& lexemes, Statement statement, Attempt& attempt) {
  while (!lexemes.empty() && lexemes.back().is(", .")) lexemes.pop_back();
  dropBareCopy(lexemes, attempt);
  trimEnds(lexemes, attempt);
  std::string left = statement == Statement::formula ? trimChain(lexemes, attempt) : trimAssignment(lexemes);
  dropArgumentList(lexemes);
  for (const std::size_t index : outerMarks(lexemes, ";")) attempt.fail(lexemes[index].span, kSeveral);
  return left;
}

}  // namespace la::notation
