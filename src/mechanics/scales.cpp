// Every size below is a ratio of a formula's derivatives along one symbol, so it has that symbol's unit and
// does not know its origin. A coordinate that starts at rest may be handed the energy of any other, so its
// length is how far that energy would take it, unless the formulas change their character sooner. The time is
// the shortest, since it is to bound a first step.

#include "mechanics/scales.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "expr/heap_sort.hpp"
#include "mechanics/model.hpp"
#include "mechanics/rate_scales.hpp"
#include "mechanics/slopes.hpp"

namespace la {
namespace {

// A size is 0, infinite or not a number where the model says nothing of it.
bool isSize(double size) { return size > 0 && size < kInfinity; }

double firstOf(std::initializer_list<double> sizes) {
  const auto* found = std::find_if(sizes.begin(), sizes.end(), isSize);
  return found == sizes.end() ? 0 : *found;
}

double leastOf(std::initializer_list<double> sizes) {
  double least = 0;
  for (const double size : sizes) least = isSize(size) && (least == 0 || size < least) ? size : least;
  return least;
}

// One wall that is very near or very far says little of the motion.
double medianOf(Vector sizes) {
  std::erase_if(sizes, [](double size) { return !isSize(size); });
  heapSort(sizes);
  return sizes.empty() ? 0 : sizes[sizes.size() / 2];
}

double distanceToZero(const Parabola& formula) { return formula.distanceToChangeBy(formula.value); }

// What the formulas say of one symbol.
struct Reach {
  double period = 0;  // over which the argument of a sine, an exponential or the like changes by 1
  Vector bends;       // to the zeros of divisors and roots, and the radii of constraints
  Vector walls;       // to the zeros of gaps and switches
  double goal = 0;    // to where every goal is met

  [[nodiscard]] double limit() const { return leastOf({period, medianOf(bends)}); }
};

// A surface along a coordinate that it depends on.
struct Crossing {
  std::size_t surface;
  Parabola along;
};

// One coordinate, as if the others stood still.
struct Oscillator {
  Reach reach;
  std::vector<Crossing> surfaces;
  double speedGoal = 0;
  double inertia = 0;
  double speed = 0;
  double force = 0;
  double stiffness = 0;
  double damping = 0;

  [[nodiscard]] double energy() const {
    const double pushedOver = leastOf({force / stiffness, reach.limit(), medianOf(reach.walls)});
    return inertia * speed * speed / 2 + force * pushedOver;
  }
  [[nodiscard]] double lengthWith(double energy) const {
    const double climb = Parabola{0, force, stiffness / 2}.distanceToChangeBy(energy);
    return isSize(reach.goal) ? leastOf({reach.goal, reach.period})
                              : firstOf({leastOf({climb, reach.limit()}), medianOf(reach.walls)});
  }
  [[nodiscard]] double timeOver(double length) const {
    return leastOf({std::sqrt(inertia / stiffness), inertia / damping, length / speed,
                    std::sqrt(inertia * length / force)});
  }
};

// The constraints and the gaps.
std::vector<Expr> surfacesOf(const Model& model) {
  std::vector<Expr> surfaces;
  for (const Constraint& constraint : model.constraints) {
    if (constraint.holonomic) surfaces.push_back(constraint.residual);
  }
  for (const Contact& contact : model.contacts) surfaces.push_back(contact.gap);
  return surfaces;
}

std::vector<Expr> formulasOf(const Model& model, std::span<const Condition> goals) {
  std::vector<Expr> formulas = surfacesOf(model);
  formulas.insert(formulas.end(), {model.function, model.dissipation});
  for (const Condition& goal : goals) formulas.push_back(goal.formula);
  for (const Coordinate& coordinate : model.coordinates) formulas.push_back(coordinate.force);
  for (const TypedEquation& equation : model.equations) formulas.push_back(equation.residual);
  std::erase(formulas, Expr{});
  return formulas;
}

class Surveyor {
 public:
  Surveyor(const Model& model, const Snapshot& at, std::span<const Condition> goals)
      : model_(model),
        at_(at),
        goals_(goals),
        surfaces_(surfacesOf(model)),
        slopes_(formulasOf(model, goals), at) {}

  Reach reachAlong(Expr symbol) {
    slopes_.lookAlong(symbol);
    Reach reach;
    for (const Expr node : slopes_.moved()) addArguments(node, reach);
    for (const Expr surface : surfaces_) {
      if (slopes_.moves(surface)) reach.walls.push_back(distanceToZero(slopes_.of(surface)));
    }
    for (const auto& [formula, target] : goals_) {
      const Parabola along = slopes_.of(formula);
      const double miss = along.value - target;
      if (std::abs(miss) > kCancelled * std::abs(target))
        reach.goal = std::max(reach.goal, firstOf({along.distanceToChangeBy(miss)}));
    }
    return reach;
  }

  std::vector<KnownSize> knownSizes() {
    std::vector<KnownSize> known;
    for (const Expr symbol : model_.state()) {
      const Reach reach = reachAlong(symbol);
      known.push_back({reach.limit(), reach.goal});
    }
    return known;
  }

  Oscillator oscillatorOf(const Coordinate& coordinate) {
    const bool byMomentum = model_.formalism == Formalism::hamiltonian;
    Oscillator own;
    own.speedGoal = reachAlong(byMomentum ? coordinate.momentum : coordinate.velocity).goal;
    const Parabola kinetic = slopes_.of(model_.function);
    own.inertia = firstOf({std::abs(byMomentum ? 1 / (2 * kinetic.second) : 2 * kinetic.second)});
    own.speed = firstOf({std::abs(byMomentum ? kinetic.first : at_[coordinate.velocity])});
    if (!byMomentum)
      own.damping = std::abs(2 * slopes_.of(model_.dissipation).second - slopes_.of(coordinate.force).first);

    own.reach = reachAlong(coordinate.position);
    const Parabola work = slopes_.of(model_.function);
    const Parabola applied = slopes_.of(coordinate.force);
    own.force = firstOf({std::abs(work.first) + std::abs(applied.value)});
    own.stiffness = firstOf({2 * std::abs(work.second) + std::abs(applied.first)});
    for (std::size_t k = 0; k < surfaces_.size(); ++k) {
      if (slopes_.moves(surfaces_[k])) own.surfaces.push_back({k, slopes_.of(surfaces_[k])});
    }
    return own;
  }

 private:
  void addArguments(Expr node, Reach& reach) const {
    if (node->op == Op::sum || node->operands.empty()) return;
    const Parabola u = slopes_.of(node.operand());
    const Parabola v = slopes_.of(node->operands.back().expr);
    const auto addPeriod = [&](double period) { reach.period = leastOf({reach.period, period}); };
    switch (node->op) {
      case Op::product:
        for (const auto [factor, exponent] : node->operands) {
          if (exponent < 0) reach.bends.push_back(distanceToZero(slopes_.of(factor)));
        }
        return;
      case Op::atan2: return reach.bends.push_back(slopes_.of(node).distanceToChangeBy(1));
      case Op::power: addPeriod(v.distanceToChangeBy(std::max(1.0, std::abs(v.value)))); [[fallthrough]];
      case Op::sqrt:
      case Op::log: return reach.bends.push_back(distanceToZero(u));
      case Op::min:
      case Op::max:
        return reach.walls.push_back(
            distanceToZero({u.value - v.value, u.first - v.first, u.second - v.second}));
      case Op::abs:
      case Op::sign: return reach.walls.push_back(distanceToZero(u));
      case Op::step:
      case Op::floor:
      case Op::gate: return;
      case Op::nearest:
      case Op::sin:
      case Op::cos:
      case Op::tan: return addPeriod(u.distanceToChangeBy(1));
      // Far out on the tail of an exponential, what counts is the way to its middle.
      default: return addPeriod(u.distanceToChangeBy(std::max(1.0, std::abs(u.value))));
    }
  }

  const Model& model_;
  const Snapshot& at_;
  std::span<const Condition> goals_;
  std::vector<Expr> surfaces_;
  Slopes slopes_;
};

// In the coordinates sqrt(inertia) q, a surface bends along one of them with the radius |gradient| /
// curvature.
void addRadii(std::vector<Oscillator>& oscillators, std::size_t surfaces) {
  Vector steepness(surfaces);
  for (const Oscillator& own : oscillators) {
    for (const auto& [k, along] : own.surfaces)
      steepness[k] = std::hypot(steepness[k], firstOf({std::abs(along.first) / std::sqrt(own.inertia)}));
  }
  for (Oscillator& own : oscillators) {
    for (const auto& [k, along] : own.surfaces) {
      own.reach.bends.push_back(steepness[k] * std::sqrt(own.inertia) / std::abs(2 * along.second));
      // An upright wall leans by the rounding of cos(90°), and is not met 1e16 further up.
      const bool parallel = std::abs(along.first) < kCancelled * steepness[k] * std::sqrt(own.inertia);
      if (parallel && along.second == 0) std::erase(own.reach.walls, distanceToZero(along));
    }
  }
}

// What solving for a start leaves of a zero is no speed. It, and the forces that it makes, would become
// sizes.
std::optional<Snapshot> withoutStraySpeeds(const Model& model, const Snapshot& at,
                                           const std::vector<Oscillator>& oscillators, double energy) {
  std::optional<Snapshot> tidy;
  for (std::size_t i = 0; i < oscillators.size() && model.formalism == Formalism::lagrangian; ++i) {
    const double share = oscillators[i].speed * std::sqrt(oscillators[i].inertia / energy);
    if (!(share > 0 && share < kEpsilon)) continue;
    if (!tidy) tidy = at;
    (*tidy)[model.coordinates[i].velocity] = 0;
  }
  return tidy;
}

}  // namespace

Scales scalesOf(const Model& model, const Snapshot& at, std::span<const Condition> goals) {
  Surveyor surveyor(model, at, goals);
  const Reach inTime = surveyor.reachAlong(model.time);
  std::vector<Oscillator> oscillators;
  oscillators.reserve(model.coordinates.size());
  for (const Coordinate& coordinate : model.coordinates)
    oscillators.push_back(surveyor.oscillatorOf(coordinate));
  addRadii(oscillators, surfacesOf(model).size());

  double energy = 0;
  for (const Oscillator& own : oscillators) energy = std::max(energy, own.energy());
  if (const std::optional<Snapshot> tidy = withoutStraySpeeds(model, at, oscillators, energy))
    return scalesOf(model, *tidy, goals);
  double time = leastOf({inTime.limit(), medianOf(inTime.walls)});
  double weightedLength = 0;
  for (const Oscillator& own : oscillators) {
    time = leastOf({time, own.timeOver(own.lengthWith(energy))});
    weightedLength = std::max(weightedLength, own.lengthWith(energy) * std::sqrt(own.inertia));
  }
  const bool hasTime = isSize(time);
  time = firstOf({time, 1});

  const StateLayout layout = model.layout();
  Scales scales{time, Vector(layout.size()), hasTime};
  for (std::size_t i = 0; i < oscillators.size(); ++i) {
    const Oscillator& own = oscillators[i];
    const double coasted =
        std::max(std::sqrt(2 * energy / own.inertia), own.force / own.inertia * time) * time;
    const double length =
        firstOf({own.lengthWith(energy), coasted, weightedLength / std::sqrt(own.inertia), 1});
    const double speed = length / firstOf({own.timeOver(length), time});
    scales.state[i] = length;
    scales.state[layout.velocityOf(i)] =
        firstOf({own.speedGoal, layout.holdsMomenta ? own.inertia * speed : speed, 1});
  }
  if (!model.equations.empty()) sizeByRates(model, at, surveyor.knownSizes(), scales);
  for (std::size_t i = layout.declaredStates; i < model.states.size(); ++i)
    scales.state[layout.others().first + i] = sizeOfState(model, model.states[i], at, scales);
  return scales;
}

double sizeOfState(const Model& model, const State& state, const Snapshot& at, const Scales& scales) {
  const double span = spanOf(state.rate, at, model.state(), scales.state);
  return firstOf({(std::abs(evaluate(state.rate, at)) + span) * scales.time, 1});
}

}  // namespace la
