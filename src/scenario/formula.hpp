#pragma once

#include <string_view>

#include "language/parser.hpp"
#include "mechanics/model.hpp"

namespace la {

// Every name that the model knows so far. The model must outlive the scope.
Scope scopeOf(const Model& model);
// The same, where any parameter may be an index.
Scope scopeOf(const Model& model, const Snapshot& parameters);

// A column's name, or any formula of columns and parameters.
Expr parseColumn(const Model& model, std::string_view text);
// Blames the field `columns`.
std::vector<Expr> parseColumns(const Model& model, const std::vector<std::string>& names);
// Those of a run that names none.
std::vector<std::string> defaultColumns(const Model& model);

}  // namespace la
