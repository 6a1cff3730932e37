#pragma once

#include <memory>

#include "simulation/cursor.hpp"

namespace la {

// Says which occurrences of a scenario's events count, and stops a run in which those that act have no end.
class Occasions {
 public:
  explicit Occasions(const std::vector<NamedEvent>& events);

  [[nodiscard]] const std::vector<NamedEvent>& events() const { return events_; }
  [[nodiscard]] bool anyActs() const { return anyActs_; }
  // Whether a cursor needs an `EventMemory` for each.
  [[nodiscard]] bool needsMemory() const { return needsMemory_; }

  // These two read formulas at the evaluator's point.
  bool counts(std::size_t event, Evaluator& evaluator, const Cursor& cursor);
  // The right sides of an event's `set`.
  Vector newValues(std::size_t event, Evaluator& evaluator);

  // Books an occurrence that counts.
  void note(const Event& occurrence, Cursor& cursor) const;
  // Looks at how a crossing's formula has left its zero, after the event acted.
  void checkDeparture(std::size_t event, const Side& side, Cursor& cursor) const;

 private:
  [[noreturn]] void refuseEndless(const EventMemory& culprit, const Cursor& cursor) const;

  const std::vector<NamedEvent>& events_;
  bool anyActs_ = false;
  bool needsMemory_ = false;
  std::vector<std::unique_ptr<Probe>> conditions_;
  std::vector<std::unique_ptr<Probe>> values_;
};

}  // namespace la
