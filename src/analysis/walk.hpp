#pragma once

#include "analysis/job.hpp"
#include "simulation/simulation.hpp"

namespace la {

// A run to its duration or a stopping event, step by step, with formulas to read on the way.
class Walk {
 public:
  Walk(const Scenario& scenario, SystemCache& systems, const std::vector<Expr>& formulas);

  void step();
  [[nodiscard]] bool done() const { return simulation_.ended() || simulation_.time() > duration(); }
  [[nodiscard]] double duration() const { return simulation_.scenario().duration; }
  [[nodiscard]] double reached() const { return std::min(simulation_.time(), duration()); }
  [[nodiscard]] double progress() const { return done() ? 1 : reached() / duration(); }
  // Whether a time is past. One at the end of a step waits for the events there.
  [[nodiscard]] bool passed(double t) const { return done() ? t <= reached() : t < reached(); }

  // The formulas at a time in the last step; valid until the next call.
  const Vector& read(double t);
  // When one of the scenario's events happened in the last step.
  [[nodiscard]] Vector timesOf(std::size_t event) const;

  [[nodiscard]] Outcome outcome() const;
  // The names of the stopping events, if the run has outlasted them all.
  [[nodiscard]] std::string missedStops() const;
  Simulation& simulation() { return simulation_; }
  [[nodiscard]] const Simulation& simulation() const { return simulation_; }

 private:
  Simulation simulation_;
  std::shared_ptr<const Probe> probe_;
  Vector row_;
};

// Formulas at evenly spaced times, from `from` to the duration.
class Recording : public Job {
 public:
  Recording(const Scenario& scenario, SystemCache& systems, const std::vector<Expr>& formulas,
            std::size_t samples, double from = 0);

  [[nodiscard]] bool done() const override { return walk_.done(); }
  void work() override;
  [[nodiscard]] double progress() const override { return walk_.progress(); }

  [[nodiscard]] double timeOf(std::size_t row) const;
  [[nodiscard]] const Vector& times() const { return times_; }
  [[nodiscard]] const std::vector<Vector>& columns() const { return columns_; }
  [[nodiscard]] const Walk& walk() const { return walk_; }
  Walk& walk() { return walk_; }

 private:
  Walk walk_;
  std::size_t samples_;
  double from_;
  Vector times_;
  std::vector<Vector> columns_;
};

// The length of a transient, from a formula of the parameters; 0 for none. Refuses one that leaves no time.
double transientOf(Expr skip, const Scenario& scenario);

}  // namespace la
