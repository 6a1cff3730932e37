#pragma once

#include "mechanics/model.hpp"

namespace la {

struct Passage {
  std::string title;
  std::vector<std::string> equations;  // as text that the parser reads
  std::string note;
  std::vector<std::string> ranges = {};  // if there are any, one for each equation, as in "i=2..9" or ""
};

// A model's L or H, its constraints and its equations of motion, written for people.
std::vector<Passage> expound(const Model& model);

// The first of those alone, unless it needs abbreviations.
Passage expoundFunction(const Model& model);

// The last of those alone. Members whose equations differ only by a shift of the index share one.
Passage expoundMotion(const Model& model);

// Each friction's slip, and what decides its force while it slides and while it sticks.
std::vector<Passage> expoundFriction(const Model& model);

}  // namespace la
