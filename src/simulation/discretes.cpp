#include "simulation/discretes.hpp"

#include <algorithm>

namespace la {
namespace {

// Each waking has the kernels written anew. After so many, or once most are awake, that no longer pays.
constexpr std::size_t kMaxWakings = 8;

// `asleep` lists whole sleepers, in the model's order.
Zeros stillAsleep(const Model& model, const Snapshot& snapshot, std::span<const Expr> asleep) {
  std::vector<Expr> zeros;
  std::size_t count = 0;
  for (const auto& [symbols, isRemote] : model.sleepers) {
    if (asleep.empty() || asleep.front() != symbols.front()) continue;
    asleep = asleep.subspan(symbols.size());
    if (!isRemote(snapshot) ||
        std::ranges::any_of(symbols, [&](Expr symbol) { return snapshot[symbol] != 0; }))
      continue;
    zeros.insert(zeros.end(), symbols.begin(), symbols.end());
    ++count;
  }
  return 2 * count > model.sleepers.size() ? std::make_shared<const std::vector<Expr>>(std::move(zeros))
                                           : nullptr;
}

}  // namespace

Zeros sleepersAt(const Model& model, const Snapshot& start) {
  std::vector<Expr> all;
  for (const Sleeper& sleeper : model.sleepers)
    all.insert(all.end(), sleeper.symbols.begin(), sleeper.symbols.end());
  return stillAsleep(model, start, all);
}

void takeDiscretes(const Model& model, const Snapshot& snapshot, Mode& mode) {
  for (const Expr discrete : model.discretes) mode.snapshot[discrete] = snapshot[discrete];
  if (!mode.zeros || std::ranges::all_of(*mode.zeros, [&](Expr symbol) { return snapshot[symbol] == 0; }))
    return;
  mode.zeros = ++mode.wakings < kMaxWakings ? stillAsleep(model, snapshot, *mode.zeros) : nullptr;
}

}  // namespace la
