#pragma once

#include <array>
#include <vector>

#include "mechanics/model.hpp"

namespace la {

// The force of friction on each body, by the bodies' positions. Empty for one that it does not act on, or
// where the coordinates do not tell which body it acts on.
std::vector<Tuple> frictionOnBodies(const Model& model, const std::vector<std::array<Expr, 3>>& positions);

}  // namespace la
