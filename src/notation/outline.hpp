#pragma once

#include <string>

#include "notation/attempt.hpp"
#include "notation/lexeme.hpp"
#include "notation/translate.hpp"

namespace la::notation {

// Leaves of a statement only what is to be translated: no `L =`, no earlier links of a chain, and no
// punctuation or number at its end. Returns the name on the left as it is written, if there is one.
std::string trimStatement(Lexemes& lexemes, Statement statement, Attempt& attempt);

}  // namespace la::notation
