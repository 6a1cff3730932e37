#pragma once

// Searches over values that a scenario leaves open. Each trial is a whole run.

#include <functional>
#include <optional>

#include "analysis/task.hpp"
#include "linear/matrix.hpp"

namespace la {

// What is to vanish, or to be least, at some values. It is not finite where the run gives none.
using Trial = std::function<Task<Vector>(Vector values)>;

struct Leeway {
  double own;    // the scenario's value, within the range
  double scale;  // the range's length, or else the value's size
  double from = -kInfinity;
  double to = kInfinity;

  [[nodiscard]] bool isBounded() const { return to - from < kInfinity; }
};

struct Sample {
  double at;
  double value;
};

// Two neighbouring values, between which the sign changes; or twice the same, for a zero that is exact or
// only touched.
struct SignChange {
  Sample low;
  Sample high;
  bool jumps = false;
  bool placed = true;
};

struct LineSearch {
  std::vector<SignChange> changes;  // the nearest to the scenario's value first
  std::vector<Sample> samples;      // in order
};

// With `smooth`, it also looks for zeros in dips between the samples.
Task<LineSearch> seekSignChanges(Trial trial, Leeway leeway, bool smooth);
// Empty if none is found. `accuracy` is the share of the scales to which each function must vanish.
Task<std::optional<Vector>> seekZero(Trial trial, std::vector<Leeway> leeways, double accuracy);

struct Least {
  Vector at;
  double value = kInfinity;
  bool settled = true;  // false if it went on falling as far as was looked
};

Task<Least> seekLeastOnLine(Trial trial, Leeway leeway);
Task<Least> seekLeast(Trial trial, std::vector<Leeway> leeways);

}  // namespace la
