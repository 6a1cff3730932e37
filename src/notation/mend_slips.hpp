#pragma once

#include <optional>
#include <string>
#include <vector>

#include "expr/error.hpp"
#include "notation/translate.hpp"

namespace la {

// Why a formula is malformed, if it is. Whether its names exist is not asked.
std::optional<ScenarioError> syntaxFault(const std::string& formula, const Vocabulary& vocabulary,
                                         Statement statement);

// The formula with all its slips of typing mended, likeliest first; the rest of the text stays as it is. Each
// is well formed, and its label lists the new pieces. There is none where no slip is found.
std::vector<Fix> withoutSlips(const std::string& formula, const Vocabulary& vocabulary, Statement statement);

}  // namespace la
