#pragma once

#include <deque>
#include <map>

#include "simulation/simulation.hpp"

namespace la {

// A scenario's motion as a pure function of time, in bounded memory. It keeps recent steps, and computes
// older ones again from checkpoints. It may go on past the duration.
class Trajectory {
 public:
  // Throws a ScenarioError for a start that cannot be.
  Trajectory(const Scenario& scenario, SystemCache& systems);

  [[nodiscard]] const Scenario& scenario() const { return front_.scenario(); }
  [[nodiscard]] const std::shared_ptr<const Dynamics>& dynamics() const { return front_.dynamics(); }
  [[nodiscard]] const Model& model() const { return *scenario().model; }
  [[nodiscard]] const Snapshot& start() const { return front_.start(); }

  // Computes on towards `t`. True once it is there, or has ended.
  bool advance(double t, std::size_t maxSteps);
  // Times from 0 to here can be read.
  [[nodiscard]] double reached() const { return std::min(wanted_, front_.time()); }
  // By a stopping event or a failure, at `reached()`.
  [[nodiscard]] bool ended() const { return front_.ended() && front_.time() <= wanted_; }
  [[nodiscard]] std::string stopped() const { return ended() ? front_.stopped() : ""; }
  [[nodiscard]] std::vector<std::string> warnings() const;
  [[nodiscard]] std::size_t steps() const { return front_.cursor().steps; }
  // How many steps it takes to come to t <= reached().
  std::size_t stepsBy(double t);

  [[nodiscard]] std::shared_ptr<const Probe> probe(const std::vector<Expr>& formulas) const {
    return front_.dynamics()->probe(formulas);
  }
  // The state at t <= reached(), with whatever else `probe` needs. The caller may change the snapshot's
  // auxiliary symbols. It is valid until the next call.
  Snapshot& snapshotAt(double t, const Probe& probe);
  // In order, both ends included; at most the last kMaxListedEvents.
  std::vector<Event> eventsBetween(double from, double to);

  // Changes each state that is read, to make a trial path of the motion.
  std::function<void(double t, Snapshot&)> bend;

  static constexpr std::size_t kMaxListedEvents = 100'000;

 private:
  struct Segment {
    Step step;
    std::shared_ptr<const Mode> mode;
  };

  void remember(const Simulation& simulation);
  void takeEvents();
  Simulation& replayFrom(const Cursor& checkpoint);
  [[nodiscard]] const Cursor& checkpointBefore(double t) const;
  Snapshot& stateAt(double t, const Probe& probe);
  const Segment& segmentAt(double t);

  Simulation front_;
  std::unique_ptr<Simulation> replay_;
  Evaluators evaluators_;
  double wanted_ = 0;

  std::vector<Cursor> checkpoints_;
  std::size_t checkpointStride_ = 64;
  std::map<double, Segment> segments_;  // by start
  std::deque<double> segmentOrder_;
  std::size_t segmentBytes_ = 0;
  std::deque<Event> events_;
  double eventsKeptAfter_ = -1;
  Vector state_;
};

}  // namespace la
