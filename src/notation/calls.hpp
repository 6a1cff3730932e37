#pragma once

// The functions of other notations, in terms of ours.

#include <string>
#include <vector>

#include "notation/attempt.hpp"
#include "notation/term.hpp"

namespace la::notation {

struct Call {
  std::string function;  // as it is written
  std::vector<Term> arguments;
  Span span;
  bool square = false;  // in Mathematica's brackets
};

bool isFunctionWord(const std::string& word);
// Whether books write it with no brackets, as they do sin.
bool takesBareArgument(const std::string& word);
bool isSumWord(const std::string& word);

Term translateCall(Call call, Attempt& attempt);

struct Piece {
  Term value;
  Term condition;  // the name True for the last resort
};
// 0 where no condition holds.
Term piecewise(std::vector<Piece> pieces);
// Total in t, and partial in anything else.
Term derivativeOf(Term operand, const Term& variable, int order);
// The whole number of times that a derivative is taken.
int orderOf(const Term& count, const Attempt& attempt);
Term sumOf(Term body, Term index, Term first, Term last);

}  // namespace la::notation
