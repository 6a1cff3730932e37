#pragma once

#include <memory>

#include "mechanics/model.hpp"
#include "scenario/field.hpp"

namespace la {

// A model given as a JSON object of formulas.
// `structure` has the values that replace some parameters' defaults in ranges and indices.
std::shared_ptr<const Model> readTypedModel(const Field& source,
                                            const std::vector<StructuralValue>& structure = {},
                                            Roles settable = 0);

}  // namespace la
