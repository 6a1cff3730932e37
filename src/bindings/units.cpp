#include "bindings/bind.hpp"
#include "scenario/measured.hpp"

namespace la {

namespace {

double convert(const std::string& value, const std::string& unit) {
  return convertValue(value, {"value", unit});
}

EMSCRIPTEN_BINDINGS(units) { bindFunction<&convert>("convert"); }

}  // namespace

}  // namespace la
