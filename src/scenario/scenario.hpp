#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "expr/snapshot.hpp"
#include "integrate/options.hpp"
#include "language/measures.hpp"
#include "mechanics/model.hpp"

namespace la {

enum class Direction : std::uint8_t { both, up, down };
enum class EventKind : std::uint8_t { crossing, impact, rest, release, stick, slip };

inline bool isOfFriction(EventKind kind) { return kind >= EventKind::stick; }

// The name of the contact or the friction that has an event.
inline const std::string& ownerOf(const Model& model, EventKind kind, std::size_t index) {
  return isOfFriction(kind) ? model.frictions[index].name : model.contacts[index].name;
}

struct Assignment {
  Expr target;  // a symbol of the state, or a parameter
  Expr value;
};

struct NamedEvent {
  std::string name;
  EventKind kind = EventKind::crossing;
  Expr when;                // for a crossing
  std::size_t contact = 0;  // for the other kinds; a friction's place, for stick and slip
  Direction direction = Direction::both;
  bool stop = false;
  bool countsStart = false;  // whether starting on the zero is a crossing
  Expr condition = {};       // empty for none
  bool once = false;
  std::vector<Assignment> set = {};
  Expr moment = {};  // its time, if it acts and `when` gives that outright

  [[nodiscard]] bool acts() const { return !set.empty(); }
};

// One entry of `initial`. Its formulas use the start names' own symbols for those names.
struct InitialValue {
  std::string name;
  Expr key;      // a start name's symbol, or the formula of a definition, momentum or other column
  Expr formula;  // empty for a plain number, so that a moving slider adds nothing to the graph
  double value = 0;
};

// One thing that a question takes from the run.
struct RunTerm {
  MeasureUse use;
  Expr symbol;
  std::vector<std::size_t> events = {};  // among the scenario's
  std::optional<NamedEvent> own = {};    // or one that it lacks
};

struct Question {
  std::string name;
  std::string text;
  Expr formula;  // of the parameters, and of its terms' symbols
  std::vector<RunTerm> terms = {};
  std::string label = {};
  std::string unit = {};
};

constexpr double kDefaultDuration = 10;

// A scenario that has been read and checked.
struct Scenario {
  std::shared_ptr<const Model> model;
  std::string title;
  std::string description;
  Snapshot parameters;  // has the parameters' values, and zero for every other symbol
  std::vector<InitialValue> initial;
  double duration = kDefaultDuration;
  std::vector<NamedEvent> events;
  SolverOptions solver;
  std::vector<std::string> warnings;
  std::vector<Question> answers = {};
};

}  // namespace la
