#include "integrate/stages.hpp"

#include <algorithm>
#include <cmath>

#include "expr/error.hpp"
#include "integrate/limit.hpp"
#include "integrate/stepper.hpp"

namespace la {
namespace {

bool fillInFarBranches(Evaluator& evaluator, const PointFunction& function, double t,
                       std::span<const double> state, std::span<double> values) {
  const std::shared_ptr<const Mode> held = evaluator.mode();
  const auto far = std::make_shared<Mode>(*held);
  for (std::size_t i = 0; i < far->branches.size(); ++i) {
    const Expr picker = evaluator.system().bindings.switches[i];
    const double side = evaluate(picker, evaluator.snapshot());
    if (std::abs(side) == 1 || picker->op == Op::nearest) far->branches[i] = side;
  }
  if (far->branches == held->branches) return false;
  Vector beyond(values.size());
  evaluator.bind(far);
  function(t, state, beyond);
  evaluator.bind(held);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!std::isfinite(values[i])) values[i] = beyond[i];
  }
  return allFinite(values);
}

template <typename Evaluate>
bool evaluateStage(Evaluator& evaluator, double t, std::span<const double> state, std::span<double> values,
                   const Evaluate& function) {
  function(t, state, values);
  return allFinite(values) || fillInFarBranches(evaluator, function, t, state, values) ||
         fillInLimits(evaluator, function, t, state, values);
}

}  // namespace

bool stageRate(Evaluator& evaluator, double t, std::span<const double> state, std::span<double> rates) {
  return evaluateStage(evaluator, t, state, rates, [&](auto... point) { evaluator.rate(point...); });
}

bool stageWatches(Evaluator& evaluator, double t, std::span<const double> state, std::span<double> values) {
  return evaluateStage(evaluator, t, state, values, [&](auto... point) { evaluator.watch(point...); });
}

bool stageCanonical(Evaluator& evaluator, double t, std::span<const double> state, std::span<double> values) {
  return evaluateStage(evaluator, t, state, values,
                       [&](double time, std::span<const double> point, std::span<double> target) {
                         evaluator.place(time, point);
                         evaluator.solve();
                         evaluator.evaluate(evaluator.system().canonical(), target.data());
                       });
}

Vector rateNoiseAt(Evaluator& evaluator, double t, const Vector& state) {
  evaluator.place(t, state);
  return evaluator.rateErrors(evaluator.uncertaintyWithUnknowns(magnitudesOf(state)));
}

bool blursStep(const Evaluator& evaluator, const Vector& state, const Vector& noise, double h) {
  for (std::size_t i = 0; i < noise.size(); ++i) {
    if (!(h * noise[i] <= kBlurredStep * std::max(evaluator.scales().state[i], std::abs(state[i]))))
      return true;
  }
  return false;
}

void beginStep(const Instant& from, double h, std::size_t order, Step& step) {
  step.start = from.t;
  step.end = from.t + h;
  step.unit = h;
  step.order = order;
  step.width = from.state.size();
  step.rows.assign((order + 1) * step.width + 1, 0);
  std::copy(from.state.begin(), from.state.end(), step.rows.begin());
}

void hermiteStep(const Instant& from, double h, const Vector& change, const Vector& startRate,
                 const Vector& endRate, Step& step) {
  beginStep(from, h, 3, step);
  for (std::size_t i = 0; i < change.size(); ++i) {
    const double bend = change[i] - h * startRate[i];
    const double turn = h * (endRate[i] - startRate[i]);
    termsOf(step, 1)[i] = h * startRate[i];
    termsOf(step, 2)[i] = 3 * bend - turn;
    termsOf(step, 3)[i] = turn - 2 * bend;
  }
}

void floorByGroup(const Evaluator& evaluator, std::span<double> sizes, double share) {
  const Vector& scales = evaluator.scales().state;
  for (const StateRange group : evaluator.layout().groups()) {
    double largest = 0;
    for (std::size_t i = group.first; i < group.end(); ++i) largest = std::max(largest, sizes[i] / scales[i]);
    // A scale that is far too small must not lift the others' floors.
    const double most = share < 1 ? share * largestMagnitude(group.of(sizes)) : kInfinity;
    for (std::size_t i = group.first; i < group.end(); ++i)
      sizes[i] = std::max({sizes[i], std::min(share * largest * scales[i], most), kVanishing * scales[i]});
  }
}

Vector typicalSizes(const Evaluator& evaluator, const Vector& state, const Vector& rate, double h) {
  Vector sizes(state.size());
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    double size = std::abs(state[i]);
    if (i < evaluator.layout().coordinates)
      size = withoutOrigin(evaluator, i, size, kLeastNudge * kEpsilon / kDifferenceShare);
    sizes[i] = std::max(size, h * std::abs(rate[i]));
  }
  const StateLayout& layout = evaluator.layout();
  for (std::size_t i = 0; i < layout.coordinates && !layout.holdsMomenta; ++i)
    sizes[i] = std::max(sizes[i], h * sizes[layout.velocityOf(i)]);
  floorByGroup(evaluator, sizes, kDifferenceFloor);
  // The run's scale may be far too large, so a nudge stays below a value that has a size of its own.
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    const double scale = evaluator.scales().state[i];
    const double most =
        sizes[i] > kVanishing * scale ? sizes[i] * kDifferenceFloor / kDifferenceShare : kInfinity;
    sizes[i] = std::max({sizes[i], std::min(kDifferenceFloor * scale, most), kUnderflow});
  }
  return sizes;
}

double shortestMove(const Evaluator& evaluator, double t, const Vector& state,
                    std::span<const double> rates) {
  double longest = 0;
  for (std::size_t i = 0; i < evaluator.layout().coordinates; ++i) {
    if (std::abs(rates[i]) > 0) longest = std::max(longest, 4 * kEpsilon * std::abs(state[i] / rates[i]));
  }
  return std::max(shortestStep(t), std::min(longest, kLongestUnmoved * evaluator.scales().time));
}

void requireRoomForJacobian(const Evaluator& evaluator, const std::string& method) {
  constexpr std::size_t kMaxImplicitCoordinates = 200;
  const std::size_t count = evaluator.layout().coordinates + (evaluator.layout().declaredStates + 1) / 2;
  if (count <= kMaxImplicitCoordinates) return;
  throw ScenarioError(
      "solver.method",
      "there are " + std::to_string(count) +
          (evaluator.layout().declaredStates > 0 ? " coordinates and pairs of states" : " coordinates") +
          ", and the limit for " + method + " is " + std::to_string(kMaxImplicitCoordinates) +
          ": use taylor, dop853 or rk4");
}

Matrix inverseOnScales(Matrix a, const Vector& sizes) {
  Vector factors(a.rows);
  for (std::size_t i = 0; i < a.rows; ++i) {
    double largest = kTiniest;
    for (std::size_t j = 0; j < a.rows; ++j) largest = std::max(largest, std::abs(a(i, j)) * sizes[j]);
    factors[i] = 1 / largest;
    for (std::size_t j = 0; j < a.rows; ++j) a(i, j) *= factors[i];
  }
  a = inverse(std::move(a));
  for (std::size_t i = 0; i < a.rows; ++i) {
    for (std::size_t j = 0; j < a.rows; ++j) a(i, j) *= factors[j];
  }
  return a;
}

Matrix differenceJacobian(const VectorFunction& function, Vector point, const Vector& value,
                          const Vector& sizes) {
  Matrix jacobian(value.size(), point.size());
  Vector moved(value.size());
  for (std::size_t j = 0; j < point.size(); ++j) {
    const double original = point[j];
    // The second direction is for a point at the edge of a formula's domain.
    for (const double direction : {1.0, -1.0}) {
      point[j] = original + direction * kDifferenceShare * sizes[j];
      if (!function(point, moved)) continue;
      for (std::size_t i = 0; i < value.size(); ++i)
        jacobian(i, j) = (moved[i] - value[i]) / (point[j] - original);
      break;
    }
    point[j] = original;
  }
  return jacobian;
}

}  // namespace la
