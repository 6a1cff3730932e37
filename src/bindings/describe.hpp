#pragma once

#include "bindings/bridge.hpp"
#include "bindings/portrait.hpp"

namespace la {

// The `Quantity` and the `Description` of the package.
emscripten::val describeQuantity(const GlossaryEntry& entry, const Model& model);
emscripten::val describeScenario(const Scenario& scenario, Portrait& portrait, const Snapshot& start);
// All of a description that depends on the model alone.
emscripten::val describeModel(const Model& model, const Glossary& glossary);

}  // namespace la
