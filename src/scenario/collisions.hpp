#pragma once

#include <string>
#include <vector>

#include "scenario/field.hpp"

namespace la {

// One item of `collisions`, for one value of its indices.
struct CollisionItem {
  Field field;
  std::vector<std::string> bodies;
  std::string name;
};

std::vector<CollisionItem> listCollisions(const Field& list, const Scope& scope);

// To be called once the model has its bodies.
void readCollision(const CollisionItem& item, Model& model, const Scope& scope);

}  // namespace la
