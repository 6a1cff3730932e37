#include "analysis/neighbours.hpp"

#include <algorithm>
#include <cmath>

#include "expr/error.hpp"
#include "simulation/projection.hpp"

namespace la {
namespace {

// As multiples of the hair: when the neighbour is brought back, when it must be across an impact or a change
// of chart from the motion, and when the two have become one.
constexpr double kStrayed = 16;
constexpr double kApart = 1e5;
constexpr double kMerged = 1e-5;
constexpr std::size_t kMaxMisses = 200;

Scenario neverStopping(Scenario scenario) {
  for (NamedEvent& event : scenario.events) event.stop = false;
  scenario.duration = kNever;
  return scenario;
}

// A friction's mode is no part of a disturbance: two motions share it, or cannot be compared.
std::vector<Expr> disturbedDiscretes(const Model& model) {
  std::vector<Expr> discretes = model.discretes;
  std::erase_if(discretes,
                [&](Expr symbol) { return model.graph->symbolOf(symbol).name == kFrictionModeName; });
  return discretes;
}

bool rubAlike(const Model& model, const Mode& a, const Mode& b) {
  return std::ranges::all_of(model.frictions, [&](const Friction& friction) {
    const auto same = [&](Expr symbol) { return a.snapshot[symbol] == b.snapshot[symbol]; };
    return same(friction.mode.phase) && same(friction.mode.way) && same(friction.mode.side);
  });
}

// The state, and then the discrete values. A chart that follows the state is part of the disturbance.
Vector valuesAt(const Simulation& simulation, double t) {
  Vector values(simulation.cursor().point.state.size());
  simulation.step().valuesAt(simulation.step().tauOf(t), values);
  for (const Expr discrete : disturbedDiscretes(*simulation.scenario().model))
    values.push_back(simulation.stepMode()->snapshot[discrete]);
  return values;
}

class Neighbour final : public Disturbance {
 public:
  Neighbour(const Scenario& scenario, SystemCache& systems, double from)
      : Disturbance(from, scenario.duration),
        motion_(scenario, systems, {}),
        twin_(neverStopping(scenario), systems, {}),
        evaluators_(*motion_.simulation().dynamics()),
        acts_(std::ranges::any_of(scenario.events, &NamedEvent::acts)) {}

  [[nodiscard]] bool done() const override { return done_; }
  [[nodiscard]] double reached() const override { return motion_.reached(); }
  [[nodiscard]] double progress() const override { return motion_.progress(); }
  [[nodiscard]] bool vanished() const override { return vanished_; }

  [[nodiscard]] Outcome outcome() const override {
    Outcome outcome = motion_.outcome();
    outcome.merge(own_);
    return outcome;
  }

  // Whichever is behind takes a step, and they are compared amid the time that both last steps cover.
  void work() override {
    const Simulation& motion = motion_.simulation();
    const Simulation& twin = twin_.simulation();
    if (norm_ && twin.time() < motion_.reached()) {
      twin_.step();
      if (twin.ended()) return fail("the neighbouring motion failed. " + twin.stopped());
    } else if (motion_.done()) {
      return finish();
    } else {
      beforeStep_ = motion.cursor();
      motion_.step();
      if (!motion.stopped().empty()) return finish();
    }
    const double from = std::max(motion.step().start, norm_ ? twin.step().start : 0);
    const double to = std::min(motion.step().end, norm_ ? twin.step().end : kNever);
    usualOverlap_ += (std::max(to - from, 0.0) - usualOverlap_) / 16;
    // A sliver lies between the two motions' times for one event.
    if (!(to - from > kBriefShare * usualOverlap_) || from >= motion_.duration()) return;
    try {
      meet(from, to);
    } catch (const Breakdown& breakdown) {
      fail(std::string("the neighbouring motion failed: ") + breakdown.what() + ".");
    }
  }

 private:
  void meet(double from, double to) {
    if (!norm_) {
      norm_.emplace(motion_.simulation());
      const double t = std::min((from + to) / 2, from + kBriefShare * motion_.duration());
      restart(t, norm_->arbitraryChange());
      return log_.record(t, 0);
    }
    // Long steps would otherwise leave the end of the transient and of the run unmeasured.
    while (log_.nextMark() < to && log_.nextMark() > from && !done_) {
      const double mark = log_.nextMark();
      if (compare(mark) != Comparison::close) return;
    }
    const double middle = (from + to) / 2;
    if (middle > lastTime_ && middle < motion_.duration()) compare(middle);
  }

  enum class Comparison : std::uint8_t { close, restarted, impossible };

  Comparison compare(double t) {
    const Mode& mode = *motion_.simulation().stepMode();
    const Mode& other = *twin_.simulation().stepMode();
    Vector change = valuesAt(twin_.simulation(), t);
    addScaled(change, -1, valuesAt(motion_.simulation(), t));
    const double distance = (*norm_)(change);
    const bool alike = mode.status == other.status && mode.branches == other.branches &&
                       rubAlike(*motion_.simulation().scenario().model, mode, other);
    if (alike && (mode.needsAllRows || acts_) && distance < kMerged * hair_) return merge(t);
    const double apart = std::clamp(kAcrossEvent, kStrayed * kStrayed * hair_, kApart * hair_);
    if (!alike || !(distance > 0 && distance < apart)) {
      if (++misses_ <= kMaxMisses) return Comparison::impossible;
      own_.merge({{"The neighbour took another way at an impact or switch and was replaced, so some growth "
                   "is not counted."},
                  ""});
      restart(t, norm_->arbitraryChange());
      return Comparison::restarted;
    }
    misses_ = 0;
    lastTime_ = t;
    lastLogSize_ = logAtRestart_ + std::log(distance / hair_);
    log_.record(t, lastLogSize_);
    if (distance < kStrayed * hair_ && distance > hair_ / kStrayed) return Comparison::close;
    for (double& part : change) part /= distance;
    restart(t, change);
    return Comparison::restarted;
  }

  Comparison merge(double t) {
    own_.warnings.push_back("Neighbouring motions have become one by t = " + roughly(t) +
                            ", as when a body comes to rest, so the exponent is minus infinity.");
    done_ = vanished_ = true;
    return Comparison::impossible;
  }

  // Puts the neighbour a hair from the motion, in a direction of length 1.
  void restart(double t, const Vector& direction) {
    const Simulation& motion = motion_.simulation();
    const Model& model = *motion.scenario().model;
    const Vector centre = valuesAt(motion, t);
    const std::size_t size = beforeStep_.point.state.size();
    // A position far from the origin, such as an angle that has turned many times, has fewer digits to spare.
    const double extent = std::max(1.0, (*norm_)(std::span(centre).first(size)));
    const double hair = kHair * std::max(std::sqrt(extent), kNeighbourTolerance / kHair * extent);
    Vector values = centre;
    addScaled(std::span(values).first(direction.size()), hair, direction);

    Cursor cursor = beforeStep_;
    Mode mode = *motion.stepMode();
    const std::vector<Expr> discretes = disturbedDiscretes(model);
    for (std::size_t i = 0; i < discretes.size(); ++i) mode.snapshot[discretes[i]] = values[size + i];
    mode.zeros = nullptr;
    cursor.mode = std::make_shared<const Mode>(std::move(mode));
    cursor.point.t = t;
    std::copy_n(values.begin(), size, cursor.point.state.begin());
    cursor.untilSingular -= t - beforeStep_.point.t;
    if (!(cursor.untilSingular > 0)) cursor.untilSingular = kNever;
    cursor.justFired.reset();
    // What was crossed earlier in the step must not act now.
    if (acts_) cursor.sides.assign(cursor.sides.size(), {});
    if (!cursor.mode->active.empty()) {
      Vector magnitudes(size);
      for (std::size_t i = 0; i < size; ++i) magnitudes[i] = std::abs(centre[i]) + norm_->scaleOf(i);
      project(*motion.dynamics(), evaluators_.in(cursor.mode), true, magnitudes, cursor.point);
      std::copy_n(cursor.point.state.begin(), size, values.begin());
    }
    twin_.simulation().resume(cursor);
    addScaled(values, -1, centre);
    hair_ = (*norm_)(values);
    if (hair_ < kMerged * hair) merge(t);
    logAtRestart_ = lastLogSize_;
    lastTime_ = t;
    misses_ = 0;
  }

  void finish() {
    log_.record(lastTime_, lastLogSize_, true);
    done_ = true;
  }

  void fail(const std::string& reason) {
    own_.stopped = "At t = " + roughly(reached()) + " " + reason;
    done_ = true;
  }

  Walk motion_;
  Walk twin_;
  Evaluators evaluators_;
  bool acts_;
  std::optional<StateNorm> norm_;
  Cursor beforeStep_;
  double hair_ = kHair;
  double logAtRestart_ = 0;
  double lastTime_ = 0;
  double lastLogSize_ = 0;
  double usualOverlap_ = 0;
  std::size_t misses_ = 0;
  bool done_ = false;
  bool vanished_ = false;
  Outcome own_;
};

}  // namespace

std::unique_ptr<Disturbance> followNeighbour(Scenario scenario, SystemCache& systems, double from) {
  // The two motions' errors, and their drift off the constraints, must stay far below the hair between them.
  scenario.solver.tolerance = std::min(scenario.solver.tolerance, kNeighbourTolerance);
  scenario.solver.stabilization = Stabilization::projection;
  return std::make_unique<Neighbour>(scenario, systems, from);
}

}  // namespace la
