#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "linear/complementarity.hpp"

namespace la {

// A friction force of one or two components, no larger than `coefficient` times its load. The load is
// side (given + weights·x), so it may depend on the other forces.
struct Cone {
  enum class Hold : std::uint8_t {
    either,
    sliding,  // at its bound, along `way` times its first axis
    stuck,
  };

  std::size_t first = 0;  // its place in x
  std::size_t size = 1;
  double coefficient = 0;
  double given = 0;
  Vector weights = {};      // empty for none
  bool eitherSide = false;  // whether the load is an absolute value. `side` is then a first guess
  double side = 1;
  Hold hold = Hold::either;
  double way = 1;
};

// w = a x + b, as in `solveComplementarity`. The first forces have fixed bounds, and the rest are in cones:
// each has w = 0, or else is at its bound and points against w.
struct CoulombProblem {
  Matrix a;
  Vector b;
  Vector noise;  // of b
  std::vector<Bounds> bounds;
  std::vector<Cone> cones;
};

struct CoulombSolution {
  struct OfCone {
    bool stuck = false;
    double load = 0;
    double side = 1;
  };

  Vector x;
  Vector w;
  std::vector<OfCone> cones;
  // Whether there is an unstable solution too, which any softness of the contacts would leave at once.
  bool ambiguous = false;
};

// Empty if none is found. Where x is not unique it is any one of them.
std::optional<CoulombSolution> solveCoulomb(const CoulombProblem& problem);

}  // namespace la
