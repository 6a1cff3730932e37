#include "notation/dialect.hpp"

#include <algorithm>
#include <string>

#include "notation/calls.hpp"

namespace la::notation {
namespace {

template <class Test>
bool anyWord(std::string_view words, const Test& test) {
  for (std::size_t start = 0; start < words.size();) {
    const std::size_t end = std::min(words.find(' ', start), words.size());
    if (test(words.substr(start, end - start))) return true;
    start = end + 1;
  }
  return false;
}

// Mathematica's \[Theta], as against LaTeX's \[ x \].
bool startsWithNamedCharacter(std::string_view text) {
  if (!text.starts_with("\\[")) return false;
  std::size_t end = 2;
  while (end < text.size() && isLatin(text[end])) ++end;
  return end > 3 && text.substr(end).starts_with(']');
}

// Cos[, or D[.
bool endsWithCapitalisedWord(std::string_view text) {
  std::size_t start = text.size();
  while (start > 0 && isLatin(text[start - 1])) --start;
  const std::string_view word = text.substr(start);
  return word == "D" || (!word.empty() && word[0] <= 'Z' && isFunctionWord(std::string(word)));
}

}  // namespace

bool isOneOf(std::string_view word, std::string_view words) {
  return anyWord(words, [&](std::string_view next) { return next == word; });
}

bool containsAny(std::string_view text, std::string_view words) {
  return anyWord(words, [&](std::string_view next) { return text.find(next) != text.npos; });
}

bool isWholeNumber(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == text.npos;
}

Dialect dialectOf(std::string_view text) {
  Dialect is;
  const std::string_view trimmed = text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  is.tex = trimmed.starts_with('$') || containsAny(text, "^{ _{ \frac");
  is.mathematica = containsAny(text, "*^ [t]");
  for (std::size_t i = 0; i + 1 < text.size(); ++i) {
    if (startsWithNamedCharacter(text.substr(i))) {
      is.mathematica = true;
    } else if (text[i] == '\\') {
      is.tex = is.tex || isLatin(text[i + 1]) || containsAny(text.substr(i + 1, 1), "( [ , ;");
    } else if (text[i] == '[' && !is.mathematica) {
      is.mathematica = endsWithCapitalisedWord(
          text.substr(i - std::min<std::size_t>(i, 20), std::min<std::size_t>(i, 20)));
    }
  }
  if (is.tex) return {.tex = true};
  is.starred = containsAny(text, "*");
  is.python = containsAny(
      text, "** np. numpy. math. sp. sym. smp. sympy. self. .diff( Rational( Derivative( Piecewise(");
  is.mathematica = is.mathematica && !is.python;
  is.matlab = !is.python && !is.mathematica && containsAny(text, ".* .^ ./");
  is.code = !is.mathematica && (is.python || is.matlab || (is.starred && containsAny(text, ":= ; (t),")));
  return is;
}

}  // namespace la::notation
