#pragma once

#include <functional>

#include "analysis/check/judge.hpp"

namespace la::check {

// Programs rely on these names.
const char* nameOf(Verdict verdict);
const char* nameOf(Fault::Kind kind);

std::string termText(const Model& model, Expr term);

// Sets a formula's text for a sentence.
using SetFormula = std::function<std::string(const std::string&)>;

// What a student is told.
std::string messageOf(const Model& model, const Judgement& judgement, const SetFormula& set);

}  // namespace la::check
