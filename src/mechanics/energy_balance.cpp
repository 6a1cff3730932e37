#include "mechanics/energy_balance.hpp"

#include "expr/operators.hpp"
#include "mechanics/equations.hpp"
#include "mechanics/model.hpp"

namespace la {

// dE/dt = Q q' - dL/dt, or + dH/dt. A row's force is -lambda D. Where D is the gradient of a velocity error
// G q' + g that is kept at zero, its power is lambda g, which vanishes unless the constraint moves.
EnergyBalance energyBalanceOf(const Model& model, const std::vector<Row>& rows) {
  if (!model.hasFunction) return {model.function, model.function, model.function};
  const bool byMomenta = model.formalism == Formalism::hamiltonian;
  const std::vector<Expr> symbols = model.velocities();
  const std::vector<Expr> momenta = model.momenta();
  const std::vector<Expr> velocities = byMomenta ? gradient(model.function, momenta) : symbols;
  const std::vector<Expr> forces = appliedForces(model);
  std::vector<Operand> kinetic;
  std::vector<Operand> power{{derivative(model.function, model.time), byMomenta ? 1.0 : -1.0}};
  for (const State& state : model.states)
    power.push_back({derivative(model.function, state.symbol) * state.rate, byMomenta ? 1.0 : -1.0});
  std::vector<Replacement> inState;
  for (std::size_t i = 0; i < momenta.size(); ++i) {
    kinetic.push_back({momenta[i] * velocities[i], 0.5});
    power.push_back({forces[i] * velocities[i]});
    if (byMomenta) inState.push_back({symbols[i], velocities[i]});
  }
  for (const Friction& friction : model.frictions) power.push_back({friction.power(model)});
  for (const Row& row : rows) {
    if (row.kind == RowKind::friction) continue;
    if (row.isSwitch()) {
      for (const auto& [coordinate, value] : row.direction) {
        if (coordinate < velocities.size()) power.push_back({row.load(value) * velocities[coordinate], -1});
      }
    } else {
      const bool holonomic = row.kind != RowKind::velocityConstraint;
      power.push_back({row.multiplier * (holonomic ? derivative(row.positionError, model.time)
                                                   : atZero({&row.velocityError, 1}, symbols)[0])});
    }
  }
  return {model.energy(), model.graph->sum(kinetic), substitute(model.graph->sum(power), inState)};
}

}  // namespace la
