#pragma once

// Warnings, through `FormulaWarnings`, of units that do not fit together.

#include <string>

#include "language/term_log.hpp"
#include "mechanics/model_units.hpp"

namespace la {

// The graph for a `TermLog`: null for a model whose formulas are not checked.
const Graph* checkedGraph(const Model& model);

void checkTerms(const TermLog& log, const Model& model);
// The terms, and then the forces and the dissipation against L or H, and each definition against its unit.
void checkModelUnits(const TermLog& log, const Model& model);
// `subject` begins the warning, as in "model.definitions.x: the formula".
void checkUnit(const std::string& subject, const std::optional<InferredUnit>& found,
               const std::optional<Unit>& wanted);

// "in N/m", or "a pure number".
std::string inUnit(const Unit& unit);

}  // namespace la
