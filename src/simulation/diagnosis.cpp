#include "simulation/diagnosis.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "expr/error.hpp"
#include "expr/guards.hpp"
#include "expr/text.hpp"
#include "integrate/limit.hpp"
#include "integrate/stages.hpp"
#include "integrate/stepper.hpp"

namespace la {
namespace {

// A quantity that changes by this much within the shortest step is running into a singularity.
constexpr double kRunaway = 1.001;
constexpr double kWedgedAcceleration = 1e3;
constexpr double kLargestQuoted = 25;
constexpr int kConditionRounds = 4;

std::string quantitiesIn(Expr formula) {
  std::string names;
  int count = 0;
  for (const Expr node : reachable(formula)) {
    if (node->op != Op::symbol || !node.uses(role::kVarying) || ++count > 4) continue;
    names += (names.empty() ? "" : ", ") + node.graph().symbolOf(node).name;
  }
  return names.empty() ? "the parameters" : names;
}

std::string describe(Expr formula) {
  return writtenSize(formula) <= kLargestQuoted ? toText(formula) : "a formula of " + quantitiesIn(formula);
}

struct Edge {
  Expr argument;
  double distance;
  const char* part;
  const char* trouble;
};

// How far a node's operands are from the edge of its domain.
std::vector<Edge> edgesOf(Expr node, const Vector& values) {
  if (node->operands.empty()) return {};
  const Expr first = node.operand();
  const double u = values[first->id];
  switch (node->op) {
    case Op::sqrt: return {{first, u, "the argument of sqrt", "falls to zero"}};
    case Op::log: return {{first, u, "the argument of log", "falls to zero"}};
    case Op::power: return {{first, u, "the base of a power", "falls to zero"}};
    case Op::asin: return {{first, 1 - std::abs(u), "the argument of asin", "passes ±1"}};
    case Op::acos: return {{first, 1 - std::abs(u), "the argument of acos", "passes ±1"}};
    case Op::atanh: return {{first, 1 - std::abs(u), "the argument of atanh", "reaches ±1"}};
    case Op::acosh: return {{first, u - 1, "the argument of acosh", "falls to 1"}};
    case Op::ellipk:
    case Op::ellipe: return {{first, 1 - u, "the argument of an elliptic integral", "reaches 1"}};
    case Op::tan: return {{first, std::abs(std::cos(u)), "the argument of tan", "reaches a pole"}};
    default: break;
  }
  std::vector<Edge> edges;
  for (const Operand& factor : node->operands) {
    if (node->op != Op::product || factor.weight > 0) continue;
    edges.push_back({factor.expr, std::abs(values[factor.expr->id]), "a divisor", "falls to zero"});
  }
  return edges;
}

std::string domainTrouble(const Dynamics& dynamics, const Snapshot& now, const Snapshot& next) {
  const std::vector<Expr> nodes = reachable(dynamics.sources());
  const Guards guards(dynamics.sources());
  Vector here(dynamics.model().graph->size());
  Vector ahead = here;
  for (const Expr node : nodes) {
    here[node->id] = evaluateNode(node, here, now);
    ahead[node->id] = evaluateNode(node, ahead, next);
    const std::vector<Edge> before = edgesOf(node, here);
    const std::vector<Edge> after = edgesOf(node, ahead);
    for (std::size_t i = 0; i < before.size(); ++i) {
      if (before[i].distance > 0 && after[i].distance * kRunaway >= before[i].distance) continue;
      if (evaluate(guards.of(node), now) == 0) continue;
      const Edge& edge = before[i];
      return std::string("a formula leaves its domain: ") + edge.part + ", " + describe(edge.argument) +
             ", " + edge.trouble;
    }
  }
  return "";
}

// The coordinate with the least inertia, and its mobility.
std::pair<std::size_t, double> lightest(Evaluator& evaluator) {
  const SaddleShape& shape = evaluator.system().equations.shape;
  const std::size_t n =
      evaluator.layout().declaredStates > 0 ? shape.inertial : evaluator.layout().coordinates;
  const Vector& entries = evaluator.entries();
  Vector rowSizes(shape.size());
  for (std::size_t e = 0; e < entries.size(); ++e) rowSizes[shape.places[e].row] += std::abs(entries[e]);
  for (std::size_t i = 0; i < n; ++i) {
    if (rowSizes[i] == 0) return {i, kNever};
  }
  const SaddleSolver& solver = evaluator.factor();
  std::pair<std::size_t, double> found{0, 0};
  for (std::size_t i = 0; i < n; ++i) {
    Vector push(n);
    push[i] = 1;
    const double response = solver.responseToForces(push)[i];
    const double mobility = std::isfinite(response) ? std::abs(response) : kNever;
    if (mobility > found.second) found = {i, mobility};
  }
  return found;
}

const std::string& unknownName(const Evaluator& evaluator, std::size_t place) {
  const Expr unknown = evaluator.system().equations.unknowns[place];
  return unknown.graph().symbolOf(unknown).name;
}

// The spectral radius of |K^-1| |K| is the condition of K in the best units, for its equations and its
// unknowns alike (Bauer). A few rounds of the power method bound it from above.
bool isSingularInAnyUnits(Evaluator& evaluator) {
  const SaddleShape& shape = evaluator.system().equations.shape;
  const SaddleSolver& solver = evaluator.factor();
  const Vector& entries = evaluator.lastEntries();
  Vector sizes(shape.size(), 1);
  Vector before;
  for (int round = 0; round < kConditionRounds; ++round) {
    Vector loads(shape.size());
    for (std::size_t e = 0; e < entries.size(); ++e)
      loads[shape.places[e].row] += std::abs(entries[e]) * sizes[shape.places[e].column];
    before = std::exchange(sizes, solver.bound(loads));
  }
  for (std::size_t i = 0; i < shape.inertial; ++i) {
    if (!(sizes[i] * kNoInertia <= before[i])) return true;
  }
  return false;
}

// A root of the velocities that has fallen to nothing beside its size in this run.
Expr vanishedSpeed(const Dynamics& dynamics, Evaluator& evaluator, const Snapshot& now) {
  Snapshot moving = now;
  const StateRange velocities = evaluator.layout().velocities();
  for (std::size_t i = velocities.first; i < velocities.end(); ++i)
    moving[evaluator.system().equations.state[i]] += evaluator.scales().state[i] / static_cast<double>(i);
  for (const Expr node : reachable(dynamics.sources())) {
    if (node->op == Op::sqrt && node.uses(role::kVelocity) &&
        evaluate(node, now) < kProbeShare * evaluate(node, moving))
      return node;
  }
  return {};
}

// One that slides under a load so far above the run's forces that it is running into a singularity.
const Friction* wedgingFriction(const Dynamics& dynamics, Evaluator& evaluator, const Instant& point) {
  const Snapshot& now = evaluator.snapshot();
  const Scales& scales = evaluator.scales();
  bool violent = false;
  const StateRange velocities = evaluator.layout().velocities();
  for (std::size_t i = velocities.first; i < velocities.end(); ++i) {
    const double rate = now[evaluator.system().equations.rates[i]];
    violent = violent || !(std::abs(rate) * scales.time <
                           kWedgedAcceleration * (scales.state[i] + std::abs(point.state[i])));
  }
  const Friction* heaviest = nullptr;
  for (const Friction& friction : dynamics.model().frictions) {
    if (!violent || friction.bearers.empty() ||
        now[friction.mode.phase] < static_cast<double>(FrictionPhase::leaning))
      continue;
    if (heaviest == nullptr || evaluate(friction.load(), now) > evaluate(heaviest->load(), now))
      heaviest = &friction;
  }
  return heaviest;
}

std::string runaway(const Evaluator& evaluator, const Vector& now, const Vector& next, StateRange range) {
  for (std::size_t i = range.first; i < range.end(); ++i) {
    const bool grows = now[i] != 0 && next[i] / now[i] > kRunaway;
    if (!grows && std::abs(now[i]) < kEnormous) continue;
    const Expr symbol = evaluator.system().equations.state[i];
    return "the motion blows up: " + symbol.graph().symbolOf(symbol).name + " grows without bound";
  }
  return "";
}

// How far each symbol may be from where a switch truly lies.
Snapshot blurAt(const Dynamics& dynamics, Evaluator& evaluator, std::size_t index, const Vector& magnitudes) {
  const Expr time = dynamics.model().time;
  const auto blurBy = [&](double share) {
    Snapshot blurred = evaluator.uncertainty(magnitudes, share);
    blurred[time] = share * evaluator.snapshot()[time];
    return blurred;
  };
  if (!dynamics.model().function->conditional) return blurBy(kSwitchBlur);
  // A condition may hide a slight step, so the miss is measured by what is left of the switch's argument.
  const Function& arguments = dynamics.switchArguments();
  const double miss = std::abs(evaluator.evaluate(arguments)[index]) /
                      evaluator.errors(arguments, blurBy(kSwitchBlur))[index];
  return blurBy(
      std::fmin(kSwitchBlur, kGatheredNoiseMargin * (kEpsilon + kSwitchBlur * (miss > 0 ? miss : 0))));
}

}  // namespace

std::string diagnose(const Dynamics& dynamics, Evaluator& evaluator, const Instant& point) {
  if (point.t > kEnormous) return "time has run past any meaning";
  Vector next(point.state.size());
  evaluator.rate(point.t, point.state, next);
  const double delta = 2 * shortestMove(evaluator, point.t, point.state, next);
  for (std::size_t i = 0; i < next.size(); ++i)
    next[i] = point.state[i] + (std::isfinite(next[i]) ? delta * next[i] : 0);
  const Snapshot now = evaluator.snapshot();
  if (const Friction* wedged = wedgingFriction(dynamics, evaluator, point)) {
    return "the load of " + wedged->name + " grows without bound as it slides (Painlevé's paradox)";
  }
  const auto [coordinate, mobility] = lightest(evaluator);
  evaluator.place(point.t + delta, next);
  const bool losesInertia = mobility == kNever || lightest(evaluator).second > kRunaway * mobility;
  const std::string singular =
      !dynamics.model().equations.empty()
          ? "the equations turn singular, and no longer determine " + unknownName(evaluator, coordinate)
          : "the mass matrix turns singular: " + dynamics.model().coordinates[coordinate].quantity.name +
                " loses its inertia";

  std::string cause = runaway(evaluator, point.state, next, evaluator.layout().positions());
  if (!cause.empty() && losesInertia && std::isfinite(mobility)) cause += ", and " + singular;
  if (cause.empty()) cause = domainTrouble(dynamics, now, evaluator.snapshot());
  if (cause.empty() && losesInertia) cause = singular;
  if (cause.empty()) cause = runaway(evaluator, point.state, next, evaluator.layout().driven());
  if (!cause.empty()) return cause;
  if (const Expr speed = vanishedSpeed(dynamics, evaluator, now)) {
    return "a force has no direction where " + describe(speed) +
           " falls to zero, as when dry friction sticks in a plane: type it under friction";
  }
  if (!evaluator.mode()->active.empty())
    return "the constraint forces grow without bound: the mechanism locks";
  return "the equations of motion are singular here, and the steps shrink to nothing";
}

void checkStartingEquations(const Dynamics& dynamics, Evaluator& evaluator, const Instant& point) {
  Vector rates(point.state.size());
  const bool moves = stageRate(evaluator, point.t, point.state, rates);
  const auto exists = [&](const Function& function) {
    const PointFunction evaluateAt = [&](double t, std::span<const double> state, std::span<double> values) {
      evaluator.place(t, state);
      evaluator.evaluate(function, values.data());
    };
    Vector values = evaluator.evaluate(function);
    return fillInLimits(evaluator, evaluateAt, point.t, point.state, values);
  };
  const System& system = evaluator.system();
  const bool formulasExist =
      exists(system.entries()) && exists(system.residuals()) && exists(dynamics.momenta());
  if (!formulasExist) {
    const std::string cause = domainTrouble(dynamics, evaluator.snapshot(), evaluator.snapshot());
    throw ScenarioError("initial",
                        "the equations do not exist at this start" + (cause.empty() ? "" : ", as " + cause));
  }
  if (!dynamics.model().equations.empty()) {
    if (moves && (!allFinite(evaluator.entries()) || !isSingularInAnyUnits(evaluator))) return;
    throw ScenarioError("model.equations",
                        "the equations are singular at this start, and do not determine " +
                            unknownName(evaluator, lightest(evaluator).first) +
                            ": look for one that repeats the others, or a coefficient of 0");
  }
  if (moves && (!allFinite(evaluator.entries()) || !evaluator.lacksInertia())) return;
  throw ScenarioError("initial",
                      "the mass matrix is singular at this start: a motion of " +
                          dynamics.model().coordinates[lightest(evaluator).first].quantity.name +
                          " has no inertia there. Check the masses, or start a little away from it");
}

std::string describeSwitch(Expr picker) {
  return "the switch (a condition, sign, abs, min or max) on " + describe(picker.operand());
}

void checkContinuity(const Dynamics& dynamics, Evaluator& evaluator, std::size_t flipped,
                     const Vector& branches, const Vector& magnitudes) {
  const Model& model = dynamics.model();

  const Snapshot blurred = blurAt(dynamics, evaluator, flipped, magnitudes);
  const auto check = [&](const Function& function, const auto& nameOf) {
    const Vector before = evaluator.evaluate(function);
    const Vector after = function(evaluator.snapshot(), branches.data());
    const Vector noise = evaluator.errors(function, blurred);
    const Vector noiseAfter = function.errors(evaluator.snapshot(), blurred, branches.data());
    for (std::size_t i = 0; i < before.size(); ++i) {
      if (!(std::abs(after[i] - before[i]) > noise[i] + noiseAfter[i])) continue;
      const std::string name = nameOf(i, after[i]);
      if (name.empty()) continue;
      throw Breakdown(name + " jumps at " + describeSwitch(dynamics.switches()[flipped]) +
                      ", which takes an impulse: smooth the step, or make it a contact");
    }
  };
  const std::size_t n = model.coordinates.size();
  if (dynamics.switches()[flipped].uses(role::kVarying & ~role::kTime)) {
    check(dynamics.momenta(), [&](std::size_t i, double) {
      return i < n ? "the momentum of " + model.coordinates[i].quantity.name : "the energy";
    });
  }
  const std::vector<Row>& rows = dynamics.rows();
  check(dynamics.positionErrors(), [&](std::size_t i, double depth) -> std::string {
    if (rows[i].isPermanent()) return "a constraint";
    if (rows[i].isSwitch()) return "";
    return depth > 0 || evaluator.mode()->holds(i) ? "the gap of " + model.contacts[rows[i].owner].name : "";
  });
  check(dynamics.velocityErrors(), [&](std::size_t i, double) {
    return std::string(rows[i].isPermanent() ? "the direction of a constraint" : "");
  });
}

}  // namespace la
