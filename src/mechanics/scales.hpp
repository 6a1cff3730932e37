#pragma once

#include "expr/snapshot.hpp"
#include "linear/matrix.hpp"

namespace la {

class Model;
struct State;

// How long, how far and how fast a model moves from some state, to an order of magnitude. They change with
// the units as the quantities do, and not at all with the origin. Each is positive, and 1 where nothing in
// the model sets it. Whatever needs a size to begin from takes it here.
struct Scales {
  double time = 1;
  Vector state;         // in the order of the model's `StateLayout`
  bool hasTime = true;  // false where nothing sets the time
};

// formula = target
struct Condition {
  Expr formula;
  double target = 0;
};

// `goals` are yet to be met, as for a start. How far off they are comes first.
Scales scalesOf(const Model& model, const Snapshot& at, std::span<const Condition> goals = {});

// How far its rate takes a state in the time of the other scales.
double sizeOfState(const Model& model, const State& state, const Snapshot& at, const Scales& scales);

}  // namespace la
