#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "language/tuple.hpp"

namespace la {

class Model;

// What a friction does between two events.
enum class FrictionPhase : std::uint8_t {
  off,  // it has no load
  stuck,
  leaning,   // at its static bound, and kept still by other rows
  sliding,   // along a line
  veering,   // in a plane, against its slip
  starting,  // in a plane, so slowly that it is held to one line
  stopping,  // the same, but free to move across it
};

constexpr const char* kFrictionModeName = "friction";  // of every symbol of a mode

// The discrete symbols that put a phase into the formulas. Those from `veers` on are for a plane alone.
struct FrictionMode {
  Expr phase;
  Expr way;      // ±1 while the force is at its bound along the first axis, and otherwise 0
  Expr leans;    // 1 where that bound is the static one
  Expr side;     // the sign of the load's multipliers; 0 while off
  Expr low;      // the slip may fall to minus this
  Expr high;     // and while it is held to a direction, rise to this
  Expr reach;    // the share of the bound that the rows which hold may bear
  Expr bounded;  // 1 while any does
  Expr free;     // 1 minus that, which as a formula would swallow a small force
  Expr struck;   // the work that it has done in impacts
  Expr veers;
  Expr creeps;    // 1 while `high` applies
  Expr mobility;  // the slip that a unit impulse gives, summed over both axes
  Tuple aim;      // the first axis
};

// Coulomb friction. Its load is `given` plus `factor` times the sum of `bearers`, or the size of that
// product.
struct Friction {
  std::string name;
  std::string field;
  Tuple slip;
  Expr kinetic;
  Expr holding;  // the static coefficient
  Expr given;
  Expr factor;
  std::vector<Expr> bearers = {};  // the multipliers of a contact's facets, or of one constraint
  bool eitherSide = false;
  bool ofCollision = false;  // those in a row that have one name are then one, in events and columns
  Tuple normal = {};         // for slip in a plane: a unit vector across it, in the space of three components

  // Filled by `addFriction`, for each of its one or two rows: a direction of slip, the slip along it, and the
  // multiplier while it holds.
  std::vector<Tuple> axes = {};
  std::vector<Expr> along = {};
  std::vector<Expr> multipliers = {};
  FrictionMode mode = {};

  [[nodiscard]] bool isPlanar() const { return axes.size() == 2; }
  [[nodiscard]] Expr load() const;
  // The same with no mode in it, as it was given.
  [[nodiscard]] Expr statedLoad() const;
  // The force for a unit load, along each axis, but for what its rows bear.
  [[nodiscard]] std::vector<Expr> drag() const;
  // In the direction of positive slip, with the components of `slip`.
  [[nodiscard]] Tuple force() const;
  [[nodiscard]] Expr power(const Model& model) const;
  // While it veers, the rate at which its slip could change by its own size.
  [[nodiscard]] Expr pace() const;
};

// Gives it its axes and symbols. One of three components that has no `normal` must lie in a plane: by itself,
// or by the model's constraints and its own contact.
void addFriction(Model& model, Friction friction);

// The count of frictions, from this one on, that are one in events and columns. 0 for any but the first of
// them.
std::size_t groupSize(const std::vector<Friction>& frictions, std::size_t first);

// A formula that ends a phase by falling through zero.
struct FrictionLimit {
  enum class Kind : std::uint8_t {
    slip,    // it comes to rest, or nearly so in a plane
    escape,  // it moves too fast to be held to a direction
    upper,   // the force reaches its bound; in a plane, any way
    lower,
    side,   // a constraint's force changes sign
    sound,  // a given load or a coefficient turns negative
    aim,    // a curved surface has turned under the axes
  };
  Kind kind;
  Expr formula;
};

std::vector<FrictionLimit> limitsOf(const Friction& friction);

struct FrictionColumn {
  enum class Kind : std::uint8_t { force, slip, work };
  std::string name;
  Kind kind;
  std::size_t owner;     // the count of frictions, for the work of all
  std::size_t part = 0;  // of a vector
};

std::vector<FrictionColumn> frictionColumns(const Model& model);
Expr formulaOf(const Model& model, const FrictionColumn& column);

}  // namespace la
