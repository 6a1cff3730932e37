#pragma once

#include "simulation/cursor.hpp"

namespace la {

// Gives each of the `open` switches the branch of its argument at the evaluator's point, and then those that
// depend on them. An argument within its `noise`, if that is given, is at 0.
void settleBranches(const Dynamics& dynamics, Evaluator& evaluator, std::vector<std::size_t> open,
                    Vector& branches, const Vector& noise = {});

}  // namespace la
