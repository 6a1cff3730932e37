#pragma once

// The `set` of an event.

#include <string>
#include <vector>

#include "scenario/field.hpp"
#include "scenario/numbers.hpp"
#include "scenario/scenario.hpp"

namespace la {

// Whether any item of a list of events has a `set`. The list need not be valid.
bool hasAssignments(const Field& events);

class AssignmentReader {
 public:
  // `builtIn` is null for a typed model.
  AssignmentReader(const Model& model, const Numbers& numbers, const BuiltIn* builtIn)
      : model_(model), numbers_(numbers), builtIn_(builtIn), units_(unitsOfNames(model)) {}

  [[nodiscard]] std::vector<Assignment> read(const Field& set, const Scope& scope) const;

 private:
  [[nodiscard]] Expr targetOf(const NamedField& entry) const;
  [[nodiscard]] Expr valueOf(const NamedField& entry, const Scope& scope) const;
  [[nodiscard]] bool shapesModel(const std::string& parameter) const;

  const Model& model_;
  const Numbers& numbers_;
  const BuiltIn* builtIn_;
  UnitOfName units_;
};

}  // namespace la
