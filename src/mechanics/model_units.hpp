#pragma once

#include <optional>
#include <string>

#include "language/dimensions.hpp"
#include "mechanics/model.hpp"

namespace la {

// Whether any parameter has a unit that can be read. A model with none has no constants to make its units
// agree.
bool declaresUnits(const Model& model);

// The units of a complete model's formulas, as far as its declared ones tell. The model must outlive it.
class ModelUnits {
 public:
  explicit ModelUnits(const Model& model);

  // For a symbol that is not the model's own.
  void declare(Expr symbol, const Unit& unit) { dimensions_.declare(symbol, unit); }
  std::optional<InferredUnit> of(Expr formula);
  // Empty where it is not known.
  std::string nameOf(Expr formula);
  // That of L or H, which need not be an energy's: a model may be per unit mass.
  [[nodiscard]] const std::optional<Unit>& energy() const { return energy_; }
  // That of the force along a coordinate, a gap or a constraint.
  std::optional<Unit> forceAlong(Expr displacement);
  std::optional<Unit> forceOf(const Friction& friction);

 private:
  void declareWithRates(Expr symbol, const std::optional<Unit>& unit);
  void declareDefinition(const Definition& definition);
  void declareForces(const Model& model);

  Dimensions dimensions_;
  std::optional<Unit> energy_;
  // The graph has folded a quantity into the bare factors, as with the definition l = 1, so that no unit is
  // sure.
  bool folded_ = false;
};

}  // namespace la
