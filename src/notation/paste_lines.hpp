#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace la {

// `name = formula`, as it stands in a pasted text.
struct PastedLine {
  std::string left;  // empty for a bare formula
  std::string right;
  std::string whole;
};

struct PastedLines {
  std::vector<PastedLine> lines;
  std::vector<std::string> symbols;  // declared, as by SymPy's symbols or MATLAB's syms
  std::vector<std::string> moving;   // those that are declared as functions of time
};

// The statements of a notebook's cell, a script or a LaTeX display, without comments, prompts and imports.
PastedLines pastedLines(std::string_view text);

}  // namespace la
