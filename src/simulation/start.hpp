#pragma once

#include "scenario/scenario.hpp"
#include "simulation/conditions.hpp"

namespace la {

// The snapshot at t = 0. Given values are held and omitted ones solved for; only where that fails does
// everything move to the nearest state, with a warning. Throws a ScenarioError if there is no such state.
Snapshot completeStart(const Scenario& scenario, std::vector<std::string>& warnings);

// The start nearest to `start` whose positions best meet `goals`, as for a dragged body, while the
// constraints hold and no gap turns negative. The start names in `held` keep their values.
Snapshot steerStart(const Model& model, Snapshot start, const std::vector<Condition>& goals,
                    const std::vector<Expr>& held = {});

}  // namespace la
