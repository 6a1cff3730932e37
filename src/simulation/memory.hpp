#pragma once

#include <memory>
#include <vector>

#include "simulation/running_integral.hpp"

namespace la {

// The initial values and integrals of one motion that only its outputs ask for.
class Memory {
 public:
  Memory(const Scenario& scenario, std::shared_ptr<const Dynamics> dynamics);

  // Gives these symbols their values at the snapshot's time.
  void fill(const std::vector<Expr>& symbols, Snapshot& snapshot);

 private:
  double initialValue(Expr symbol);
  RunningIntegral& integralFor(Expr symbol);

  Simulation unbegun_;
  Snapshot initials_;
  std::vector<std::unique_ptr<RunningIntegral>> integrals_;
};

}  // namespace la
