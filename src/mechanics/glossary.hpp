#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "mechanics/model.hpp"
#include "mechanics/model_units.hpp"

namespace la {

enum class QuantityRole : std::uint8_t {
  time,
  parameter,
  coordinate,
  state,
  definition,
  start,  // a built-in's start name that is no column
  rate,
  energy,
  momentum,
  multiplier,
  contactForce,
  friction,
  slip,
  work,
  reaction,
  constraintError,
  formula,  // any text that names nothing
};

// The `role` of the API.
const char* nameOf(QuantityRole role);

// What a name stands for in one model.
struct GlossaryEntry {
  Quantity quantity;
  QuantityRole role = QuantityRole::formula;
  // The coordinate of a momentum or reaction, the contact of a force, the constraint of a multiplier (its
  // first multiplier's name, if it has none), or what a rate is the rate of.
  std::string owner = {};
  int order = 0;       // of a rate
  bool turns = false;  // an angle or its rate by the formulas, whether or not it has a unit

  [[nodiscard]] bool isAngle() const { return quantity.unit == "rad" || (turns && order == 0); }
  // An angle, or one of its rates.
  [[nodiscard]] bool isAngular() const { return turns || isAngle() || quantity.unit.starts_with("rad/"); }
};

// The meanings of a complete model's names, so that nothing else need guess them from their spelling.
class Glossary {
 public:
  explicit Glossary(const Model& model);

  // Every column but the rates. A declared name hides a derived one, as it does in formulas.
  [[nodiscard]] const std::vector<GlossaryEntry>& columns() const { return columns_; }
  [[nodiscard]] const std::vector<GlossaryEntry>& parameters() const { return parameters_; }
  [[nodiscard]] const std::vector<GlossaryEntry>& starts() const { return starts_; }
  // Any of those or a rate, in any spelling. The entry is named as the text is written.
  [[nodiscard]] GlossaryEntry lookUp(const std::string& text) const;
  // That of any formula of the model, inferred from the declared ones. Empty where they do not tell.
  std::string unitOf(Expr formula) { return units_.nameOf(formula); }

 private:
  [[nodiscard]] const GlossaryEntry* columnNamed(const std::string& name) const;
  [[nodiscard]] GlossaryEntry entryOf(const std::string& name) const;

  ModelUnits units_;
  std::vector<GlossaryEntry> columns_;
  std::vector<GlossaryEntry> parameters_;
  std::vector<GlossaryEntry> starts_;
  std::unordered_map<std::string, std::size_t> placeOfColumn_;
};

// The position that an analysis looks at unless it is told otherwise: a pendulum's angle, or the first.
std::string mainPosition(const Model& model);

// The first parameter that multiplies t in a sine or cosine of a typed model's dynamics; empty if none does.
std::string driveRate(const Model& model);

}  // namespace la
