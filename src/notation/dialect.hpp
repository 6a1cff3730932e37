#pragma once

#include <string_view>

namespace la::notation {

// What a text shows of where it comes from. One grammar reads all notations, and asks this only where they
// disagree. A book's text shows none of these signs.
struct Dialect {
  bool tex = false;
  bool mathematica = false;
  bool python = false;
  bool matlab = false;
  bool code = false;     // Python, MATLAB or Maple, in which a bracket after a name is never a factor
  bool starred = false;  // writes products with *

  [[nodiscard]] bool isProgram() const { return code || mathematica; }
  [[nodiscard]] bool isBook() const { return !tex && !isProgram() && !starred; }
};

Dialect dialectOf(std::string_view text);

// Whether `word` is one of `words`, which single spaces separate.
bool isOneOf(std::string_view word, std::string_view words);
bool containsAny(std::string_view text, std::string_view words);

inline bool isLatin(char32_t c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool isWholeNumber(std::string_view text);

}  // namespace la::notation
