#pragma once

#include <string>

#include "scenario/field.hpp"

namespace la {

// Adds one item of `friction`, once the model has its constraints and contacts.
void readFriction(const Field& item, const std::string& name, Model& model, const Scope& scope);

// For the model's values of its parameters.
void checkFriction(const Model& model, const Snapshot& parameters);

}  // namespace la
