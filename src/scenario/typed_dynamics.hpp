#pragma once

#include <string>
#include <unordered_set>
#include <vector>

#include "scenario/collisions.hpp"
#include "scenario/declarations.hpp"

namespace la {

// Reads what moves a typed model: its Lagrangian or Hamiltonian, forces, constraints and contacts.
class DynamicsReader {
 public:
  // Lists the constraints and contacts, and refuses too many.
  DynamicsReader(const Field& source, Model& model, const Declarations& declared, const Scope& scope);

  // The columns that the dynamics will give.
  [[nodiscard]] std::vector<std::string> outputs() const;
  // Those that it gives too if a constraint is a vector.
  [[nodiscard]] std::vector<std::string> possibleOutputs() const;

  // `ofBodies` is their part of the Lagrangian, if there are any.
  void read(const Scope& scope, Expr ofBodies);

 private:
  struct Item {
    Field field;
    std::string name;
  };

  std::vector<Item> itemsOf(const char* key, const Scope& scope);
  static void countRows(std::size_t rows, const Field& place);
  void readForce(const KeyedField& force, const Scope& scope);
  void readConstraint(const Item& item, bool holonomic, const Scope& scope);
  void readContact(const Item& item, const Scope& scope);

  const Field& source_;
  Model& model_;
  const Declarations& declared_;
  std::unordered_set<std::string> labels_;
  std::size_t itemCount_ = 0;
  std::vector<Item> constraints_;
  std::vector<Item> velocityConstraints_;
  std::vector<Item> contacts_;
  std::vector<Item> frictions_;
  std::vector<CollisionItem> collisions_;
};

}  // namespace la
