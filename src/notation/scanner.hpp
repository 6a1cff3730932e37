#pragma once

#include "notation/attempt.hpp"
#include "notation/lexeme.hpp"

namespace la::notation {

// The lexemes of a text in any notation, without its comments and layout, and with one spelling for each
// mark. Raised and lowered characters become ^{...} and _{...}, and a dot above a letter becomes a prime.
Lexemes scan(Attempt& attempt);

}  // namespace la::notation
