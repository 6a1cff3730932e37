#pragma once

#include "analysis/check/sampler.hpp"

namespace la::check {

// A change to one term of an equation.
struct Fault {
  enum class Kind : std::uint8_t { sign, extra, factor, function, missing };
  Kind kind = Kind::sign;
  Expr term;         // without its sign
  Expr mended = {};  // for a factor or a function: what the term should be
  Expr within = {};  // the bracket that it stands in, if any
};

struct Evidence {
  const std::vector<SizedPoint>& onMotion;
  const std::vector<SizedPoint>& anywhere;
  const std::vector<Expr>& unknowns;
  const std::vector<Expr>& truths;  // the true residuals, as sums of the terms that a reader sees
};

// The simplest change that makes `residual` right; or failing that, one for each term that differs from a
// true equation's. Empty if none is found.
std::vector<Fault> findFaults(Expr residual, const Evidence& evidence);

}  // namespace la::check
