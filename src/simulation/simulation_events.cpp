// The part of `Simulation` that lists the events, and carries out those that act.

#include <algorithm>
#include <cmath>
#include <utility>

#include "expr/error.hpp"
#include "expr/heap_sort.hpp"
#include "simulation/intervention.hpp"
#include "simulation/simulation.hpp"

namespace la {

// The time of a hit. One that is given outright, as in t = 1, is met to the bit.
double Simulation::timeOf(const Hit& hit) const {
  const double t = std::min(step_.end, step_.start + hit.tau * step_.unit);
  const Watch& watch = dynamics_->watches()[hit.watch];
  const Expr moment = watch.kind == Watch::Kind::crossing ? scenario_.events[watch.index].moment : Expr{};
  const double given = moment ? evaluate(moment, stepMode_->snapshot) : t;
  return given >= step_.start && std::abs(given - t) <= kSimultaneous * t ? given : t;
}

// Lists the crossings up to the step's end or its hit, and gathers those that act there. Returns where a
// stopping event cuts the step, if no event acts with it.
std::optional<double> Simulation::reportPassings(const std::optional<Hit>& hit) {
  const std::vector<Watch>& watches = dynamics_->watches();
  const double end = hit ? hit->tau : step_.length();
  const double reach = hit && watches[hit->watch].mayAct() ? instantAt(step_, end) : 0;
  Evaluator& evaluator = evaluators_.in(stepMode_);
  std::optional<double> stopAt;
  for (const Hit& passing :
       locator_.passings(evaluator, step_, std::min(step_.length(), end + reach), cursor_)) {
    if (stopAt && passing.tau > *stopAt + reach) break;
    const Watch& watch = watches[passing.watch];
    // Rounding must not decide on which side of a jump an event is. One that ends the run comes before it.
    const bool stops = watch.kind == Watch::Kind::crossing && scenario_.events[watch.index].stop;
    const bool atHit = hit && (occasions_.anyActs() || !stops) && passing.tau >= end - reach;
    const double t = atHit ? timeOf(*hit) : std::min(step_.end, step_.start + passing.tau * step_.unit);
    if (watch.kind == Watch::Kind::warning) {
      warnings.push_back({t, scenario_.model->warningTriggers[watch.index].message + " " + atTime(t) + "."});
    } else if (locator_.counts(evaluator, step_, passing, cursor_)) {
      occur({t, EventKind::crossing, watch.index}, passing);
      if (scenario_.events[watch.index].stop && !stopAt) stopAt = std::min(passing.tau, end);
    }
  }
  // The root that cut the step may be found a hair later the second time.
  const bool cutByEvent = hit && watches[hit->watch].kind == Watch::Kind::crossing;
  if (cutByEvent && !(stopAt && *stopAt < end - reach) && !isDue(watches[hit->watch].index)) {
    occur({timeOf(*hit), EventKind::crossing, watches[hit->watch].index}, hit);
    if (scenario_.events[watches[hit->watch].index].stop) stopAt = end;
  }
  if (due_.empty()) return stopAt;
  ended_ = stopAt.has_value();
  return std::nullopt;
}

bool Simulation::isDue(std::size_t event) const {
  return std::any_of(due_.begin(), due_.end(), [&](const Due& due) { return due.event == event; });
}

void Simulation::occur(const Event& event, const std::optional<Hit>& crossing) {
  if (isDue(event.index)) return;
  list(event);
  occasions_.note(event, cursor_);
  if (scenario_.events[event.index].acts()) due_.push_back({event.index, crossing});
}

// Events of one instant act in the order of their list. Then all is restored, which may set off the events of
// contacts. Crossings that the jump has set off are found at the start of the next step.
void Simulation::intervene(const Watch* cause) {
  do {
    acting_ = std::exchange(due_, {});
    heapSort(acting_, [](const Due& a, const Due& b) { return a.event < b.event; });
    // The cursor stays as it is if the jump fails.
    Cursor next = cursor_;
    Intervention intervention(*dynamics_, evaluators_, consistency_, next, magnitudes_);
    for (const Due& due : acting_)
      intervention.assign(scenario_.events[due.event], occasions_.newValues(due.event, evaluators_.at(next)));
    intervention.finish();
    audit_.open(next);
    std::vector<Event> happened = consistency_.restore(next, acting_.empty() ? cause : nullptr, magnitudes_);
    for (const auto& [event, crossing] : acting_) {
      if (!crossing) continue;
      intervention.rearm(*crossing);
      const bool onZero = next.sides[crossing->watch].sign == 0;
      next.occasions[event].headed = static_cast<std::int8_t>(onZero ? crossing->side : 0);
      next.occasions[event].rebounded &= onZero;
    }
    happened.insert(happened.begin(), intervention.releases().begin(), intervention.releases().end());
    cursor_ = std::move(next);
    for (const Event& event : happened) report(event);
    audit_.bookChange(cursor_, true);
  } while (!due_.empty());
  acting_.clear();
}

// What happens again before time has moved on is listed once. A contact may rest and release anew, but not
// for ever.
bool Simulation::list(const Event& event) {
  std::vector<Event>& recent = cursor_.justReported;
  if (!recent.empty() && event.t - recent.back().t > kStallLength * shortestStep(event.t)) recent.clear();
  const auto same = [&](const Event& other) {
    return other.kind == event.kind && other.index == event.index;
  };
  const bool alternates = event.kind >= EventKind::rest;
  if (std::count_if(recent.begin(), recent.end(), same) >= (alternates ? 3 : 1)) return false;
  recent.push_back(event);
  events.push_back(event);
  return true;
}

void Simulation::report(const Event& event) {
  const bool fresh = list(event) || !acting_.empty();
  for (std::size_t i = 0; i < scenario_.events.size(); ++i) {
    const NamedEvent& named = scenario_.events[i];
    if (named.kind != event.kind || named.contact != event.index) continue;
    const bool ownDoing =
        std::any_of(acting_.begin(), acting_.end(), [&](const Due& due) { return due.event == i; });
    if (named.acts() && (ownDoing || !fresh)) continue;
    if (occasions_.needsMemory() && !occasions_.counts(i, evaluators_.at(cursor_), cursor_)) continue;
    occur({event.t, EventKind::crossing, i}, std::nullopt);
    ended_ = ended_ || named.stop;
  }
  const Model& model = *scenario_.model;
  const bool rolls =
      !model.constraints.empty() && !model.constraints.back().holonomic && !model.constraints.back().on;
  if (event.kind != EventKind::release || !rolls || cursor_.warnedOfRolling) return;
  cursor_.warnedOfRolling = true;
  const std::string& name = model.contacts[event.index].name;
  warnings.push_back(
      {event.t, "The contact " + name + " releases " + atTime(event.t) +
                    ", but the velocity constraints still hold as if it were rolling. To end the run "
                    "there, add a stopping event with \"when\": \"" +
                    name + ".release\"."});
}

}  // namespace la
