#include "simulation/memory.hpp"

#include <algorithm>
#include <cmath>

namespace la {
namespace {

constexpr std::size_t kKeptIntegrals = 16;

}  // namespace

Memory::Memory(const Scenario& scenario, std::shared_ptr<const Dynamics> dynamics)
    : unbegun_(scenario, std::move(dynamics)) {}

double Memory::initialValue(Expr symbol) {
  initials_.extendTo(symbol->symbol + 1);
  if (std::isnan(initials_[symbol])) initials_[symbol] = unbegun_.initialValue(symbol);
  return initials_[symbol];
}

RunningIntegral& Memory::integralFor(Expr symbol) {
  for (const auto& integral : integrals_) {
    if (integral->symbol() == symbol) return *integral;
  }
  return *integrals_.emplace_back(std::make_unique<RunningIntegral>(unbegun_, symbol));
}

void Memory::fill(const std::vector<Expr>& symbols, Snapshot& snapshot) {
  if (integrals_.size() > kKeptIntegrals) {
    std::erase_if(integrals_, [&](const auto& integral) {
      return std::find(symbols.begin(), symbols.end(), integral->symbol()) == symbols.end();
    });
  }
  const std::vector<State>& carried = unbegun_.dynamics()->states();
  const double t = snapshot[unbegun_.scenario().model->time];
  for (const Expr symbol : symbols) {
    const auto same = [&](const State& state) { return state.symbol == symbol; };
    if (std::any_of(carried.begin(), carried.end(), same)) continue;
    snapshot.extendTo(symbol->symbol + 1);
    snapshot[symbol] = symbol.uses(role::kInitial) ? initialValue(symbol) : integralFor(symbol).valueAt(t);
  }
}

}  // namespace la
