#pragma once

#include "notation/lexeme.hpp"
#include "notation/lexicon.hpp"

namespace la::notation {

// Settles what can be seen only from afar, so that the grammar need not look back: {a \over b} becomes a
// \frac, the d of dx/dt becomes the mark \d, and \varphi becomes phi unless the two must be told apart.
void rewriteLexemes(Lexemes& lexemes, const Lexicon& lexicon, Attempt& attempt);

}  // namespace la::notation
