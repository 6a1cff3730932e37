#include "mechanics/inertia.hpp"

#include <numbers>

#include "expr/error.hpp"
#include "expr/operators.hpp"

namespace la {
namespace {

// How a shape's mass lies: its length, area or volume, and the mean of each product of two coordinates.
struct MassSpread {
  int dimension;
  Expr amount;
  Inertia moments;
};

Expr partOf(const Tuple& a, std::size_t i) { return i < a.size() ? a[i] : a[0].graph().constant(0); }

void addProducts(Inertia& moments, const Tuple& a, Expr weight) {
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t j = 0; j < 3; ++j) moments.at(i).at(j) += weight * partOf(a, i) * partOf(a, j);
  }
}

// Over a line from p to q the mean of r rᵀ is (p pᵀ + q qᵀ + (p + q)(p + q)ᵀ)/6, and over the triangle that
// it makes with the origin half of that.
MassSpread spreadOfOutline(const std::vector<Tuple>& corners, bool filled) {
  const Expr zero = corners[0][0].graph().constant(0);
  MassSpread spread{filled ? 2 : 1, zero, principalInertia(zero, zero, zero)};
  for (std::size_t i = 0; i < (corners.size() == 2 ? 1 : corners.size()); ++i) {
    const Tuple& p = corners[i];
    const Tuple& q = corners[(i + 1) % corners.size()];
    const Expr amount = filled ? cross(p, q)[0] / 2 : lengthOf(q - p);
    spread.amount += amount;
    for (const Tuple& point : {p, q, p + q}) addProducts(spread.moments, point, amount / (filled ? 12 : 6));
  }
  for (auto& row : spread.moments) {
    for (Expr& moment : row) moment = moment / spread.amount;
  }
  return spread;
}

MassSpread spreadAboutItsCentre(const Solid& solid) {
  constexpr double kPi = std::numbers::pi;
  const Expr r2 = square(solid.radius);
  const Expr zero = r2.graph().constant(0);
  const Tuple& size = solid.size;
  switch (solid.type) {
    case Solid::Type::disk:
      return solid.hollow ? MassSpread{1, 2 * kPi * solid.radius, principalInertia(r2 / 2, r2 / 2, zero)}
                          : MassSpread{2, kPi * r2, principalInertia(r2 / 4, r2 / 4, zero)};
    case Solid::Type::ellipse:
      return {2, kPi * size[0] * size[1], principalInertia(square(size[0]) / 4, square(size[1]) / 4, zero)};
    case Solid::Type::sphere:
      return {3, 4 * kPi / 3 * r2 * solid.radius, principalInertia(r2 / 5, r2 / 5, r2 / 5)};
    case Solid::Type::cylinder:
      return {3, kPi * r2 * solid.length, principalInertia(r2 / 4, r2 / 4, square(solid.length) / 12)};
    case Solid::Type::cone:
      return {3, kPi / 3 * r2 * solid.length,
              principalInertia(3 * r2 / 20, 3 * r2 / 20, 3 * square(solid.length) / 80)};
    case Solid::Type::cuboid:
      return {3, size[0] * size[1] * size[2],
              principalInertia(square(size[0]) / 12, square(size[1]) / 12, square(size[2]) / 12)};
    case Solid::Type::point: return {0, zero + 1, principalInertia(zero, zero, zero)};
    default: throw ScenarioError("", "the ground has no uniform inertia: give the body's inertia");
  }
}

MassSpread spreadOf(const Solid& solid) {
  if (solid.type == Solid::Type::rod) return spreadOfOutline(solid.corners, false);
  if (solid.type == Solid::Type::box || solid.type == Solid::Type::polygon)
    return spreadOfOutline(solid.corners, !solid.hollow);
  MassSpread spread = spreadAboutItsCentre(solid);
  addProducts(spread.moments, solid.at, solid.radius.graph().constant(1));
  return spread;
}

Tuple ownOmega(const RigidBody& body) {
  return {dot(body.axes[0], body.omega), dot(body.axes[1], body.omega), dot(body.axes[2], body.omega)};
}

Tuple ownSpin(const RigidBody& body, const Inertia& inertia) {
  const Tuple omega = ownOmega(body);
  Tuple spin;
  for (const auto& [x, y, z] : inertia) spin.append(dot({x, y, z}, omega));
  return spin;
}

}  // namespace

Inertia principalInertia(Expr x, Expr y, Expr z) {
  const Expr zero = x.graph().constant(0);
  return {{{x, zero, zero}, {zero, y, zero}, {zero, zero, z}}};
}

Inertia uniformInertia(const std::vector<Solid>& solids, Graph& graph) {
  const Expr zero = graph.constant(0);
  std::vector<MassSpread> spreads;
  spreads.reserve(solids.size());
  Expr total = zero;
  for (const Solid& solid : solids) {
    total += spreads.emplace_back(spreadOf(solid)).amount;
    if (spreads.back().dimension == spreads[0].dimension) continue;
    throw ScenarioError(
        "", "a mass cannot be spread evenly over lines, areas and volumes together: give the body's inertia");
  }
  Inertia inertia = principalInertia(zero, zero, zero);
  for (const auto& [dimension, amount, moments] : spreads) {
    const Expr share = spreads.size() == 1 ? zero + 1 : amount / total;
    for (std::size_t i = 0; i < 3; ++i) {
      const Expr others = moments.at((i + 1) % 3).at((i + 1) % 3) + moments.at((i + 2) % 3).at((i + 2) % 3);
      for (std::size_t j = 0; j < 3; ++j)
        inertia.at(i).at(j) += share * (i == j ? others : -moments.at(i).at(j));
    }
  }
  return inertia;
}

Expr kineticEnergy(const RigidBody& body, const Inertia& inertia) {
  const Tuple velocity = rateOf(body.centre);
  const Expr turning =
      body.isSpatial() ? dot(ownOmega(body), ownSpin(body, inertia)) : inertia[2][2] * square(body.omega[0]);
  return (body.mass * dot(velocity, velocity) + turning) / 2;
}

Tuple spinOf(const RigidBody& body, const Inertia& inertia) {
  return body.isSpatial() ? body.turned(ownSpin(body, inertia)) : inertia[2][2] * body.omega[0];
}

}  // namespace la
