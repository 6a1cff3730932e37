#pragma once

#include <array>
#include <cstddef>
#include <span>

namespace la {

// A run of values in a state vector.
struct StateRange {
  std::size_t first = 0;
  std::size_t count = 0;

  [[nodiscard]] std::size_t end() const { return first + count; }
  template <class Values>
  [[nodiscard]] auto of(Values& values) const {
    return std::span(values).subspan(first, count);
  }
};

// What lies where in a state vector: a position for each coordinate, a velocity for each, and then any other
// states. Its size may be odd. Only the rows of a Taylor step are padded, to whole SIMD pairs.
struct StateLayout {
  std::size_t coordinates = 0;
  std::size_t otherStates = 0;
  bool holdsMomenta = false;       // in the velocities' place, as for a Hamiltonian
  std::size_t declaredStates = 0;  // the first of the other states, whose rates are solved for

  [[nodiscard]] std::size_t size() const { return 2 * coordinates + otherStates; }
  [[nodiscard]] StateRange positions() const { return {0, coordinates}; }
  [[nodiscard]] StateRange velocities() const { return {coordinates, coordinates}; }
  [[nodiscard]] StateRange others() const { return {2 * coordinates, otherStates}; }
  // What a force can change: the velocities, and the declared states.
  [[nodiscard]] StateRange driven() const { return {coordinates, coordinates + declaredStates}; }
  [[nodiscard]] std::size_t velocityOf(std::size_t coordinate) const { return coordinates + coordinate; }
  // The values of one group are mixed by the equations, and so share their rounding. A group may be empty.
  [[nodiscard]] std::array<StateRange, 3> groups() const { return {positions(), velocities(), others()}; }
};

}  // namespace la
