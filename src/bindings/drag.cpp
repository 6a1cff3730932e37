#include "bindings/bind.hpp"
#include "bindings/stage.hpp"
#include "expr/operators.hpp"
#include "expr/over_time.hpp"
#include "simulation/start.hpp"

#include <algorithm>

namespace la {
namespace {

using emscripten::val;

// A free body that meets another would tip over to give way. It keeps its attitude, unless that is asked for
// or tied.
std::vector<Expr> attitudesToKeep(const Model& model, const std::vector<Condition>& goals) {
  std::vector<Expr> axes;
  for (const RigidBody& body : model.bodies) {
    if (!std::ranges::all_of(body.centre.parts(), [](Expr part) { return part->op == Op::symbol; })) continue;
    for (std::size_t i = 0; i < body.centre.size(); ++i)
      axes.insert(axes.end(), {body.axes[0][i], body.axes[1][i]});
  }
  std::vector<Expr> kept = symbolsBehind(std::move(axes), role::kCoordinate);
  const auto release = [&](Expr formula) {
    for (const Expr symbol : symbolsBehind({formula}, role::kCoordinate)) std::erase(kept, symbol);
  };
  for (const Condition& goal : goals) release(goal.formula);
  for (const Constraint& constraint : model.constraints) release(constraint.residual);
  return kept;
}

// A free body's rates are those of its rotation vector. Kept as they are, they would mean another spin.
void carrySpin(const Model& model, const std::string& name, const Snapshot& from, Snapshot& to) {
  const auto body = std::ranges::find(model.bodies, name, &RigidBody::name);
  if (body == model.bodies.end() || !model.find(name + "_rotation_x") || !model.constraints.empty()) return;
  std::vector<Condition> spins(3);
  for (std::size_t i = 0; i < spins.size(); ++i) {
    const Expr own = dot(body->omega, body->axes.at(i));
    spins[i] = {own, evaluate(own, from)};
  }
  const SearchSpace rates(model, symbolsBehind({spins[0].formula, spins[1].formula}, role::kVelocity), to);
  satisfy(Conditions(rates, spins), to);
}

val steeredStart(const std::optional<DragTarget>& target, Motion& motion, const std::string& body) {
  const Trajectory& trajectory = motion.trajectory();
  if (!target || target->model != trajectory.scenario().model) return val::null();

  std::vector<Condition> goals;
  const auto& [px, py, pz] = target->position;
  for (const auto& [direction, value] : target->rows) {
    goals.push_back({direction.x * px + direction.y * py + direction.z * pz, value});
  }
  Snapshot start =
      steerStart(trajectory.model(), trajectory.start(), goals, attitudesToKeep(trajectory.model(), goals));
  carrySpin(trajectory.model(), body, trajectory.start(), start);
  val initial = val::object();
  for (const StartName& name : trajectory.model().startNames)
    initial.set(name.quantity.name, start[name.symbol] + 0.0);
  return initial;
}

val dragStart(const BoundStage& stage, Motion& motion, const std::string& body, double x, double y) {
  return steeredStart(stage.stage().dragTarget(body, {x, y}), motion, body);
}

val turnStart(const BoundStage& stage, Motion& motion, const std::string& body, double x, double y) {
  return steeredStart(stage.stage().turnTarget(body, {x, y}), motion, body);
}

EMSCRIPTEN_BINDINGS(drag) {
  bindFunction<&dragStart>("dragStart");
  bindFunction<&turnStart>("turnStart");
}

}  // namespace
}  // namespace la
