#include <algorithm>
#include <cmath>

#include "analysis/fit/tracer.hpp"
#include "analysis/walk.hpp"
#include "expr/error.hpp"

namespace la {
namespace {

// A nudge moves the formulas by about this share of the readings' spread, and is no less than the second
// share of its value's size.
constexpr double kFitNudge = 1e-5;
constexpr double kLeastFitNudge = 1e-11;
constexpr double kDifferencedSlopeBlur = 1e-6;
// One side of a difference that is this much steeper than the other has a jump in it.
constexpr double kAcrossJump = 1000;

class DifferenceTracer final : public Tracer {
 public:
  explicit DifferenceTracer(Trials& trials) : trials_(trials) {}

  void start(const Vector& values, const Vector& sizes) override {
    steepness_.resize(values.size());
    runs_.clear();
    runs_.push_back({walkAt(values), 0});
    for (std::size_t j = 0; j < values.size(); ++j) {
      const double share = std::max(kFitNudge / std::max(steepness_[j], 1.0), kLeastFitNudge);
      for (const double side : {share, -share}) {
        Vector moved = values;
        moved[j] += side * sizes[j];
        try {
          runs_.push_back({walkAt(moved), (moved[j] - values[j]) / sizes[j]});
        } catch (const ScenarioError&) {
          // At a limit of the model, such as a restitution of 1, the other side must do.
          if (side < 0 && !runs_.back().walk) throw;
          runs_.emplace_back();
        }
      }
    }
  }

  bool reach(double t) override {
    for (const Nudged& run : runs_) {
      if (!run.walk || run.walk->passed(t)) continue;
      if (run.walk->done()) throw Breakdown(run.walk->simulation().stopped());
      if (run.walk->simulation().cursor().steps > trials_.mostSteps) throw Breakdown(kTooManySteps);
      run.walk->step();
      return false;
    }
    return true;
  }

  void read(double t, Vector& formulas, Matrix& slopes) override {
    formulas = runs_[0].walk->read(t);
    for (std::size_t j = 0; j < slopes.columns; ++j) {
      const Nudged& up = runs_[2 * j + (runs_[2 * j + 1].walk ? 1 : 2)];
      const Nudged& down = runs_[2 * j + (runs_[2 * j + 2].walk ? 2 : 1)];
      const Vector& above = up.walk->read(t);
      const Vector& below = down.walk->read(t);
      for (std::size_t i = 0; i < formulas.size(); ++i) {
        double gentle = (above[i] - formulas[i]) / up.nudge;
        double steep = (below[i] - formulas[i]) / down.nudge;
        if (std::abs(gentle) > std::abs(steep)) std::swap(gentle, steep);
        slopes(i, j) = std::abs(steep) > kAcrossJump * std::abs(gentle) ? gentle : (gentle + steep) / 2;
      }
    }
  }

  [[nodiscard]] double blur() const override { return kDifferencedSlopeBlur; }
  [[nodiscard]] double steepest() const override { return kFitNudge / kLeastFitNudge; }
  void expect(const Vector& steepness) override { steepness_ = steepness; }

 private:
  struct Nudged {
    std::unique_ptr<Walk> walk;
    double nudge = 0;
  };

  std::unique_ptr<Walk> walkAt(const Vector& values) {
    const Scenario scenario = trials_.at(values);
    return std::make_unique<Walk>(scenario, trials_.systems(), trials_.formulasOf(scenario));
  }

  Trials& trials_;
  std::vector<Nudged> runs_;  // the motion itself, and then two for each value
  Vector steepness_;
};

}  // namespace

std::unique_ptr<Tracer> traceByDifferences(Trials& trials) {
  return std::make_unique<DifferenceTracer>(trials);
}

}  // namespace la
