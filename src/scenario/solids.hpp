#pragma once

#include <string>
#include <vector>

#include "scenario/field.hpp"

namespace la {

// A formula of the parameters that must be positive, whatever values they are given.
struct Requirement {
  Expr formula;
  std::string field;
  std::string rule;
  bool mayBeZero = false;
};

// A body's `shape`, which is one or a list.
std::vector<Field> shapesOf(const Field& body);
bool isSpatialShape(const Field& shape);

// `defaults` has the parameters' values, by which a polygon's corners are put in order.
Solid readSolid(const Field& shape, const Model& model, const Scope& scope, const Snapshot& defaults,
                bool spatial, std::vector<Requirement>& requirements);

}  // namespace la
