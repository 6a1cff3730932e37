#include "expr/effort.hpp"

#include <utility>

#include "expr/error.hpp"
#include "expr/pause.hpp"

namespace la {
namespace {

constexpr std::size_t kMaxEffort = 2'000'000;

thread_local std::size_t limits = 0;
thread_local std::size_t spent = 0;

}  // namespace

EffortLimit::EffortLimit() {
  if (limits++ == 0) spent = 0;
}

EffortLimit::~EffortLimit() { --limits; }

EffortSetAside::EffortSetAside() : limits_(std::exchange(limits, 0)), spent_(spent) {}

EffortSetAside::~EffortSetAside() {
  limits = limits_;
  spent = spent_;
}

void spendEffort(std::size_t operands) {
  allowPause(operands);
  if (limits == 0) return;
  spent += operands;
  if (spent <= kMaxEffort) return;
  throw ScenarioError("", "the model is too large: working out its formulas passes the limit of " +
                              std::to_string(kMaxEffort) + " operations");
}

}  // namespace la
