#pragma once

#include "scenario/scenario.hpp"

namespace la {

// The scenario with every start name given, as in a snapshot.
Scenario startingAt(Scenario scenario, const Snapshot& start);

// Whether a start name is a velocity or momentum.
bool isRate(const StartName& name);

// Whether a formula depends on the positions, and on no rate or force.
bool isPositional(Expr formula);

// A formula with a Hamiltonian's velocities and forces written out in its state.
Expr inState(const Model& model, Expr formula);

// Throws a ScenarioError if the formulas use a state or an initial value of these roles.
void refuseMemory(std::vector<Expr> formulas, Roles roles, const std::string& field, std::string_view reason);

// Numbers from -1 to 1 that have nothing to do with any model, and are the same on every run.
double arbitrary(std::size_t series, std::size_t index);

// Refuses a scenario with a `while`, or with a `set` of a symbol that has one of these roles.
void refuseInterventions(const Scenario& scenario, Roles roles, std::string_view reason);

}  // namespace la
