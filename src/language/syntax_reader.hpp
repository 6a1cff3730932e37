#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "language/lexer.hpp"
#include "language/syntax.hpp"

namespace la {

// What the grammar in syntax.cpp stands on: its place among the tokens, the tree so far, and its refusals.
class SyntaxReader {
 protected:
  using Index = std::uint32_t;
  using Children = std::vector<SyntaxChild>;

  static constexpr std::u32string_view kOpening = U"([{";
  static constexpr std::u32string_view kClosing = U")]}";

  SyntaxReader(std::string_view formula, const SyntaxOptions& options)
      : formula_(formula), options_(options), lexer_(formula), token_(lexer_.next()) {}

  [[nodiscard]] std::string text(Span span) const;
  [[nodiscard]] std::string text(Index node) const { return text(tree_[node].span); }
  [[nodiscard]] Span since(std::size_t start) const { return {start, previous_.span.end}; }
  [[nodiscard]] bool at(char32_t mark) const { return token_.mark == mark; }
  [[nodiscard]] bool at(std::u32string_view marks) const {
    return marks.find(token_.mark) != std::u32string_view::npos;
  }
  // A word of the language that the model does not hide.
  [[nodiscard]] bool atWord(std::string_view word) const {
    return token_.name == word && !options_.isDeclared(token_.name);
  }
  [[nodiscard]] bool atDecimalComma() const {
    return at(',') && !token_.afterSpace && previous_.kind == TokenKind::number;
  }
  [[nodiscard]] bool isNumber(Index index) const;
  [[nodiscard]] Compound compoundHere() const;

  void advance() { previous_ = std::exchange(token_, lexer_.next()); }
  bool accept(char32_t mark);
  // A node that ends with the last token read.
  Index add(SyntaxKind kind, std::size_t start, Children children = {}, std::string name = {});
  Index join(SyntaxKind kind, Children children);
  void deepen(int& depth, int limit, const char* what) const;

  [[noreturn]] void fail(Span span, const std::string& reason) const;
  [[noreturn]] void refuseStray();
  [[noreturn]] void refuseMissingOperand() const;
  [[noreturn]] void refuseTwoNumbers() const;
  [[noreturn]] void refuseAfterDivisor(Index above, Index below, Index next) const;
  [[noreturn]] void refuseBareFunction(const std::string& function, Span head) const;
  [[noreturn]] void refuseUnclosed(Span opening, char32_t closing);
  [[noreturn]] void refuseComma(Span whole, Span fraction) const;
  void checkDegreesBelow(const Children& factors) const;
  void checkArgumentCount(Index call) const;

  std::string_view formula_;
  const SyntaxOptions& options_;
  Lexer lexer_;
  Token token_;
  Token previous_;
  SyntaxTree tree_;
  int depth_ = 0;  // of brackets
};

}  // namespace la
