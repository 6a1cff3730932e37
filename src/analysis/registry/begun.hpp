#pragma once

#include <functional>
#include <memory>

#include "analysis/registry/datum.hpp"

namespace la {

// An analysis under way.
struct Begun {
  std::shared_ptr<Job> job;       // null if the work was done at once
  std::function<Datum()> result;  // what is known so far

  [[nodiscard]] bool done() const { return !job || job->done(); }
};

}  // namespace la
