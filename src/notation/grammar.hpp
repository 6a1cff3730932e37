#pragma once

#include <optional>
#include <string>
#include <vector>

#include "notation/attempt.hpp"
#include "notation/calls.hpp"
#include "notation/lexeme.hpp"
#include "notation/lexicon.hpp"
#include "notation/term.hpp"
#include "notation/words.hpp"

namespace la::notation {

// Recursive descent over what all the notations have between them. Names are left as they are written.
//
//   expression = condition [ "if" condition "else" expression ]
//   condition  = sums joined by comparisons, "not", "and" and "or"
//   sum        = product { ("+" | "-") product }
//   product    = signed { ("*" | "/" | "·" | "×" | "%") signed | factor }
//   factor     = atom { prime | subscript | exponent | arguments | method }
class Grammar {
 public:
  Grammar(Lexemes lexemes, const Lexicon& lexicon, Attempt& attempt);

  Term read(Statement statement);

 private:
  // Counts a level of nesting for as long as it lives.
  class Deeper {
   public:
    explicit Deeper(Grammar& grammar);
    ~Deeper() { grammar_.depth_ = outer_; }
    Deeper(const Deeper&) = delete;
    Deeper& operator=(const Deeper&) = delete;
    void again();

   private:
    Grammar& grammar_;
    int outer_;
  };

  // grammar.cpp: the lexemes, and operators.
  const Lexeme& look();  // splits a word first
  [[nodiscard]] const Lexeme& raw(std::size_t ahead = 0) const { return lexemeAt(lexemes_, ahead); }
  bool at(std::string_view marks) { return look().is(marks); }
  Lexeme take();
  bool accept(std::string_view marks);
  void expect(std::string_view mark);
  void putBack(Term term);
  [[nodiscard]] Span since(std::size_t start) const { return {start, std::max(start, previous_.span.end)}; }
  [[noreturn]] void refuseNext();
  bool atFactor();
  Term expression();
  Term joinedBy(std::string_view word);
  Term comparison();
  Term sum();
  Term product();
  void divide(Term& product);
  void juxtapose(Term& product);
  std::vector<Term> factorsInARow();
  Term signedFactor();

  // grammar_atoms.cpp: brackets, and the commands of TeX.
  Term atom();
  Term command();
  Term argument();
  Term group();
  Term unseenGroup();
  Term bars();
  std::vector<Term> items(std::string_view closing);
  Term item();
  Term fraction();
  Term root();
  Term accent();
  Term cases();
  Term column();

  // grammar_scripts.cpp: what follows an atom.
  Term factor();
  bool readMarkAbove(Term& base);
  Term exponent(const Term& base);
  Term looseExponent(const Term& base);
  Term raised(Term base, Term power);
  void readSubscript(Term& base);
  void lower(Term& base, std::size_t length);
  bool readTime(Term& base, bool isRaised);
  bool readArguments(Term& base);
  bool readIndex(Term& base);
  [[nodiscard]] bool holdsOnlyNames(std::size_t closing) const;
  bool readMethod(Term& base);
  void dropBracesAroundBracket();

  // grammar_functions.cpp: functions, with or without brackets.
  Term function();
  Term calledInBrackets(const Lexeme& head);
  std::optional<Term> operatorForm(const Lexeme& head);
  Term appliedToBare(const Lexeme& head);
  std::vector<Term> bareFactors();
  [[nodiscard]] std::size_t plainArgumentLength(const std::vector<Term>& factors) const;
  void extendBareArgument(std::vector<Term>& factors, std::size_t start);
  [[nodiscard]] bool mayBeConstant(const Term& term) const;

  // grammar_calculus.cpp: derivatives and sums.
  Term leibniz(bool stacked);
  Term physicsDerivative();
  Term derivedFactor(const Term& variable, int order, bool partial);
  Term derived(Term operand, const Term& variable, int order, bool partial);
  Term sigma();
  [[nodiscard]] Term boundOfFamily(const Term& body, const Term& index,
                                   std::string DeclaredName::* bound) const;
  void bindIndicesOfCall();
  Term comprehension(Term body);

  Lexemes lexemes_;
  const Lexicon& lexicon_;
  Attempt& attempt_;
  const Dialect& is_;
  WordSplitter splitter_;
  Lexeme previous_;
  std::vector<std::string> indices_;  // of the sums that are open
  int depth_ = 0;
  bool insideBars_ = false;  // then a bar after a factor closes
};

}  // namespace la::notation
