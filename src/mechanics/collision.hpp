#pragma once

#include <string>
#include <vector>

#include "mechanics/body.hpp"

namespace la {

class Model;

struct Collision {
  std::string name;
  std::string field;
  const RigidBody* first;
  const RigidBody* second;
  Expr restitution;
  Expr kinetic;
  Expr holding;
};

// Adds one contact, with a facet and a friction for each place where the two bodies can meet. Throws a
// ScenarioError for shapes that cannot collide.
void addCollision(Model& model, const Collision& collision);

}  // namespace la
