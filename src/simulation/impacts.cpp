#include "simulation/impacts.hpp"

#include <algorithm>
#include <cmath>

#include "linear/complementarity.hpp"
#include "simulation/rough_impact.hpp"

namespace la {
namespace {

constexpr std::size_t kMaxImpactRounds = 200'000;
// Rough impacts that have passed back and forth this often for each contact are dying out, and end in a dead
// one.
constexpr std::size_t kRoughRoundsPerTouch = 100;
constexpr std::size_t kRattlesPerDoubling = 8;
constexpr int kMaxImpulseRounds = 50;
constexpr int kMaxRetreats = 30;

// The change of velocities that restores the momenta, to first order. The evaluator must be factored.
Vector towardsMomenta(const Dynamics& dynamics, Evaluator& evaluator, Vector momenta) {
  addScaled(momenta, -1, evaluator.evaluate(dynamics.momenta()));
  const auto change =
      evaluator.lastFactored().responseToForces(std::span(momenta).first(evaluator.layout().coordinates));
  return {change.begin(), change.end()};
}

// One round of Newton's method for the velocities. True if it was the last that is needed.
bool changeVelocities(const Dynamics& dynamics, Evaluator& evaluator, const Vector& change, Instant& point) {
  const std::span<double> velocities = evaluator.layout().driven().of(point.state);
  addScaled(velocities, 1, change);
  evaluator.place(point.t, point.state);
  // Back off from where the momenta do not exist, such as past the speed of light.
  for (int retreat = 1; retreat < kMaxRetreats && !allFinite(evaluator.evaluate(dynamics.momenta()));
       ++retreat) {
    addScaled(velocities, -std::ldexp(1.0, -retreat), change);
    evaluator.place(point.t, point.state);
  }
  return allFinite(velocities) && norm(change) <= kConverged * norm(velocities);
}

// Impacts come in rounds. In each, all contacts that approach are solved together with those that are joined,
// which take no rebound. One that merely touches waits for the next round, which passes an impulse along
// Newton's cradle.
class Impacts {
 public:
  Impacts(Junction& junction, Grips* grips) : junction_(junction), grips_(grips), touches_(junction.touches) {
    const std::vector<Expr>& entries = junction.evaluator.system().equations.entries;
    const SaddleShape& shape = junction.evaluator.system().equations.shape;
    for (std::size_t e = 0; e < entries.size(); ++e) {
      const bool inertia = shape.places[e].row < shape.inertial && shape.places[e].column < shape.inertial;
      linear_ = linear_ && !(inertia && entries[e].uses(role::kVelocity));
    }
    for (std::size_t i = 0; i < touches_.size(); ++i) joined_.push_back(touches_[i].closed && isJoined(i));
    if (const auto doublings = static_cast<int>(junction.cursor.rattles / kRattlesPerDoubling); doublings > 0)
      spread_ =
          std::min(std::ldexp(kLeastSpread, doublings - 1), kRattlingStep) * junction.evaluator.scales().time;
  }

  // A contact that has ended a step may close too slowly for an impact. Left so, it would end the next as
  // well.
  void stopCreeping() {
    for (std::size_t i = 0; i < touches_.size(); ++i) {
      const Touch& touch = touches_[i];
      if (!touch.closed || touch.rate >= 0 || !junction_.causedBy(Watch::Kind::gap, touch)) continue;
      chosen_ = {i};
      targets_ = {0};
      applyImpulses();
    }
  }

  bool strike() {
    chosen_.clear();
    targets_.clear();
    bool any = false;
    const bool dead = roughRounds_ > kRoughRoundsPerTouch * touches_.size();
    for (std::size_t i = 0; i < touches_.size(); ++i) {
      Touch& touch = touches_[i];
      const bool approaching = !joined_[i] && touch.rate < -touch.rateNoise;
      if (!dead && (approaching ? waitsItsTurn(i) : !joined_[i])) continue;
      const bool bounces = approaching && !dead && -touch.rate > touch.pressing * spread_;
      const double rebound = bounces ? -junction_.restitutionOf(touch) * touch.rate : 0;
      chosen_.push_back(i);
      targets_.push_back(junction_.isSpent(touch, rebound) ? 0 : rebound);
      if (!approaching) continue;
      any = touch.struck = true;
      double& peakSpeed = junction_.cursor.bounces[touch.row].peakSpeed;
      peakSpeed = std::max(peakSpeed, -touch.rate);
      junction_.report(EventKind::impact, junction_.dynamics.rows()[touch.row].owner);
    }
    if (!any) return false;
    std::optional<RoughImpact> rough = roughImpact();
    if (!rough) {
      takeStock(kicksOf(applyImpulses()));
      return true;
    }
    ++roughRounds_;
    Vector restitutions(chosen_.size());
    for (std::size_t k = 0; k < chosen_.size(); ++k)
      restitutions[k] = targets_[k] > 0 ? junction_.restitutionOf(touches_[chosen_[k]]) : 0;
    if (spread_ > 0 && largestMagnitude(restitutions) == 0) rough->spreadOver(spread_);
    takeStock(rough->apply(rough->rebound(restitutions)));
    return true;
  }

  bool jam() {
    for (std::size_t i = 0; i < touches_.size(); ++i) {
      if (touches_[i].closed || touches_[i].rate <= touches_[i].rateNoise) chosen_.push_back(i);
    }
    std::optional<RoughImpact> rough = roughImpact();
    const auto found = rough ? rough->jam() : std::nullopt;
    if (!rough || !found) return false;
    const auto& [impulses, grip] = *found;
    junction_.noteParadox("no finite force lets " + grip->friction->name +
                          " slide on (Painlevé's paradox), so an impulse jams it");
    for (const std::size_t i : chosen_) {
      if (std::count(grip->bearers.begin(), grip->bearers.end(), touches_[i].row) == 0) continue;
      touches_[i].struck = true;
      junction_.report(EventKind::impact, junction_.dynamics.rows()[touches_[i].row].owner);
    }
    takeStock(rough->apply(impulses));
    return true;
  }

 private:
  // Empty where the chosen contacts load no friction.
  std::optional<RoughImpact> roughImpact() {
    if (grips_ == nullptr) return {};
    std::vector<Touch> chosen;
    chosen.reserve(chosen_.size());
    for (const std::size_t i : chosen_) chosen.push_back(touches_[i]);
    RoughProblem problem = grips_->problemWith(chosen, true);
    if (problem.grips.empty()) return {};
    if (!linear_) throw Breakdown("a rough impact needs momenta that are linear in the velocities");
    return RoughImpact(junction_, *grips_, std::move(problem));
  }

  // Whether a closed contact bears a load, or has been closed by a real, lossy impact. Between balls that
  // hang side by side both are rounding, and rounding must not choose the law.
  [[nodiscard]] bool isJoined(std::size_t i) const {
    const Scales& scales = junction_.evaluator.scales();
    double speed = 0;
    double acceleration = 0;
    for (std::size_t j = 0; j < junction_.evaluator.layout().coordinates; ++j) {
      const double own = scales.state[junction_.evaluator.layout().velocityOf(j)];
      speed += std::abs(junction_.coupling.normals(i, j)) * own;
      acceleration += std::abs(junction_.coupling.normals(i, j)) * own * own / scales.state[j];
    }
    const Touch& touch = touches_[i];
    const bool landed = junction_.cursor.bounces[touch.row].peakSpeed > kNegligibleTouch * speed;
    return touch.pressing > kNegligibleTouch * acceleration || (landed && junction_.restitutionOf(touch) < 1);
  }

  // Two elastic contacts at 60 degrees in the mass metric, as between three equal balls, give the same result
  // in either order. That is then the limit of all nearby motions, and solving them together would miss it.
  [[nodiscard]] bool waitsItsTurn(std::size_t i) const {
    const Matrix& a = junction_.coupling.matrix;
    const auto commutes = [&](std::size_t j) {
      return !joined_[j] && std::abs(a(i, j) / std::sqrt(a(i, i)) / std::sqrt(a(j, j)) + 0.5) < kTie &&
             junction_.restitutionOf(touches_[i]) == 1 && junction_.restitutionOf(touches_[j]) == 1;
    };
    return std::any_of(chosen_.begin(), chosen_.end(), commutes);
  }

  // The momenta change along the gaps' gradients, by pushes that bring each rate to at least its target.
  // Where the momenta are linear in the velocities one round is exact; otherwise the rounds are Newton's
  // method.
  Vector applyImpulses() {
    Evaluator& evaluator = junction_.evaluator;
    Coupling& coupling = junction_.coupling;
    Instant& point = junction_.cursor.point;
    const Vector momenta = linear_ ? Vector() : evaluator.evaluate(junction_.dynamics.momenta());
    for (int round = 0; round < kMaxImpulseRounds; ++round) {
      if (!linear_) coupling = junction_.couplingOf(touches_);
      Vector change =
          linear_ ? Vector(coupling.kicks.columns) : towardsMomenta(junction_.dynamics, evaluator, momenta);
      Vector shortfall(chosen_.size());
      for (std::size_t k = 0; k < chosen_.size(); ++k)
        shortfall[k] =
            dot(coupling.normals.row(chosen_[k]), change) + touches_[chosen_[k]].rate - targets_[k];
      std::optional<Vector> pushes =
          solveComplementarity(coupling.matrix.select(chosen_, chosen_), shortfall);
      if (!pushes) break;
      for (std::size_t k = 0; k < chosen_.size(); ++k)
        addScaled(change, (*pushes)[k], coupling.kicks.row(chosen_[k]));
      if (linear_) addScaled(evaluator.layout().driven().of(point.state), 1, change);
      const bool done =
          linear_ ? allFinite(change) : changeVelocities(junction_.dynamics, evaluator, change, point);
      junction_.measureRates();
      if (done) return std::move(*pushes);
    }
    throw Breakdown("no velocities after the impact satisfy Newton's law of restitution");
  }

  void rememberKicks(const Vector& kicked) {
    Evaluator& evaluator = junction_.evaluator;
    Cursor& cursor = junction_.cursor;
    const StateLayout& layout = evaluator.layout();
    Vector kicks = cursor.mode->kicks;
    kicks.resize(layout.size());
    for (std::size_t j = 0; j < kicked.size(); ++j) {
      kicks[layout.velocityOf(j)] = std::max(kicks[layout.velocityOf(j)], kicked[j]);
      if (j >= layout.coordinates) continue;
      kicks[j] = std::max(kicks[j], kicked[j] * std::min(evaluator.scales().time, cursor.point.t));
    }
    if (kicks == cursor.mode->kicks) return;
    cursor.changeMode().kicks = std::move(kicks);
    junction_.rebind();
  }

  [[nodiscard]] Vector kicksOf(const Vector& pushes) const {
    const Coupling& coupling = junction_.coupling;
    Vector kicked(coupling.kicks.columns);
    for (std::size_t j = 0; j < kicked.size(); ++j) {
      for (std::size_t k = 0; k < chosen_.size(); ++k)
        kicked[j] += std::abs(coupling.kicks(chosen_[k], j)) * pushes[k];
    }
    return kicked;
  }

  void takeStock(const Vector& kicked) {
    Cursor& cursor = junction_.cursor;
    const Coupling& coupling = junction_.coupling;
    rememberKicks(kicked);
    for (std::size_t i = 0; i < touches_.size(); ++i) {
      Touch& touch = touches_[i];
      double involved = 0;
      for (std::size_t j = 0; j < kicked.size(); ++j)
        involved += std::abs(coupling.normals(i, j)) * kicked[j];
      touch.rateNoise = std::max(touch.rateNoise, kNoiseMargin * kEpsilon * involved);
      if (!std::binary_search(chosen_.begin(), chosen_.end(), i)) {
        touch.closed = touch.closed && std::abs(touch.rate) <= touch.rateNoise;
        continue;
      }
      if (touch.rate < -kJammedSpeed * involved - touch.rateNoise / kJammedSpeed && !touch.held)
        throw Breakdown("the contact " + junction_.contactOf(touch).name + " jams: no impulse can open it");
      touch.closed = junction_.isSpent(touch, std::max(0.0, touch.rate));
      joined_[i] = touch.closed && isJoined(i);
      if (touch.struck) cursor.bounces[touch.row].lastImpact = cursor.point.t;
    }
  }

  Junction& junction_;
  Grips* grips_;
  std::vector<Touch>& touches_;
  std::size_t roughRounds_ = 0;
  double spread_ = 0;  // the time that an impact takes, while frictions rattle
  bool linear_ = true;
  std::vector<bool> joined_;
  std::vector<std::size_t> chosen_;
  Vector targets_;
};

}  // namespace

bool resolveJam(Junction& junction, Grips& grips) { return Impacts(junction, &grips).jam(); }

void resolveImpacts(Junction& junction, Grips* grips) {
  if (junction.touches.empty()) return;
  Impacts impacts(junction, grips);
  impacts.stopCreeping();
  for (std::size_t round = 0; impacts.strike(); ++round) {
    if (round == kMaxImpactRounds) throw Breakdown("the contacts jam: impacts at this instant do not end");
  }
}

void keepMomenta(const Dynamics& dynamics, Evaluator& evaluator, const Vector& momenta, Instant& point) {
  for (int round = 0; round < kMaxImpulseRounds; ++round) {
    evaluator.factor();
    if (changeVelocities(dynamics, evaluator, towardsMomenta(dynamics, evaluator, momenta), point)) return;
  }
  throw Breakdown("no velocities keep the momenta across this step in the Lagrangian");
}

}  // namespace la
