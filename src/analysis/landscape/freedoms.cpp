#include "analysis/landscape/freedoms.hpp"

#include <algorithm>

#include "analysis/starts.hpp"
#include "analysis/witnesses.hpp"
#include "expr/error.hpp"
#include "expr/operators.hpp"
#include "mechanics/glossary.hpp"

namespace la::landscape {
namespace {

// Each pair of coordinates is tried for a symmetry.
constexpr std::size_t kMostCoordinates = 12;

[[noreturn]] void refuseModel(const std::string& reason) { throw ScenarioError("model", reason); }

bool rolls(const Model& model) {
  return std::ranges::any_of(model.constraints, [](const Constraint& one) { return !one.holonomic; });
}

void requirePlainModel(const Model& model) {
  const std::size_t n = model.coordinates.size();
  if (n > kMostCoordinates)
    refuseModel("this system has " + std::to_string(n) + " coordinates, too many to draw a potential over");
  if (model.hasPassingConstraints())
    refuseModel("a constraint holds only for a while, so no one potential describes the motion");
  if (model.hasFunction && !model.states.empty()) {
    refuseModel("the motion also depends on " + model.states[0].quantity.name +
                ", which is no coordinate, so no potential describes it");
  }
  const bool isPlanar = model.layout().size() == 2 && model.constraints.empty();
  if (!isPlanar && (!model.hasFunction || n == 0))
    refuseModel("equations alone give no potential, and a phase portrait needs a state of just two numbers");
}

// Whether a formula changes with the time alone. A derivative does not see a jump.
bool isTimed(Expr formula, const Model& model, const Witnesses& witnesses) {
  if (!formula.uses(role::kTime)) return false;
  const auto jumps = [](Expr node) { return isFlat(node->op) && node.uses(role::kTime); };
  return std::ranges::any_of(reachable(formula), jumps) ||
         !witnesses.vanishes(derivative(formula, model.time));
}

// The constraints and the gaps.
std::vector<Expr> boundsOf(const Model& model) {
  std::vector<Expr> formulas;
  formulas.reserve(model.constraints.size() + model.contacts.size());
  for (const Constraint& constraint : model.constraints) formulas.push_back(constraint.residual);
  for (const Contact& contact : model.contacts) formulas.push_back(contact.gap);
  return formulas;
}

void requireSteady(const Model& model, const Witnesses& witnesses) {
  const auto timed = [&](Expr formula) { return isTimed(formula, model, witnesses); };
  if (std::ranges::any_of(model.typedResiduals(), timed))
    refuseModel("the equations change with time, so no one phase portrait describes the motion");
  if (timed(model.function))
    refuseModel("the energy's formula changes with time, so no one potential describes the motion");
  if (std::ranges::any_of(boundsOf(model), timed))
    refuseModel("a constraint or a wall moves, so no one potential describes the motion");
}

Symmetry shiftOf(const Model& model, std::size_t index) {
  const Coordinate& coordinate = model.coordinates[index];
  return {{index}, {{coordinate.position, model.constant(1)}}, model.momenta()[index], coordinate.velocity};
}

Symmetry turnOf(const Model& model, std::size_t i, std::size_t j) {
  const std::vector<Expr> state = model.state();
  const std::vector<Expr> p = model.momenta();
  const Expr x = state[i];
  const Expr y = state[j];
  const Expr u = state[model.layout().velocityOf(i)];
  const Expr v = state[model.layout().velocityOf(j)];
  return {{i, j}, {{x, -y}, {y, x}, {u, -v}, {v, u}}, x * p[j] - y * p[i], x * v - y * u};
}

Expr changeAlong(const Symmetry& symmetry, Expr formula) {
  return directionalDerivatives({&formula, 1}, symmetry.direction)[0];
}

// The witnesses have every contact open, so gaps and slips are asked apart.
bool isSymmetry(const Symmetry& symmetry, const Model& model, const Witnesses& witnesses) {
  const auto isKept = [&](Expr formula) { return witnesses.vanishes(changeAlong(symmetry, formula)); };
  if (!isKept(model.function) || !std::ranges::all_of(boundsOf(model), isKept)) return false;
  for (const Friction& friction : model.frictions) {
    for (const Expr slip : friction.slip.parts()) {
      const auto slips = [&](std::size_t i) { return dependsOn(slip, model.coordinates[i].velocity); };
      if (std::ranges::any_of(symmetry.coordinates, slips)) return false;
    }
  }
  const std::vector<Expr> forces = appliedForces(model);
  Expr power = model.constant(0);
  for (std::size_t i = 0; i < forces.size(); ++i) power += forces[i] * model.coordinates[i].velocity;
  return isKept(inState(model, power)) && witnesses.vanishes(timeDerivative(symmetry.momentum));
}

std::vector<std::size_t> untouchedBy(const std::vector<Symmetry>& symmetries, const Model& model) {
  std::vector<std::size_t> left = firstIndices(model.coordinates.size());
  for (const Symmetry& symmetry : symmetries) {
    for (const std::size_t index : symmetry.coordinates) std::erase(left, index);
  }
  return left;
}

// Shifts, and one turn of other coordinates: these commute, so that all can be removed together.
Task<std::vector<Symmetry>> findSymmetries(const Model& model, const Witnesses& witnesses) {
  std::vector<Symmetry> found;
  const std::size_t n = model.coordinates.size();
  if (!model.hasFunction || rolls(model)) co_return found;
  for (std::size_t i = 0; i < n; ++i) {
    if (isSymmetry(shiftOf(model, i), model, witnesses)) found.push_back(shiftOf(model, i));
    co_await kPause;
  }
  // A rotation vector turns with a symmetric body too, but changes chart on the way.
  const bool changesChart = std::ranges::any_of(model.bodies, [&](const RigidBody& body) {
    return static_cast<bool>(model.find(body.name + "_rotation_x"));
  });
  if (changesChart || n <= found.size() + model.constraints.size() + 1) co_return found;
  const std::vector<std::size_t> left = untouchedBy(found, model);
  for (std::size_t second = 1; second < left.size(); ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      co_await kPause;
      const Symmetry turn = turnOf(model, left[first], left[second]);
      if (!isSymmetry(turn, model, witnesses)) continue;
      found.push_back(turn);
      co_return found;
    }
  }
  co_return found;
}

class ChartFinder {
 public:
  ChartFinder(const Model& model, const std::vector<Symmetry>& symmetries)
      : model_(model), symmetries_(symmetries), glossary_(model), left_(untouchedBy(symmetries, model)) {}

  [[nodiscard]] Readout named(const std::string& name) const {
    const GlossaryEntry entry = glossary_.lookUp(name);
    return {name, model_.find(name), entry.quantity.unit, entry.isAngle()};
  }

  [[nodiscard]] std::vector<Readout> coordinatesAndRadius() const {
    std::vector<Readout> readings;
    readings.reserve(left_.size() + 1);
    for (const std::size_t index : left_) readings.push_back(coordinate(index));
    if (symmetries_.empty() || symmetries_.back().coordinates.size() < 2) return readings;
    const Readout x = coordinate(symmetries_.back().coordinates[0]);
    const Readout y = coordinate(symmetries_.back().coordinates[1]);
    readings.push_back(byOwnName(
        {"sqrt(" + x.text + "^2 + " + y.text + "^2)", sqrt(square(x.formula) + square(y.formula)), x.unit}));
    readings.back().isRadius = true;
    return readings;
  }

  // Along the one curve that constraints leave: a built-in's own variable, the angle round a circle, or else
  // a coordinate.
  [[nodiscard]] std::vector<std::vector<Readout>> alongCurve(const Witnesses& witnesses) const {
    std::vector<std::vector<Readout>> charts;
    for (const StartName& name : model_.startNames) {
      if (model_.begin && !isRate(name)) charts.push_back({named(name.quantity.name)});
    }
    for (std::size_t second = 1; second < left_.size(); ++second) {
      for (std::size_t first = 0; first < second; ++first) {
        if (!isCircle(turnOf(model_, left_[first], left_[second]), witnesses)) continue;
        const Readout x = coordinate(left_[first]);
        const Readout y = coordinate(left_[second]);
        charts.push_back({byOwnName(
            {"atan2(" + x.text + ", -" + y.text + ")", atan2(x.formula, -y.formula), "rad", true})});
      }
    }
    for (const Readout& reading : coordinatesAndRadius()) charts.push_back({reading});
    return charts;
  }

 private:
  [[nodiscard]] Readout coordinate(std::size_t index) const {
    return named(model_.coordinates[index].quantity.name);
  }

  [[nodiscard]] Readout byOwnName(Readout reading) const {
    const auto own = std::ranges::find(model_.definitions, reading.formula, &Definition::formula);
    if (own != model_.definitions.end()) reading.text = own->quantity.name;
    return reading;
  }

  [[nodiscard]] bool isCircle(const Symmetry& turn, const Witnesses& witnesses) const {
    return std::ranges::any_of(model_.constraints, [&](const Constraint& constraint) {
      return constraint.holonomic && dependsOn(constraint.residual, turn.direction[0].from) &&
             witnesses.vanishes(changeAlong(turn, constraint.residual));
    });
  }

  const Model& model_;
  const std::vector<Symmetry>& symmetries_;
  Glossary glossary_;
  std::vector<std::size_t> left_;
};

std::vector<std::vector<Readout>> chartsOf(const Model& model, const std::vector<Symmetry>& symmetries,
                                           const Witnesses& witnesses) {
  const ChartFinder finder(model, symmetries);
  const std::size_t n = model.coordinates.size();
  if (n == 0)
    return {{finder.named(model.states[0].quantity.name), finder.named(model.states[1].quantity.name)}};
  const std::size_t count = n - std::min(n, model.constraints.size() + symmetries.size());
  if (count == 0 && !symmetries.empty())
    refuseModel("every free coordinate is cyclic: the momenta are constant, and the potential is flat");
  if (count == 0) refuseModel("there are as many constraints as coordinates, so no potential is drawn");
  if (count > 1 && rolls(model))
    refuseModel("constraints on the velocities steer this system, so no potential describes its motion");
  if (count > 2) {
    refuseModel("this system has " + std::to_string(count) + " degrees of freedom" +
                (symmetries.empty() ? "" : " besides its cyclic ones") +
                ", and a potential can be drawn over one or two");
  }
  if (model.constraints.empty()) return {finder.coordinatesAndRadius()};
  if (count == 2) {
    refuseModel(
        "the constraints leave two degrees of freedom, and their potential is drawn only for a model that is "
        "written in two such coordinates");
  }
  return finder.alongCurve(witnesses);
}

}  // namespace

Task<Freedoms> findFreedoms(const Simulation& start) {
  const Model& model = *start.scenario().model;
  requirePlainModel(model);
  const Witnesses witnesses(start);
  requireSteady(model, witnesses);
  Freedoms freedoms;
  freedoms.symmetries = co_await findSymmetries(model, witnesses);
  freedoms.charts = chartsOf(model, freedoms.symmetries, witnesses);
  for (const Expr force : appliedForces(model)) {
    if (witnesses.vanishes(force) && !force->conditional) continue;
    freedoms.isForced = true;
    freedoms.isDriven = freedoms.isDriven || isTimed(force, model, witnesses);
  }
  for (const Friction& friction : model.frictions) {
    freedoms.isForced = true;
    if (!friction.bearers.empty() || friction.slip.size() > 1 || friction.slip[0].uses(role::kTime) ||
        friction.given.uses(role::kTime | role::kUnknown))
      freedoms.isDriven = true;
  }
  co_return freedoms;
}

}  // namespace la::landscape
