#pragma once

#include "integrate/taylor_twins.hpp"
#include "simulation/simulation.hpp"

namespace la {

// Lets two runs of a small model share the work of their steps.
class Tandem {
 public:
  struct Runner {
    Simulation* run = nullptr;
    double unseenUntil = 0;  // a step that ends before this, and has no event, is of no interest to its owner
  };

  // Whether a second run beside this one is worth beginning.
  bool suits(const Simulation& simulation);
  // Glides both over the steps of no interest, short of `maxSteps`. Returns which of them their owners are
  // now to advance, at least one. Those have been offered their step, where that could be done.
  std::array<bool, 2> advance(const Runner& first, const Runner& second, std::size_t maxSteps);

 private:
  [[nodiscard]] bool serves(const Simulation& simulation) const {
    return simulation.dynamics() == dynamics_ && simulation.scenario().solver.tolerance == tolerance_;
  }

  std::shared_ptr<const Dynamics> dynamics_;
  double tolerance_ = 0;
  std::optional<TaylorTwins> twins_;
};

}  // namespace la
