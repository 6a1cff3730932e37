#pragma once

// Mistakes in what a field as a whole is for.

#include <string>

#include "expr/error.hpp"
#include "notation/translate.hpp"
#include "scenario/json_fwd.hpp"

namespace la {

Statement statementAt(const std::string& field);

void reword(ScenarioError& error, const std::string& reason);

// True if this text is mechanics but no Lagrangian, such as Newton's law. The error then says so.
bool explainNoLagrangian(ScenarioError& error, const std::string& formula, const Vocabulary& vocabulary);

// True if the error is such a mistake. It then has its reason and its fixes.
bool mendField(ScenarioError& error, const Json& document, const Vocabulary& vocabulary);

}  // namespace la
