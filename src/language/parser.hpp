#pragma once

#include <string_view>

#include "language/scope.hpp"
#include "language/tuple.hpp"

namespace la {

// Each throws a ScenarioError with the formula and the place in it. `field` is named in its
// `FormulaWarnings`.

// A number or a vector. It is not known if a name in it is pending.
Tuple parseValue(std::string_view text, const Scope& scope, std::string_view field = {});
// `lhs = rhs` gives lhs - rhs. A formula with no `=` stands for itself.
Tuple parseVectorEquation(std::string_view text, const Scope& scope, std::string_view field = {});

// The same, where only a number will do.
Expr parseFormula(std::string_view text, const Scope& scope, std::string_view field = {});
Expr parseEquation(std::string_view text, const Scope& scope, std::string_view field = {});

// Refuses a comma between digits, for a formula whose sizes do not fit: (9,81) was then meant as a number.
void suspectDecimalComma(std::string_view formula);
// Refuses a value of another size, as the fault of the whole formula.
void requireSize(const Tuple& value, std::size_t size, std::string_view formula);

// How the scope's names affect the syntax. The scope must outlive the result.
SyntaxOptions syntaxIn(const Scope& scope, Grammar grammar);

// Refuses unknown names and recursion in a function that may never be called.
void checkFunction(const OwnFunction& function, const Scope& scope);

}  // namespace la
