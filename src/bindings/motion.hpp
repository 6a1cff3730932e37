#pragma once

#include "bindings/bridge.hpp"
#include "bindings/presentation.hpp"
#include "simulation/trajectory.hpp"

namespace la {

// A trajectory that JavaScript owns.
class Motion {
 public:
  explicit Motion(const Scenario& scenario, Caches& kept = caches());
  Trajectory& trajectory() { return trajectory_; }
  Presentation& presentation() { return *presentation_; }
  Glossary& glossary() { return presentation_->glossary(); }

 private:
  Trajectory trajectory_;
  std::shared_ptr<Presentation> presentation_;
};

}  // namespace la
