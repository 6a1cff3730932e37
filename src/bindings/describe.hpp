#pragma once

#include "bindings/bridge.hpp"
#include "mechanics/glossary.hpp"

namespace la {

// The `Quantity` and the `Description` of the package.
emscripten::val describeQuantity(const GlossaryEntry& entry, const Model& model);
emscripten::val describeScenario(const Scenario& scenario, const Snapshot& start);

}  // namespace la
