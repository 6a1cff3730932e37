#pragma once

#include <string>
#include <unordered_map>

#include "scenario/keyed.hpp"
#include "scenario/numbers.hpp"

namespace la {

// The names that a typed model has declared so far.
class Declarations {
 public:
  explicit Declarations(Model& model) : model_(model) {}

  // Refuses a name that is reserved or taken. `kind` is as in "a parameter".
  void declare(const std::string& name, const Field& place, const std::string& kind);
  // The same, and it joins its family.
  void declare(const KeyedField& member, const std::string& kind);
  // A family is known even while its range is empty.
  void declareFamily(const std::string& key);
  [[nodiscard]] bool has(const std::string& name) const { return kinds_.contains(name); }

  // Notes that the model's formulas depend on this parameter's value.
  void fix(const StructuralValue& parameter);

 private:
  Model& model_;
  std::unordered_map<std::string, std::string> kinds_;
};

// A name with the unit, label and bounds that `field` gives it.
Quantity readQuantity(const std::string& name, const Field& field, const Numbers& defaults);

// Adds a typed model's parameters. `structure` has the values that replace some defaults in ranges and
// indices.
Numbers declareParameters(const Field& parameters, const std::vector<StructuralValue>& structure,
                          Model& model, Declarations& declared);

}  // namespace la
