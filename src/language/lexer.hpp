#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "expr/error.hpp"

namespace la {

enum class TokenKind : std::uint8_t { end, number, name, superscript, mark };

struct Token {
  TokenKind kind = TokenKind::end;
  char32_t mark = 0;  // one of + - * · × / ^ ( ) [ ] { } | , = < ≤ > ≥ ' ° √, or … for the dots of a range
  bool afterSpace = false;
  Span span;
  double value = 0;  // of a number or superscript
  std::string name;  // canonical
};

// An error at a place in a formula.
ScenarioError formulaError(std::string_view formula, Span span, const std::string& reason);

// Splits a formula into tokens, reading typographic characters as their plain equivalents.
class Lexer {
 public:
  explicit Lexer(std::string_view formula);

  Token next();
  // As one name: whatever stands before the next comma or closing bracket of its own level.
  Token wholeArgument();

 private:
  [[nodiscard]] char32_t peek(std::size_t ahead = 0) const;
  [[nodiscard]] std::size_t offset() const { return offsets_[position_]; }
  [[noreturn]] void fail(std::size_t start, const std::string& reason) const;
  [[nodiscard]] bool atLonePi() const;
  [[nodiscard]] bool atUmlautInWord() const;
  void readNumber(Token& token);
  void readName(Token& token);
  void readSuperscript(Token& token);
  void readMark(Token& token);

  std::string_view formula_;
  std::u32string characters_;
  std::vector<std::uint32_t> offsets_;  // where each character starts, in UTF-16 units, and then the length
  std::size_t position_ = 0;
};

}  // namespace la
