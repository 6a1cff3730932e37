#include "analysis/check/sampler.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "expr/calculus.hpp"
#include "expr/error.hpp"
#include "mechanics/motion_formulas.hpp"
#include "mechanics/scales.hpp"
#include "simulation/start.hpp"

namespace la::check {
namespace {

constexpr std::size_t kPoints = 32;
constexpr std::size_t kMostDraws = 128;
constexpr int kMostRounds = 30;
constexpr double kSettledShare = 0x1p-47;
constexpr double kDependentShare = 0x1p-36;
// A value that is solved to be 0 is so only to this share of its scale, times the rounding.
constexpr double kLeastShare = 0x1p-12;
// In units of the scales. The widest reach past where an `if` in a force changes over.
constexpr std::array kSpreads{1.0, 0.25, 3.0, 0.1, 10.0};

// Between -1 and 1, by SplitMix64.
double randomFor(std::size_t index, Expr symbol) {
  std::uint64_t bits =
      ((static_cast<std::uint64_t>(index) << 32U) + symbol->symbol + 1) * 0x9e3779b97f4a7c15U;
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return static_cast<double>((bits ^ (bits >> 31U)) >> 11U) * 0x1p-52 - 1;
}

bool isNearOne(std::size_t index, const Draw& draw) { return index % 2 == 1 && !draw.ownParameters; }

double spreadOf(std::size_t index) { return kSpreads.at(index / 2 % kSpreads.size()); }

std::vector<Expr> withSlopes(std::vector<Expr> formulas, const std::vector<Expr>& symbols) {
  const std::size_t count = formulas.size();
  for (std::size_t i = 0; i < count; ++i) {
    const std::vector<Expr> slopes = gradient(formulas[i], symbols);
    formulas.insert(formulas.end(), slopes.begin(), slopes.end());
  }
  return formulas;
}

}  // namespace

Settler::Settler(const std::vector<Expr>& formulas, std::vector<Expr> symbols)
    : rows_(formulas.size()), symbols_(std::move(symbols)), tape_(withSlopes(formulas, symbols_)) {}

Sized Settler::slope(std::size_t row, std::size_t column) const {
  return tape_[rows_ + row * symbols_.size() + column];
}

// A force's scale is the least with which it matters in some formula.
Vector Settler::scalesIn(const Snapshot& scales) const {
  Vector found(symbols_.size());
  for (std::size_t j = 0; j < found.size(); ++j) {
    double least = HUGE_VAL;
    for (std::size_t i = 0; i < rows_; ++i) {
      if (!slope(i, j).vanishes() && tape_[i].size > 0)
        least = std::min(least, tape_[i].size / std::abs(slope(i, j).value));
    }
    found[j] = scales[symbols_[j]] > 0 ? scales[symbols_[j]] : (std::isfinite(least) ? least : 1);
  }
  return found;
}

bool Settler::settle(SizedPoint& point, const Snapshot& scales) {
  if (rows_ == 0) return true;
  tape_.evaluate(point);
  const Vector widths = scalesIn(scales);
  const auto place = [&](std::size_t j, double value) {
    point.values[symbols_[j]] = value;
    point.sizes[symbols_[j]] = std::abs(value) + kLeastShare * widths[j];
  };
  // A force that the formulas leave open must not stay at 0.
  for (std::size_t j = 0; j < widths.size(); ++j) {
    const Expr symbol = symbols_[j];
    place(j, point.values[symbol] * (scales[symbol] > 0 ? 1 : widths[j]));
  }
  for (int round = 0; round < kMostRounds; ++round) {
    tape_.evaluate(point);
    Matrix slopes(rows_, widths.size());
    for (std::size_t i = 0; i < rows_; ++i) {
      if (!tape_[i].exists()) return false;
      for (std::size_t j = 0; j < widths.size(); ++j)
        slopes(i, j) = slope(i, j).vanishes() ? 0 : slope(i, j).value * widths[j];
    }
    if (!allFinite(slopes.values)) return false;
    const Vector factors = normalizeRows(slopes);
    Matrix inverse = pseudoInverse(slopes, kDependentShare);
    Vector misses(rows_);
    Vector sizes(rows_);
    bool settled = true;
    for (std::size_t i = 0; i < rows_; ++i) {
      misses[i] = tape_[i].value * factors[i];
      sizes[i] = tape_[i].size * factors[i];
      settled = settled && std::abs(tape_[i].value) <= kSettledShare * tape_[i].size;
    }
    if (settled) {
      inverse.values = magnitudesOf(inverse.values);
      const Vector doubts = inverse * sizes;
      for (std::size_t j = 0; j < widths.size(); ++j) point.sizes[symbols_[j]] += doubts[j] * widths[j];
      return true;
    }
    const Vector step = inverse * misses;
    for (std::size_t j = 0; j < widths.size(); ++j) place(j, point.values[symbols_[j]] - step[j] * widths[j]);
  }
  return false;
}

PointSampler::PointSampler(const Scenario& scenario, const std::vector<Expr>& formulas)
    : model_(*scenario.model) {
  std::vector<std::string> warnings;
  start_ = completeStart(scenario, warnings);
  const Scales scales = scalesOf(model_, start_);
  start_.extendTo(model_.graph->symbols().size());
  scales_ = Snapshot(*model_.graph);
  scales_[model_.time] = scales.time;
  const std::vector<Expr> state = model_.state();
  for (std::size_t i = 0; i < state.size(); ++i) {
    scales_[state[i]] = scales.state[i];
    Expr rate = model_.graph->symbolOf(state[i]).rate;
    for (double scale = scales.state[i] / scales.time;
         rate && rate->op == Op::symbol && rate.uses(role::kUnknown | role::kUnknownRate) &&
         !state[i].uses(role::kIntegral);
         scale /= scales.time) {
      scales_[rate] = scale;
      rate = model_.graph->symbolOf(rate).rate;
    }
  }
  const Abbreviations frictions = frictionForceNames(model_);
  std::vector<Expr> roots = formulas;
  roots.insert(roots.end(), state.begin(), state.end());
  roots.push_back(model_.time);
  for (const Expr node : reachable(roots)) {
    if (node->op != Op::symbol) continue;
    if (node.uses(role::kUnknown | role::kUnknownRate) || frictions.contains(node->id)) {
      unknowns_.push_back(node);
    } else if (node.uses(role::kVarying | role::kInitial)) {
      given_.push_back(node);
      if (scales_[node] == 0) scales_[node] = 1;
      if (!std::isfinite(start_[node])) start_[node] = 0;
    }
  }
}

Snapshot PointSampler::scalesFor(std::size_t index, const Draw& draw) const {
  Snapshot scales = scales_;
  for (const Symbol& symbol : model_.graph->symbols()) {
    if (symbol.expr->symbol < scales.size() && scales[symbol.expr] > 0 && isNearOne(index, draw))
      scales[symbol.expr] = 1;
  }
  return scales;
}

// Each keeps its sign, as a length must. One that is 0 gets a value, or its terms would go unchecked.
void PointSampler::drawParameters(std::size_t index, Snapshot& values) const {
  for (const auto& [quantity, symbol, standard] : model_.parameters) {
    if (std::ranges::count(model_.structure, quantity.name, &StructuralValue::name) > 0) continue;
    const bool nearOne = isNearOne(index, {});
    double centre = values[symbol];
    if (centre == 0) centre = quantity.max.value_or(0) > 0 ? quantity.max.value_or(0) / 2 : 1;
    if (nearOne) centre = std::copysign(1.0, centre);
    values[symbol] =
        centre * std::exp(randomFor(index, symbol) * (nearOne ? 1 : std::min(spreadOf(index), 1.0)) / 2);
  }
}

SizedPoint PointSampler::drawn(std::size_t index, const Draw& draw, const Snapshot& scales) const {
  SizedPoint point{start_, start_};
  if (!draw.ownParameters) drawParameters(index, point.values);
  for (const Expr symbol : given_) {
    const double random = randomFor(index, symbol);
    const double centre = isNearOne(index, draw) ? 0 : start_[symbol];
    point.values[symbol] =
        centre + spreadOf(index) * scales[symbol] * (symbol == model_.time ? std::abs(random) : random);
  }
  for (const Coordinate& own : model_.coordinates) {
    if (std::ranges::count(draw.small, own.position) == 0) continue;
    const Expr rate = own.momentum ? own.momentum : own.velocity;
    point.values[own.position] = draw.smallness * randomFor(index, own.position);
    point.values[rate] = draw.smallness * scales[rate] * randomFor(index, rate);
  }
  for (const Expr symbol : unknowns_)
    point.values[symbol] = (scales[symbol] > 0 ? scales[symbol] : 1) * randomFor(index, symbol);
  for (std::size_t i = 0; i < start_.size(); ++i) point.sizes.data()[i] = std::abs(point.values.data()[i]);
  // A force has no size until the formulas give it one.
  for (const Expr symbol : unknowns_) {
    if (scales[symbol] == 0) point.sizes[symbol] = 0;
  }
  return point;
}

bool PointSampler::isAllowed(const Snapshot& values) const {
  try {
    if (model_.check) model_.check(values);
    return true;
  } catch (const ScenarioError&) {
    return false;
  }
}

std::vector<SizedPoint> PointSampler::anywhere() const {
  std::vector<SizedPoint> points = within({});
  for (SizedPoint& point : points) {
    for (const Expr symbol : unknowns_) point.sizes[symbol] = std::abs(point.values[symbol]);
  }
  return points;
}

std::vector<std::optional<SizedPoint>> PointSampler::draws(const Regime& regime, const Draw& draw) const {
  std::vector<Expr> laws = regime.ofAccelerations;
  if (!draw.withoutLaws) laws.insert(laws.end(), regime.laws.begin(), regime.laws.end());
  std::array settlers{Settler(regime.ofPositions, model_.positions()),
                      Settler(regime.ofVelocities, model_.driven()), Settler(laws, unknowns_)};
  std::vector<std::optional<SizedPoint>> points;
  points.reserve(kMostDraws);
  for (std::size_t found = 0; found < kPoints && points.size() < kMostDraws;) {
    const Snapshot scales = scalesFor(points.size(), draw);
    SizedPoint point = drawn(points.size(), draw, scales);
    const bool holds = isAllowed(point.values) && std::ranges::all_of(settlers, [&](Settler& settler) {
                         return settler.settle(point, scales);
                       });
    points.push_back(holds ? std::optional(std::move(point)) : std::nullopt);
    found += holds ? 1 : 0;
  }
  return points;
}

std::vector<SizedPoint> PointSampler::within(const Regime& regime, const Draw& draw) const {
  std::vector<SizedPoint> points;
  points.reserve(kPoints);
  for (std::optional<SizedPoint>& point : draws(regime, draw)) {
    if (point) points.push_back(std::move(*point));
  }
  return points;
}

}  // namespace la::check
