#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "expr/graph.hpp"
#include "expr/snapshot.hpp"
#include "language/scope.hpp"
#include "mechanics/body.hpp"
#include "mechanics/friction.hpp"
#include "mechanics/scene.hpp"
#include "mechanics/state_layout.hpp"

namespace la {

// How a value is named and shown. The bounds are a slider's only.
struct Quantity {
  std::string name;
  std::string unit = {};
  std::string label = {};
  std::optional<double> min = {};
  std::optional<double> max = {};
};

// A number as a scenario gives it: `value`, unless there is a formula of the parameters.
struct Amount {
  double value = 0;
  std::string formula = {};
  Indices indices = {};  // of the member that it is for
  std::size_t size = 1;  // of the formula's value; 0 for any
  std::size_t part = 0;  // which component of that is meant
};

// A parameter that a range or an index uses, with the value that the model was built for.
struct StructuralValue {
  std::string name;
  double value = 0;
  bool whole = true;  // false for the L of floor(L/h)
};

struct Parameter {
  Quantity quantity;
  Expr symbol;
  Amount standard;
};

struct Coordinate {
  Quantity quantity;
  Expr position;
  Expr velocity;
  Expr momentum;  // Hamiltonian models only
  Expr force;     // empty for none
};

struct Definition {
  Quantity quantity;
  Expr formula;
};

struct Constraint {
  std::string name;  // may be empty
  Expr residual;     // lhs - rhs
  Expr multiplier;
  bool holonomic = true;
  std::string field = {};  // where a typed model has it
  // For one with a `while`: that condition, and a symbol that is 1 while it holds. Otherwise the residual is
  // 0.
  Expr condition = {};
  Expr on = {};

  [[nodiscard]] std::string title() const { return "the constraint " + (name.empty() ? field : name); }
};

// One smooth side of a contact, of which a V has two.
struct Facet {
  Expr gap;
  Expr force;
};

struct Contact {
  std::string name;
  Expr gap;
  Expr restitution;
  Expr force;  // that of all its facets
  std::vector<Facet> facets;
  std::string between = {};  // for a collision, as in "ball and floor"
  std::string field = {};    // where a typed model has it
};

// A switch that the forces depend on. While the motion sticks to it, its sign has a value between -1 and 1:
// that of its branch, plus the unknown `shift`.
struct ForceSwitch {
  Expr picker;
  Expr shift;
  Expr stuck = {};  // a symbol that is 1 for that time, and otherwise 0
};

// A quantity of first order beside the coordinates. The dynamics take it as a given function of time.
struct State {
  Quantity quantity;
  Expr symbol;
  Expr rate;
};

struct TypedEquation {
  Expr residual;  // lhs - rhs
  std::string field;
};

// The states that formulas depend on, directly or through the rates of others.
std::vector<State> statesBehind(std::vector<Expr> formulas);

// A value by which a scenario's `initial` starts the model.
struct StartName {
  Quantity quantity;
  Expr symbol;
  double standard = 0;  // used when there is no `initial` at all
};

// A jump in the state or in discrete values that leaves the motion as it is, such as a change of chart.
// It happens when `trigger` falls through zero.
struct Transition {
  Expr trigger;
  std::function<void(Snapshot&)> apply;
};

// A pair of shapes, with discrete symbols that are all 0 until the two first come near each other.
struct Sleeper {
  std::vector<Expr> symbols;
  std::function<bool(const Snapshot&)> isRemote;  // whether that is unlikely to be soon
};

// Warns once, with the time, when `quantity` turns negative: "MESSAGE at t = 4.87".
struct WarningTrigger {
  Expr quantity;
  std::string message;
};

enum class Formalism : std::uint8_t { lagrangian, hamiltonian };

// A mechanical system as formulas. It is filled once, from C++ or from JSON, and then shared as const.
// All symbols but those of `initial` and `integral` must be added before the first Snapshot is made.
class Model {
 public:
  explicit Model(Formalism kind = Formalism::lagrangian);

  Expr addParameter(Quantity quantity, Amount standard);
  Expr addParameter(Quantity quantity, double standard) {
    return addParameter(std::move(quantity), Amount{standard});
  }
  Coordinate addCoordinate(const Quantity& quantity);
  Expr addState(const Quantity& quantity);
  Expr addDefinition(Quantity quantity, Expr formula);
  // Holonomic constraints come first. These return the multiplier.
  Expr addConstraint(std::string constraintName, Expr residual);
  Expr addVelocityConstraint(std::string constraintName, Expr residual);
  // Lets the last constraint hold only while `condition` does.
  void limitLastConstraint(Expr condition);
  [[nodiscard]] bool hasPassingConstraints() const;
  Expr addContact(const std::string& contactName, Expr gap, Expr restitution);
  Expr addDiscrete(std::string symbolName);
  Expr addUnknown(const std::string& symbolName);
  // A name for formulas, which is no column.
  void declare(const std::string& ownName, Expr meaning);
  // For a model with `begin`; any other starts by its own state.
  Expr addStartName(Quantity quantity, double standard);
  void setStandardStart(std::string_view startName, double value);

  // Checks the dynamics, throwing a ScenarioError in the words of physics, and makes the derived columns
  // (energy, momenta, multipliers, ...) available. Definitions and the scene may still be added after it.
  void completeDynamics();

  // What a name means in a formula or as a column, with any _dot and _ddot. Empty if it means nothing.
  [[nodiscard]] Expr find(std::string_view wanted) const;
  // The names that `find` knows, without _dot and _ddot.
  [[nodiscard]] std::vector<std::string> names() const;

  [[nodiscard]] Expr constant(double value) const { return graph->constant(value); }
  [[nodiscard]] std::vector<Expr> positions() const;
  [[nodiscard]] std::vector<Expr> velocities() const;
  // Positions, then velocities or a Hamiltonian's momenta, then the other states.
  [[nodiscard]] std::vector<Expr> state() const;
  [[nodiscard]] StateLayout layout() const {
    return {.coordinates = coordinates.size(),
            .otherStates = states.size(),
            .holdsMomenta = formalism == Formalism::hamiltonian,
            .declaredStates = declaredStates.size()};
  }
  // The symbols of the layout's `driven` range.
  [[nodiscard]] std::vector<Expr> driven() const;
  [[nodiscard]] std::vector<Expr> typedResiduals() const;
  // Without a function these are the velocities, which likewise never jump.
  [[nodiscard]] std::vector<Expr> momenta() const;
  // The function, forces, constraints and gaps, as they were written.
  [[nodiscard]] std::vector<Expr> dynamicsFormulas() const;
  [[nodiscard]] Expr lagrangian() const;
  [[nodiscard]] Expr energy() const;
  [[nodiscard]] Expr potential() const;

  std::unique_ptr<Graph> graph;
  Formalism formalism;
  std::string name;  // a built-in's; empty for a typed model
  Expr time;
  Expr curveVariable;  // runs along a curve of the scene

  std::vector<Parameter> parameters;
  std::vector<Coordinate> coordinates;
  std::vector<Definition> definitions;
  Compounds compounds;
  std::vector<StructuralValue> structure;  // a typed model's
  Expr function;                           // the Lagrangian or the Hamiltonian
  Expr dissipation;                        // Rayleigh's function; empty for none
  std::vector<Constraint> constraints;
  std::vector<RigidBody> bodies;
  std::vector<Contact> contacts;
  std::vector<Friction> frictions;

  // False where typed equations move the coordinates. The function and the energy are then 0, and no columns.
  bool hasFunction = true;
  std::vector<State> declaredStates;
  std::vector<TypedEquation> equations;  // `completeDynamics` puts them in the order of `highestDerivatives`

  std::vector<ForceSwitch> forceSwitches;  // found by `completeDynamics`
  std::vector<State> states;               // likewise: the declared ones, then the integrals
  std::vector<Expr> discretes;
  std::vector<StartName> startNames;
  // Sets the state and the discrete values from the start names and parameters in the snapshot.
  std::function<void(Snapshot&)> begin;
  // Refuses impossible parameters with a ScenarioError.
  std::function<void(const Snapshot&)> check;
  std::vector<Transition> transitions;
  // Each sets discrete values from the positions alone: at the start, and whenever those jump. It may throw a
  // ScenarioError.
  std::vector<std::function<void(Snapshot&)>> surveys;
  std::vector<Sleeper> sleepers;
  std::vector<WarningTrigger> warningTriggers;

  std::vector<std::string> columns;  // the default ones, between t and energy
  Scene scene;

 private:
  void findStates();
  void findForceSwitches();

  [[nodiscard]] Expr derive(std::string_view wanted) const;
  [[nodiscard]] Expr findMomentum(std::string_view owner) const;
  [[nodiscard]] Expr findDerived(std::string_view wanted) const;

  std::unordered_map<std::string, Expr> ownNames_;
  mutable std::unordered_map<std::string, Expr> derived_;  // a page asks for its columns on every frame
  mutable std::vector<Expr> momenta_;                      // one sweep gives them all
  bool complete_ = false;
};

// A system written in C++. Its model is built again only when a structural parameter changes.
struct BuiltIn {
  std::string name;
  std::string title;
  std::vector<std::string> structural;  // whole-number parameters that change the formulas
  // Gets the structural parameters' values in that order, or none for the defaults.
  std::function<Model(const std::vector<double>&)> build;
};

using Catalogue = std::vector<BuiltIn>;

}  // namespace la
