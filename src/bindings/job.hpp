#pragma once

#include <emscripten/val.h>

#include "analysis/registry/datum.hpp"

namespace la {

emscripten::val fromDatum(const Datum& datum);

}  // namespace la
