#include "notation/lexeme.hpp"

#include <algorithm>
#include <utility>

namespace la::notation {

Lexeme markAt(std::string text, Span span) { return {Lexeme::Kind::mark, std::move(text), span}; }

const Lexeme& lexemeAt(const Lexemes& lexemes, std::size_t index) {
  static const Lexeme end;
  return index < lexemes.size() ? lexemes[index] : end;
}

std::size_t closingOf(const Lexemes& lexemes, std::size_t opening) {
  int depth = 0;
  for (std::size_t i = opening; i < lexemes.size(); ++i) {
    depth += int{lexemes[i].opens()} - int{lexemes[i].closes()};
    if (depth <= 0) return i;
  }
  return lexemes.size();
}

void splitOffFirst(Lexemes& lexemes, std::size_t index) {
  if (lexemeAt(lexemes, index).characters.size() < 2 || lexemes[index].upright) return;
  Lexeme& first = lexemes[index];
  Lexeme rest{first.kind, first.text.substr(first.characters[0].spelling.size()), first.span};
  rest.characters.assign(first.characters.begin() + 1, first.characters.end());
  rest.span.start = rest.characters[0].span.start;
  first.characters.resize(1);
  first.text = first.characters[0].spelling;
  first.span = first.characters[0].span;
  if (isWholeNumber(rest.text)) rest.kind = Lexeme::Kind::number;
  insertAt(lexemes, index + 1, std::move(rest));
}

void eraseAt(Lexemes& lexemes, std::size_t index, std::size_t count) {
  const auto first = lexemes.begin() + static_cast<std::ptrdiff_t>(index);
  lexemes.erase(first, first + static_cast<std::ptrdiff_t>(std::min(count, lexemes.size() - index)));
}

void insertAt(Lexemes& lexemes, std::size_t index, Lexeme lexeme) {
  lexemes.insert(lexemes.begin() + static_cast<std::ptrdiff_t>(index), std::move(lexeme));
}

}  // namespace la::notation
