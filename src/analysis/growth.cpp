#include "analysis/growth.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/starts.hpp"
#include "mechanics/slopes.hpp"

namespace la {
namespace {

constexpr std::size_t kMarks = 1000;
constexpr std::size_t kParts = 10;

// The factors that give each position the unit sqrt(mass) length, and each velocity or momentum that per
// time.
Vector inertialWeights(const Model& model, Slopes& slopes, const Scales& scales) {
  const StateLayout layout = model.layout();
  const std::vector<Expr> state = model.state();
  Vector weights(layout.size());
  double weightiest = 0;
  for (std::size_t i = 0; i < layout.coordinates; ++i) {
    slopes.lookAlong(state[layout.velocityOf(i)]);
    const double second = std::abs(2 * slopes.of(model.function).second);
    const double weight = std::sqrt(layout.holdsMomenta ? 1 / second : second);
    weights[i] = std::isfinite(weight) ? weight : 0;
    weightiest = std::max(weightiest, weights[i] * scales.state[i]);
  }
  for (std::size_t i = 0; i < layout.coordinates; ++i) {
    weights[i] = std::max(weights[i], (weightiest > 0 ? kLeastWeight * weightiest : 1) / scales.state[i]);
    weights[layout.velocityOf(i)] = layout.holdsMomenta ? 1 / weights[i] : weights[i];
  }
  return weights;
}

// The ratio of weighted velocity to position in small oscillations about a point: from how each drives the
// other. It is 0 in free flight.
double naturalRatio(Evaluator& evaluator, const Instant& point, const Vector& weights, double position,
                    double rate) {
  const StateLayout& layout = evaluator.layout();
  Vector before(layout.size());
  evaluator.rate(point.t, point.state, before);
  const auto response = [&](StateRange pushed, StateRange driven, double scale) {
    const double push = kProbeShare * scale;
    Vector state = point.state;
    for (std::size_t i = 0; i < pushed.count; ++i)
      state[pushed.first + i] += push * arbitrary(0, i) / weights[pushed.first + i];
    Vector after(layout.size());
    evaluator.rate(point.t, state, after);
    for (std::size_t i = 0; i < after.size(); ++i) after[i] = (after[i] - before[i]) * weights[i];
    return norm(driven.of(after)) / push;
  };
  const double force = response(layout.positions(), layout.velocities(), position);
  const double ratio = std::sqrt(
      force / response(layout.velocities(), layout.positions(), std::max(rate, std::sqrt(force) * position)));
  return std::isfinite(ratio) ? ratio : 0;
}

}  // namespace

StateNorm::StateNorm(const Simulation& simulation) {
  const Model& model = *simulation.scenario().model;
  const StateLayout layout = model.layout();
  const Scales& scales = simulation.scales();
  // Typed equations have no inertia to weigh by.
  if (!model.equations.empty()) {
    scales_ = scales.state;
    return;
  }
  Slopes slopes({&model.function, 1}, simulation.start());
  const Vector weights = inertialWeights(model, slopes, scales);

  const Step& step = simulation.step();
  const double length = std::min(step.length(), simulation.scenario().duration / step.unit);
  double position = 0;
  double rate = 0;
  for (std::size_t i = 0; i < layout.coordinates; ++i) {
    // A position counts from where its own force would vanish, and not from the origin.
    slopes.lookAlong(model.coordinates[i].position);
    const Parabola work = slopes.of(model.function);
    const double offset = std::fmin(std::abs(work.first / (2 * work.second)), scales.state[i]);
    position = std::max(position, weights[i] * (offset + step.magnitudeOf(i, length, 1)));
    const std::size_t velocity = layout.velocityOf(i);
    rate = std::max(rate, weights[velocity] * step.magnitudeOf(velocity, length));
  }
  if (position == 0) position = weights[0] * scales.state[0];

  Instant start{step.start, Vector(layout.size())};
  step.valuesAt(0, start.state);
  Evaluators evaluators(*simulation.dynamics());
  rate = std::max(
      rate, position * naturalRatio(evaluators.in(simulation.stepMode()), start, weights, position, rate));
  if (rate == 0) rate = position / scales.time;
  for (std::size_t i = 0; i < weights.size(); ++i)
    scales_.push_back((i < layout.positions().end() ? position : rate) / weights[i]);
}

double StateNorm::operator()(std::span<const double> change) const {
  double sum = 0;
  for (std::size_t i = 0; i < change.size(); ++i) {
    const double part = i < scales_.size() ? change[i] / scaleOf(i) : change[i];
    sum += part * part;
  }
  return std::sqrt(sum);
}

Vector StateNorm::arbitraryChange() const {
  Vector change(scales_.size());
  for (std::size_t i = 0; i < change.size(); ++i) change[i] = scaleOf(i) * arbitrary(1, i);
  const double length = (*this)(change);
  for (double& part : change) part /= length;
  return change;
}

double GrowthLog::nextMark() const {
  if (marksPassed_ > kMarks) return kNever;
  return marksPassed_ == kMarks ? to_ : from_ + (to_ - from_) * static_cast<double>(marksPassed_) / kMarks;
}

void GrowthLog::record(double t, double logSize, bool last) {
  const bool wanted = t >= nextMark() || (last && !times_.empty() && t > times_.back());
  if (!wanted) return;
  times_.push_back(t);
  logSizes_.push_back(logSize);
  while (nextMark() <= t) ++marksPassed_;
}

Vector GrowthLog::times() const { return times_.empty() ? times_ : Vector(times_.begin() + 1, times_.end()); }

Vector GrowthLog::exponents() const {
  Vector slopes;
  for (std::size_t i = 1; i < times_.size(); ++i)
    slopes.push_back((logSizes_[i] - logSizes_[0]) / (times_[i] - times_[0]));
  return slopes;
}

double GrowthLog::standardError() const {
  if (times_.size() <= kParts) return kNoValue;
  const double mean = exponents().back();
  double squares = 0;
  for (std::size_t part = 0; part < kParts; ++part) {
    const std::size_t a = part * (times_.size() - 1) / kParts;
    const std::size_t b = (part + 1) * (times_.size() - 1) / kParts;
    const double miss = (logSizes_[b] - logSizes_[a]) / (times_[b] - times_[a]) - mean;
    squares += miss * miss;
  }
  return std::sqrt(squares / (kParts * (kParts - 1)));
}

}  // namespace la
