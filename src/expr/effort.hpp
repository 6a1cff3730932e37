#pragma once

#include <cstddef>

namespace la {

// Bounds the work on graphs while it lives. The limit on a graph's size cannot: a short text can ask for the
// same large derivative thousands of times, which adds no node. One inside another shares the outer one's
// allowance.
class EffortLimit {
 public:
  EffortLimit();
  EffortLimit(const EffortLimit&) = delete;
  EffortLimit& operator=(const EffortLimit&) = delete;
  ~EffortLimit();
};

// While it lives no limit holds, and a new one has an allowance of its own.
class EffortSetAside {
 public:
  EffortSetAside();
  EffortSetAside(const EffortSetAside&) = delete;
  EffortSetAside& operator=(const EffortSetAside&) = delete;
  ~EffortSetAside();

 private:
  std::size_t limits_;
  std::size_t spent_;
};

// Counts operands that were visited or sorted. Throws a ScenarioError past the limit, if there is one.
void spendEffort(std::size_t operands);

}  // namespace la
