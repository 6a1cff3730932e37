#include "analysis/measure.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "analysis/gauss_rule.hpp"
#include "analysis/lyapunov.hpp"
#include "analysis/turns.hpp"
#include "expr/conditions.hpp"
#include "expr/error.hpp"
#include "expr/guards.hpp"
#include "expr/operators.hpp"

namespace la {
namespace {

constexpr int kSamplesWithoutRate = 64;
constexpr int kRungsBesideJump = 5;
constexpr double kRungRatio = 64;

Measured unlessStopped(const Outcome& outcome, Measured reading) {
  return outcome.stopped.empty() ? std::move(reading) : Measured{.failure = outcome.stopped};
}

void dropIdleEvents(Scenario& scenario) {
  std::erase_if(scenario.events, [](const NamedEvent& event) { return !event.stop && !event.acts(); });
}

// Watching a formula also keeps the steps short enough to resolve it.
Scenario watching(Scenario scenario, const NamedEvent& event) {
  const bool watchable =
      event.when && event.when.uses(role::kVarying) && !event.when.uses(role::kUnknownRate);
  scenario.events.push_back(watchable ? event : NamedEvent{.when = scenario.model->time + 1});
  return scenario;
}

// Formulas that pass through zero where `formula` may jump: at a sign, or where an angle wraps.
std::vector<Expr> jumpsOf(Expr formula) {
  std::vector<Expr> jumps;
  const Guards guards({&formula, 1});
  for (const Expr node : reachable({&formula, 1})) {
    const auto add = [&](Expr jump) { jumps.push_back(gate(guards.of(node), jump)); };
    if (node->op == Op::atan2 || node->op == Op::sign) add(node.operand());
    if (node->op != Op::atan) continue;
    for (const Expr inner : reachable({&node, 1})) {
      if (inner->op == Op::tan) add(cos(inner.operand()));
      for (const auto [factor, exponent] : inner->operands) {
        if (inner->op == Op::product && exponent < 0) add(factor);
      }
    }
  }
  return jumps;
}

Scenario watchingJumps(Scenario scenario, Expr formula) {
  for (const Expr jump : jumpsOf(formula)) scenario = watching(std::move(scenario), {.when = jump});
  return scenario;
}

// A measure that looks at each step of a run.
class Watcher : public Measurement {
 public:
  Watcher(const Measure& measure, const Scenario& scenario, SystemCache& systems)
      : walk_(scenario, systems, measure.of ? std::vector{measure.of} : std::vector<Expr>{}),
        from_(transientOf(measure.skip, scenario)) {}

  [[nodiscard]] bool done() const final { return walk_.done(); }
  [[nodiscard]] double progress() const final { return walk_.progress(); }
  [[nodiscard]] Measured reading() final {
    return unlessStopped(walk_.outcome(),
                         {.value = value(), .doubt = doubt(), .warnings = walk_.outcome().warnings});
  }

  Tandem::Runner runner() final { return {&walk_.simulation(), seesEventsOnly() ? walk_.duration() : from_}; }

  void work() final {
    const double before = walk_.reached();
    walk_.step();
    if (walk_.reached() >= from_ && walk_.simulation().stopped().empty())
      see(std::max(before, from_), walk_.reached());
  }

 protected:
  virtual void see(double /*from*/, double /*to*/) {}
  [[nodiscard]] virtual bool seesEventsOnly() const { return false; }
  virtual double value() = 0;
  [[nodiscard]] virtual std::string doubt() const { return ""; }

  double at(double t) { return walk_.read(t)[0]; }
  [[nodiscard]] Vector lastEventTimes() const {
    Vector times = walk_.timesOf(walk_.simulation().scenario().events.size() - 1);
    std::erase_if(times, [&](double t) { return t < from_; });
    return times;
  }
  // Those of every watched formula, in order.
  [[nodiscard]] Vector eventTimesWithin(double from, double to) const {
    Vector times;
    for (const Event& event : walk_.simulation().events) {
      if (event.kind == EventKind::crossing && event.t >= from && event.t <= to) times.push_back(event.t);
    }
    std::sort(times.begin(), times.end());
    return times;
  }

  Walk walk_;
  double from_;
};

class FinalValue final : public Watcher {
 public:
  using Watcher::Watcher;

 private:
  [[nodiscard]] bool seesEventsOnly() const override { return true; }
  double value() override { return at(walk_.reached()); }

  [[nodiscard]] std::string doubt() const override {
    if (walk_.missedStops().empty()) return "";
    return "No stopping event came, so this is the value at the end of the duration, t = " +
           roughly(walk_.duration()) + ".";
  }
};

// It is found at a turn, or on either side of a jump or of a step's end.
class Extreme final : public Watcher {
 public:
  Extreme(const Measure& measure, Scenario scenario, SystemCache& systems, const NamedEvent& turn)
      : Watcher(measure, watching(watchingJumps(std::move(scenario), measure.of), turn), systems),
        sign_(measure.kind == Measure::Kind::max ? 1 : -1),
        samples_(turn.when ? 1 : kSamplesWithoutRate),
        jumps_(!jumpsOf(measure.of).empty()) {}

 private:
  void see(double from, double to) override {
    for (const double t : lastEventTimes()) consider(t);
    for (const double t : jumps_ ? eventTimesWithin(from, to) : Vector{}) {
      // The jump is only within rounding of the root.
      double aside = kEpsilon * to;
      for (int rung = 0; rung < kRungsBesideJump; ++rung, aside *= kRungRatio) {
        for (const double beside : {t - aside, t + aside}) {
          if (beside >= from && beside < to) best_ = std::max(best_, sign_ * at(beside));
        }
      }
    }
    for (int i = 0; i < samples_; ++i) consider(from + (to - from) * i / samples_);
    consider(std::nextafter(to, from));
    if (done()) consider(to);
  }

  void consider(double t) {
    const double candidate = sign_ * at(t);
    if (!(candidate <= best_) && !std::isnan(best_)) best_ = candidate;
  }

  double value() override { return std::isinf(best_) ? kNoValue : sign_ * best_; }

  double sign_;
  int samples_;
  bool jumps_;
  double best_ = -kNever;
};

class Mean final : public Watcher {
 public:
  Mean(const Measure& measure, Scenario scenario, SystemCache& systems)
      : Watcher(measure, watching(watchingJumps(std::move(scenario), measure.of), {.when = measure.of}),
                systems) {}

 private:
  void see(double from, double to) override {
    for (const double t : eventTimesWithin(from, to)) integrate(std::exchange(from, t), t);
    integrate(from, to);
  }

  void integrate(double from, double to) {
    if (to == from) return;
    const double half = (to - from) / 2;
    for (const auto [node, weight] : kGaussRule)
      integral_ += half * weight * (at(from + half * (1 - node)) + at(from + half * (1 + node)));
  }

  double value() override {
    return walk_.reached() > from_ ? integral_ / (walk_.reached() - from_) : kNoValue;
  }

  double integral_ = 0;
};

// The mean time of a full swing.
class Period final : public Watcher {
 public:
  Period(const Measure& measure, Scenario scenario, SystemCache& systems)
      : Watcher(measure, watching(std::move(scenario), turningOf(measure.of)), systems),
        turns_(walk_.simulation(), measure.of) {}

 private:
  [[nodiscard]] bool seesEventsOnly() const override { return true; }

  void see(double /*from*/, double /*to*/) override {
    for (const double t : lastEventTimes()) {
      if (!turns_.still()) turns_.add(walk_.simulation(), t);
    }
  }

  double value() override {
    const std::span<const double> times = turns_.times();
    if (times.size() < 3) return kNoValue;
    const std::size_t swings = (times.size() - 1) / 2;
    return (times[2 * swings] - times[0]) / static_cast<double>(swings);
  }

  [[nodiscard]] std::string doubt() const override {
    return turns_.uneven()
               ? "The turns are uneven, so the mean time of two may not be a period of the motion."
               : "";
  }

  Turns turns_;
};

class FirstEvent final : public Watcher {
 public:
  FirstEvent(const Measure& measure, const Scenario& scenario, SystemCache& systems)
      : Watcher(measure, scenario, systems), first_(scenario.events.size() - measure.events.size()) {}

 private:
  [[nodiscard]] bool seesEventsOnly() const override { return true; }

  double value() override {
    for (const Event& event : walk_.simulation().events) {
      if (event.kind == EventKind::crossing && event.index >= first_ && event.t <= walk_.duration())
        return event.t;
    }
    return kNoValue;
  }

  std::size_t first_;
};

// A measure that is an analysis of its own.
template <class Analysis>
class Delegate : public Measurement {
 public:
  template <class... Arguments>
  explicit Delegate(Arguments&&... arguments) : analysis_(std::forward<Arguments>(arguments)...) {}

  [[nodiscard]] bool done() const final { return analysis_.done(); }
  void work() final { analysis_.work(); }
  [[nodiscard]] double progress() const final { return analysis_.progress(); }

 protected:
  Analysis analysis_;
};

class Exponent final : public Delegate<Lyapunov> {
 public:
  using Delegate::Delegate;
  Measured reading() override {
    return unlessStopped(analysis_.disturbance().outcome(), {analysis_.exponent()});
  }
};

class SectionPoints final : public Delegate<Crossings> {
 public:
  SectionPoints(const Measure& measure, const Scenario& scenario, SystemCache& systems)
      : Delegate(scenario, systems, measure.section, std::vector{measure.of},
                 transientOf(measure.skip, scenario)),
        wanted_(measure.points) {}

  Tandem::Runner runner() override { return analysis_.runner(); }

  Measured reading() override {
    const Vector& all = analysis_.columns()[0];
    const std::span<const double> last = std::span(all).last(std::min(all.size(), wanted_));
    return unlessStopped(analysis_.walk().outcome(),
                         {static_cast<double>(last.size()), {last.begin(), last.end()}});
  }

 private:
  std::size_t wanted_;
};

}  // namespace

std::unique_ptr<Measurement> beginWatching(const Measure& measure, Scenario scenario, SystemCache& systems) {
  dropIdleEvents(scenario);
  if (measure.kind == Measure::Kind::mean)
    return std::make_unique<Mean>(measure, std::move(scenario), systems);
  if (measure.kind == Measure::Kind::period)
    return std::make_unique<Period>(measure, std::move(scenario), systems);
  return std::make_unique<Extreme>(measure, std::move(scenario), systems, turningOf(measure.of));
}

std::unique_ptr<Measurement> beginMeasuring(const Measure& measure, Scenario scenario, SystemCache& systems) {
  using Kind = Measure::Kind;
  dropIdleEvents(scenario);
  switch (measure.kind) {
    case Kind::final: return std::make_unique<FinalValue>(measure, scenario, systems);
    case Kind::max:
    case Kind::min:
    case Kind::mean:
    case Kind::period: return beginWatching(measure, std::move(scenario), systems);
    case Kind::lyapunov:
      return std::make_unique<Exponent>(std::move(scenario), systems, LyapunovMethod::automatic,
                                        measure.skip);
    case Kind::section: return std::make_unique<SectionPoints>(measure, scenario, systems);
    case Kind::periodic:  // these two are no runs, and begin in orbit_measures.cpp
    case Kind::eigenvalues:
    case Kind::event: break;
  }
  for (const NamedEvent& event : measure.events) scenario.events.emplace_back(event).stop = true;
  return std::make_unique<FirstEvent>(measure, scenario, systems);
}

}  // namespace la
