#pragma once

// Values that end in a unit, such as `0.4 N/cm`.

#include <functional>
#include <optional>
#include <string>

#include "language/units.hpp"
#include "mechanics/model.hpp"
#include "mechanics/turning.hpp"

namespace la {

// Where a value is to go.
struct Destination {
  std::string path;
  std::string unit = {};  // as declared
  std::string name = {};  // a parameter's, which its own value cannot use
};

// The unit of a name that a formula could use in a value's place: empty if it has none, and nothing if there
// is no such name.
using UnitOfName = std::function<std::optional<std::string>(const std::string&)>;

// A vector has the unit of its first component. Any other name is returned as it is.
std::string firstPartOf(const std::string& name, const Compounds& compounds);

// Its number or vector in the destination's unit, or in SI if that has none. Nothing if it is to be read as a
// formula. Refuses a unit of the wrong dimension, and warns where `50 g` may have been meant either way.
std::optional<Amount> readMeasured(const Amount& given, const Destination& destination,
                                   const UnitOfName& unitOfName);

// A number, or a formula of numbers, with or without a unit. With none it is in the destination's already.
double convertValue(const std::string& text, const Destination& destination);

// Warns if the formula of a value is not in the destination's unit.
void checkValueUnit(const Amount& given, const Destination& destination, const UnitOfName& unitOfName);

// For any name of a complete model, declared or inferred. The model must outlive it.
UnitOfName unitsOfNames(const Model& model);
// The same for its parameters, and the definitions that use nothing else.
UnitOfName unitsOfConstants(const Model& model);

// Warns if a bare number for an angle in radians looks like one of degrees. `quantity` is that of `symbol`.
class DegreesCheck {
 public:
  explicit DegreesCheck(const Model& model) : model_(model) {}
  void check(const std::string& path, const Quantity& quantity, Expr symbol, const Amount& given);

 private:
  const Model& model_;
  std::optional<Turning> turning_;
};

// All of the above for the entries of `initial`.
class StartUnits {
 public:
  explicit StartUnits(const Model& model) : model_(model), units_(unitsOfNames(model)), degrees_(model) {}
  // As `readMeasured`.
  std::optional<Amount> read(const std::string& name, const std::string& path, const Amount& given);

 private:
  const Model& model_;
  UnitOfName units_;
  DegreesCheck degrees_;
};

}  // namespace la
