#include "simulation/grips.hpp"

#include <algorithm>
#include <cmath>

namespace la {
namespace {

using Phase = FrictionPhase;

// The share of an old direction that must be left in the plane, for it to serve as an axis.
constexpr double kLeastPull = 0.1;

Vector crossOf(const Vector& a, const Vector& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

// The part of `a` across a unit normal, at unit length. Returns its length before.
double flatten(Vector& a, const Vector& normal) {
  addScaled(a, -dot(a, normal), normal);
  const double length = std::hypot(a[0], a[1], a[2]);
  for (double& part : a) part = length > 0 ? part / length : 0;
  return length;
}

Vector anyTangent(const Vector& normal) {
  Vector tangent(3);
  tangent[std::abs(normal[0]) < 0.5 ? 0 : std::abs(normal[1]) < std::abs(normal[2]) ? 1 : 2] = 1;
  flatten(tangent, normal);
  return tangent;
}

bool isStill(Phase phase) { return phase == Phase::stuck || phase == Phase::leaning; }
bool isSlipping(Phase phase) { return phase >= Phase::sliding; }

// A friction of 0 that can never be anything else is no friction, and its contact keeps Newton's law.
bool isSmooth(const Grip& grip) { return grip.holding == 0 && !grip.friction->holding.uses(role::kVarying); }

void writePhase(const Grip& grip, Snapshot& snapshot) {
  const FrictionMode& mode = grip.friction->mode;
  const Phase phase = grip.phase;
  const bool creeps = phase == Phase::leaning || phase == Phase::starting || phase == Phase::stopping;
  const double high = 4 * grip.creep;
  snapshot[mode.phase] = static_cast<double>(phase);
  snapshot[mode.side] = grip.side;
  snapshot[mode.leans] = phase == Phase::leaning ? 1 : 0;
  if (creeps || phase == Phase::sliding) {
    snapshot[mode.way] = grip.way;
    // It begins with whatever rounding has left.
    const double lead =
        grip.friction->isPlanar() ? std::abs(grip.slip) : std::max(0.0, -grip.way * grip.slip);
    snapshot[mode.low] = phase == Phase::leaning ? high
                         : grip.moves            ? 0
                                                 : lead + kSlipUndershoot * grip.scale;
  }
  if (creeps) snapshot[mode.high] = high;
  if (phase == Phase::stuck || grip.heldAcross) {
    snapshot[mode.bounded] = 1;
    snapshot[mode.free] = 0;
    snapshot[mode.reach] = phase == Phase::stuck ? 1 : kHeldDirection;
  }
  if (!grip.friction->isPlanar()) return;
  snapshot[mode.creeps] = creeps ? 1 : 0;
  snapshot[mode.mobility] = grip.mobility;
  if (phase != Phase::veering) return;
  snapshot[mode.veers] = 1;
  snapshot[mode.low] = -grip.creep;
}

}  // namespace

void clearFriction(const Friction& friction, Snapshot& snapshot) {
  const FrictionMode& mode = friction.mode;
  for (const Expr symbol :
       {mode.phase, mode.way, mode.leans, mode.side, mode.reach, mode.bounded, mode.veers, mode.creeps}) {
    if (symbol) snapshot[symbol] = 0;
  }
  snapshot[mode.low] = snapshot[mode.high] = snapshot[mode.free] = 1;
}

Grips::Grips(Junction& junction, double creepingShare) : junction_(junction), creepingShare_(creepingShare) {
  const std::vector<Row>& rows = junction.dynamics.rows();
  const std::vector<Friction>& frictions = junction.dynamics.model().frictions;
  all.reserve(frictions.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rows[row].kind != RowKind::friction || rows[row].owner < all.size()) continue;
    Grip& grip = all.emplace_back(Grip{&frictions[rows[row].owner], row});
    for (const Expr bearer : grip.friction->bearers) {
      const auto bears = [&](const Row& other) { return other.multiplier == bearer; };
      grip.bearers.push_back(std::find_if(rows.begin(), rows.end(), bears) - rows.begin());
    }
    recall(grip);
  }
  Snapshot& snapshot = junction.cursor.changeMode().snapshot;
  for (const Friction& friction : frictions) clearFriction(friction, snapshot);
  junction.rebind();
}

void Grips::recall(Grip& grip) {
  const Friction& friction = *grip.friction;
  Evaluator& evaluator = junction_.evaluator;
  const Snapshot& snapshot = evaluator.snapshot();
  grip.before = static_cast<Phase>(snapshot[friction.mode.phase]);
  grip.side = snapshot[friction.mode.side] < 0 ? -1 : 1;
  grip.way = snapshot[friction.mode.way] < 0 ? -1 : 1;
  for (const Expr part : friction.mode.aim.parts()) grip.pull.push_back(snapshot[part]);
  const Watch* cause = junction_.cause;
  if (cause == nullptr || cause->kind != Watch::Kind::grip || cause->index + 1 != all.size()) return;
  grip.limit = cause->limit;
  if (grip.limit == FrictionLimit::Kind::sound) {
    throw Breakdown("the load or a coefficient of the friction " + friction.name +
                    " turns negative, or its static coefficient falls below the kinetic one");
  }
  if (grip.limit == FrictionLimit::Kind::side) grip.side = -grip.side;
  if (!grip.reachedBound()) return;
  if (!friction.isPlanar()) {
    grip.way = grip.limit == FrictionLimit::Kind::upper ? 1 : -1;
    return;
  }
  if (grip.before != Phase::stuck) return;
  // Against a bound of 0 there is no force yet, and its rate gives the way.
  evaluator.solve();
  const bool unloaded = evaluate(friction.holding * friction.load(), snapshot) == 0;
  if (unloaded) evaluator.solve(1);
  grip.pull.assign(3, 0);
  for (std::size_t k = 0; k < 2; ++k) {
    const Expr multiplier = friction.multipliers[k];
    const double part = snapshot[unloaded ? multiplier.graph().symbolOf(multiplier).rate : multiplier];
    for (std::size_t i = 0; i < 3; ++i) grip.pull[i] += part * evaluate(friction.axes[k][i], snapshot);
  }
}

void Grips::measure() {
  Evaluator& evaluator = junction_.evaluator;
  const Function& function = junction_.dynamics.frictionValues();
  const Vector values = evaluator.evaluate(function);
  const Vector noise = evaluator.errors(function, junction_.uncertainty());
  Vector speeds(evaluator.layout().size());
  const StateRange velocities = evaluator.layout().velocities();
  addScaled(velocities.of(speeds), 1 / kStillSlip, velocities.of(evaluator.scales().state));
  const Vector scales = evaluator.errors(function, evaluator.uncertainty(speeds, 1));
  // Rows with the same slip come to rest together, however well the moment was located.
  double missed = 0;
  for (std::size_t i = 0; i < all.size(); ++i) {
    Grip& grip = all[i];
    const auto ofSlip = [&](const Vector& sizes) {
      return largestMagnitude({&sizes[i * kFrictionValues + 4], 3});
    };
    grip.broken = false;
    grip.phase = Phase::off;
    grip.noise = kNoiseMargin * ofSlip(noise);
    grip.scale = std::max(ofSlip(scales) * kStillSlip, grip.noise / kCreepingSlip * kGatheredNoiseMargin);
    grip.creep = creepingShare_ * grip.scale;
    measure(grip, {&values[i * kFrictionValues], kFrictionValues});
    const bool stopped = grip.limit == FrictionLimit::Kind::slip && grip.before != Phase::veering &&
                         grip.before != Phase::leaning;
    if (stopped && std::abs(grip.slip) < 8 * grip.creep) missed = std::abs(grip.slip) / grip.scale;
  }
  for (Grip& grip : all) {
    grip.moves = std::abs(grip.slip) > std::max(kStillSlip, 2 * missed) * grip.scale + grip.noise;
    if (grip.moves && !grip.friction->isPlanar()) grip.way = grip.slip > 0 ? 1 : -1;
    if (grip.moves || !grip.friction->isPlanar()) continue;
    grip.aim = grip.pull;
    if (!(flatten(grip.aim, grip.normal) > kLeastPull * norm(grip.pull))) grip.aim = anyTangent(grip.normal);
  }
  writeAims();
}

void Grips::measure(Grip& grip, std::span<const double> values) {
  grip.given = values[0];
  grip.factor = values[1];
  grip.kinetic = values[2];
  grip.holding = values[3];
  grip.slip = values[4];
  if (!grip.friction->isPlanar()) return;
  grip.aim.assign(values.begin() + 4, values.begin() + 7);
  grip.normal.assign(values.begin() + 7, values.end());
  grip.slip = flatten(grip.aim, grip.normal);
  grip.way = 1;
}

void Grips::turn(Grip& grip, Grip::Planar towards) {
  Vector aim(3);
  addScaled(aim, towards[0], grip.aim);
  addScaled(aim, towards[1], crossOf(grip.normal, grip.aim));
  if (flatten(aim, grip.normal) > 0) grip.aim = std::move(aim);
}

void Grips::writeAims() {
  if (std::none_of(all.begin(), all.end(), [](const Grip& grip) { return grip.friction->isPlanar(); }))
    return;
  Snapshot& snapshot = junction_.cursor.changeMode().snapshot;
  for (const Grip& grip : all) {
    for (std::size_t i = 0; i < grip.aim.size(); ++i) snapshot[grip.friction->mode.aim[i]] = grip.aim[i];
  }
  junction_.rebind();
}

RoughProblem Grips::problemWith(const std::vector<Touch>& touches, bool impulsive) {
  RoughProblem rough{touches, {}, {}, {}};
  const std::vector<std::size_t>& permanent = junction_.permanent.rows;
  const auto bears = [&](std::size_t row) {
    return std::binary_search(permanent.begin(), permanent.end(), row) ||
           std::any_of(touches.begin(), touches.end(), [&](const Touch& touch) { return touch.row == row; });
  };
  for (Grip& grip : all) {
    const bool loaded =
        grip.bearers.empty() ? !impulsive : std::any_of(grip.bearers.begin(), grip.bearers.end(), bears);
    if (!loaded || isSmooth(grip)) continue;
    const double least = -kTie * grip.holding;
    if (!(grip.kinetic >= least && grip.holding - grip.kinetic >= least && grip.factor >= 0)) {
      throw Breakdown(
          "the friction " + grip.friction->name +
          " needs a load and a kinetic coefficient that are not negative, and a static one no less");
    }
    rough.grips.push_back(&grip);
    for (std::size_t k = 0; k < grip.size(); ++k) rough.rows.push_back({grip.row + k});
  }
  if (rough.grips.empty()) return rough;
  rough.coupling = junction_.couplingOf(rough.rows);
  rough.problem.a = rough.coupling.matrix;
  std::size_t first = touches.size();
  for (Grip* grip : rough.grips) {
    rough.problem.cones.push_back(coneOf(*grip, rough, impulsive));
    rough.problem.cones.back().first = first;
    grip->mobility = 0;
    for (std::size_t k = 0; k < grip->size(); ++k, ++first) grip->mobility += rough.problem.a(first, first);
  }
  return rough;
}

// A constraint's multiplier is solved for with the accelerations: K z = -residuals - D x.
Cone Grips::coneOf(const Grip& grip, const RoughProblem& rough, bool impulsive) const {
  Cone cone{.size = grip.size(), .coefficient = grip.kinetic, .given = std::max(grip.given, 0.0)};
  if (grip.bearers.empty()) return cone;
  cone.weights.resize(rough.rows.size());
  if (!grip.friction->eitherSide) {
    for (std::size_t j = 0; j < rough.rows.size(); ++j) {
      if (std::count(grip.bearers.begin(), grip.bearers.end(), rough.rows[j].row) > 0)
        cone.weights[j] = grip.factor;
    }
    return cone;
  }
  Evaluator& evaluator = junction_.evaluator;
  const SaddleShape& shape = evaluator.system().equations.shape;
  Vector solution(shape.size());
  const auto loadUnder = [&](Vector forces) {
    forces.resize(shape.size());
    evaluator.lastFactored().solve(forces, solution);
    return -grip.factor * solution[shape.inertial + grip.bearers[0]];
  };
  for (std::size_t j = 0; j < rough.rows.size(); ++j)
    cone.weights[j] = loadUnder(shape.directions(evaluator.lastEntries(), {&rough.rows[j].row, 1}).values);
  if (!impulsive) cone.given = loadUnder(evaluator.evaluate(evaluator.system().residuals()));
  cone.eitherSide = true;
  cone.side = grip.side;
  return cone;
}

void Grips::write(std::vector<RowStatus>& status) {
  Snapshot& snapshot = junction_.cursor.changeMode().snapshot;
  for (const Grip& grip : all) {
    clearFriction(*grip.friction, snapshot);
    for (std::size_t i = 0; i < grip.aim.size(); ++i) snapshot[grip.friction->mode.aim[i]] = grip.aim[i];
    for (std::size_t k = 0; k < grip.size(); ++k) {
      const bool holds = grip.phase == Phase::stuck || (k == 1 && grip.heldAcross);
      status[grip.row + k] = grip.phase == Phase::off ? RowStatus::off
                             : holds                  ? RowStatus::holding
                                                      : RowStatus::sliding;
    }
    if (grip.phase != Phase::off) writePhase(grip, snapshot);
  }
}

void Grips::addWork(const Grip& grip, double work) {
  junction_.cursor.changeMode().snapshot[grip.friction->mode.struck] += work;
  junction_.rebind();
}

// A collision slips while any of its places does.
void Grips::report() {
  for (std::size_t i = 0; i < all.size(); ++i) {
    const std::span<const Grip> group(&all[i], groupSize(junction_.dynamics.model().frictions, i));
    const auto any = [&](Phase Grip::* when, bool (*is)(Phase)) {
      return std::ranges::any_of(group, [&](const Grip& grip) { return is(grip.*when); });
    };
    const auto sticks = [&](Phase Grip::* when) { return any(when, isStill) && !any(when, isSlipping); };
    if (sticks(&Grip::phase) && !sticks(&Grip::before)) junction_.report(EventKind::stick, i);
    if (any(&Grip::phase, isSlipping) && !any(&Grip::before, isSlipping))
      junction_.report(EventKind::slip, i);
  }
}

}  // namespace la
