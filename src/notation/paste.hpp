#pragma once

#include <string>
#include <vector>

#include "notation/translate.hpp"

namespace la {

struct NamedText {
  std::string name;
  std::string text;
};

// A pasted text as parts of a model: the formula for its field, and all that must be declared for it.
struct Proposal {
  std::string field;    // where the formula goes. A pasted H moves from the Lagrangian's to the Hamiltonian's
  std::string formula;  // empty if the text holds only definitions
  std::vector<std::string> coordinates;
  std::vector<NamedText> parameters;
  std::vector<NamedText> definitions;
  std::vector<NamedText> initial;
  std::vector<std::string> leftOut;  // lines that are of no use to the model
};

// What a text for `field` may mean in a model with these names, likeliest first. Throws a ScenarioError if a
// line that is needed cannot be read, or a Lagrangian has nothing that moves.
std::vector<Proposal> proposalsFor(const std::string& text, const std::string& field,
                                   const Vocabulary& vocabulary);

}  // namespace la
