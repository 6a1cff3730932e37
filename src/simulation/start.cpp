#include "simulation/start.hpp"

#include <algorithm>
#include <cmath>

#include "expr/error.hpp"
#include "expr/operators.hpp"
#include "expr/over_time.hpp"
#include "mechanics/equations.hpp"
#include "mechanics/slopes.hpp"
#include "simulation/approach.hpp"
#include "simulation/nearest.hpp"

namespace la {
namespace {

template <class T>
std::vector<T> joined(std::vector<T> first, const std::vector<T>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// The positions, or the velocities: their start names, and what they must meet.
struct Level {
  const char* kind;
  std::vector<Expr> all = {};
  std::vector<Expr> omitted = {};
  std::vector<Condition> constraints = {};
  std::vector<Condition> goals = {};  // from `initial`
  std::string goalNames = {};
};

struct Levels {
  explicit Levels(const Model& model) {
    for (const StartName& name : model.startNames) {
      const bool rate = name.symbol.uses(role::kVelocity) || name.quantity.name.ends_with("_dot");
      (rate ? velocities : positions).all.push_back(name.symbol);
    }
    // A built-in's own map meets its constraints.
    if (model.begin) return;
    for (const Constraint& constraint : model.constraints) {
      if (constraint.holonomic) positions.constraints.push_back({atStart(constraint.residual)});
    }
    for (const Expr rate : constraintRates(model)) velocities.constraints.push_back({atStart(rate)});
  }

  Level positions{"positions"};
  Level velocities{"velocities"};
};

bool solve(const Conditions& conditions, Snapshot& snapshot) {
  Snapshot direct = snapshot;
  const SearchSpace& space = conditions.space();
  if (satisfy(conditions, direct)) {
    snapshot = std::move(direct);
    return true;
  }
  std::vector<Snapshot> seeds;
  for (const Vector& nudge : nudgesFor(space.scalesAt(snapshot, conditions.list())))
    seeds.push_back(space.changed(snapshot, nudge));
  std::optional<Snapshot> best = nearestSolution(
      std::move(seeds), kTie, [&](Snapshot& seed) { return satisfy(conditions, seed); },
      [&](const Snapshot& found) {
        return Rank{norm(space.displacement(snapshot, found)), evaluate(space.model().potential(), found)};
      });
  if (best) snapshot = std::move(*best);
  return best.has_value();
}

bool solveFor(const Model& model, const std::vector<Expr>& variables,
              const std::vector<Condition>& conditions, Snapshot& snapshot) {
  if (conditions.empty()) return true;
  // Most starts hold as given, and need no metric or derivative.
  const SearchSpace none(model, {}, snapshot);
  if (Conditions(none, conditions).hold(snapshot, snapshot)) return true;
  const SearchSpace space(model, variables, snapshot);
  return !variables.empty() && solve(Conditions(space, conditions), snapshot);
}

std::string describeMoves(const Model& model, const Snapshot& from, const Snapshot& to) {
  std::string moves;
  int count = 0;
  for (const StartName& name : model.startNames) {
    if (from[name.symbol] == to[name.symbol]) continue;
    if (++count > 4) return moves + ", ...";
    moves += (moves.empty() ? "" : ", ") + name.quantity.name + " = " + roughly(to[name.symbol], 9);
  }
  return moves;
}

void moveToNearest(const Model& model, const Level& level, Snapshot& snapshot,
                   std::vector<std::string>& warnings) {
  const Snapshot origin = snapshot;
  const SearchSpace space(model, level.all, snapshot);
  const Conditions everything(space, joined(level.constraints, level.goals));
  std::string asked = level.constraints.empty() ? "" : "the constraints";
  if (!level.goals.empty()) asked += (asked.empty() ? "" : " and ") + level.goalNames;
  if (solve(everything, snapshot)) {
    approachOrigin(everything, origin, snapshot);
  } else {
    const Conditions constraints(space, level.constraints);
    if (!solve(constraints, snapshot)) {
      throw ScenarioError("model.constraints",
                          std::string("no ") + level.kind +
                              " were found that satisfy every constraint: they contradict each "
                              "other, or the start is very far from them");
    }
    approachGoals(constraints, level.goals, snapshot);
    // Rounded values miss by a little. One that is out of reach is a mistake.
    const Vector misses = Conditions(space, level.goals).residuals(snapshot);
    const Vector sizes = scalesOf(model, snapshot).state;
    for (std::size_t i = 0; i < misses.size(); ++i) {
      const double span = spanOf(level.goals[i].formula, snapshot, model.state(), sizes);
      if (!(std::abs(misses[i]) <= kRoundedGoal * span))
        throw ScenarioError("initial", "no start was found that meets " + asked);
    }
  }
  warnings.push_back(
      std::string("The given ") + level.kind + " do not meet " + asked +
      ", so the start was moved to the nearest state: " + describeMoves(model, origin, snapshot) + ".");
}

// The parts of a free body's angular velocity that are left out are 0, as other velocities are. Those of the
// rotation vector's rate being 0 would be something else.
void completeAngularVelocities(const Model& model, std::vector<InitialValue>& entries) {
  const auto isGiven = [&](Expr key) { return std::ranges::count(entries, key, &InitialValue::key) > 0; };
  for (const RigidBody& body : model.bodies) {
    if (!body.isSpatial() || !model.find(body.name + "_rotation_x")) continue;
    const auto isOpen = [&](const Coordinate& own) {
      const auto asks = [&](const InitialValue& entry) {
        return std::ranges::count(body.omega.parts(), entry.key) == 0 && dependsOn(entry.key, own.velocity);
      };
      const auto binds = [&](const Constraint& constraint) {
        return dependsOn(constraint.residual, own.position) || dependsOn(constraint.residual, own.velocity);
      };
      return !dependsOn(body.omega[0], own.velocity) ||
             (std::ranges::none_of(entries, asks) && std::ranges::none_of(model.constraints, binds));
    };
    if (std::ranges::none_of(body.omega.parts(), isGiven) || !std::ranges::all_of(model.coordinates, isOpen))
      continue;
    for (const Expr part : body.omega.parts()) {
      if (!isGiven(part)) entries.push_back({body.name + "_omega", part, {}});
    }
  }
}

std::vector<InitialValue> entriesAtStart(const Scenario& scenario) {
  std::vector<InitialValue> entries = scenario.initial;
  completeAngularVelocities(*scenario.model, entries);
  for (InitialValue& entry : entries) {
    entry.key = atStart(entry.key);
    for (const Expr symbol : symbolsBehind({entry.formula}, role::kInitial)) {
      if (!dependsOn(atStart(symbol), entry.key)) continue;
      throw ScenarioError("initial." + entry.name,
                          "this start depends on itself, through " + symbol.graph().symbolOf(symbol).name);
    }
    if (entry.formula) entry.formula = atStart(entry.formula);
  }
  return entries;
}

// Sets the given start names, each after those that its formula uses, and returns the entries that are left
// to be solved for.
std::vector<const InitialValue*> assignGiven(const Model& model, const std::vector<InitialValue>& entries,
                                             std::vector<Expr>& open, Snapshot& snapshot) {
  std::vector<const InitialValue*> pending;
  pending.reserve(entries.size());
  for (const InitialValue& entry : entries) pending.push_back(&entry);
  const auto settle = [&](const InitialValue* entry) {
    if (std::find(open.begin(), open.end(), entry->key) == open.end()) return false;
    if (model.begin && entry->formula) model.begin(snapshot);
    const double value = entry->formula ? evaluate(entry->formula, snapshot) : entry->value;
    if (std::isfinite(value)) snapshot[entry->key] = value;
    const auto awaited = [&](Expr symbol) { return dependsOn(entry->formula, symbol); };
    const bool usesState =
        entry->formula && model.begin && entry->formula.uses(role::kCoordinate | role::kVelocity);
    if (entry->formula && (usesState || std::any_of(open.begin(), open.end(), awaited))) return false;
    if (!std::isfinite(value)) throw ScenarioError("initial." + entry->name, "this is not a finite number");
    std::erase(open, entry->key);
    return true;
  };
  while (std::erase_if(pending, settle) > 0) {
  }
  return pending;
}

Condition conditionFor(const Model& model, const InitialValue& entry) {
  Expr formula = entry.formula ? entry.key - entry.formula : entry.key;
  if (model.formalism == Formalism::hamiltonian && formula.uses(role::kUnknown)) {
    const std::vector<Expr> rates = hamiltonRates(model);
    std::vector<Replacement> velocities(model.coordinates.size());
    for (std::size_t i = 0; i < velocities.size(); ++i)
      velocities[i] = {model.coordinates[i].velocity, rates[i]};
    formula = substitute(formula, velocities);
  }
  if (formula.uses(role::kUnknown | role::kUnknownRate)) {
    throw ScenarioError("initial." + entry.name,
                        "accelerations and forces follow from the start, and cannot set it");
  }
  return {formula, entry.formula ? 0 : entry.value};
}

// Which constraints hold, by their `while`. True if that is a change.
bool chooseConstraints(const Model& model, Snapshot& snapshot) {
  bool changed = false;
  for (const Constraint& constraint : model.constraints) {
    if (!constraint.on) continue;
    const double on = evaluate(atStart(constraint.condition), snapshot) == 1 ? 1 : 0;
    changed = changed || on != snapshot[constraint.on];
    snapshot[constraint.on] = on;
  }
  return changed;
}

// Without a `guess` at the start, the given values say which constraints hold.
Snapshot solveStart(const Scenario& scenario, const Snapshot* guess, std::vector<std::string>& warnings) {
  const Model& model = *scenario.model;
  const std::vector<InitialValue> entries = entriesAtStart(scenario);
  Levels levels(model);
  auto& [positions, velocities] = levels;
  Snapshot snapshot = scenario.parameters;
  snapshot.extendTo(model.graph->symbols().size());
  std::vector<Expr> open = joined(positions.all, velocities.all);
  for (const InitialValue* entry : assignGiven(model, entries, open, snapshot)) {
    const Condition goal = conditionFor(model, *entry);
    const auto used = [&](Expr symbol) { return dependsOn(goal.formula, symbol); };
    const bool moving =
        goal.formula.uses(role::kVelocity) || std::any_of(velocities.all.begin(), velocities.all.end(), used);
    Level& level = moving ? velocities : positions;
    level.goals.push_back(goal);
    level.goalNames += (level.goalNames.empty() ? "the value of " : ", ") + entry->name;
  }
  for (const Expr symbol : open) {
    const bool position =
        std::find(positions.all.begin(), positions.all.end(), symbol) != positions.all.end();
    (position ? positions : velocities).omitted.push_back(symbol);
  }
  if (model.begin) model.begin(snapshot);
  // For the metric of the search. The conditions have the sources themselves.
  for (const Expr symbol : symbolsBehind(model.dynamicsFormulas(), role::kInitial))
    snapshot[symbol] = evaluate(atStart(symbol), snapshot);
  chooseConstraints(model, snapshot);
  for (const Constraint& constraint : model.constraints) {
    if (constraint.on && guess != nullptr) snapshot[constraint.on] = (*guess)[constraint.on];
  }

  const std::vector<Condition> onPositions = joined(positions.constraints, positions.goals);
  const std::vector<Condition> onVelocities = joined(velocities.constraints, velocities.goals);
  if (!solveFor(model, positions.omitted, onPositions, snapshot))
    moveToNearest(model, positions, snapshot, warnings);
  if (solveFor(model, velocities.omitted, onVelocities, snapshot)) return snapshot;
  const bool positionsMayHelp = !positions.omitted.empty() && !velocities.goals.empty();
  if (positionsMayHelp && solveFor(model, open, joined(onPositions, onVelocities), snapshot)) return snapshot;
  moveToNearest(model, velocities, snapshot, warnings);
  return snapshot;
}

}  // namespace

Snapshot completeStart(const Scenario& scenario, std::vector<std::string>& warnings) {
  const std::size_t given = warnings.size();
  Snapshot start = solveStart(scenario, nullptr, warnings);
  Snapshot guess = start;
  if (!chooseConstraints(*scenario.model, guess)) return start;
  // A condition uses a value that was solved for. What still disagrees after this begins or ends at t = 0.
  warnings.resize(given);
  return solveStart(scenario, &guess, warnings);
}

Snapshot steerStart(const Model& model, Snapshot start, const std::vector<Condition>& goals,
                    const std::vector<Expr>& held) {
  Levels levels(model);
  for (const Expr symbol : held) std::erase(levels.positions.all, symbol);
  const SearchSpace space(model, levels.positions.all, start);
  std::vector<Condition> kept = levels.positions.constraints;
  Snapshot origin = start;
  // A collision's own gap has a kink wherever a side lies flat.
  std::vector<Expr> gaps;
  for (const Contact& contact : model.contacts) {
    if (contact.between.empty()) gaps.push_back(contact.gap);
    for (const Facet& facet : contact.facets) {
      if (!contact.between.empty()) gaps.push_back(facet.gap);
    }
  }
  // Each round holds one more of the gaps that the last one closed.
  for (std::size_t round = 0; round <= gaps.size(); ++round) {
    const Conditions conditions(space, kept);
    if (!satisfy(conditions, start)) return origin;
    approachGoals(conditions, goals, start);
    Expr deepest;
    double depth = 0;
    for (const Expr formula : gaps) {
      const double gap = evaluate(formula, start);
      if (gap >= depth || Conditions(space, {{formula}}).hold(start, start)) continue;
      deepest = formula;
      depth = gap;
    }
    if (!deepest) break;
    // A hair outside, so that rounding cannot put the start inside.
    kept.push_back({deepest, -kSmallMove * depth});
  }
  const SearchSpace rates(model, levels.velocities.all, start);
  return satisfy(Conditions(rates, levels.velocities.constraints), start) ? start : origin;
}

}  // namespace la
