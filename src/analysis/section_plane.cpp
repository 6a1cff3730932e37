#include "analysis/section_plane.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "analysis/starts.hpp"
#include "expr/error.hpp"
#include "expr/operators.hpp"
#include "mechanics/equations.hpp"
#include "mechanics/slopes.hpp"
#include "simulation/start.hpp"

namespace la {
namespace {

constexpr std::size_t kSeeds = 16;
// An edge is sought in steps that grow slowly enough not to leap a barrier.
constexpr double kFirstStride = 0.02;
constexpr double kStrideGrowth = 1.3;
constexpr double kFarthestEdge = 1000;
constexpr int kEdgeHalvings = 6;
// Finding the edges takes hundreds of searches, which are not sliced.
constexpr std::size_t kMaxSpreadCoordinates = 100;

Snapshot startOf(const Scenario& scenario) {
  std::vector<std::string> warnings;
  return completeStart(scenario, warnings);
}

std::vector<Expr> startSymbols(const Model& model) {
  std::vector<Expr> symbols;
  symbols.reserve(model.startNames.size());
  for (const StartName& name : model.startNames) symbols.push_back(name.symbol);
  return symbols;
}

// What is zero on the section. Empty if that depends on the time alone, or on friction.
Expr surfaceOf(const Model& model, const Section& section) {
  if (section.period) return {};
  if (isOfFriction(section.event.kind)) return {};
  if (section.event.kind != EventKind::crossing) return model.contacts[section.event.contact].gap;
  const Expr formula = inState(model, section.event.when);
  return formula.uses(role::kCoordinate | role::kVelocity | role::kDeclared | role::kUnknown) ? formula
                                                                                              : Expr{};
}

// The first two that the section leaves free, as far as there are any.
std::array<std::string, 2> planeOfStates(const Model& model, Expr surface) {
  std::vector<std::string> names;
  for (const bool free : {true, false}) {
    for (const State& state : model.declaredStates) {
      if (free == (!surface || !dependsOn(surface, state.symbol))) names.push_back(state.quantity.name);
    }
  }
  return {names[0], names.size() > 1 ? names[1] : names[0] + "_dot"};
}

Expr settable(const Model& model, Expr formula, const std::string& field) {
  refuseMemory({formula}, role::kIntegral | role::kInitial, field, "no start can be chosen by that");
  const Expr written = inState(model, formula);
  if (!written.uses(role::kUnknown | role::kUnknownRate)) return written;
  throw ScenarioError(field,
                      "accelerations and forces follow from a start, so no start can be chosen by them");
}

}  // namespace

SectionPlane::SectionPlane(const Scenario& scenario, SystemCache& systems, const Section& section,
                           const std::array<Expr, 2>& axes)
    : scenario_(scenario),
      systems_(systems),
      axes_{settable(*scenario.model, axes[0], "plane"), settable(*scenario.model, axes[1], "plane")},
      start_(startOf(scenario)),
      space_(*scenario.model, startSymbols(*scenario.model), start_),
      sizes_(space_.scalesAt(start_)) {
  const Model& model = *scenario.model;
  refuseMemory(model.dynamicsFormulas(), role::kIntegral | role::kInitial, "model",
               "a point of the section then does not tell the whole state");
  const Vector stateSizes = scalesOf(model, start_).state;
  for (std::size_t i = 0; i < axes_.size(); ++i)
    spans_[i] = spanOf(axes_[i], start_, model.state(), stateSizes);
  if (!model.begin) {
    for (const Constraint& constraint : model.constraints) {
      if (constraint.holonomic) conditions_.push_back({constraint.residual});
    }
    for (const Expr rate : constraintRates(model)) conditions_.push_back({rate});
  }
  if (isOfFriction(section.event.kind))
    throw ScenarioError("section",
                        "whether friction sticks or slips follows from the forces, so no start can be chosen "
                        "on that section");
  const Expr surface = surfaceOf(model, section);
  if (!surface) return;
  conditions_.push_back({settable(model, surface, "section")});
  if (model.equations.empty()) conditions_.push_back({model.energy(), evaluate(model.energy(), start_)});
  const Direction direction =
      section.event.kind == EventKind::impact ? Direction::up : section.event.direction;
  if (direction != Direction::both)
    advance_ = timeDerivative(direction == Direction::up ? surface : -surface);
}

std::vector<Condition> SectionPlane::conditionsAt(const PlanePoint& point) const {
  std::vector<Condition> conditions = conditions_;
  for (std::size_t i = 0; i < axes_.size(); ++i) conditions.push_back({axes_[i], point[i]});
  return conditions;
}

// The scenario's own start, and then others ever further from it. Every second one moves the other way.
Snapshot SectionPlane::seed(std::size_t trial) const {
  Snapshot snapshot = start_;
  const std::size_t pair = trial / 2;
  const std::vector<StartName>& names = scenario_.model->startNames;
  for (std::size_t i = 0; i < names.size(); ++i) {
    double& value = snapshot[names[i].symbol];
    value += 0.2 * sizes_[i] * static_cast<double>(pair) * arbitrary(pair, i);
    if (trial % 2 == 1 && isRate(names[i])) value = -value;
  }
  return space_.moved(snapshot, Vector(names.size()));
}

// A value that is to be 0 is left with the rounding of the others, so each is judged on its scale.
bool SectionPlane::meet(const Conditions& conditions, Snapshot& snapshot) const {
  if (satisfy(conditions, snapshot)) return true;
  Snapshot scale = start_;
  for (std::size_t i = 0; i < sizes_.size(); ++i) scale[space_.variables()[i]] = sizes_[i];
  return conditions.hold(snapshot, scale);
}

bool SectionPlane::crosses(const Scenario& started) const {
  try {
    Walk walk(started, systems_, {advance_ ? advance_ : started.model->constant(1)});
    const std::vector<Event>& events = walk.simulation().events;
    return events.empty() && walk.read(0)[0] > 0;
  } catch (const ScenarioError&) {
    return false;  // inside a wall, or where the equations do not hold
  }
}

std::optional<Scenario> SectionPlane::startAt(const PlanePoint& point) const {
  const Conditions conditions(space_, conditionsAt(point));
  for (std::size_t trial = 0; trial < kSeeds; ++trial) {
    Snapshot snapshot = seed(trial);
    if (!meet(conditions, snapshot)) continue;
    // What Newton's method leaves of a zero would count as a crossing a moment after the start.
    for (std::size_t i = 0; i < sizes_.size(); ++i) {
      double& value = snapshot[space_.variables()[i]];
      if (std::abs(value) < kSolvedNoiseMargin * kEpsilon * sizes_[i]) value = 0;
    }
    Scenario started = startingAt(scenario_, snapshot);
    if (crosses(started)) return started;
  }
  return std::nullopt;
}

Scenario SectionPlane::requireStartAt(const PlanePoint& point, const std::string& field) const {
  if (std::optional<Scenario> started = startAt(point)) return std::move(*started);
  throw ScenarioError(field, "no motion at this energy crosses the section at (" + roughly(point[0]) + ", " +
                                 roughly(point[1]) + ")");
}

PlanePoint SectionPlane::placeOf(const Snapshot& snapshot) const {
  return {evaluate(axes_[0], snapshot), evaluate(axes_[1], snapshot)};
}

// How far the region reaches along an axis. One without end is cut at pi spans: half a turn of an angle.
double SectionPlane::edge(Snapshot snapshot, std::size_t axis, double way) const {
  PlanePoint point = placeOf(snapshot);
  const double from = point[axis];
  // An axis may be flat at the start, as x^3 is.
  const double span = spans_[axis] > 0 ? spans_[axis] : std::abs(from);
  double stride = kFirstStride * span;
  for (int misses = 0; misses < kEdgeHalvings;) {
    if (std::abs(point[axis] - from) > kFarthestEdge * span)
      return placeOf(start_)[axis] + way * std::numbers::pi * span;
    PlanePoint further = point;
    further[axis] += way * stride;
    Snapshot next = snapshot;
    const bool inside = meet(Conditions(space_, conditionsAt(further)), next) && further[axis] != point[axis];
    if (inside) {
      snapshot = std::move(next);
      point = further;
    }
    // A stride that keeps succeeding after a miss is creeping along a curved edge.
    misses += inside && misses == 0 ? 0 : 1;
    stride *= misses == 0 ? kStrideGrowth : 0.5;
  }
  return point[axis];
}

// Moves the snapshot to the middle of the region along an axis, and returns the region's width there.
double SectionPlane::centre(Snapshot& snapshot, std::size_t axis) const {
  const double low = edge(snapshot, axis, -1);
  const double high = edge(snapshot, axis, 1);
  PlanePoint middle = placeOf(snapshot);
  middle[axis] = (low + high) / 2;
  Snapshot moved = snapshot;
  if (meet(Conditions(space_, conditionsAt(middle)), moved)) snapshot = std::move(moved);
  return high - low;
}

std::vector<PlanePoint> SectionPlane::pointsAcross(std::size_t count) const {
  if (scenario_.model->layout().driven().count > kMaxSpreadCoordinates) {
    throw ScenarioError("orbits", "orbits are spread over a section only up to the limit of " +
                                      std::to_string(kMaxSpreadCoordinates) + " coordinates");
  }
  const Conditions anywhere(space_, conditions_);
  Snapshot snapshot;
  // The scenario's own start is often on the region's very edge, and comes last.
  for (std::size_t trial = 2;; ++trial) {
    if (trial == kSeeds + 2) throw ScenarioError("orbits", "no start on the section has this energy");
    snapshot = seed(trial % kSeeds);
    if (meet(anywhere, snapshot)) break;
  }
  PlanePoint widths{};
  for (const std::size_t axis : {1, 0, 1, 0}) widths[axis] = centre(snapshot, axis);
  // The two arms' points are staggered, since a point and its mirror image often share an orbit.
  std::vector<PlanePoint> points(count, placeOf(snapshot));
  for (std::size_t i = 0; i < count; ++i) {
    const double share = (static_cast<double>(i) + 0.7) / (static_cast<double>(count) + 0.2);
    const std::size_t axis = i % 3 == 2 ? 1 : 0;
    points[i][axis] += (share - 0.5) * widths[axis];
  }
  return points;
}

std::array<std::string, 2> defaultPlane(const Model& model, const Section& section) {
  const Expr surface = surfaceOf(model, section);
  if (model.coordinates.empty()) return planeOfStates(model, surface);
  std::string chosen;
  const auto consider = [&](const std::string& name) {
    const Expr formula = model.find(name);
    if (!formula || !isPositional(formula)) return false;
    const bool free =
        !surface || (formula->op == Op::symbol ? !dependsOn(surface, formula) : surface != formula);
    if (free || chosen.empty()) chosen = name;
    return free;
  };
  for (const std::string& name : model.columns) {
    if (consider(name)) break;
  }
  if (chosen.empty()) chosen = model.coordinates[0].quantity.name;
  const bool byMomentum = model.formalism == Formalism::hamiltonian && !model.begin;
  return {chosen, byMomentum ? "p_" + chosen : chosen + "_dot"};
}

}  // namespace la
