#include "render/friction_arrows.hpp"

#include <algorithm>

#include "expr/calculus.hpp"
#include "expr/operators.hpp"

namespace la {
namespace {

std::vector<std::size_t> coordinatesMoving(const std::array<Expr, 3>& position, const Model& model) {
  std::vector<std::size_t> movers;
  for (std::size_t i = 0; i < model.coordinates.size(); ++i) {
    const auto moves = [&](Expr part) { return dependsOn(part, model.coordinates[i].position); };
    if (std::ranges::any_of(position, moves)) movers.push_back(i);
  }
  return movers;
}

Expr generalisedFriction(const Model& model, const Coordinate& coordinate) {
  Expr total = model.constant(0);
  for (const Friction& friction : model.frictions) {
    for (std::size_t part = 0; part < friction.slip.size(); ++part) {
      const Expr slope = derivative(friction.slip[part], coordinate.velocity);
      if (!slope.is(0)) total += friction.force()[part] * slope;
    }
  }
  return total;
}

// The least F with F . dr/dq = Q for each coordinate q that moves the body. Each term is across the earlier
// tangents, and so keeps their equations.
Tuple frictionAt(const std::array<Expr, 3>& position, const std::vector<std::size_t>& movers,
                 const Model& model) {
  Tuple force;
  while (force.size() < 3) force.append(model.constant(0));
  std::vector<Tuple> basis;
  basis.reserve(movers.size());
  bool acts = false;
  for (const std::size_t i : movers) {
    Tuple tangent;
    for (const Expr part : position) tangent.append(derivative(part, model.coordinates[i].position));
    Tuple across = tangent;
    for (const Tuple& earlier : basis)
      across = across - scaled(earlier, dot(earlier, tangent) / dot(earlier, earlier));
    const Expr length = dot(across, across);
    if (length.is(0)) return {};
    const Expr share = generalisedFriction(model, model.coordinates[i]);
    acts = acts || !share.is(0);
    force = force + scaled(across, (share - dot(force, tangent)) / length);
    basis.push_back(across);
  }
  return acts ? force : Tuple{};
}

}  // namespace

std::vector<Tuple> frictionOnBodies(const Model& model, const std::vector<std::array<Expr, 3>>& positions) {
  std::vector<Tuple> forces(positions.size());
  if (model.frictions.empty()) return forces;
  std::vector<std::vector<std::size_t>> movers;
  movers.reserve(positions.size());
  for (const auto& position : positions) movers.push_back(coordinatesMoving(position, model));
  for (std::size_t i = 0; i < positions.size(); ++i) {
    // A bob is carried by its cart, and the friction along the cart's coordinate is not the bob's.
    const auto carries = [&](const std::vector<std::size_t>& other) {
      return !other.empty() && std::ranges::includes(movers[i], other);
    };
    const auto freedoms =
        std::ranges::count_if(positions[i], [](Expr part) { return part.uses(role::kCoordinate); });
    if (std::ranges::count_if(movers, carries) == 1 && std::ssize(movers[i]) <= freedoms)
      forces[i] = frictionAt(positions[i], movers[i], model);
  }
  return forces;
}

}  // namespace la
