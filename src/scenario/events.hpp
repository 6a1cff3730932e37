#pragma once

#include <vector>

#include "scenario/assignments.hpp"
#include "scenario/field.hpp"
#include "scenario/scenario.hpp"

namespace la {

// Without `assignments`, no `set` is read.
std::vector<NamedEvent> readEvents(const Field& list, const Model& model, const Scope& scope,
                                   const AssignmentReader* assignments = nullptr);

}  // namespace la
