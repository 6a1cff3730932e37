#include "expr/error.hpp"

#include <array>
#include <cstdio>

namespace la {

const char* nameOf(ErrorCode code) {
  switch (code) {
    case ErrorCode::json: return "json";
    case ErrorCode::formula: return "formula";
    case ErrorCode::unknownName: return "unknown-name";
    case ErrorCode::equation: return "equation";
    case ErrorCode::name: return "name";
    case ErrorCode::invalid: break;
  }
  return "invalid";
}

std::string roughly(double value, int digits) {
  std::array<char, 40> text{};
  std::snprintf(text.data(), text.size(), "%.*g", digits, value + 0.0);
  return text.data();
}

}  // namespace la
