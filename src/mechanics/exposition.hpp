#pragma once

#include "mechanics/passage.hpp"

namespace la {

// A model's passages, written for people. Those of one expositor share their abbreviations.
class Expositor {
 public:
  // `ofBodiesAlone` if L is that of bodies in space and their weight, with nothing typed beside it.
  Expositor(const Model& model, bool ofBodiesAlone)
      : model_(model), ofBodiesAlone_(ofBodiesAlone), writer_(model) {}

  // L or H in the coordinates; or where that is long, in the bodies' own velocities.
  Passage function();
  [[nodiscard]] bool functionIsShort() const;
  // The constraints and the gaps, where there are any.
  std::vector<Passage> restrictions();
  // Members whose equations differ only by a shift of the index share one.
  Passage motion();
  // Each friction's slip, and what decides its force while it slides and while it sticks.
  std::vector<Passage> friction();
  // The steps from L or H to one coordinate's equation.
  std::vector<Passage> derivation(std::size_t coordinate);

 private:
  Passage functionOfBodies();
  std::vector<Passage> lagrangeSteps(std::size_t index);
  std::vector<Passage> hamiltonSteps(std::size_t index);

  const Model& model_;
  bool ofBodiesAlone_;
  PassageWriter writer_;
};

}  // namespace la
