#pragma once

#include "expr/text.hpp"
#include "mechanics/model.hpp"

namespace la {

// Formulas that are one and the same but for a shift of the families' index.
struct ShiftedRun {
  std::size_t first = 0;       // the place of the formula that stands for them all
  std::string range = {};      // as in "i=2..9"; empty for a formula on its own
  Abbreviations members = {};  // its symbols in that index, as in y[i+1]
};

struct OwnedFormula {
  Expr owner;  // the symbol whose equation it is
  Expr formula;
};

// Each formula is in exactly one run.
std::vector<ShiftedRun> shiftedRuns(const Model& model, const std::vector<OwnedFormula>& formulas);

}  // namespace la
