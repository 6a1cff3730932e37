#pragma once

#include <vector>

#include "scenario/assignments.hpp"
#include "scenario/field.hpp"
#include "scenario/scenario.hpp"

namespace la {

// Without `assignments`, no `set` is read.
std::vector<NamedEvent> readEvents(const Field& list, const Model& model, const Scope& scope,
                                   const AssignmentReader* assignments = nullptr);

// The places of the events of that name. Anything else that a `when` could be is added to them, and a
// contact's name stands for its impacts. Its errors name no field.
std::vector<std::size_t> eventsMeantBy(std::string text, const Model& model, const Scope& scope,
                                       std::vector<NamedEvent>& events);

}  // namespace la
