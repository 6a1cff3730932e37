#pragma once

#include <cstdint>
#include <vector>

#include "expr/snapshot.hpp"

namespace la {

class Model;

enum class RowKind : std::uint8_t {
  constraint,
  velocityConstraint,
  contact,         // one facet of it
  friction,        // one axis of it
  positionSwitch,  // a switch where the force jumps, as at the bottom of |x|
  velocitySwitch,  // the same for dry friction, -sign(x')
};

// A row between two events. One that slides has no equation either: its force is at a bound, and in the
// formulas.
enum class RowStatus : std::uint8_t { off, holding, sliding };

// One entry of a sparse vector over the coordinates, and then the declared states.
struct Component {
  std::uint32_t coordinate;
  Expr value;
};

// Refuses a model with too many entries in `matrix`, which is named in words.
void limitEntries(std::size_t count, std::size_t limit, const char* matrix);

// Something that a force of unknown size can hold at zero.
struct Row {
  RowKind kind;
  std::size_t owner;   // its place among the model's constraints, contacts, frictions or force switches
  Expr positionError;  // minus a contact's gap; 0 for a row on the velocities
  Expr velocityError;
  Expr multiplier;
  std::vector<Component> gradient = {};   // of the velocity error, in the velocities
  std::vector<Component> direction = {};  // the row's force is minus the multiplier times this
  // For a switch of a condition: 1 while it holds. At other times its direction need not exist.
  Expr stuck = {};
  Expr on = {};  // for a constraint with a `while`: 1 while it holds

  // The multiplier times a component of the direction.
  [[nodiscard]] Expr load(Expr component) const;
  // A permanent row holds whatever the forces are: always, or as its `while` says.
  [[nodiscard]] bool isPermanent() const {
    return kind == RowKind::constraint || kind == RowKind::velocityConstraint;
  }
  [[nodiscard]] bool isSwitch() const {
    return kind == RowKind::positionSwitch || kind == RowKind::velocitySwitch;
  }
};

// The permanent rows come first, so a row has the same place whether or not the others are left out.
std::vector<Row> rowsOf(const Model& model);

// The permanent rows holding, as far as the mode's `values` have them on, the contacts and frictions off, and
// the switches sliding.
std::vector<RowStatus> freeStatus(const std::vector<Row>& rows, const Snapshot& values);
std::vector<std::size_t> holdingRows(const std::vector<RowStatus>& status);

}  // namespace la
