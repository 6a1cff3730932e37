#pragma once

#include <string>
#include <vector>

#include "analysis/forces/trials.hpp"

namespace la::forces {

// A formula of the parameters, times a number that was measured. Such numbers stay out of the graph, which
// would grow with every move of a slider.
struct ScaledFormula {
  Expr formula = {};  // empty where nothing is known
  double factor = 1;
};

// A body of the scene that moves. Its vectors have three components.
struct CastMember {
  std::string name;

  Tuple position;
  const RigidBody* rigid = nullptr;
  bool slides = false;                   // drawn as a point, or as a block that never turns
  std::vector<std::size_t> movers = {};  // the coordinates that move or turn it
  ScaledFormula mass = {};
  bool presumed = false;  // nothing but the kinetic energy speaks for its mass
  Tuple gravity = {};     // times `gravityFactor`; unknown where it has no weight
  double gravityFactor = 1;
  std::size_t group = 0;  // shared by the bodies with a mass that have coordinates in common

  [[nodiscard]] Tuple velocity() const { return rateOf(position); }
};

// The bodies of a model, with the masses and weights that its Lagrangian gives them.
struct Cast {
  Cast(const Model& system, const Figure& scene, const TrialStates& trials);

  [[nodiscard]] std::size_t up() const { return dimension - 1; }
  [[nodiscard]] std::vector<Expr> typedMomenta() const;
  // The body that carries a point, if one does.
  [[nodiscard]] std::optional<std::size_t> carrierOf(const Tuple& point, const TrialStates& trials) const;

  const Model& model;
  std::size_t dimension;
  Expr typed;  // L or H, less the terms of rigid bodies
  std::vector<CastMember> actors;
  std::vector<Expr> massSymbols;
  std::vector<Expr> weightTerms;  // of the potential
  std::vector<Expr> otherTerms;
  std::vector<bool> explained;  // by coordinate: all its inertia is that of the bodies with a mass
};

// Past this many coordinates no mass is sought.
constexpr std::size_t kMostCastCoordinates = 120;

Tuple placeOf(const Point& point, Graph& graph);
// The momenta that a Lagrangian gives, less those at rest.
std::vector<Expr> movingMomenta(const Model& model, Expr lagrangian);
std::vector<bool> explainedCoordinates(const Cast& cast, const TrialStates& trials);
// Fills in the masses of the bodies that are not rigid ones, their weights, and the lists of terms.
void findMasses(Cast& cast, const TrialStates& trials);

}  // namespace la::forces
