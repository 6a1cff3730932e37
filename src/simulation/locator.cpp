#include "simulation/locator.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace la {
namespace {

constexpr int kMaxClosings = 24;

bool interrupts(const Watch& watch, const Mode& mode) {
  switch (watch.kind) {
    case Watch::Kind::gap:
    case Watch::Kind::branch: return !watch.row || !mode.holds(*watch.row);
    case Watch::Kind::force:
    case Watch::Kind::share: return mode.holds(*watch.row);
    case Watch::Kind::cell:
    case Watch::Kind::grip:
    case Watch::Kind::transition: return true;
    default: return false;
  }
}

// Most watches are far from zero in most steps, and this is all that they cost: Horner's rule on the interval
// from 0 to `end`, for a lower bound.
bool keepsSign(const Step& step, std::size_t column, double end, double sign, double offset = 0) {
  double least = 0;
  for (std::size_t k = step.order + 1; k-- > 0;)
    least = sign * step.coefficient(k, column) + (least < 0 ? least * end : 0);
  return least + offset > 0;
}

void sortByTime(std::vector<Hit>& hits) {
  std::sort(hits.begin(), hits.end(),
            [](const Hit& a, const Hit& b) { return a.tau != b.tau ? a.tau < b.tau : a.watch < b.watch; });
}

}  // namespace

Snapshot uncertaintyInStep(Evaluator& evaluator, const Step& step, double tau, double relative) {
  Vector values(evaluator.system().stateSize());
  step.valuesAt(tau, values);
  const double elapsed = tau * step.unit;
  evaluator.place(step.start + elapsed, values);
  step.magnitudesAt(tau, values);
  // A value that is held at zero keeps the rounding of the drift that the last projection took out.
  if (!evaluator.mode()->active.empty()) addScaled(values, kAuditedLength, evaluator.scales().state);
  return evaluator.uncertaintyAfter(values, elapsed, relative);
}

Locator::Locator(const Dynamics& dynamics, Occasions& occasions)
    : watches_(dynamics.watches()),
      occasions_(occasions),
      onlyReports_(!occasions.anyActs() && std::ranges::all_of(watches_, [](const Watch& watch) {
        return watch.kind == Watch::Kind::crossing;
      })) {}

// How far rounding alone can have moved each watch by `tau`.
Vector Locator::noiseOfWatches(Evaluator& evaluator, const Step& step, double tau) {
  const std::size_t size = evaluator.system().stateSize();
  Vector noise = evaluator.errors(evaluator.system().watchValues(), uncertaintyInStep(evaluator, step, tau));
  for (std::size_t i = 0; i < noise.size(); ++i)
    noise[i] = (std::isfinite(noise[i]) ? noise[i] : 0) + kEpsilon * step.magnitudeOf(size + i, tau);
  return noise;
}

double Locator::noiseAt(Evaluator& evaluator, const Step& step, std::size_t watch, double tau) {
  return noiseOfWatches(evaluator, step, tau)[watch];
}

// Whether `polynomial_`, which is negative between two roots, is so by more than rounding. In free flight a
// step may be far longer than anything that happens in it, and the rounding at its end far above any depth.
// So the search closes in on the first root. Measuring is slow, and rounding is least at one end of an
// interval or the other.
bool Locator::sinksBetween(Evaluator& evaluator, const Step& step, std::size_t watch, double from,
                           double to) {
  const auto depthAt = [&](double tau) { return -polynomialAt(polynomial_, tau) / kNoiseMargin; };
  const double middle = (from + to) / 2;
  double least = leastNoise_.empty() ? 0 : leastNoise_[watch];
  if (depthAt(middle) > least && depthAt(middle) > noiseAt(evaluator, step, watch, middle)) return true;
  if (leastNoise_.empty()) {
    leastNoise_ = noiseOfWatches(evaluator, step, 0);
    const Vector atEnd = noiseOfWatches(evaluator, step, step.length());
    for (std::size_t i = 0; i < atEnd.size(); ++i) leastNoise_[i] = std::min(leastNoise_[i], atEnd[i]);
    least = leastNoise_[watch];
  }
  bool measured = false;
  double reach = to - from;
  for (int round = 0; round < kMaxClosings && from + reach > from; ++round, reach /= 8) {
    const double depth = depthAt(from + reach);
    if (depth > least && !std::exchange(measured, true))
      least = std::min(noiseAt(evaluator, step, watch, from), noiseAt(evaluator, step, watch, to));
    if (depth > least && depth > noiseAt(evaluator, step, watch, from + reach)) return true;
  }
  return false;
}

// Where `polynomial_` first goes below zero by more than rounding, if that is no later than `before`.
std::optional<double> Locator::firstFall(Evaluator& evaluator, const Step& step, std::size_t watch,
                                         double end, double before) {
  findRoots(polynomial_, end, roots_);
  bool below = initialSign(polynomial_) < 0;
  double from = 0;
  for (std::size_t i = 0; i <= roots_.size() && from <= before; ++i) {
    const double to = i < roots_.size() ? roots_[i].at : end;
    if (below && sinksBetween(evaluator, step, watch, from, to)) return from;
    below = i < roots_.size() && !roots_[i].rising;
    from = to;
  }
  return std::nullopt;
}

// Where a watch, times `sign`, first falls through its bound. A fall that is not `before` may be left out.
std::optional<double> Locator::firstExit(Evaluator& evaluator, const Step& step, const Cursor& cursor,
                                         std::size_t watch, double sign, double before) {
  const Watch::Kind kind = watches_[watch].kind;
  const std::size_t column = cursor.point.state.size() + watch;
  const double end = step.length();
  const double room = kind == Watch::Kind::share || kind == Watch::Kind::cell ? 1 : 0;
  if (keepsSign(step, column, before, sign, room)) return std::nullopt;
  step.copyColumn(column, polynomial_);
  for (double& coefficient : polynomial_) coefficient *= sign;
  polynomial_[0] += room;
  // What is left of a gap or of the last event is rounding, and must not count as a fall of its own.
  const bool again = cursor.justFired == watch;
  if (kind == Watch::Kind::gap || again) polynomial_[0] = std::max(polynomial_[0], 0.0);
  if (kind == Watch::Kind::branch && again && polynomial_[1] < 0 &&
      polynomial_[0] < kSolvedNoiseMargin * noiseAt(evaluator, step, watch, 0)) {
    polynomial_[0] = 0;
  }
  const std::optional<double> tau = firstFall(evaluator, step, watch, end, before);
  // This ends the run with an error, so a switch or a stopping event of the same instant comes first.
  if (tau && kind == Watch::Kind::grip && watches_[watch].limit == FrictionLimit::Kind::sound)
    return std::min(end, *tau + kRootOverlap * end);
  if (!tau || kind != Watch::Kind::branch || *tau == 0) return tau;
  // The new branch may hold a root or a power that does not exist a hair short of the switch.
  const double noise = noiseAt(evaluator, step, watch, *tau);
  double hair = kEpsilon * *tau;
  while (hair < kRootOverlap * end && polynomialAt(polynomial_, *tau + hair) > -noise) hair *= 2;
  return std::min(end, *tau + hair);
}

std::optional<Hit> Locator::firstInterruption(Evaluator& evaluator, const Step& step, const Cursor& cursor) {
  std::optional<Hit> first;
  leastNoise_.clear();
  for (std::size_t i = 0; i < watches_.size(); ++i) {
    const Watch& watch = watches_[i];
    if (!interrupts(watch, *cursor.mode)) continue;
    // The side that it is to stay on. A share, a cell, and a switch that has yet to leave its zero, have two
    // ways out.
    const double held = watch.kind == Watch::Kind::branch  ? cursor.mode->branches[watch.index]
                        : watch.kind >= Watch::Kind::share ? 0
                                                           : 1;
    for (const double sign : {1.0, -1.0}) {
      if (sign == -held) continue;
      const std::optional<double> tau =
          firstExit(evaluator, step, cursor, i, sign, first ? first->tau : step.length());
      if (tau && (!first || *tau < first->tau)) first = Hit{*tau, i, -sign};
    }
  }
  return occasions_.anyActs() ? orEarlierAction(evaluator, step, cursor, first) : first;
}

bool Locator::isClear(const Offer& offer, const Cursor& cursor) const {
  if (!onlyReports_) return false;
  for (std::size_t i = 0; i < watches_.size(); ++i) {
    if (!keepsSign(*offer.shared, offer.placeOf(cursor.point.state.size() + i), offer.length,
                   cursor.sides[i].sign))
      return false;
  }
  return true;
}

// At one instant an event acts before an impact, and together with a switch.
std::optional<Hit> Locator::orEarlierAction(Evaluator& evaluator, const Step& step, const Cursor& cursor,
                                            std::optional<Hit> other) {
  const double instant = other ? instantAt(step, other->tau) : 0;
  const double end = other ? std::min(step.length(), other->tau + instant) : step.length();
  passings_.clear();
  for (std::size_t i = 0; i < watches_.size(); ++i) {
    if (watches_[i].kind != Watch::Kind::crossing) continue;
    const NamedEvent& event = occasions_.events()[watches_[i].index];
    Side side = cursor.sides[i];
    if (event.acts()) findCrossings(evaluator, step, i, end, event, side);
  }
  sortByTime(passings_);
  for (const Hit& crossing : passings_) {
    if (!counts(evaluator, step, crossing, cursor)) continue;
    const bool together = other && watches_[other->watch].mayAct() && crossing.tau >= other->tau - instant;
    return together ? other : crossing;
  }
  return other;
}

bool Locator::counts(Evaluator& evaluator, const Step& step, const Hit& crossing, const Cursor& cursor) {
  if (!occasions_.needsMemory()) return true;
  Vector state(cursor.point.state.size());
  step.valuesAt(crossing.tau, state);
  evaluator.place(step.start + crossing.tau * step.unit, state);
  return occasions_.counts(watches_[crossing.watch].index, evaluator, cursor);
}

// The sign of a crossing's divisor, or 0 where that vanishes too, as for sin(x)/x at 0.
double Locator::divisorSign(Evaluator& evaluator, const Step& step, std::size_t watch, double tau) {
  if (watch + 1 == watches_.size() || watches_[watch + 1].kind != Watch::Kind::divisor) return 1;
  const std::size_t column = evaluator.system().stateSize() + watch + 1;
  step.copyColumn(column, polynomial_);
  const double value = polynomialAt(polynomial_, tau);
  const double blur = std::abs(polynomialAt(polynomial_, tau + kRootOverlap * step.length()) - value);
  if (std::abs(value) <= blur + kNoiseMargin * noiseAt(evaluator, step, watch + 1, tau)) return 0;
  return value > 0 ? 1 : -1;
}

void Locator::findCrossings(Evaluator& evaluator, const Step& step, std::size_t watch, double end,
                            const NamedEvent& event, Side& memory) {
  std::int8_t& side = memory.sign;
  const std::size_t column = evaluator.system().stateSize() + watch;
  if (keepsSign(step, column, end, side)) return;
  step.copyColumn(column, polynomial_);
  const double start = polynomial_[0];
  bool onZero = false;
  const bool rearmed = side == 0 && memory.slack >= 0;
  if (memory.slack >= 0) {
    // An interpolated watch is not exact even at the step's start.
    uncertaintyInStep(evaluator, step, 0);
    onZero = std::abs(evaluator.evaluate(evaluator.system().watchValues())[watch]) <= memory.slack;
  }
  if (!onZero && !rearmed) memory.slack = -1;
  if (side == 0 && !rearmed) {
    onZero = std::abs(start) <= kNoiseMargin * noiseAt(evaluator, step, watch, 0);
  } else if (!onZero && start * side < 0 && polynomial_[1] * side > 0) {
    // The last step's polynomial crossed just before its end, and this one begins a hair behind.
    onZero = std::abs(start) < kRootOverlap * std::abs(polynomial_[1]) * step.length();
  }
  if (onZero) polynomial_[0] = 0;
  findRoots(polynomial_, end, roots_);
  const int sign = initialSign(polynomial_);
  if (roots_.empty() && sign == side) return;
  const double size = step.magnitudeOf(column, step.length());
  if (size <= memory.trustedSize) {
    const double noise = noiseAt(evaluator, step, watch, step.length());
    if (size <= kNoiseMargin * noise) {
      // Too short a step does not show the way that the formula goes.
      if (rearmed) side = memory.left;
      memory.lost = memory.slack >= 0;
      return;
    }
    memory.trustedSize = std::max(1e-3 * size, 1e6 * noise);
  }

  const bool crossesAtStart =
      side == 0 ? onZero && event.countsStart && !rearmed && step.start == 0 : sign != side;
  if (crossesAtStart) roots_.insert(roots_.begin(), {0, sign > 0});
  side = static_cast<std::int8_t>(sign);
  if (rearmed) memory.left = side;
  for (const Root& root : roots_) {
    side = root.rising ? 1 : -1;
    const double way = side * divisorSign(evaluator, step, watch, root.at);
    if (way != 0 && event.direction != (way > 0 ? Direction::down : Direction::up))
      passings_.push_back({root.at, watch, static_cast<double>(side)});
  }
}

const std::vector<Hit>& Locator::passings(Evaluator& evaluator, const Step& step, double end,
                                          Cursor& cursor) {
  passings_.clear();
  const std::size_t offset = cursor.point.state.size();
  for (std::size_t i = 0; i < watches_.size(); ++i) {
    if (watches_[i].kind == Watch::Kind::crossing) {
      findCrossings(evaluator, step, i, end, occasions_.events()[watches_[i].index], cursor.sides[i]);
      if (occasions_.anyActs()) occasions_.checkDeparture(watches_[i].index, cursor.sides[i], cursor);
    } else if (watches_[i].kind == Watch::Kind::warning && cursor.sides[i].sign == 0 &&
               !keepsSign(step, offset + i, end, 1)) {
      step.copyColumn(offset + i, polynomial_);
      const std::optional<double> tau = firstFall(evaluator, step, i, end, end);
      if (!tau) continue;
      passings_.push_back({*tau, i});
      cursor.sides[i].sign = -1;
    }
  }
  sortByTime(passings_);
  return passings_;
}

}  // namespace la
