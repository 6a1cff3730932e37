#pragma once

#include <string>
#include <string_view>

#include "scenario/reader.hpp"

namespace la {

// The scenario as JSON, with each formula that the reader refuses translated. Throws a ScenarioError if one
// cannot be, or has two readings, or if anything else is wrong with the scenario.
std::string translateScenario(std::string_view bytes, ScenarioReader& reader);

}  // namespace la
