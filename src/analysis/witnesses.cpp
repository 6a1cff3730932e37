#include "analysis/witnesses.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/starts.hpp"
#include "mechanics/slopes.hpp"
#include "simulation/projection.hpp"

namespace la {
namespace {

constexpr std::size_t kWitnesses = 32;

// From a hundredth of each value's scale to a hundred times it.
Instant strayFrom(const Instant& start, const Scales& scales, std::size_t index, double duration) {
  const double share = static_cast<double>(index) / kWitnesses;
  Instant point = start;
  point.t = duration * std::abs(arbitrary(index, 1000)) * share;
  const double reach = std::pow(100.0, 2 * share - 1);
  for (std::size_t i = 0; i < point.state.size() && index > 0; ++i)
    point.state[i] += reach * scales.state[i] * arbitrary(index, i);
  return point;
}

// A little past the zero of a switch's argument, and well past it, along whatever reaches that soonest.
std::vector<Instant> beyond(Expr argument, const Simulation& start) {
  const Model& model = *start.scenario().model;
  std::vector<Expr> symbols = model.state();
  Vector sizes = start.scales().state;
  symbols.push_back(model.time);
  sizes.push_back(start.scales().time);
  Slopes slopes({&argument, 1}, start.start());
  std::size_t soonest = 0;
  double way = kInfinity;
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    slopes.lookAlong(symbols[i]);
    const Parabola along = slopes.of(argument);
    const double distance = along.distanceToChangeBy(along.value);
    if (!(distance / sizes[i] < std::abs(way) / sizes[soonest])) continue;
    soonest = i;
    way = along.value * along.first > 0 ? -distance : distance;
  }
  std::vector<Instant> points;
  if (!std::isfinite(way)) return points;
  for (const double move : {way + std::copysign(sizes[soonest], way) / 8, 2.3 * way}) {
    Instant& point = points.emplace_back(strayFrom(start.cursor().point, start.scales(), 1, 0));
    (soonest < point.state.size() ? point.state[soonest] : point.t) += move;
    if (point.t < 0) points.pop_back();
  }
  return points;
}

Mode withContactsOpen(Mode mode, const Dynamics& dynamics) {
  mode.status = freeStatus(dynamics.rows(), mode.snapshot);
  mode.needsAllRows = false;
  return mode;
}

}  // namespace

Witnesses::Witnesses(const Simulation& start)
    : dynamics_(start.dynamics()), signs_(dynamics_->switches()), evaluators_(*dynamics_) {
  const Mode open = withContactsOpen(*start.cursor().mode, *dynamics_);
  Evaluator& evaluator = evaluators_.in(std::make_shared<const Mode>(open));
  evaluator.place(0, start.cursor().point.state);
  active_ = evaluator.activate(open.status);

  for (std::size_t index = 0; index < kWitnesses; ++index) {
    const Instant point = strayFrom(start.cursor().point, start.scales(), index, start.scenario().duration);
    add(open, point, magnitudesOf(point.state), index == 0);
  }
  const std::vector<Expr>& switches = dynamics_->switches();
  for (const Expr picker : std::span(switches).first(std::min(switches.size(), kWitnesses))) {
    for (const Instant& point : beyond(picker.operand(), start))
      add(open, point, magnitudesOf(point.state), false);
  }
}

void Witnesses::addReached(const Mode& mode, Instant point, const Vector& magnitudes) {
  add(withContactsOpen(mode, *dynamics_), std::move(point), magnitudes, true);
}

void Witnesses::add(Mode mode, Instant point, Vector magnitudes, bool reached) {
  mode.active = active_;
  Evaluator& evaluator = evaluators_.in(std::make_shared<const Mode>(mode));
  try {
    // The first round starts from far away, and leaves more than rounding in the velocities.
    for (int round = 0; round < 2 && !active_.empty(); ++round)
      project(*dynamics_, evaluator, true, magnitudes, point);
  } catch (const Breakdown&) {
    return;
  }
  evaluator.place(point.t, point.state);
  mode.branches = signs_(evaluator.snapshot());
  evaluator.bind(std::make_shared<const Mode>(std::move(mode)));
  evaluator.place(point.t, point.state);
  for (std::size_t i = 0; i < magnitudes.size(); ++i)
    magnitudes[i] = std::max(magnitudes[i], std::abs(point.state[i]));
  Snapshot uncertain = evaluator.uncertaintyWithUnknowns(magnitudes);
  witnesses_.push_back({evaluator.snapshot(), std::move(uncertain), reached});
}

bool Witnesses::vanishes(Expr formula) const {
  if (formula.isConstant()) return formula.is(0);
  const Function function({&formula, 1});
  bool witnessed = false;
  for (const auto& [snapshot, uncertain, reached] : witnesses_) {
    const double value = function(snapshot)[0];
    if (!std::isfinite(value)) continue;
    if (std::abs(value) > kIdentityNoiseMargin * function.errors(snapshot, uncertain)[0]) return false;
    witnessed = true;
  }
  return witnessed;
}

double Witnesses::noiseInRun(Expr formula) const {
  const Function function({&formula, 1});
  double noise = 0;
  for (const auto& [snapshot, uncertain, reached] : witnesses_) {
    const double bound = reached ? function.errors(snapshot, uncertain)[0] : 0;
    if (std::isfinite(bound)) noise = std::max(noise, bound);
  }
  return noise;
}

}  // namespace la
