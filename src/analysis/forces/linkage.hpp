#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "analysis/forces/sources.hpp"

namespace la::forces {

// A rod, string or spring of the scene with an end on a body.
struct Tie {
  ShapeType type;
  std::array<Tuple, 2> ends;
  std::array<std::optional<std::size_t>, 2> carriers;  // among the cast
  bool fixedLength = false;

  [[nodiscard]] bool isRigid() const { return fixedLength || type == ShapeType::rod; }
  [[nodiscard]] Expr length() const { return lengthOf(ends[1] - ends[0]); }
};

std::vector<Tie> tiesOf(const Cast& cast, const Figure& scene, const TrialStates& trials);

// Where a source acts.
struct Placing {
  const ForceSource* source;
  std::vector<std::size_t> members = {};  // none where that cannot be told
  const Tie* spring = nullptr;
  std::array<double, 2> law = {};  // its tension at no length, and its stiffness
};

// The bodies that share coordinates, and the forces on them that the model states.
//
// A force F and a torque N on a body add F·dr/dq + N·dω/dq' to the force along q. That can be undone only so
// far: not at all for the part of F that the body's path cannot follow, and not between bodies that move each
// other. The scene's springs and the form of a force may then still tell.
struct Linkage {
  Linkage(const Cast& whole, std::size_t group, const TrialStates& trials);

  [[nodiscard]] const CastMember& actor(std::size_t member) const { return cast.actors[members[member]]; }
  [[nodiscard]] std::optional<std::size_t> memberOf(std::optional<std::size_t> index) const;
  [[nodiscard]] bool feels(const ForceSource& source) const;
  // The parts of a force along its own coordinates.
  [[nodiscard]] std::vector<Expr> own(const std::vector<Expr>& dense) const;

  // From the values of `tangents`: a row for each coordinate, and for each of these members three columns of
  // force, and with `turning` three of torque. Each row is times its reach.
  [[nodiscard]] Matrix matrixOf(std::span<const double> values, std::span<const std::size_t> some,
                                bool turning) const;
  // The least forces and torques on them that give `force`, if any do.
  [[nodiscard]] std::optional<Vector> resolve(std::span<const double> values,
                                              std::span<const std::size_t> some,
                                              std::span<const double> force) const;
  [[nodiscard]] Placing place(const ForceSource& source, const std::vector<Tie>& ties,
                              const TrialStates& trials) const;

  const Cast& cast;
  std::vector<std::size_t> members;  // among the cast
  std::vector<std::size_t> coordinates;
  Vector reach;
  std::vector<Expr> tangents;  // by member, then by coordinate: dr/dq and dω/dq'
  Matrix tried;                // their values at the trials
  double size = 0;             // a length, which turns a torque into a force
  bool explained = true;       // nothing else moves with these coordinates
  bool independent = false;    // each body's place and attitude can change by itself
};

}  // namespace la::forces
