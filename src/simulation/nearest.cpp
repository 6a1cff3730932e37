#include "simulation/nearest.hpp"

#include <algorithm>

namespace la {
namespace {

constexpr std::size_t kMaxNudgedAlone = 6;
// Among more values than this, a nudge to one of them is not worth its search.
constexpr std::size_t kLargestNudgedAlone = 200;
constexpr std::size_t kScatteredNudges = 4;

}  // namespace

std::vector<Vector> nudgesFor(std::span<const double> sizes) {
  std::vector<Vector> nudges;
  const auto add = [&](const auto& shareOf) {
    Vector& nudge = nudges.emplace_back(sizes.size());
    for (std::size_t i = 0; i < sizes.size(); ++i) nudge[i] = sizes[i] / 2 * shareOf(i);
  };
  const std::size_t alone = sizes.size() > kLargestNudgedAlone ? 0 : std::min(sizes.size(), kMaxNudgedAlone);
  for (const double way : {1.0, -1.0}) {
    for (std::size_t one = 0; one < alone; ++one) add([&](std::size_t i) { return i == one ? way : 0; });
    if (sizes.size() > 1)
      add([&](std::size_t i) { return way * (1 + 0.3 * std::sin(static_cast<double>(i))); });
  }
  for (std::size_t trial = 1; trial <= kScatteredNudges && !sizes.empty(); ++trial) {
    add([&](std::size_t i) {
      return static_cast<double>(trial) * std::sin(static_cast<double>(7 * trial * (i + 1) * (i + 2)));
    });
  }
  return nudges;
}

}  // namespace la
