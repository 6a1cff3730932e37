#pragma once

#include <string>
#include <vector>

#include "scenario/definitions.hpp"
#include "scenario/solids.hpp"

namespace la {

// Reads `bodies` and `gravity`. A body's place may use definitions, and they its place, so both are worked
// out in one order.
class BodyReader {
 public:
  // Declares the bodies, and the coordinates of those that are free.
  BodyReader(const Field& source, Model& model, Declarations& declared, const Scope& scope,
             const Snapshot& defaults);

  // Has `definitions` place each body when it is wanted.
  void join(DefinitionReader& definitions);
  // Their part of the Lagrangian. To be called once all are placed.
  Expr lagrangian(const Scope& scope);

 private:
  struct Entry {
    Field field;
    bool free = false;

    Tuple position = {};  // the coordinates of a free one
    Tuple attitude = {};
    Expr energy = {};
  };

  [[nodiscard]] bool isSpatial(const std::vector<Field>& items, const Scope& scope) const;
  void declare(const Field& item, const Scope& scope);
  Tuple addCoordinates(const Field& item, const std::vector<std::string>& names, const char* unit);
  [[nodiscard]] std::vector<std::string> namesOf(const std::string& name) const;
  // These do nothing while a name that they use is pending.
  void place(std::size_t index, const Scope& scope);
  void weigh(std::size_t index, const Scope& scope);
  bool takePose(const Entry& entry, RigidBody& body, const Scope& scope);
  void define(const std::string& name, const Tuple& value, const Field& place);

  const Field& source_;
  Model& model_;
  Declarations& declared_;
  const Snapshot& defaults_;
  bool spatial_ = false;
  std::vector<Entry> entries_;
  std::vector<Requirement> requirements_;
};

}  // namespace la
