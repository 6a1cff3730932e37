#pragma once

#include "simulation/consistency.hpp"
#include "simulation/stepping.hpp"

namespace la {

class Memory;

// One motion, step by step. Its steps depend on the scenario alone: never on the duration, frames or samples.
class Simulation {
 public:
  // Throws a ScenarioError for a start that cannot be.
  Simulation(Scenario scenario, std::shared_ptr<const Dynamics> dynamics);
  ~Simulation();
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  // Takes one step, as far as the first event that changes the motion. Not to be called once it has ended.
  void advance();
  // The next step may be offered where `takesOffers`. That changes no bit of the motion.
  [[nodiscard]] bool takesOffers() const { return stepping_.takesOffers(cursor_); }
  // For the next `advance`, which is to follow at once.
  void offer(const Offer& offer);
  // Takes the step here and now, if it is plain that nothing happens in it. `step()` is then no longer the
  // last.
  bool glide(const Offer& offer);
  // The same for its own steps that end before `until`, up to the next that is sampled for stiffness.
  // `advance` is to follow at once.
  void glideUntil(double until);

  [[nodiscard]] const Scenario& scenario() const { return scenario_; }
  [[nodiscard]] const std::shared_ptr<const Dynamics>& dynamics() const { return dynamics_; }
  // The start names' values, as the start rules completed them.
  [[nodiscard]] const Snapshot& start() const { return start_; }
  [[nodiscard]] const Scales& scales() const { return *cursor_.mode->scales; }
  [[nodiscard]] const Cursor& cursor() const { return cursor_; }
  [[nodiscard]] double time() const { return cursor_.point.t; }
  // Goes on from a checkpoint of this scenario.
  void resume(const Cursor& checkpoint);

  // The last step, which covers [start, end), and the mode during it.
  [[nodiscard]] const Step& step() const { return step_; }
  [[nodiscard]] const std::shared_ptr<const Mode>& stepMode() const { return stepMode_; }
  // The snapshot at a time in the last step, or at `time()`; valid until the next call of anything.
  Snapshot& snapshotAt(double t, const Probe& probe);

  // Puts the initial values and integrals that `probe` reads into a snapshot of this motion.
  void recall(const Probe& probe, Snapshot& snapshot);
  // The value of a symbol of `initial`. To be called before the first step.
  double initialValue(Expr symbol);

  [[nodiscard]] bool ended() const { return ended_; }
  // Why it could not go on, with the time. Empty while it can, and after a stopping event.
  [[nodiscard]] const std::string& stopped() const { return stopped_; }
  void stop(const std::string& cause);

  // What has happened so far. The caller may take these away.
  std::vector<Event> events;
  std::vector<Warning> warnings;

 private:
  // An event that is to act, with its root unless it is a contact's.
  struct Due {
    std::size_t event;
    std::optional<Hit> crossing;
  };

  // A step of only so many of the shortest has stalled.
  static constexpr double kStallLength = 8;
  static bool isStall(double length, double t) { return length <= kStallLength * shortestStep(t); }
  static std::string atTime(double t);

  void begin();
  void chooseFirstMode();
  void takeStep();
  std::optional<double> reportPassings(const std::optional<Hit>& hit);
  [[nodiscard]] double timeOf(const Hit& hit) const;
  [[nodiscard]] bool isDue(std::size_t event) const;
  void occur(const Event& event, const std::optional<Hit>& crossing);
  void intervene(const Watch* cause);
  void arrive(double cutAt);
  void settle(const std::optional<Hit>& hit);
  void jump(const Hit& hit);
  void changeBranch(const Watch& cause, double side);
  bool list(const Event& event);
  void report(const Event& event);
  void warnOfEnergy();
  void warnOfForces();
  void watchRattles(const Watch* cause);
  void watchProgress(const Watch* cause);

  Scenario scenario_;
  std::shared_ptr<const Dynamics> dynamics_;
  Evaluators evaluators_;
  Occasions occasions_;
  Locator locator_;
  Audit audit_;
  Stepping stepping_;
  Consistency consistency_;
  Snapshot start_;
  Cursor cursor_;
  Step step_;
  std::shared_ptr<const Mode> stepMode_;
  std::shared_ptr<const Mode> examinedMode_;  // the last whose redundancy was looked into
  Vector state_;
  Vector magnitudes_;
  std::vector<Due> due_;  // both empty between steps
  std::vector<Due> acting_;
  bool ended_ = false;
  std::string stopped_;
  std::unique_ptr<Memory> memory_;
};

}  // namespace la
