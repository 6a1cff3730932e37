#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "notation/translate.hpp"
#include "scenario/reader.hpp"

namespace la {

// The names that a scenario declares, read from its keys alone, since its formulas may not be readable yet.
Vocabulary vocabularyOf(const Json& document, ScenarioReader& reader);

// Adds what only the formula under this key can use: the r of "U(r)", and the i of "x[i=1..N]" or "i=1..N".
void addLocalNames(Vocabulary& vocabulary, std::string_view key);

}  // namespace la
