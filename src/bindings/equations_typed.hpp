#pragma once

#include "language/syntax.hpp"
#include "scenario/field.hpp"

namespace la {

struct TypesetLine {
  std::string tex;
  std::string text;
  std::string range = {};  // as in "i=1..N"
};

struct TypesetSection {
  std::string title;
  std::vector<TypesetLine> lines;
  std::string note = {};
  std::size_t abbreviations = 0;  // as in a Passage
};

// A model's function, definitions, constraints and contacts as they were typed, so that a sum stays a sum.
std::vector<TypesetSection> sectionsAsTyped(const Field& model, const SyntaxOptions& syntax);

// When each constraint with a `while` holds, and what each event sets.
std::vector<TypesetSection> sectionsOfInterventions(const Field& scenario, const SyntaxOptions& syntax);

}  // namespace la
