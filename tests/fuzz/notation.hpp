#pragma once

#include <string_view>

#include "notation/translate.hpp"
#include "tests/fuzz/require.hpp"

namespace la {

inline Vocabulary commonVocabulary() {
  Vocabulary vocabulary;
  for (const char* name : {"m", "g", "l", "k", "a", "omega", "m1", "m_2", "ml", "N"})
    vocabulary.names[name] = {NameRole::constant};
  for (const char* name : {"x", "y", "theta", "phi", "theta1", "theta2"})
    vocabulary.names[name] = {.isCoordinate = true};
  vocabulary.names["r"] = {.isVector = true};
  vocabulary.names["q"] = {.isFamily = true, .first = "1", .last = "N"};
  vocabulary.names["U"] = {NameRole::function};
  return vocabulary;
}

// Any text is either refused, or has readings that hold nothing of TeX, both in a model and in a blank one.
inline void tryNotation(std::string_view text) {
  for (const Vocabulary& vocabulary : {commonVocabulary(), Vocabulary{.open = true}}) {
    try {
      const Statement statement = text.size() % 2 == 0 ? Statement::formula : Statement::equation;
      for (const Reading& reading : readingsOf(text, vocabulary, statement)) {
        require(!reading.formula.empty(), "a reading is empty");
        require(reading.formula.find_first_of("\\{}$") == std::string::npos,
                "TeX is left in " + reading.formula);
      }
    } catch (const ScenarioError& error) {
      checkRefusal(error);
    }
  }
}

}  // namespace la
