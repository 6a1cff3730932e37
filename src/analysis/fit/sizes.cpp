#include "analysis/fit/sizes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "analysis/walk.hpp"
#include "expr/error.hpp"
#include "simulation/run.hpp"

namespace la {
namespace {

constexpr std::size_t kEffectSamples = 24;
// An effect between these shares of the spread is neither rounding nor past its linear range.
constexpr double kFaintEffect = 1e-7;
constexpr double kStrongEffect = 1e-1;
constexpr double kSearchFactor = 1e4;
constexpr int kSearchRounds = 12;
// A guess counts as about 0 if a hundredth more of it has less than this effect.
constexpr double kTrialShare = 1e-2;
constexpr double kTellingEffect = 1e-5;
// A guess at rest takes hardly any steps, so its swings count too.
constexpr double kStepsInSwing = 10;
constexpr double kStepMargin = 30;
constexpr double kSpareSteps = 5000;

// The formulas over the first part of a motion, and what a change of one value does to them.
class Effects {
 public:
  Effects(Trials& trials, Vector guess, double spread, double until)
      : trials_(trials), guess_(std::move(guess)), spread_(spread), until_(until) {}

  // In spreads. Infinite for a change that the model refuses either way.
  Task<double> of(std::size_t index, double change) {
    if (plain_.empty()) plain_ = co_await sample(guess_);
    for (const double side : {change, -change}) {
      Vector moved = guess_;
      moved[index] += side;
      const Vector changed = co_await sample(moved);
      if (changed.empty()) continue;
      double largest = 0;
      for (std::size_t i = 0; i < std::min(changed.size(), plain_.size()); ++i)
        largest = std::max(largest, std::abs(changed[i] - plain_[i]));
      co_return largest / spread_;
    }
    co_return kInfinity;
  }

  // The change that would have an effect of 1, or 0 if none is found. The search begins with a small change,
  // as a large one may make the motion very fast.
  Task<double> reachOf(std::size_t index) {
    double change = guess_[index] != 0 ? kTrialShare * std::abs(guess_[index]) : kTimelessStep;
    bool shrinks = false;
    for (int round = 0; round < kSearchRounds; ++round) {
      const double effect = co_await of(index, change);
      if (effect >= kFaintEffect && effect <= kStrongEffect) co_return change / effect;
      if (shrinks && effect < kFaintEffect) break;
      shrinks = effect > kStrongEffect;
      change = shrinks ? change / kSearchFactor : change * kSearchFactor;
    }
    co_return 0;
  }

 private:
  // Empty for values that are refused.
  Task<Vector> sample(const Vector& values) {
    std::optional<Recording> recording;
    try {
      Scenario scenario = trials_.at(values);
      scenario.duration = until_;
      recording.emplace(scenario, trials_.systems(), trials_.formulasOf(scenario), kEffectSamples);
    } catch (const ScenarioError&) {
      co_return Vector{};
    }
    for (std::size_t steps = 0; !recording->done(); ++steps) {
      if (steps > trials_.mostSteps) co_return Vector{};
      recording->work();
      co_await kPause;
    }
    Vector samples;
    for (std::size_t row = 0; row < recording->times().size(); ++row) {
      for (const Vector& column : recording->columns()) samples.push_back(column[row]);
    }
    co_return samples;
  }

  Trials& trials_;
  Vector guess_;
  double spread_;
  double until_;
  Vector plain_;
};

}  // namespace

double swingTimeOf(const Scenario& scenario, SystemCache& systems) {
  const Scales scales = Simulation(scenario, systems.dynamicsFor(scenario)).scales();
  return scales.hasTime ? std::min(2 * std::numbers::pi * scales.time, scenario.duration) : scenario.duration;
}

Task<std::size_t> findStepBudget(Scenario scenario, SystemCache& systems) {
  Walk walk(scenario, systems, {});
  while (!walk.done()) {
    walk.step();
    co_await kPause;
  }
  const double swings = scenario.duration / swingTimeOf(scenario, systems);
  const double usual = static_cast<double>(walk.simulation().cursor().steps) + kStepsInSwing * swings;
  co_return static_cast<std::size_t>(
      std::min(kStepMargin * usual + kSpareSteps, static_cast<double>(kMaxSteps)));
}

Task<Vector> findSizes(Trials& trials, Vector guess, double spread) {
  const Scenario scenario = trials.at(guess);
  Effects early(trials, guess, spread, swingTimeOf(scenario, trials.systems()));
  Effects whole(trials, guess, spread, scenario.duration);
  Vector sizes = magnitudesOf(guess);
  for (std::size_t j = 0; j < sizes.size(); ++j) {
    if (sizes[j] > 0 && trials.problem().varied[j].isParameter) {
      double effect = co_await early.of(j, kTrialShare * sizes[j]);
      if (effect < kTellingEffect) effect = co_await whole.of(j, kTrialShare * sizes[j]);
      // With no effect at all, the guess is all there is to go by.
      if (effect >= kTellingEffect || effect < kNegligiblePart) continue;
    }
    double reach = co_await early.reachOf(j);
    if (reach == 0) reach = co_await whole.reachOf(j);
    sizes[j] = std::max(sizes[j], reach);
    if (sizes[j] == 0) sizes[j] = 1;
  }
  co_return sizes;
}

}  // namespace la
