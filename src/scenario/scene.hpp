#pragma once

#include "mechanics/model.hpp"
#include "scenario/field.hpp"

namespace la {

// Fills the scene of a model whose dynamics and definitions are complete. An absent field leaves the scene
// empty, and that is drawn as the automatic one.
void readScene(const Field& source, Model& model, const Scope& scope);

}  // namespace la
