#pragma once

#include <string>
#include <vector>

#include "analysis/forces/cast.hpp"
#include "mechanics/rows.hpp"

namespace la::forces {

enum class ForceKind : std::uint8_t {
  weight,
  spring,
  potential,
  velocity,  // of terms that are linear in the velocities: magnetic, or of a turning frame
  drag,
  applied,
  constraint,
  contact,
  normal,
  friction,
  tension,
  remainder,
};

// The `kind` of the API.
const char* nameOf(ForceKind kind);

// One cause of force, but for weight. Along the coordinates it is `amount` times `direction`.
struct ForceSource {
  ForceKind kind;
  std::string name;  // the model's own, or the parameters that only this has
  Expr amount;
  std::vector<Component> direction;
  Expr energy = {};          // its term of the potential
  Expr mark = {};            // sources with different marks are never added up
  Expr bearer = {};          // the normal force at the point where it acts
  Expr formula = {};         // in which a body's mass tells whose it is
  std::string between = {};  // for a collision, as in "ball and floor"
  bool switches = false;     // it can stick, and then has any value that holds the body

  [[nodiscard]] std::vector<Expr> dense(const Model& model) const;
};

// Such as "spring (k)".
std::string labelOf(ForceKind kind, const std::string& name);

std::vector<ForceSource> sourcesOf(const Cast& cast, const TrialStates& trials);

}  // namespace la::forces
