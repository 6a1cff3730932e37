#pragma once

#include "scenario/field.hpp"

namespace la {

// Reads a typed model's `equations`. Where they move the coordinates, it refuses the keys that need a
// Lagrangian.
void readEquations(const Field& source, Model& model, const Scope& scope);

}  // namespace la
