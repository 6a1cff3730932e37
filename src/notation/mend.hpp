#pragma once

// What a refused formula was likely meant as. All of it works after the refusal, so the reader needs none of
// it.

#include <string>
#include <vector>

#include "expr/error.hpp"
#include "notation/translate.hpp"
#include "scenario/reader.hpp"

namespace la {

// A longer formula gets no fixes: the search is not linear in its length.
constexpr std::size_t kLongestMended = 4000;

struct Mend {
  Fix fix;
  std::vector<std::string> varying = {};  // the names that were written as functions of t
  std::vector<std::string> vectors = {};  // and those in bold or with an arrow
};

// Translations, and mends of slips, likeliest first. They may still hold names that are not declared.
std::vector<Mend> mendsOf(const std::string& formula, const Vocabulary& vocabulary, Statement statement);

// Gives an error from reading `document` its fixes, and a reason that fits the mistake where there is a
// better.
void mend(ScenarioError& error, const Json& document, ScenarioReader& reader);

}  // namespace la
