#pragma once

// Names under which a model with rigid bodies declares the parts of its Lagrangian. No formula can spell
// them.

#include <string>

namespace la {

// What was typed beside the bodies' own terms.
constexpr const char* kTypedLagrangian = " typed";

inline std::string kineticName(const std::string& body) { return body + " kinetic"; }
inline std::string gravityName(std::size_t axis) { return {' ', static_cast<char>('x' + axis)}; }

}  // namespace la
