#include "analysis/equilibrium.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "analysis/quick_inverse.hpp"
#include "expr/error.hpp"
#include "mechanics/turning.hpp"
#include "simulation/cursor.hpp"
#include "simulation/nearest.hpp"

namespace la {
namespace {

constexpr int kMaxRounds = 150;
constexpr int kMaxHalvings = 12;
constexpr double kStride = 0.25;       // of a coordinate's scale
constexpr double kFarthestDetour = 4;  // times the distance to an equilibrium that is known
constexpr std::size_t kSpareContactChanges = 12;
constexpr std::size_t kMaxFlippedAlone = 8;

// The pseudoinverse of P K over G, where P projects onto the null space of the rows G. As P K has no part in
// the span of G^T, that is (P K + G^T G)^-1 [P, G^T] wherever this inverse exists.
Matrix inverseAlongRows(const Matrix& stiffness, const Matrix& rows) {
  const auto over = [&](Matrix top) {
    top.values.insert(top.values.end(), rows.values.begin(), rows.values.end());
    top.rows += rows.rows;
    return top;
  };
  if (const std::optional<Matrix> dual = dualRows(rows)) {
    const Matrix across = transposed(rows);
    Matrix projection = Matrix::identity(rows.columns);
    addScaled(projection.values, -1, (across * *dual).values);
    Matrix square = transposed(transposed(stiffness) * projection);
    addScaled(square.values, 1, (across * rows).values);
    if (const std::optional<Matrix> inverted = soundInverse(transposed(square), kSingularPivot))
      return transposed(over(std::move(projection)) * *inverted);
  }
  const Matrix open = nullSpace(rows);
  return pseudoInverse(over(open * (transposed(open) * stiffness)), kSingularPivot);
}

class Search {
 public:
  Search(const Statics& statics, const Configuration& start, const Scales& scales)
      : statics_(statics),
        model_(statics.model()),
        positions_(model_.positions()),
        start_(start),
        lengths_(model_.layout().positions().of(scales.state)) {}

  [[nodiscard]] Task<std::optional<Configuration>> nearest() const {
    std::vector<Configuration> settled;
    // Among many coordinates, a seed that is nudged, or far off the constraints, is worth its search only if
    // no other has led anywhere. Nor is one that wanders far beyond where another has led.
    const bool isSmall = positions_.size() <= kLargestSmallSearch;
    double reach = kNever;
    for (const bool nudged : {isSmall, true}) {
      for (Configuration& seed : seeds(nudged)) {
        co_await kPause;
        if (!settle(seed, reach) || isAtPole(seed)) continue;
        const double distance = distanceTo(settled.emplace_back(std::move(seed)));
        if (distance == 0) break;
        if (!isSmall) reach = std::min(reach, kFarthestDetour * distance);
      }
      if (nudged || !settled.empty()) break;
    }
    co_return nearestSolution(
        std::move(settled), kEquilibriumTie, [](const Configuration&) { return true; },
        [&](const Configuration& found) {
          return Rank{distanceTo(found), evaluate(model_.energy(), found.snapshot)};
        });
  }

  [[nodiscard]] Task<std::vector<Configuration>> others(const Configuration& nearest) const {
    const Turning turning(model_);
    std::vector<Expr> angles;
    for (const Coordinate& coordinate : model_.coordinates) {
      if (turning.isPeriodic(coordinate)) angles.push_back(coordinate.position);
    }
    std::vector<Configuration> found{nearest};
    const auto searchFrom = [&](Configuration seed) {
      if (!settle(seed) || isAtPole(seed)) return;
      for (const Expr angle : angles) seed.snapshot[angle] = withinHalfTurn(seed.snapshot[angle]);
      tidy(seed);
      const auto same = [&](const Configuration& known) { return coincide(known, seed, angles); };
      if (std::none_of(found.begin(), found.end(), same)) found.push_back(std::move(seed));
    };
    const auto lower = [&](const Configuration& a, const Configuration& b) {
      return evaluate(model_.energy(), a.snapshot) < evaluate(model_.energy(), b.snapshot);
    };
    for (Configuration& seed : seeds()) {
      searchFrom(std::move(seed));
      co_await kPause;
    }
    const Configuration lowest = *std::min_element(found.begin(), found.end(), lower);
    Configuration mirrored = lowest;
    for (const Expr position : positions_) mirrored.snapshot[position] *= -1;
    searchFrom(std::move(mirrored));
    Configuration allFlipped = lowest;
    for (std::size_t i = 0; i < angles.size(); ++i) {
      Configuration flipped = lowest;
      allFlipped.snapshot[angles[i]] = flipped.snapshot[angles[i]] += std::numbers::pi;
      if (i < kMaxFlippedAlone) searchFrom(std::move(flipped));
      co_await kPause;
    }
    searchFrom(std::move(allFlipped));
    found.erase(found.begin());
    std::stable_sort(found.begin(), found.end(), lower);
    co_return found;
  }

  // What Newton's method leaves of a zero.
  void tidy(Configuration& found) const {
    Configuration tidied = found;
    for (std::size_t i = 0; i < positions_.size(); ++i) {
      double& value = tidied.snapshot[positions_[i]];
      if (std::abs(value) < kConverged * lengths_[i]) value = 0;
    }
    if (statics_.isEquilibrium(tidied, statics_.balance(tidied))) found = std::move(tidied);
  }

 private:
  // The top is at pi, and not at -pi, whichever way it was rounded.
  static double withinHalfTurn(double angle) {
    const double within = std::remainder(angle, 2 * std::numbers::pi);
    return within < -std::numbers::pi * (1 - kTie) ? within + 2 * std::numbers::pi : within;
  }

  [[nodiscard]] bool coincide(const Configuration& a, const Configuration& b,
                              const std::vector<Expr>& angles) const {
    Vector change;
    for (const Expr position : positions_) {
      const double apart = a.snapshot[position] - b.snapshot[position];
      const bool turns = std::find(angles.begin(), angles.end(), position) != angles.end();
      change.push_back(turns ? withinHalfTurn(apart) : apart);
    }
    return sizeOf(change) < kEquilibriumTie;
  }

  [[nodiscard]] Configuration moved(Configuration configuration, double factor, const Vector& change) const {
    for (std::size_t i = 0; i < change.size(); ++i)
      configuration.snapshot[positions_[i]] += factor * change[i];
    return configuration;
  }

  // The largest part of a change, as a share of its coordinate's scale.
  [[nodiscard]] double sizeOf(Vector change) const {
    for (std::size_t i = 0; i < change.size(); ++i) change[i] /= lengths_[i];
    return largestMagnitude(change);
  }

  [[nodiscard]] double distanceTo(const Configuration& configuration) const {
    Vector change;
    for (std::size_t i = 0; i < positions_.size(); ++i)
      change.push_back((configuration.snapshot[positions_[i]] - start_.snapshot[positions_[i]]) /
                       statics_.units()[i]);
    return norm(change);
  }

  [[nodiscard]] Vector pulledBy(Vector forces) const {
    for (std::size_t i = 0; i < forces.size(); ++i) forces[i] *= statics_.units()[i] * statics_.units()[i];
    return forces;
  }

  // About the way in which a configuration would begin to move.
  [[nodiscard]] Vector fallOf(Configuration configuration) const {
    return pulledBy(statics_.balance(configuration).forces);
  }

  // Rounding explains any force there, even one far above the start's.
  [[nodiscard]] bool isAtPole(const Configuration& found) const {
    const double rounding = kDriftMargin * sizeOf(pulledBy(statics_.forceNoise(start_)));
    const double atStart = sizeOf(fallOf(start_)) + rounding;
    return atStart > 0 && sizeOf(fallOf(found)) > kDriftMargin * atStart;
  }

  // Where a slide from the start would turn back, which may be far down a long slope.
  [[nodiscard]] std::optional<Configuration> downhill() const {
    Configuration configuration = start_;
    Vector last(positions_.size());
    for (int round = 0; round < kMaxRounds; ++round) {
      const Vector fall = fallOf(configuration);
      if (!allFinite(fall) || sizeOf(fall) == 0) break;
      if (dot(fall, last) < 0) return configuration;
      for (std::size_t i = 0; i < last.size(); ++i)
        last[i] = fall[i] / (statics_.units()[i] * statics_.units()[i]);
      configuration = moved(std::move(configuration), kStride / sizeOf(fall), fall);
    }
    return std::nullopt;
  }

  // Newton's method has no direction where the force is at its largest, as for a level pendulum.
  [[nodiscard]] std::vector<Configuration> seeds(bool nudged = true) const {
    std::vector<Configuration> seeds{start_};
    const Vector fall = fallOf(start_);
    for (const double share : {0.4, -0.4, 1.2, -1.2}) {
      if (sizeOf(fall) > 0) seeds.push_back(moved(start_, share / sizeOf(fall), fall));
    }
    for (const Vector& nudge : nudged ? nudgesFor(lengths_) : std::vector<Vector>{})
      seeds.push_back(moved(start_, 1, nudge));
    if (std::optional<Configuration> bottom = downhill()) seeds.push_back(std::move(*bottom));
    if (!nudged && !model_.constraints.empty()) return seeds;
    // Models are often written about an equilibrium. Like any seed, it counts only if it leads to the
    // nearest.
    Configuration& origin = seeds.emplace_back(start_);
    for (const Expr position : positions_) origin.snapshot[position] = 0;
    return seeds;
  }

  // The matrix that turns forces, and then row errors, into Newton's step. Being a pseudoinverse, it leaves
  // cyclic coordinates alone. Steps keep to the velocity constraints too: a wheel rolls there.
  [[nodiscard]] std::optional<Matrix> newtonMatrix(const Configuration& configuration,
                                                   const Imbalance& imbalance) const {
    const Vector& units = statics_.units();
    Matrix stiffness = inUnits(units, statics_.linearise(configuration).stiffness);
    Matrix rows = columnsIn(units, imbalance.gradients);
    if (!allFinite(stiffness.values) || !allFinite(rows.values)) return std::nullopt;
    const double size = largestMagnitude(stiffness.values) > 0 ? largestMagnitude(stiffness.values) : 1;

    Vector weights;
    for (const double unit : units) weights.push_back(unit / size);
    for (const double factor : normalizeRows(rows)) weights.push_back(-factor);
    for (double& entry : stiffness.values) entry /= size;
    // Linear forces give the same matrices every time.
    if (stiffness.values != solved_.stiffness.values || rows.values != solved_.rows.values)
      solved_ = {stiffness, rows, inverseAlongRows(stiffness, rows)};
    return transposed(columnsIn(units, transposed(columnsIn(weights, solved_.inverse))));
  }

  static Vector stepFor(const Matrix& newton, const Imbalance& imbalance) {
    Vector misses = imbalance.forces;
    misses.insert(misses.end(), imbalance.rowErrors.begin(), imbalance.rowErrors.end());
    return newton * misses;
  }

  // Steps begin short, so as not to leap to a far equilibrium. One is taken if it makes the next shorter.
  bool converge(Configuration& configuration, double reach) const {
    Imbalance imbalance = statics_.balance(configuration);
    double radius = kStride;
    for (int round = 0; round < kMaxRounds; ++round) {
      const bool there = statics_.isEquilibrium(configuration, imbalance);
      if (there && round == 0) return true;
      const std::optional<Matrix> newton = newtonMatrix(configuration, imbalance);
      if (!newton) return there;
      const Vector step = stepFor(*newton, imbalance);
      const double length = sizeOf(step);
      if (!(length > 0)) return there;
      double share = std::min(1.0, radius / length);
      for (int halving = 0;; ++halving, share /= 2) {
        Configuration next = moved(configuration, share, step);
        Imbalance left = statics_.balance(next);
        const Vector after = stepFor(*newton, left);
        const bool shorter = allFinite(after) && sizeOf(after) < length;
        // The last step may be no shorter, where it is lost in the rounding of a larger coordinate.
        const bool last = !there && halving == 0 && !shorter && statics_.isEquilibrium(next, left);
        if (last || (shorter && (!there || statics_.isEquilibrium(next, left)))) {
          configuration = std::move(next);
          imbalance = std::move(left);
          break;
        }
        if (there || halving == kMaxHalvings) return there;
      }
      if (there) return true;
      if (distanceTo(configuration) > reach) return false;
      radius = std::max(radius, 1.5 * share * length);
    }
    return false;
  }

  // The open contact that a move meets first.
  [[nodiscard]] std::optional<std::size_t> firstMet(const Configuration& configuration,
                                                    const Vector& move) const {
    const auto [depths, gradients] = statics_.positionErrors(configuration);
    std::optional<std::size_t> first;
    double soonest = kNever;
    for (std::size_t i = 0; i < depths.size(); ++i) {
      const double closing = dot(gradients.row(i), move);
      if (configuration.status[i] != RowStatus::off || !(closing > 0) || -depths[i] / closing >= soonest)
        continue;
      soonest = -depths[i] / closing;
      first = i;
    }
    return first;
  }

  // A contact that pulls, or one that is open and has been passed through.
  [[nodiscard]] std::optional<std::size_t> wrongContact(const Configuration& configuration) const {
    double strongest = 0;
    for (const Row& row : statics_.rows()) {
      if (row.kind == RowKind::contact)
        strongest = std::max(strongest, std::abs(configuration.snapshot[row.multiplier]));
    }
    for (std::size_t i = 0; i < statics_.rows().size(); ++i) {
      const Row& row = statics_.rows()[i];
      if (row.kind != RowKind::contact) continue;
      const bool pulls = configuration.snapshot[row.multiplier] < -kSoftness * strongest;
      if (configuration.holds(i) ? pulls : statics_.penetrates(configuration, i)) return i;
    }
    return std::nullopt;
  }

  // Closes the contacts that a fall meets, up to a count. Returns whether there was any.
  bool land(Configuration& configuration, std::size_t count) const {
    double fastest = 0;
    for (std::size_t closed = 0; closed < count; ++closed) {
      const Vector fall = fallOf(configuration);
      fastest = std::max(fastest, sizeOf(fall));
      const std::optional<std::size_t> contact = firstMet(configuration, fall);
      if (!contact || sizeOf(fall) < kCancelled * fastest) return closed > 0;
      configuration.status[*contact] = RowStatus::holding;
    }
    return true;
  }

  // Each search that fails closes twice as many contacts as the last, so a tall stack takes few.
  bool settle(Configuration& configuration, double reach = kNever) const {
    const std::size_t rows = statics_.rows().size();
    std::size_t landings = 1;
    for (std::size_t change = 0; change <= std::min(3 * rows, rows + kSpareContactChanges); ++change) {
      Configuration trial = configuration;
      if (!converge(trial, reach)) {
        if (model_.contacts.empty() || !land(configuration, landings)) return false;
        landings = std::min(2 * landings, rows);
        continue;
      }
      configuration = std::move(trial);
      const std::optional<std::size_t> contact = wrongContact(configuration);
      if (!contact) return true;
      configuration.status[*contact] = configuration.holds(*contact) ? RowStatus::off : RowStatus::holding;
      landings = 1;
    }
    return false;
  }

  const Statics& statics_;
  const Model& model_;
  std::vector<Expr> positions_;
  const Configuration& start_;
  std::span<const double> lengths_;
  mutable struct {
    Matrix stiffness;
    Matrix rows;
    Matrix inverse;
  } solved_;
};

}  // namespace

Task<Configuration> findEquilibrium(const Statics& statics, const Configuration& start,
                                    const Scales& scales) {
  Configuration still = start;
  statics.balance(still);
  statics.requireSteady(still);
  const Search search(statics, still, scales);
  std::optional<Configuration> found = co_await search.nearest();
  if (!found) {
    throw ScenarioError(
        "initial",
        "no equilibrium was found near the start: nowhere do the forces on the system at rest "
        "cancel. An orbit or a steady spin is one only in coordinates that turn with it");
  }
  search.tidy(*found);
  statics.requireSteady(*found);
  statics.requireSmooth(*found);
  co_return std::move(*found);
}

Task<std::vector<Configuration>> findOtherEquilibria(const Statics& statics, const Configuration& start,
                                                     const Configuration& nearest, const Scales& scales) {
  Configuration still = start;
  statics.balance(still);
  const Search search(statics, still, scales);
  co_return co_await search.others(nearest);
}

}  // namespace la
