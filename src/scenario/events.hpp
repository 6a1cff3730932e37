#pragma once

#include <vector>

#include "scenario/field.hpp"
#include "scenario/scenario.hpp"

namespace la {

std::vector<NamedEvent> readEvents(const Field& list, const Model& model, const Scope& scope);

}  // namespace la
