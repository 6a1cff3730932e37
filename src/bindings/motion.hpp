#pragma once

#include <optional>

#include "bindings/bridge.hpp"
#include "mechanics/glossary.hpp"
#include "simulation/trajectory.hpp"

namespace la {

// A trajectory that JavaScript owns.
class Motion {
 public:
  explicit Motion(const Scenario& scenario, SystemCache& systems = caches().systems)
      : trajectory_(scenario, systems) {}
  Trajectory& trajectory() { return trajectory_; }
  Glossary& glossary() { return glossary_ ? *glossary_ : glossary_.emplace(trajectory_.model()); }

 private:
  Trajectory trajectory_;
  std::optional<Glossary> glossary_;
};

}  // namespace la
