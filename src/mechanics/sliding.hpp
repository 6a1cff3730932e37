#pragma once

#include "mechanics/equations.hpp"

namespace la {

// Adds the force of each friction that is at its bound, to equations with all rows.
void addSlidingFriction(const Model& model, const std::vector<Row>& rows, Equations& equations);

}  // namespace la
