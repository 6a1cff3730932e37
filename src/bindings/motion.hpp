#pragma once

#include "bindings/bridge.hpp"
#include "bindings/portrait.hpp"
#include "simulation/trajectory.hpp"

namespace la {

// A trajectory that JavaScript owns.
class Motion {
 public:
  explicit Motion(const Scenario& scenario, Caches& kept = caches());
  Trajectory& trajectory() { return trajectory_; }
  Portrait& portrait() { return *portrait_; }
  Glossary& glossary() { return portrait_->glossary(); }

 private:
  Trajectory trajectory_;
  std::shared_ptr<Portrait> portrait_;
};

}  // namespace la
