#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace la {

enum class NameRole : std::uint8_t {
  constant,  // a parameter
  varying,   // a coordinate, a state, a definition or a column
  function,  // the U of the definition "U(r)"
};

struct DeclaredName {
  NameRole role = NameRole::varying;
  bool isVector = false;
  bool isFamily = false;  // the q of "q[1..N]"
  bool isCoordinate = false;
  std::string first = {};  // a family's range, for a sum that gives none
  std::string last = {};
};

// The names among which run-together letters are split. `t`, `pi` and `deg` need not be listed.
struct Vocabulary {
  std::map<std::string, DeclaredName> names;  // canonical, and without dots
  // Whether the text may bring names of its own, as in a blank model. Letters that the declared names do not
  // explain are then split into single letters and Greek words, unless the text is a program's.
  bool open = false;
  std::vector<std::string> indices = {};  // the i of "x[i=1..N]", within that definition
};

// One way to understand a text. All names are canonical, in the order of their first use.
struct Reading {
  std::string formula;               // in our language
  std::string left;                  // the name before `=` that was left out, such as L; or empty
  std::vector<std::string> names;    // all that the formula uses, without dots, and without t, pi and deg
  std::vector<std::string> varying;  // those written with dots or primes, or as functions of t
  std::vector<std::string> vectors;  // those written in bold or with an arrow
};

enum class Statement : std::uint8_t {
  formula,   // of `L = T - V = ...` the last part is taken
  equation,  // both sides are kept
};

// Translates one formula from LaTeX, SymPy, NumPy, MATLAB, Mathematica, Maple or a book's text. There is at
// least one reading, the likeliest first; where there are more, the user must choose. Throws a ScenarioError
// with the place in `text` if there is none.
std::vector<Reading> readingsOf(std::string_view text, const Vocabulary& vocabulary,
                                Statement statement = Statement::formula);

// The same where nobody can be asked: several readings are an error, which has them as its fixes.
Reading soleReadingOf(std::string_view text, const Vocabulary& vocabulary,
                      Statement statement = Statement::formula);

// Whether the text has a sure sign of LaTeX or of a programming language.
bool looksForeign(std::string_view text);

}  // namespace la
