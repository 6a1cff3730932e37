#pragma once

#include "analysis/action/trial.hpp"

// Ways to a trial path.
namespace la::action {

constexpr std::size_t kUsualHandles = 5;

// How far the true motion goes, or could if it is still.
double extentOf(TruePath& truth, double end);
// The coordinate whose true path is furthest from a straight line.
std::size_t mostCurved(TruePath& truth, double end);
// A path that is plainly not the true one, in that coordinate.
Path examplePath(TruePath& truth, double end);
// A path with less action than the true one, in the way that it falls fastest, if the sines hold one.
std::optional<Path> lowerPath(TruePath& truth, double end);

// With one handle as near to meeting the goals, which are formulas of the positions, as a path with an action
// allows.
Path pulled(TruePath& truth, Path path, std::size_t handle, const std::vector<Condition>& goals);

struct Relaxation {
  enum class Arrival : std::uint8_t { truePath, otherPath, nowhere };

  bool descends = true;  // or else it is by Newton's method
  Arrival arrival = Arrival::nowhere;
  std::vector<Path> steps = {};  // from the given path on
};

// Before the first focus, downhill. After it the true path is a saddle, which only Newton's method finds.
Relaxation relax(TruePath& truth, const Path& path);

}  // namespace la::action
