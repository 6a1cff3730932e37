#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>

#include "expr/graph.hpp"
#include "language/units.hpp"

namespace la {

struct InferredUnit {
  Unit unit;
  bool hasParameter = false;  // as a factor
  bool hasNumber = false;     // as a factor, other than 1

  // The number in `2 x^2` may well stand for a parameter, unit and all. That in `2 k x^2` hardly does.
  [[nodiscard]] bool isFirm() const { return hasParameter || !hasNumber; }
};

// Whether a factor is one that mechanics writes for its own sake, as 1/2, 2/3, 1/12 or 2 pi. Any other,
// as 9.81 or 10, may stand for a quantity.
bool isBareFactor(double number);

// The units of one graph's formulas, from those of its symbols. A formula has none if it is a number, or a
// factor has none or is no bare factor, or its terms disagree. A term with none takes that of the others.
class Dimensions {
 public:
  // For a symbol, or for a formula whose unit cannot be inferred. What was inferred before stays as it is.
  void declare(Expr formula, const Unit& unit);
  // Drops all that was inferred.
  void forget() { inferred_.clear(); }
  std::optional<InferredUnit> of(Expr formula);

 private:
  [[nodiscard]] std::optional<InferredUnit> known(Expr node) const { return inferred_.at(node->id); }
  [[nodiscard]] std::optional<InferredUnit> ofNode(Expr node) const;
  [[nodiscard]] std::optional<InferredUnit> ofSource(Expr symbol) const;
  [[nodiscard]] std::optional<InferredUnit> ofTerms(Expr node) const;
  [[nodiscard]] std::optional<InferredUnit> ofFactors(Expr node) const;
  [[nodiscard]] std::optional<InferredUnit> ofPower(Expr base, double exponent) const;

  std::unordered_map<std::uint32_t, std::optional<InferredUnit>> declared_;  // by node
  std::unordered_map<std::uint32_t, std::optional<InferredUnit>> inferred_;
};

}  // namespace la
