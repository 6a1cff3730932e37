#include "expr/pause.hpp"

#include <utility>

#include "expr/effort.hpp"

namespace la {
namespace {

constexpr std::size_t kWorkBetweenPauses = 2000;

std::function<void()> pauseWanted;
std::size_t workSincePause = 0;

}  // namespace

Pauses::Pauses(std::function<void()> pause) {
  pauseWanted = std::move(pause);
  workSincePause = 0;
}

Pauses::~Pauses() { pauseWanted = nullptr; }

void allowPause(std::size_t work) {
  if (!pauseWanted) return;
  workSincePause += work;
  if (workSincePause < kWorkBetweenPauses) return;
  // What runs meanwhile neither pauses nor draws on this work's allowance.
  std::function<void()> pause = std::exchange(pauseWanted, nullptr);
  const EffortSetAside aside;
  pause();
  pauseWanted = std::move(pause);
  workSincePause = 0;
}

}  // namespace la
