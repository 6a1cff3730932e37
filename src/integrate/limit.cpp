// The point is approached from two opposite sides, in nudges that shrink by a fixed ratio. The sides must
// close in on each other, and their mean must settle. The approach ends where rounding stops either.

#include "integrate/limit.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace la {
namespace {

constexpr double kFirstNudge = 0x1p-6;
constexpr double kNudgeRatio = 8;
constexpr int kMostNudges = 20;
// The share of the first doubt that may be left.
constexpr double kSettled = 0.05;

struct Approach {
  double mean = 0;
  double move = 0;
  double doubt = kInfinity;
  double firstDoubt = 0;
  bool ended = false;

  void add(int round, double above, double below) {
    const double next = (above + below) / 2;
    const double nextMove = round == 0 ? 0 : next - mean;
    const double nextDoubt = std::abs(nextMove) + std::abs(above - below);
    ended = ended || (round > 1 &&
                      !(nextDoubt <= 0.75 * doubt && (move == 0 || std::abs(nextMove) <= std::abs(move))));
    if (ended) return;
    if (round == 1) firstDoubt = nextDoubt;
    mean = next;
    move = nextMove;
    doubt = nextDoubt;
    ended = round > 1 && move == 0 && settled();
  }
  [[nodiscard]] bool settled() const {
    return std::isfinite(doubt) && doubt <= kSettled * firstDoubt + kConverged * std::abs(mean);
  }
  // A smooth formula's mean is off by the square of the nudge.
  [[nodiscard]] double limit() const {
    return std::abs(mean) <= std::abs(move) ? 0 : mean + move / (kNudgeRatio * kNudgeRatio - 1);
  }
};

bool approachLimits(const Scales& scales, const PointFunction& function, double t, double timeScale,
                    double nudge, std::span<const double> state, std::span<double> values) {
  std::vector<Approach> approaches(values.size());
  Vector nudged(state.size());
  const auto evaluateAt = [&](double nudge) {
    // Unlike shares, or x - y would stay at zero.
    for (std::size_t i = 0; i < state.size(); ++i)
      nudged[i] = state[i] + nudge * scales.state[i] / (1 + std::numbers::inv_pi * static_cast<double>(i));
    Vector found(values.size());
    function(t + nudge * timeScale, nudged, found);
    return found;
  };
  bool goesOn = true;
  for (int round = 0; goesOn && round < kMostNudges; ++round, nudge /= kNudgeRatio) {
    const Vector above = evaluateAt(nudge);
    const Vector below = evaluateAt(-nudge);
    goesOn = false;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (std::isfinite(values[i])) continue;
      if (round == 0 && !std::isfinite(above[i] + below[i])) return false;
      approaches[i].add(round, above[i], below[i]);
      goesOn = goesOn || !approaches[i].ended;
    }
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!std::isfinite(values[i]) && approaches[i].settled()) values[i] = approaches[i].limit();
  }
  return allFinite(values);
}

// Elsewhere a value is missing because its formula has no meaning there.
bool dividesByZero(Evaluator& evaluator) {
  const System& system = evaluator.system();
  const Vector viewed = evaluator.evaluate(system.viewedValues());
  const auto divisors = std::span(viewed).last(system.divisors.size());
  return std::find(divisors.begin(), divisors.end(), 0) != divisors.end() ||
         std::any_of(system.bindings.switches.begin(), system.bindings.switches.end(), [&](Expr picker) {
           return picker->op == Op::sign && evaluate(picker, evaluator.snapshot()) == 0;
         });
}

}  // namespace

bool fillInLimits(Evaluator& evaluator, const PointFunction& function, double t,
                  std::span<const double> state, std::span<double> values) {
  if (allFinite(values)) return true;
  if (!allFinite(state) || !dividesByZero(evaluator)) return false;
  const Scales& scales = evaluator.scales();
  bool found = false;
  // Scales that were drawn at this very point may be far off. Time is left alone if it can be, as a formula
  // need not exist before the start.
  for (const double factor : {1.0, 0x1p-15, 0x1p15, 0x1p-30, 0x1p30, 0x1p-45, 0x1p45, 0x1p-60, 0x1p60}) {
    for (const double timeScale : {0.0, scales.time})
      found = found || approachLimits(scales, function, t, timeScale, factor * kFirstNudge, state, values);
  }
  evaluator.place(t, state);
  return found;
}

}  // namespace la
