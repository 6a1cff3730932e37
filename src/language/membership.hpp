#pragma once

#include <string>
#include <unordered_map>

#include "language/scope.hpp"

namespace la {

// The place of one number in a family, a vector, or a family of vectors.
struct Membership {
  std::string whole;
  std::string index;      // as in "3" or "1, -2"; empty for a lone vector
  std::string component;  // "x", "y" or "z"; empty for a number
};

// By the number's name.
std::unordered_map<std::string, Membership> membershipsIn(const Compounds& compounds);

}  // namespace la
