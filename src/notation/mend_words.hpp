#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "language/lexer.hpp"
#include "notation/dialect.hpp"
#include "notation/translate.hpp"

namespace la {

// A formula as tokens whose spans count bytes, for cutting and splicing. Indices past the end give an end
// token.
class Words {
 public:
  // Holds the tokens before the first that cannot be read.
  explicit Words(std::string formula);

  [[nodiscard]] const std::string& formula() const { return formula_; }
  [[nodiscard]] std::size_t size() const { return tokens_.size(); }
  [[nodiscard]] const Token& operator[](std::size_t index) const;
  [[nodiscard]] auto begin() const { return tokens_.begin(); }
  [[nodiscard]] auto end() const { return tokens_.end(); }

  // The token that begins at an error's span, or size().
  [[nodiscard]] std::size_t indexAt(Span units) const;
  [[nodiscard]] bool opens(std::size_t index) const;
  [[nodiscard]] bool closes(std::size_t index) const;
  [[nodiscard]] bool isFunction(std::size_t index) const;
  [[nodiscard]] bool beginsFactor(std::size_t index) const;
  // Whether a name stands in it, with or without dots.
  [[nodiscard]] bool uses(std::string_view name) const;
  [[nodiscard]] bool has(char32_t mark) const;

  // Past the bracket that closes the one at `index`.
  [[nodiscard]] std::size_t bracketEnd(std::size_t index) const;
  // Past the factor that begins at `index`, with its primes and powers.
  [[nodiscard]] std::size_t factorEnd(std::size_t index) const;
  // Where the factor that ends before `index` begins.
  [[nodiscard]] std::size_t factorStart(std::size_t index) const;

  // Both take tokens from `first` up to `last`.
  [[nodiscard]] std::string text(std::size_t first, std::size_t last) const;
  [[nodiscard]] std::string replaced(std::size_t first, std::size_t last, const std::string& with) const;

 private:
  [[nodiscard]] std::size_t byteAt(std::size_t unit) const;

  std::string formula_;
  std::vector<Token> tokens_;
};

// Whether the model, or the language itself, gives a meaning to a name without dots.
bool isKnownName(const std::string& name, const Vocabulary& vocabulary);

// "x_ddot" as x''.
std::string withPrimes(std::string_view name);

using notation::isOneOf;

}  // namespace la
