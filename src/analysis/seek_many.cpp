// Searches in several values, from the scenario's own and from others that are scattered over the ranges.

#include <algorithm>
#include <cmath>

#include "analysis/seek.hpp"

namespace la {
namespace {

constexpr std::size_t kZeroSeeds = 24;
constexpr int kNewtonRounds = 40;
constexpr int kBacktracks = 16;
constexpr std::size_t kSeedsPerValue = 16;
constexpr std::size_t kSimplexRoundsPerValue = 400;
constexpr int kSimplexRestarts = 6;
// These are shares of the values' scales.
constexpr double kDifferenceShare = 1e-6;
constexpr double kFirstSimplex = 0.1;
constexpr double kLastSimplex = 1e-9;

using Leeways = std::vector<Leeway>;

Vector withinRanges(Vector values, const Leeways& leeways) {
  for (std::size_t j = 0; j < values.size(); ++j)
    values[j] = std::clamp(values[j], leeways[j].from, leeways[j].to);
  return values;
}

// The first is the scenario's own.
Vector seedOf(std::size_t index, const Leeways& leeways) {
  Vector values;
  values.reserve(leeways.size());
  for (const Leeway& leeway : leeways) {
    const double draw = scattered(index * leeways.size() + values.size());
    values.push_back(index == 0 ? leeway.own
                     : leeway.isBounded()
                         ? std::lerp(leeway.from, leeway.to, (draw + 1) / 2)
                         : leeway.own + draw * leeway.scale * static_cast<double>(index) / 8);
  }
  return values;
}

// By each value's scale, and to whichever side has room and a value.
Task<Matrix> slopesAt(const Trial& trial, const Leeways& leeways, const Vector& values,
                      const Vector& misses) {
  Matrix slopes(misses.size(), values.size());
  for (std::size_t j = 0; j < values.size(); ++j) {
    for (const double share : {kDifferenceShare, -kDifferenceShare}) {
      Vector moved = values;
      moved[j] += share * leeways[j].scale;
      if (moved != withinRanges(moved, leeways)) continue;
      const Vector there = co_await trial(moved);
      if (!allFinite(there)) continue;
      for (std::size_t i = 0; i < misses.size(); ++i) slopes(i, j) = (there[i] - misses[i]) / share;
      break;
    }
  }
  co_return slopes;
}

// Newton's method, with steps that are halved until they help. A miss is judged by how far the values must
// move to mend it.
Task<std::optional<Vector>> newtonFrom(const Trial& trial, const Leeways& leeways, Vector values,
                                       double accuracy) {
  Vector misses = co_await trial(values);
  for (int round = 0; round < kNewtonRounds && allFinite(misses); ++round) {
    Matrix slopes = co_await slopesAt(trial, leeways, values, misses);
    const bool unmendable = std::ranges::any_of(firstIndices(misses.size()), [&](std::size_t i) {
      return misses[i] != 0 && norm(slopes.row(i)) == 0;
    });
    if (unmendable) break;
    const Vector weights = normalizeRows(slopes);
    const auto weighed = [&](Vector plain) {
      for (std::size_t i = 0; i < plain.size(); ++i) plain[i] *= weights[i];
      return plain;
    };
    const double miss = norm(weighed(misses));
    const Vector step = leastSquares(slopes, weighed(misses), kDifferenceShare * kDifferenceShare);
    bool helped = false;
    for (int halving = 0; halving < (miss <= accuracy ? 1 : kBacktracks) && !helped; ++halving) {
      Vector next = values;
      for (std::size_t j = 0; j < next.size(); ++j)
        next[j] -= std::ldexp(step[j], -halving) * leeways[j].scale / std::max(1.0, norm(step) / (1 + round));
      next = withinRanges(next, leeways);
      Vector there = co_await trial(next);
      helped = norm(weighed(there)) < miss;
      if (!helped) continue;
      values = std::move(next);
      misses = std::move(there);
    }
    if (miss <= accuracy) co_return values;
    if (!helped) break;
  }
  co_return std::nullopt;
}

// Nelder and Mead's simplex, which needs no slopes: the best value often lies at a kink.
class Simplex {
 public:
  Simplex(const Trial& trial, const Leeways& leeways) : trial_(trial), leeways_(leeways) {}

  Task<Least> cornerAt(Vector values) const {
    values = withinRanges(std::move(values), leeways_);
    const Vector found = co_await trial_(values);
    co_return Least{values, std::isfinite(found[0]) ? found[0] : kInfinity};
  }

  Task<Least> descendFrom(Least start) {
    corners_ = {start};
    for (std::size_t j = 0; j < leeways_.size(); ++j) {
      Vector moved = start.at;
      const double stride = kFirstSimplex * leeways_[j].scale;
      moved[j] += moved[j] + stride <= leeways_[j].to ? stride : -stride;
      corners_.push_back(co_await cornerAt(moved));
    }
    for (std::size_t round = 0; round < kSimplexRoundsPerValue * leeways_.size(); ++round) {
      std::ranges::stable_sort(corners_, {}, &Least::value);
      if (isSmall()) co_return corners_[0];
      co_await improve();
    }
    corners_[0].settled = false;
    co_return corners_[0];
  }

 private:
  [[nodiscard]] bool isSmall() const {
    return std::ranges::all_of(corners_, [&](const Least& corner) {
      for (std::size_t j = 0; j < leeways_.size(); ++j) {
        if (std::abs(corner.at[j] - corners_[0].at[j]) > kLastSimplex * leeways_[j].scale) return false;
      }
      return true;
    });
  }

  // From the worst corner, through the middle of the others, which lies at 1.
  [[nodiscard]] Vector along(double share) const {
    Vector values(leeways_.size());
    addScaled(values, 1 - share, corners_.back().at);
    for (std::size_t k = 0; k + 1 < corners_.size(); ++k)
      addScaled(values, share / static_cast<double>(leeways_.size()), corners_[k].at);
    return values;
  }

  Task<bool> improve() {
    Least next = co_await cornerAt(along(2));
    if (next.value < corners_[0].value) {
      Least farther = co_await cornerAt(along(3));
      if (farther.value < next.value) next = std::move(farther);
    } else if (!(next.value < corners_[corners_.size() - 2].value)) {
      const double bar = std::min(next.value, corners_.back().value);
      next = co_await cornerAt(along(next.value < corners_.back().value ? 1.5 : 0.5));
      if (!(next.value < bar)) co_return co_await shrink();
    }
    corners_.back() = std::move(next);
    co_return true;
  }

  Task<bool> shrink() {
    for (std::size_t k = 1; k < corners_.size(); ++k) {
      Vector middle = corners_[k].at;
      for (std::size_t j = 0; j < middle.size(); ++j) middle[j] = (middle[j] + corners_[0].at[j]) / 2;
      corners_[k] = co_await cornerAt(middle);
    }
    co_return true;
  }

  const Trial& trial_;
  const Leeways& leeways_;
  std::vector<Least> corners_;
};

}  // namespace

Task<std::optional<Vector>> seekZero(Trial trial, std::vector<Leeway> leeways, double accuracy) {
  for (std::size_t seed = 0; seed < kZeroSeeds; ++seed) {
    std::optional<Vector> found = co_await newtonFrom(trial, leeways, seedOf(seed, leeways), accuracy);
    if (found) co_return found;
  }
  co_return std::nullopt;
}

// A simplex can collapse short of the least value, so it begins anew until that gains nothing.
Task<Least> seekLeast(Trial trial, std::vector<Leeway> leeways) {
  Simplex simplex(trial, leeways);
  const bool bounded = std::ranges::all_of(leeways, &Leeway::isBounded);
  Least best;
  for (std::size_t seed = 0; seed < kSeedsPerValue * leeways.size() && (bounded || best.at.empty()); ++seed) {
    Least tried = co_await simplex.cornerAt(seedOf(seed, leeways));
    if (tried.value < best.value) best = std::move(tried);
  }
  for (int restart = 0; restart < kSimplexRestarts && !best.at.empty(); ++restart) {
    const double before = best.value;
    best = co_await simplex.descendFrom(best);
    if (!best.settled || before - best.value <= kConverged * std::abs(before)) co_return best;
  }
  best.settled = false;
  co_return best;
}

}  // namespace la
