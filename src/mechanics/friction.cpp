#include "mechanics/friction.hpp"

#include "expr/calculus.hpp"
#include "expr/conditions.hpp"
#include "expr/operators.hpp"
#include "expr/over_time.hpp"
#include "mechanics/model.hpp"
#include "mechanics/slip_space.hpp"

namespace la {
namespace {

// The axes are renewed once the normal has turned this far towards the first.
constexpr double kLargestAxisTilt = 0.5;
// A step may last longer than that damping takes, and still be stable.
constexpr double kStableShare = 0.25;

Expr sumOfSquares(const std::vector<Expr>& parts) {
  Expr total = square(parts[0]);
  for (std::size_t i = 1; i < parts.size(); ++i) total += square(parts[i]);
  return total;
}

// Of each axis in a plane. On a curved surface it falls below 1 as the normal turns.
Expr squaredAxisLength(const Friction& friction) {
  const Tuple& n = friction.normal;
  const bool flat = !n[0].uses(role::kVarying) && !n[1].uses(role::kVarying) && !n[2].uses(role::kVarying);
  return flat ? n[0].graph().constant(1) : 1 - square(dot(n, friction.mode.aim));
}

// Of the slip in a plane, times the length of the axes.
Expr scaledSpeed(const Friction& friction) { return sqrt(sumOfSquares(friction.along)); }

FrictionMode addMode(Model& model, bool planar) {
  FrictionMode mode;
  for (Expr* symbol : {&mode.phase, &mode.way, &mode.leans, &mode.side, &mode.low, &mode.high, &mode.reach,
                       &mode.bounded, &mode.free, &mode.struck})
    *symbol = model.addDiscrete(kFrictionModeName);
  if (!planar) return mode;
  for (Expr* symbol : {&mode.veers, &mode.creeps, &mode.mobility})
    *symbol = model.addDiscrete(kFrictionModeName);
  while (mode.aim.size() < 3) mode.aim.append(model.addDiscrete(kFrictionModeName));
  return mode;
}

Expr workOf(const Model& model, std::span<const Friction> frictions) {
  std::vector<Operand> powers;
  std::vector<Operand> struck;
  for (const Friction& friction : frictions) {
    powers.push_back({friction.power(model)});
    struck.push_back({friction.mode.struck});
  }
  return integralOf(model.graph->sum(powers)) + model.graph->sum(struck);
}

}  // namespace

Expr Friction::load() const {
  Expr total = given;
  for (const Expr bearer : bearers) total += (eitherSide ? mode.side * factor : factor) * bearer;
  return total;
}

Expr Friction::statedLoad() const {
  Expr total = given;
  for (const Expr bearer : bearers) total += factor * (eitherSide ? abs(bearer) : bearer);
  return total;
}

std::vector<Expr> Friction::drag() const {
  const Expr coefficient = kinetic + mode.leans * (holding - kinetic);
  if (!isPlanar()) return {-coefficient * mode.way};
  const Expr size = scaledSpeed(*this) * sqrt(squaredAxisLength(*this));
  return {-coefficient * (mode.way + gate(mode.veers, along[0] / size)),
          -coefficient * gate(mode.veers, along[1] / size)};
}

Tuple Friction::force() const {
  const std::vector<Expr> sliding = drag();
  Tuple total = kinetic.graph().constant(0);
  for (std::size_t k = 0; k < axes.size(); ++k)
    total = total + scaled(axes[k], load() * sliding[k] - multipliers[k]);
  Tuple own;
  while (own.size() < slip.size()) own.append(total[own.size()]);
  return own;
}

// On the system, so a belt that drives it has positive power.
Expr Friction::power(const Model& model) const {
  const std::vector<Expr> sliding = drag();
  const std::vector<Expr> ofSurface = atZero(along, model.velocities());
  Expr total = model.constant(0);
  for (std::size_t k = 0; k < axes.size(); ++k)
    total += load() * sliding[k] * (along[k] - ofSurface[k]) + multipliers[k] * ofSurface[k];
  return total;
}

// Across the slip, friction damps at the rate of its force over the momentum of the slip.
Expr Friction::pace() const {
  const Expr change =
      sqrt(sumOfSquares(timeDerivatives(along))) + kStableShare * mode.mobility * kinetic * load();
  return gate(mode.veers, change / scaledSpeed(*this));
}

void addFriction(Model& model, Friction friction) {
  Tuple slip = friction.slip;
  if (slip.size() == 2) slip.append(model.constant(0));
  if (!slip.isVector()) friction.axes = {model.constant(1)};
  if (slip.isVector() && !friction.normal.isKnown()) {
    const SlipSpace space = slipSpaceOf(model, friction, slip);
    friction.normal = space.normal;
    if (space.line.isKnown()) friction.axes = {space.line};
  }
  friction.mode = addMode(model, friction.axes.empty());
  if (friction.axes.empty()) {
    // These have one length and no pole, wherever the normal goes while the contact is open.
    const Tuple& n = friction.normal;
    const Tuple& aim = friction.mode.aim;
    friction.axes = {aim - scaled(n, dot(n, aim)), cross(n, aim)};
  }
  for (const Tuple& axis : friction.axes) {
    friction.along.push_back(dot(axis, slip));
    friction.multipliers.push_back(
        model.addUnknown(friction.name + "_grip" + std::to_string(friction.along.size())));
  }
  for (const char* ending : {"_friction", "_slip"}) {
    if (slip.isVector() && !friction.ofCollision && !model.find(friction.name + ending))
      model.compounds.addVector(friction.name + ending, friction.slip.size());
  }
  model.frictions.push_back(std::move(friction));
}

std::size_t groupSize(const std::vector<Friction>& frictions, std::size_t first) {
  const std::string& name = frictions[first].name;
  if (first > 0 && frictions[first - 1].name == name) return 0;
  std::size_t end = first + 1;
  while (end < frictions.size() && frictions[end].name == name) ++end;
  return end - first;
}

std::vector<FrictionLimit> limitsOf(const Friction& friction) {
  using Kind = FrictionLimit::Kind;
  const FrictionMode& mode = friction.mode;
  const Expr bound = mode.reach * friction.holding * friction.load();
  const Expr forward = mode.way * friction.along[0];
  const auto whileBounded = [&](Expr room) { return mode.free + gate(mode.bounded, room); };
  std::vector<FrictionLimit> limits;
  if (friction.isPlanar()) {
    const Expr length = squaredAxisLength(friction);
    limits = {{Kind::slip, forward + gate(mode.veers, scaledSpeed(friction)) + mode.low},
              {Kind::escape, square(mode.high) - mode.creeps * sumOfSquares(friction.along)},
              {Kind::upper, whileBounded(square(bound) - length * sumOfSquares(friction.multipliers))}};
    if (!length.isConstant())
      limits.push_back({Kind::aim, 1 + square(mode.side) * (length - 1) / kLargestAxisTilt});
  } else {
    limits = {{Kind::slip, forward + mode.low},
              {Kind::escape, mode.high - mode.leans * forward},
              {Kind::upper, whileBounded(bound - friction.multipliers[0])},
              {Kind::lower, whileBounded(bound + friction.multipliers[0])}};
  }
  if (friction.eitherSide) limits.push_back({Kind::side, mode.side * friction.bearers[0]});
  for (const Expr formula :
       {friction.given, friction.factor, friction.kinetic, friction.holding - friction.kinetic}) {
    if (formula.uses(role::kVarying)) limits.push_back({Kind::sound, square(mode.side) * formula});
  }
  return limits;
}

std::vector<FrictionColumn> frictionColumns(const Model& model) {
  using Kind = FrictionColumn::Kind;
  std::vector<FrictionColumn> columns;
  for (std::size_t i = 0; i < model.frictions.size(); ++i) {
    const Friction& friction = model.frictions[i];
    for (const Kind kind : {Kind::force, Kind::slip}) {
      for (std::size_t part = 0; part < friction.slip.size() && !friction.ofCollision; ++part) {
        std::string name = friction.name + (kind == Kind::force ? "_friction" : "_slip");
        if (friction.slip.isVector()) name += kComponentSuffixes.at(part);
        columns.push_back({std::move(name), kind, i, part});
      }
    }
    if (groupSize(model.frictions, i) > 0) columns.push_back({friction.name + "_work", Kind::work, i});
  }
  if (!columns.empty()) columns.push_back({"friction_work", Kind::work, model.frictions.size()});
  return columns;
}

Expr formulaOf(const Model& model, const FrictionColumn& column) {
  if (column.owner == model.frictions.size()) return workOf(model, model.frictions);
  const Friction& friction = model.frictions[column.owner];
  if (column.kind == FrictionColumn::Kind::work)
    return workOf(model, {&friction, groupSize(model.frictions, column.owner)});
  return (column.kind == FrictionColumn::Kind::force ? friction.force() : friction.slip)[column.part];
}

}  // namespace la
