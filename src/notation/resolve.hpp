#pragma once

#include "notation/attempt.hpp"
#include "notation/lexicon.hpp"
#include "notation/term.hpp"
#include "notation/translate.hpp"

namespace la::notation {

// Gives each name of a term its declared spelling, settles which products are of vectors, and writes it out.
// Refuses an unknown name, unless the vocabulary is open.
Reading resolve(Term term, const Lexicon& lexicon, Attempt& attempt);

}  // namespace la::notation
