#include "notation/mend_words.hpp"

#include <algorithm>

#include "language/names.hpp"
#include "language/syntax.hpp"
#include "language/unicode.hpp"

namespace la {

Words::Words(std::string formula) : formula_(std::move(formula)) {
  try {
    Lexer lexer(formula_);
    for (Token token = lexer.next(); token.kind != TokenKind::end; token = lexer.next()) {
      token.span = {byteAt(token.span.start), byteAt(token.span.end)};
      tokens_.push_back(std::move(token));
    }
  } catch (const ScenarioError&) {
    return;
  }
}

std::size_t Words::byteAt(std::size_t unit) const {
  std::size_t byte = 0;
  for (std::size_t units = 0; units < unit && byte < formula_.size();)
    units += nextCharacter(formula_, byte) > 0xFFFF ? 2 : 1;
  return byte;
}

const Token& Words::operator[](std::size_t index) const {
  static const Token kEnd;
  return index < size() ? tokens_[index] : kEnd;
}

std::size_t Words::indexAt(Span units) const {
  const std::size_t byte = byteAt(units.start);
  return std::find_if(begin(), end(), [&](const Token& token) { return token.span.start == byte; }) - begin();
}

bool Words::opens(std::size_t index) const {
  return std::u32string_view(U"([{").find((*this)[index].mark) != std::u32string_view::npos;
}

bool Words::closes(std::size_t index) const {
  return std::u32string_view(U")]}").find((*this)[index].mark) != std::u32string_view::npos;
}

bool Words::isFunction(std::size_t index) const { return isFunctionWord((*this)[index].name); }

bool Words::beginsFactor(std::size_t index) const {
  const Token& token = (*this)[index];
  return token.kind == TokenKind::name || token.kind == TokenKind::number || opens(index) ||
         token.mark == U'√';
}

bool Words::uses(std::string_view name) const {
  return std::any_of(begin(), end(), [&](const Token& token) { return splitDots(token.name).base == name; });
}

bool Words::has(char32_t mark) const {
  return std::any_of(begin(), end(), [&](const Token& token) { return token.mark == mark; });
}

std::size_t Words::bracketEnd(std::size_t index) const {
  for (int depth = 0; index < size(); ++index) {
    depth += int{opens(index)} - int{closes(index)};
    if (depth == 0) return index + 1;
  }
  return size();
}

std::size_t Words::factorEnd(std::size_t index) const {
  for (bool bare = false; index < size();) {
    while ((*this)[index].mark == '-' || (*this)[index].mark == U'√') ++index;
    bare = bare || isFunction(index);
    if (bare && opens(index + 1)) {
      bare = false;
      ++index;
    }
    index = bracketEnd(index);
    while ((*this)[index].mark == '\'' || (*this)[index].mark == U'°') ++index;
    if ((*this)[index].kind == TokenKind::superscript) ++index;
    if (bare && opens(index)) index = bracketEnd(index);
    if ((*this)[index].mark != '^') break;
    ++index;
  }
  return std::min(index, size());
}

std::size_t Words::factorStart(std::size_t index) const {
  for (std::size_t first = 0; first < index; ++first) {
    if (beginsFactor(first) && factorEnd(first) == index) return first;
  }
  return index;
}

std::string Words::text(std::size_t first, std::size_t last) const {
  last = std::min(last, size());
  if (first >= last) return "";
  return formula_.substr(tokens_[first].span.start, tokens_[last - 1].span.end - tokens_[first].span.start);
}

std::string Words::replaced(std::size_t first, std::size_t last, const std::string& with) const {
  const std::size_t start = first < size() ? tokens_[first].span.start : formula_.size();
  return formula_.substr(0, start) + with + formula_.substr(start + text(first, last).size());
}

bool isKnownName(const std::string& name, const Vocabulary& vocabulary) {
  const auto& names = vocabulary.names;
  if (names.contains(name) || isOneOf(name, "t pi deg and or not _x _y _z")) return true;
  if (std::ranges::count(vocabulary.indices, name) > 0) return true;
  const auto family = names.find(name.substr(0, name.find_last_not_of("0123456789") + 1));
  if (family != names.end() && family->second.isFamily) return true;
  const auto vector = names.find(name.substr(0, name.rfind('_')));
  return vector != names.end() && vector->second.isVector;
}

std::string withPrimes(std::string_view name) {
  const Dotted dotted = splitDots(name);
  return std::string(dotted.base) + std::string(dotted.order, '\'');
}

}  // namespace la
