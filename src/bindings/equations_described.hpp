#pragma once

#include <emscripten/val.h>

#include "bindings/equations_typed.hpp"
#include "mechanics/model.hpp"

namespace la {

// A function or a family is named by its key, as in U(r) or q[1..N].
SyntaxOptions syntaxFor(const std::vector<std::string>& keys, Grammar grammar);
// That of a model's equations.
SyntaxOptions syntaxFor(const Model& model);

// The API's `EquationSection`s.
emscripten::val describeSections(const Model& model, const std::vector<TypesetSection>& sections);

}  // namespace la
