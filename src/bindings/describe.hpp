#pragma once

#include "bindings/bridge.hpp"
#include "bindings/presentation.hpp"

namespace la {

// The `Quantity` and the `Description` of the package.
emscripten::val describeQuantity(const GlossaryEntry& entry, const Model& model);
emscripten::val describeScenario(const Scenario& scenario, Presentation& presentation, const Snapshot& start);
// All of a description that depends on the model alone, as JSON.
emscripten::val modelDescription(Presentation& presentation);

}  // namespace la
