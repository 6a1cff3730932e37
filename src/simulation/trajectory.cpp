#include "simulation/trajectory.hpp"

#include <algorithm>

namespace la {
namespace {

constexpr std::size_t kMaxCheckpoints = 1024;
// Each may have a mode of its own, so a large model keeps fewer.
constexpr std::size_t kMaxCheckpointValues = 1U << 20U;
constexpr std::size_t kLeastCheckpoints = 32;
constexpr std::size_t kMaxSegmentBytes = 8U << 20U;

std::size_t bytesOf(const Step& step, const Mode& mode) {
  constexpr std::size_t kOverhead = 160;
  return kOverhead + sizeof(double) * (step.rows.size() + (mode.status.empty() ? 0 : mode.snapshot.size()));
}

}  // namespace

Trajectory::Trajectory(const Scenario& scenario, SystemCache& systems)
    : front_(scenario, systems.dynamicsFor(scenario)),
      evaluators_(*front_.dynamics()),
      checkpoints_{front_.cursor()},
      state_(front_.cursor().point.state) {
  takeEvents();
}

void Trajectory::takeEvents() {
  events_.insert(events_.end(), front_.events.begin(), front_.events.end());
  front_.events.clear();
  for (; events_.size() > kMaxListedEvents; events_.pop_front()) eventsKeptAfter_ = events_.front().t;
}

// Keeps the state's columns of the last step, and forgets the steps that were kept longest.
void Trajectory::remember(const Simulation& simulation) {
  const Step& whole = simulation.step();
  if (whole.end <= whole.start || segments_.contains(whole.start)) return;
  Step step{whole.start, whole.end, whole.unit, 0, whole.order, state_.size(), {}};
  step.rows.reserve((step.order + 1) * step.width);
  for (std::size_t k = 0; k <= step.order; ++k) {
    const double* row = &whole.rows[k * whole.width];
    step.rows.insert(step.rows.end(), row, row + step.width);
  }
  segmentBytes_ += bytesOf(step, *simulation.stepMode());
  segmentOrder_.push_back(step.start);
  segments_.emplace(whole.start, Segment{std::move(step), simulation.stepMode()});
  for (; segmentBytes_ > kMaxSegmentBytes; segmentOrder_.pop_front()) {
    const auto oldest = segments_.extract(segmentOrder_.front());
    segmentBytes_ -= bytesOf(oldest.mapped().step, *oldest.mapped().mode);
  }
}

bool Trajectory::advance(double t, std::size_t maxSteps) {
  wanted_ = std::max(wanted_, t);
  // Going strictly past `t` takes in the events at it.
  for (; !front_.ended() && front_.time() <= t; --maxSteps) {
    if (maxSteps == 0) return false;
    front_.advance();
    remember(front_);
    takeEvents();
    if (front_.ended() || steps() % checkpointStride_ != 0) continue;
    checkpoints_.push_back(front_.cursor());
    const std::size_t room = kMaxCheckpointValues / front_.start().size();
    if (checkpoints_.size() < std::clamp(room, kLeastCheckpoints, kMaxCheckpoints)) continue;
    checkpointStride_ *= 2;
    std::erase_if(checkpoints_, [&](const Cursor& cursor) { return cursor.steps % checkpointStride_ != 0; });
  }
  return true;
}

std::vector<std::string> Trajectory::warnings() const {
  std::vector<std::string> texts;
  for (const Warning& warning : front_.warnings) {
    if (warning.t <= reached()) texts.push_back(warning.text);
  }
  return texts;
}

const Cursor& Trajectory::checkpointBefore(double t) const {
  const auto after = std::partition_point(checkpoints_.begin() + 1, checkpoints_.end(),
                                          [&](const Cursor& cursor) { return cursor.point.t < t; });
  return *(after - 1);
}

Simulation& Trajectory::replayFrom(const Cursor& checkpoint) {
  if (!replay_) replay_ = std::make_unique<Simulation>(scenario(), front_.dynamics());
  replay_->resume(checkpoint);
  replay_->events.clear();
  replay_->warnings.clear();
  return *replay_;
}

std::size_t Trajectory::stepsBy(double t) {
  // A whole number of fixed steps comes to t, however the two were rounded.
  t = std::min(t, reached()) * (1 - 8 * kEpsilon);
  Simulation& replay = replayFrom(checkpointBefore(t));
  while (!replay.ended() && replay.time() < t) replay.advance();
  return replay.cursor().steps;
}

const Trajectory::Segment& Trajectory::segmentAt(double t) {
  if (const auto later = segments_.upper_bound(t); later != segments_.begin()) {
    const Segment& kept = std::prev(later)->second;
    if (t < kept.step.end) return kept;
  }
  const Cursor& checkpoint = checkpointBefore(t);
  const bool onTheWay = replay_ && replay_->time() <= t && replay_->cursor().steps >= checkpoint.steps;
  Simulation& replay = replayFrom(onTheWay ? Cursor(replay_->cursor()) : checkpoint);
  while (replay.time() <= t) {
    if (replay.ended()) throw std::logic_error("a replay ended before the motion did");
    replay.advance();
    remember(replay);
  }
  return segments_.at(replay.step().start);
}

Snapshot& Trajectory::snapshotAt(double t, const Probe& probe) {
  Snapshot& snapshot = stateAt(t, probe);
  front_.recall(probe, snapshot);
  if (bend) bend(t, snapshot);
  return snapshot;
}

Snapshot& Trajectory::stateAt(double t, const Probe& probe) {
  if (t >= front_.time())
    return evaluators_.snapshotFor(probe, front_.cursor().mode, front_.time(), front_.cursor().point.state);
  t = std::max(t, 0.0);
  const Segment& segment = segmentAt(t);
  segment.step.valuesAt(segment.step.tauOf(t), state_);
  return evaluators_.snapshotFor(probe, segment.mode, t, state_);
}

std::vector<Event> Trajectory::eventsBetween(double from, double to) {
  to = std::min(to, reached());
  const auto outside = [&](const Event& event) { return event.t < from || event.t > to; };
  const auto first =
      std::partition_point(events_.begin(), events_.end(), [&](const Event& e) { return e.t < from; });
  const auto last = std::find_if(first, events_.end(), outside);
  // Either they are all still here, or the last of them are and would fill the list.
  if (from > eventsKeptAfter_ || last == events_.end()) return {first, last};

  std::deque<Event> found;
  Simulation& replay = replayFrom(checkpointBefore(from));
  while (!replay.ended() && replay.time() <= to) {
    replay.advance();
    std::erase_if(replay.events, outside);
    found.insert(found.end(), replay.events.begin(), replay.events.end());
    replay.events.clear();
    while (found.size() > kMaxListedEvents) found.pop_front();
  }
  return {found.begin(), found.end()};
}

}  // namespace la
