#pragma once

#include "mechanics/model.hpp"
#include "scenario/field.hpp"
#include "scenario/json_fwd.hpp"
#include "scenario/model_cache.hpp"

namespace la {

// Applies the Overrides of api/types.ts to a scenario of `model`. Their values are checked when it is read.
void applyOverrides(Json& scenario, const Field& overrides, ModelCache& models);

// Gives the values of a checked scenario their plain form: canonical names, and no quotes around numbers or
// flags.
void makePlain(Json& scenario);

}  // namespace la
