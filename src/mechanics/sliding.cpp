#include "mechanics/sliding.hpp"

#include <algorithm>
#include <map>

#include "expr/operators.hpp"
#include "mechanics/model.hpp"

namespace la {

// The force is the load times the drag. Where the load is a row's multiplier, that tilts the row's direction
// of force, and the matrix is no longer symmetric.
void addSlidingFriction(const Model& model, const std::vector<Row>& rows, Equations& equations) {
  std::map<std::vector<std::uint32_t>, std::size_t> entryAt;
  for (std::size_t e = 0; e < equations.entries.size(); ++e)
    entryAt[{equations.shape.places[e].row, equations.shape.places[e].column}] = e;
  const auto tilt = [&](std::uint32_t coordinate, Expr bearer, Expr value) {
    const auto column = static_cast<std::uint32_t>(
        std::find(equations.unknowns.begin(), equations.unknowns.end(), bearer) - equations.unknowns.begin());
    if (value.is(0)) return;
    const auto [entry, fresh] = entryAt.emplace(std::vector{coordinate, column}, equations.entries.size());
    fresh ? equations.addEntry(coordinate, column, value) : void(equations.entries[entry->second] += value);
  };
  for (const Row& row : rows) {
    if (row.kind != RowKind::friction) continue;
    const Friction& friction = model.frictions[row.owner];
    const Expr drag = friction.drag()[row.multiplier == friction.multipliers[0] ? 0 : 1];
    const Expr perBearer = friction.eitherSide ? friction.mode.side * friction.factor : friction.factor;
    for (const auto& [coordinate, slope] : row.direction) {
      equations.residuals[coordinate] -= friction.load() * drag * slope;
      for (const Expr bearer : friction.bearers) tilt(coordinate, bearer, -perBearer * drag * slope);
    }
  }
}

}  // namespace la
