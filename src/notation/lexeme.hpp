#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "expr/error.hpp"
#include "notation/dialect.hpp"

namespace la::notation {

struct Term;

// A character of a word. A Greek letter is one, however it is written.
struct Character {
  std::string spelling;
  Span span;
};

struct Lexeme {
  enum class Kind : std::uint8_t {
    end,
    number,
    word,  // letters that are not yet split into names and functions
    name,
    function,
    mark,  // an operator, bracket or keyword, or a TeX command with its backslash. { and } are unseen groups
    term,  // already read, and put back
  };

  Kind kind = Kind::end;
  std::string text = {};
  Span span = {};
  bool spaced = false;
  bool onNewLine = false;  // also after TeX's \\ and \quad
  bool upright = false;    // a word in \mathrm or \text, or from a library such as np
  std::vector<Character> characters = {};
  std::shared_ptr<Term> term = {};

  [[nodiscard]] bool is(std::string_view marks) const { return kind == Kind::mark && isOneOf(text, marks); }
  [[nodiscard]] bool isWord(std::string_view words) const {
    return (kind == Kind::word || kind == Kind::name) && isOneOf(text, words);
  }
  [[nodiscard]] bool isWhole() const { return kind == Kind::number && isWholeNumber(text); }
  [[nodiscard]] bool opens() const { return is("( [ { \\{ \\lvert \\lfloor \\lceil \\cases \\column"); }
  [[nodiscard]] bool closes() const { return is(") ] } \\} \\rvert \\rfloor \\rceil \\end"); }
};

using Lexemes = std::deque<Lexeme>;

Lexeme markAt(std::string text, Span span);
// The lexeme at `index`, or an end.
const Lexeme& lexemeAt(const Lexemes& lexemes, std::size_t index);
// Where the bracket at `opening` is closed; the size if it never is.
std::size_t closingOf(const Lexemes& lexemes, std::size_t opening);
// Cuts the word or number at `index` in two after its first character, if it has more.
void splitOffFirst(Lexemes& lexemes, std::size_t index);
void eraseAt(Lexemes& lexemes, std::size_t index, std::size_t count = 1);
void insertAt(Lexemes& lexemes, std::size_t index, Lexeme lexeme);

}  // namespace la::notation
