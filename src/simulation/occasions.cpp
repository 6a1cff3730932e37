#include "simulation/occasions.hpp"

#include <algorithm>
#include <cmath>

#include "language/unicode.hpp"

namespace la {
namespace {

constexpr std::size_t kMaxRepeats = 200;
constexpr std::size_t kMaxNamedEvents = 6;

Vector readAt(const Probe& probe, Evaluator& evaluator) {
  if (const std::optional<std::size_t> order = probe.unknownOrder()) evaluator.solve(*order);
  Vector values(probe.size());
  probe.evaluate(evaluator.snapshot(), values.data());
  return values;
}

}  // namespace

Occasions::Occasions(const std::vector<NamedEvent>& events) : events_(events) {
  for (const NamedEvent& event : events) {
    anyActs_ = anyActs_ || event.acts();
    needsMemory_ = needsMemory_ || event.acts() || event.once || event.condition;
  }
  if (!needsMemory_) return;
  conditions_.resize(events.size());
  values_.resize(events.size());
}

bool Occasions::counts(std::size_t event, Evaluator& evaluator, const Cursor& cursor) {
  const NamedEvent& named = events_[event];
  if (named.once && cursor.occasions[event].count > 0) return false;
  if (!named.condition) return true;
  std::unique_ptr<Probe>& probe = conditions_[event];
  if (!probe) probe = std::make_unique<Probe>(std::vector{named.condition});
  const double truth = readAt(*probe, evaluator)[0];
  if (std::isnan(truth))
    throw Breakdown("the condition of the event " + inQuotes(named.name) + " has no value");
  return truth != 0;
}

Vector Occasions::newValues(std::size_t event, Evaluator& evaluator) {
  std::unique_ptr<Probe>& probe = values_[event];
  if (probe) return readAt(*probe, evaluator);
  std::vector<Expr> formulas;
  formulas.reserve(events_[event].set.size());
  for (const Assignment& assignment : events_[event].set) formulas.push_back(assignment.value);
  probe = std::make_unique<Probe>(formulas);
  return readAt(*probe, evaluator);
}

void Occasions::note(const Event& occurrence, Cursor& cursor) const {
  if (!needsMemory_) return;
  EventMemory& memory = cursor.occasions[occurrence.index];
  const double interval = occurrence.t - memory.last;
  // A contact brings its own bounces to rest.
  const bool crossing = events_[occurrence.index].kind == EventKind::crossing;
  memory.repeats =
      interval <= (crossing ? kCrowdedEvents : kSimultaneous) * occurrence.t ? memory.repeats + 1 : 0;
  memory.shrinks = interval < memory.interval ? memory.shrinks + 1 : 0;
  memory.interval = interval;
  memory.longest = std::max(memory.longest, interval);
  memory.last = occurrence.t;
  ++memory.count;
  const bool accumulated =
      crossing && memory.shrinks >= (memory.rebounded ? 2 : 3) && interval <= kSpentSpeed * memory.longest;
  if (events_[occurrence.index].acts() && (accumulated || memory.repeats > kMaxRepeats))
    refuseEndless(memory, cursor);
}

// Hops that have shrunk to rounding end with one that goes through the floor.
void Occasions::checkDeparture(std::size_t event, const Side& side, Cursor& cursor) const {
  EventMemory& memory = cursor.occasions[event];
  const bool slight = memory.rebounded && memory.interval < kLostHop * memory.longest;
  if (slight && side.lost) refuseEndless(memory, cursor);
  if (memory.headed == 0 || side.sign == 0) return;
  const bool rebounds = side.left != memory.headed;
  if (slight && !rebounds) refuseEndless(memory, cursor);
  memory.rebounded = rebounds;
  memory.headed = 0;
}

void Occasions::refuseEndless(const EventMemory& culprit, const Cursor& cursor) const {
  const double lately = kLostHop * culprit.longest;
  std::string names;
  std::size_t count = 0;
  for (std::size_t i = 0; i < events_.size(); ++i) {
    const EventMemory& other = cursor.occasions[i];
    const bool involved = other.count > 1 && other.interval <= lately && culprit.last - other.last <= lately;
    if (&other != &culprit && !(events_[i].acts() && involved)) continue;
    if (++count <= kMaxNamedEvents) names += (count > 1 ? ", " : "") + inQuotes(events_[i].name);
  }
  if (count > 1) {
    throw Breakdown("the events " + names + (count > kMaxNamedEvents ? ", ..." : "") +
                    " set each other off without end");
  }
  throw Breakdown(
      "the event " + names +
      " comes ever faster and accumulates, without end. For bounces that come to rest, use a contact");
}

}  // namespace la
