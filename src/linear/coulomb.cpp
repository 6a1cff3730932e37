// Once each force is known to be free or at a bound, the problem is linear. So this is Murty's pivoting:
// solve, and change the standing of the first force that breaks its law. Friction can make that cycle, so it
// is then tried from scattered standings with scattered pivots. Whatever is returned has passed every law.

#include "linear/coulomb.hpp"

#include <algorithm>
#include <cmath>

namespace la {
namespace {

constexpr std::size_t kMaxCoulombSolves = 6000;
// Rounds in which directions in a plane may settle, before a standing is changed all the same.
constexpr int kTurningRounds = 8;

// From this many standings on, the first trial changes all that are wrong at once, while that leaves ever
// fewer. It also draws its way out of a cycle.
constexpr std::size_t kManyStandings = 12;

using Planar = std::array<double, 2>;

// In units where `a` has a unit diagonal, or a unit mean over a cone.
class CoulombSearch {
 public:
  explicit CoulombSearch(CoulombProblem problem)
      : p_(std::move(problem)), factors_(p_.b.size()), standings_(p_.bounds.size()), grips_(p_.cones.size()) {
    balance();
  }

  std::optional<CoulombSolution> find() {
    std::optional<CoulombSolution> unstable;
    for (std::size_t trial = 0; solves_ < kMaxCoulombSolves; ++trial) {
      begin(trial);
      if (!pivot(trial)) continue;
      CoulombSolution found = solution();
      if (stable_) {
        found.ambiguous = unstable && differ(found.w, unstable->w);
        return found;
      }
      if (!unstable) unstable = std::move(found);
    }
    return unstable;
  }

 private:
  enum class Place : std::uint8_t { free, atLower, atUpper };
  struct Grip {
    bool stuck = true;
    double side = 1;
    Planar along{1, 0};
    double slack = 0;  // the share of |w| in |w| + |x|, which says how freely the direction turns
  };

  void balance() {
    const auto factorFor = [](double diagonal) { return diagonal > 0 ? 1 / std::sqrt(diagonal) : 0; };
    for (std::size_t i = 0; i < p_.bounds.size(); ++i) {
      factors_[i] = factorFor(p_.a(i, i));
      p_.bounds[i] = factors_[i] > 0
                         ? Bounds{p_.bounds[i].lower / factors_[i], p_.bounds[i].upper / factors_[i]}
                         : Bounds{0, 0};
    }
    for (const Cone& cone : p_.cones) {
      const std::size_t last = cone.first + cone.size - 1;
      factors_[cone.first] = factors_[last] =
          factorFor((p_.a(cone.first, cone.first) + p_.a(last, last)) / 2);
    }
    for (Cone& cone : p_.cones) {
      cone.coefficient = factors_[cone.first] > 0 ? cone.coefficient / factors_[cone.first] : 0;
      for (std::size_t j = 0; j < cone.weights.size(); ++j) cone.weights[j] *= factors_[j];
    }
    for (std::size_t i = 0; i < p_.b.size(); ++i) {
      p_.b[i] *= factors_[i];
      noise_ = std::max(noise_, p_.noise[i] * factors_[i]);
      for (std::size_t j = 0; j < p_.b.size(); ++j) p_.a(i, j) *= factors_[i] * factors_[j];
    }
  }

  std::size_t draw(std::size_t count) {
    seed_ = seed_ * 6364136223846793005ULL + 1442695040888963407ULL;
    return static_cast<std::size_t>(seed_ >> 33U) % count;
  }

  // The first trial has everything holding.
  void begin(std::size_t trial) {
    softness_ = trial % 3 == 2 ? kSoftness : kFrictionSoftness;
    for (std::size_t i = 0; i < standings_.size(); ++i) {
      const bool open = factors_[i] == 0 || trial == 1 || (trial > 1 && draw(2) == 0);
      standings_[i] = open ? Place::atLower : Place::free;
    }
    for (std::size_t k = 0; k < grips_.size(); ++k) {
      const Cone& cone = p_.cones[k];
      Grip& grip = grips_[k] = {cone.hold != Cone::Hold::sliding, cone.side, {cone.way, 0}};
      if (trial < 2) continue;
      if (cone.eitherSide) grip.side = draw(2) == 0 ? 1 : -1;
      if (cone.hold != Cone::Hold::either) continue;
      grip.stuck = draw(3) == 0;
      const double turn = cone.size == 2 ? scattered(draw(1000)) : 0;
      grip.along = {(draw(2) == 0 ? 1 : -1) * std::sqrt(1 - turn * turn), turn};
    }
  }

  bool pivot(std::size_t trial) {
    const std::size_t count = standings_.size() + grips_.size();
    int turning = 0;
    std::vector<std::vector<std::size_t>> met;
    std::size_t fewest = trial == 0 && count >= kManyStandings ? count + 1 : 0;
    for (std::size_t changes = 0; changes < 20 + 8 * count && solves_ < kMaxCoulombSolves;) {
      if (!solveLinear()) return false;
      const bool turned = turn();
      if (turned && ++turning < kTurningRounds) continue;
      turning = 0;
      ++changes;
      std::vector<std::size_t> faults;
      for (std::size_t i = 0; i < count; ++i) {
        if (mend(i, false)) faults.push_back(i);
      }
      if (faults.empty() && !turned) return meetsEquations();
      if (faults.size() < fewest) {
        fewest = faults.size();
        for (const std::size_t i : faults) mend(i, true);
      } else if (!faults.empty()) {
        const bool cycles = fewest > 0 && std::ranges::count(met, faults) > 0;
        mend(faults[trial == 0 && !cycles ? 0 : draw(faults.size())], true);
        if (fewest > 0) met.push_back(std::move(faults));
      }
    }
    return false;
  }

  [[nodiscard]] double loadOf(std::size_t k) const {
    return grips_[k].side * (p_.cones[k].given + dot(p_.cones[k].weights, x_));
  }

  [[nodiscard]] Planar partOf(const Vector& values, std::size_t k) const {
    const Cone& cone = p_.cones[k];
    return {values[cone.first], cone.size == 2 ? values[cone.first + 1] : 0};
  }

  // Whether it has no force at all, as at an open contact.
  [[nodiscard]] bool isIdle(std::size_t k) const {
    const Cone& cone = p_.cones[k];
    if (factors_[cone.first] == 0) return true;
    if (cone.weights.empty() || cone.eitherSide || cone.given != 0) return false;
    for (std::size_t i = 0; i < standings_.size(); ++i) {
      if (cone.weights[i] != 0 && standings_[i] == Place::free) return false;
    }
    return true;
  }

  // Adds `share` times w_i to an equation.
  void addOpening(std::size_t equation, std::size_t i, double share) {
    addScaled(std::span(exact_.values).subspan(equation * exact_.columns, exact_.columns), share,
              p_.a.row(i));
    load_[equation] -= share * p_.b[i];
    soft_(equation, i) += share * softness_;
  }

  // Sliding along d, the force has d·x = coefficient load. In a plane it also has w = -κ x with κ = |w|/|x|,
  // which across d is Newton's step for the direction.
  void writeCone(std::size_t k) {
    const Cone& cone = p_.cones[k];
    const Grip& grip = grips_[k];
    const std::size_t i = cone.first;
    if (isIdle(k) || grip.stuck) {
      for (std::size_t j = i; j < i + cone.size; ++j)
        isIdle(k) ? void(exact_(j, j) = 1) : addOpening(j, j, 1);
      return;
    }
    const auto [c, s] = grip.along;
    const double flip = cone.size == 1 ? c : 1;  // keeps the determinant's sign
    for (std::size_t j = 0; j < cone.weights.size(); ++j)
      exact_(i, j) = -flip * cone.coefficient * grip.side * cone.weights[j];
    load_[i] = flip * cone.coefficient * grip.side * cone.given;
    exact_(i, i) += flip * c;
    if (cone.size == 1) return;
    exact_(i, i + 1) += s;
    const double slack = cone.hold == Cone::Hold::sliding ? 1 : grip.slack;
    exact_(i + 1, i) = -s * slack;
    exact_(i + 1, i + 1) = c * slack;
    addOpening(i + 1, i, -s * (1 - slack));
    addOpening(i + 1, i + 1, c * (1 - slack));
  }

  bool solveLinear() {
    ++solves_;
    const std::size_t n = p_.b.size();
    exact_ = soft_ = Matrix(n, n);
    load_.assign(n, 0);
    for (std::size_t i = 0; i < standings_.size(); ++i) {
      if (standings_[i] == Place::free) {
        addOpening(i, i, 1);
        continue;
      }
      exact_(i, i) = 1;
      load_[i] = standings_[i] == Place::atLower ? p_.bounds[i].lower : p_.bounds[i].upper;
    }
    for (std::size_t k = 0; k < grips_.size(); ++k) writeCone(k);
    addScaled(soft_.values, 1, exact_.values);
    stable_ = solveThrough(soft_, exact_, load_, x_) > 0;
    w_ = p_.a * x_;
    addScaled(w_, 1, p_.b);
    slack_ = noise_ + kComplementaritySlack * norm(p_.b) + kNoiseMargin * kEpsilon * norm(x_);
    return allFinite(x_);
  }

  // Softness lets through rows that contradict each other.
  [[nodiscard]] bool meetsEquations() const {
    Vector miss = exact_ * x_;
    addScaled(miss, -1, load_);
    return largestMagnitude(miss) <= kNoiseMargin * noise_ + kTie * (norm(p_.b) + norm(load_));
  }

  // True if a direction in a plane has not settled.
  bool turn() {
    bool turned = false;
    for (std::size_t k = 0; k < grips_.size(); ++k) {
      Grip& grip = grips_[k];
      if (grip.stuck || p_.cones[k].size == 1 || p_.cones[k].hold != Cone::Hold::either || isIdle(k))
        continue;
      const auto [c, s] = grip.along;
      const Planar x = partOf(x_, k);
      const Planar w = partOf(w_, k);
      const double force = std::max(0.0, c * x[0] + s * x[1]);
      const double speed = std::max(0.0, -c * w[0] - s * w[1]);
      const double xAcross = c * x[1] - s * x[0];
      const double wAcross = c * w[1] - s * w[0];
      if (std::abs(xAcross) <= kAlignedForce * force + slack_ &&
          std::abs(wAcross) <= kAlignedForce * speed + slack_ &&
          std::abs(speed * xAcross + force * wAcross) <=
              kConverged * force * speed + slack_ * (force + speed))
        continue;
      const double ahead = force + speed;
      const double across = xAcross - wAcross;
      const double length = std::hypot(ahead, across);
      if (length == 0) continue;
      grip.along = {(c * ahead - s * across) / length, (s * ahead + c * across) / length};
      grip.slack = ahead > 0 ? speed / ahead : 0;
      turned = true;
    }
    return turned;
  }

  // Whether a force breaks its law. With `change` it is given the standing that it asks for.
  bool mend(std::size_t i, bool change) {
    if (i >= standings_.size()) return mendCone(i - standings_.size(), change);
    Place better = standings_[i];
    if (better != Place::free) {
      if (factors_[i] > 0 && (better == Place::atLower ? w_[i] : -w_[i]) < -slack_) better = Place::free;
    } else if (x_[i] < p_.bounds[i].lower - slack_) {
      better = Place::atLower;
    } else if (x_[i] > p_.bounds[i].upper + slack_) {
      better = Place::atUpper;
    }
    const bool breaks = better != standings_[i];
    if (change) standings_[i] = better;
    return breaks;
  }

  bool mendCone(std::size_t k, bool change) {
    const Cone& cone = p_.cones[k];
    Grip& grip = grips_[k];
    if (isIdle(k)) return cone.hold == Cone::Hold::stuck;
    const double bound = cone.coefficient * loadOf(k);
    if (cone.eitherSide && bound < -slack_) {
      if (change) grip.side = -grip.side;
      return true;
    }
    if (cone.hold == Cone::Hold::sliding) return false;
    const Planar x = partOf(x_, k);
    const double size = norm(x);
    const bool breaks =
        grip.stuck ? size > std::max(bound, 0.0) + slack_ : dot(grip.along, partOf(w_, k)) > slack_;
    if (!breaks || !change || cone.hold == Cone::Hold::stuck) return breaks;
    if (grip.stuck) grip.along = {x[0] / size, x[1] / size};
    if (grip.stuck) grip.slack = 1 - std::max(bound, 0.0) / size;
    grip.stuck = !grip.stuck;
    return true;
  }

  [[nodiscard]] bool differ(const Vector& a, const Vector& b) const {
    for (std::size_t i = 0; i < a.size(); ++i) {
      if (std::abs(a[i] - b[i]) * factors_[i] > slack_ + kTie * norm(p_.b)) return true;
    }
    return false;
  }

  [[nodiscard]] CoulombSolution solution() const {
    CoulombSolution found{x_, w_, {}};
    for (std::size_t i = 0; i < x_.size(); ++i) {
      if (i < standings_.size()) found.x[i] = std::clamp(x_[i], p_.bounds[i].lower, p_.bounds[i].upper);
      found.x[i] *= factors_[i];
      found.w[i] = factors_[i] > 0 ? w_[i] / factors_[i] : 0;
    }
    for (std::size_t k = 0; k < grips_.size(); ++k)
      found.cones.push_back({grips_[k].stuck && !isIdle(k), std::max(loadOf(k), 0.0), grips_[k].side});
    return found;
  }

  CoulombProblem p_;
  Vector factors_;
  std::vector<Place> standings_;
  std::vector<Grip> grips_;
  double noise_ = 0;
  double softness_ = 0;
  double slack_ = 0;
  std::uint64_t seed_ = 1;
  std::size_t solves_ = 0;
  Matrix exact_;
  Matrix soft_;
  Vector load_;
  Vector x_;
  Vector w_;
  bool stable_ = true;
};

}  // namespace

std::optional<CoulombSolution> solveCoulomb(const CoulombProblem& problem) {
  return CoulombSearch(problem).find();
}

}  // namespace la
