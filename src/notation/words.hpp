#pragma once

#include <set>
#include <string>
#include <vector>

#include "notation/attempt.hpp"
#include "notation/lexeme.hpp"
#include "notation/lexicon.hpp"

namespace la::notation {

// Splits letters that run together, such as mglcosθ, into names, functions and numbers.
class WordSplitter {
 public:
  WordSplitter(const Lexemes& all, const Lexicon& lexicon, Attempt& attempt);

  // `next` is what follows the word, and `indices` are those of the sums around it.
  std::vector<Lexeme> split(const Lexeme& word, const Lexeme& next, const std::vector<std::string>& indices);

 private:
  using Pieces = std::vector<Lexeme>;
  struct Word {
    const Lexeme& lexeme;
    const Lexeme& next;
    const std::vector<std::string>& indices;

    [[nodiscard]] std::size_t size() const { return lexeme.characters.size(); }
    [[nodiscard]] const std::string& operator[](std::size_t index) const;
    [[nodiscard]] Lexeme piece(Lexeme::Kind kind, Span range) const;
  };

  [[nodiscard]] bool isName(const Word& word, Span range) const;
  [[nodiscard]] Lexeme::Kind kindOfWhole(const Word& word) const;
  [[nodiscard]] Pieces byTexRule(const Word& word) const;
  [[nodiscard]] std::vector<Pieces> byDeclaredNames(const Word& word, bool withNumbers) const;
  [[nodiscard]] std::string asVelocity(const Word& word) const;
  Pieces byNewNames(const Word& word);
  Lexeme firstNewPiece(const Word& word, std::size_t& position);
  std::size_t endOfIndex(const Word& word, std::size_t position);

  const Lexicon& lexicon_;
  Attempt& attempt_;
  std::set<std::string> words_;  // all of the text
  bool hasPowers_ = false;
  bool hasElse_ = false;
  bool hasDots_ = false;
};

}  // namespace la::notation
