#pragma once

#include "mechanics/friction.hpp"

namespace la {

// Where a slip of three components can point: along a `line`, or else in the plane across a `normal`. Each is
// a unit vector.
struct SlipSpace {
  Tuple line;
  Tuple normal;
};

// Throws a ScenarioError if it can point anywhere.
SlipSpace slipSpaceOf(const Model& model, const Friction& friction, const Tuple& slip);

}  // namespace la
