#pragma once

#include "scenario/field.hpp"
#include "scenario/scenario.hpp"

namespace la {

constexpr std::size_t kMaxQuestions = 100;

// It is named by its text, and may use the scenario's answers by name. As an equation, `lhs = rhs` gives lhs
// - rhs.
Question readQuestion(const Field& field, const Scenario& scenario, Grammar grammar = Grammar::formula);
// Whether the field holds a comparison, or several joined by and, or and not.
bool isCondition(const Field& field, const Scenario& scenario);
// Each may use those before it. The scenario must have its events.
void readAnswers(const Field& answers, Scenario& scenario);

}  // namespace la
