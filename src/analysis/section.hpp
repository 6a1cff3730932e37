#pragma once

#include "analysis/walk.hpp"
#include "simulation/tandem.hpp"

namespace la {

// Where an event happens or, if there is a period, once in each.
struct Section {
  NamedEvent event;
  Expr period;             // a formula of the parameters
  bool everyTurn = false;  // where the event's formula is an angle, it is crossed again after each turn
};

// The scenario with the section as its last event, unless that is by period.
Scenario watchingSection(Scenario scenario, const Section& section);

// Formulas at each crossing of a section, from a time on.
class Crossings : public Job {
 public:
  Crossings(const Scenario& scenario, SystemCache& systems, const Section& section,
            const std::vector<Expr>& formulas, double from);

  [[nodiscard]] bool done() const override { return walk_.done(); }
  void work() override;
  [[nodiscard]] double progress() const override { return walk_.progress(); }

  [[nodiscard]] const std::vector<Vector>& columns() const { return columns_; }
  [[nodiscard]] const Walk& walk() const { return walk_; }
  Tandem::Runner runner() { return {&walk_.simulation(), period_ > 0 ? from_ : walk_.duration()}; }

 private:
  void record(double t);
  [[nodiscard]] double nextStrobe() const;

  Walk walk_;
  double from_;
  double period_ = 0;
  double strobes_ = 0;
  std::vector<Vector> columns_;
};

}  // namespace la
