#include "mechanics/rows.hpp"

#include "expr/calculus.hpp"
#include "expr/conditions.hpp"
#include "expr/error.hpp"
#include "expr/operators.hpp"
#include "mechanics/equations.hpp"
#include "mechanics/model.hpp"
#include "mechanics/switches.hpp"

#include <algorithm>

namespace la {
namespace {

constexpr std::size_t kMaxGradientEntries = 120'000;

std::vector<Component> nonZeroComponents(const std::vector<Expr>& values) {
  std::vector<Component> components;
  for (std::uint32_t i = 0; i < values.size(); ++i) {
    if (!values[i].is(0)) components.push_back({i, values[i]});
  }
  return components;
}

// Whether a condition, a floor or the like jumps with this switch.
bool decides(Expr picker, const std::vector<Expr>& nodes) {
  return std::any_of(nodes.begin(), nodes.end(), [&](Expr node) {
    return (node->op == Op::step || node->op == Op::gate) && turnsOn(node.operand(), picker);
  });
}

// A condition is not linear in its sign, but half the difference of its two sides serves as well.
std::vector<Component> halfJumps(const std::vector<Expr>& residuals, Expr picker) {
  const auto onSide = [&](double side) {
    const Replacement branch{picker, picker.graph().constant(side)};
    return substitute(residuals, {&branch, 1});
  };
  std::vector<Expr> jumps = onSide(1);
  const std::vector<Expr> below = onSide(-1);
  for (std::size_t i = 0; i < jumps.size(); ++i) jumps[i] = (jumps[i] - below[i]) / 2;
  return nonZeroComponents(jumps);
}

// A mixture of two sides is linear only if they have the same coefficients of the unknowns.
bool switchesInertia(const std::vector<Expr>& residuals, const std::vector<Expr>& unknowns, Expr picker) {
  return std::ranges::any_of(residuals, [&](Expr residual) {
    return turnsOn(residual, picker) && std::ranges::any_of(gradient(residual, unknowns), [&](Expr slope) {
             return turnsOn(slope, picker);
           });
  });
}

// Where both sides of a switch u = 0 push the motion back, it stays on the switch, under the mixture of the
// two sides' forces that keeps it there (Filippov). The residuals R are linear in sign(u), so that mixture is
// R + shift dR/dsign: one more row, whose direction of force need not be its gradient.
void appendSwitchRows(const Model& model, std::vector<Row>& rows) {
  if (model.forceSwitches.empty()) return;
  std::vector<Replacement> shifted;
  std::vector<Expr> shifts;
  for (const auto& [picker, shift, stuck] : model.forceSwitches) {
    shifted.push_back({picker, picker + shift});
    shifts.push_back(shift);
  }
  std::vector<Expr> unknowns = timeDerivatives(model.driven());
  for (const Constraint& constraint : model.constraints) unknowns.push_back(constraint.multiplier);
  const std::vector<Expr> whole = motionResiduals(model, model.function, false);
  const std::vector<Expr> plain = atZero(whole, unknowns);
  const std::vector<Expr> residuals = substitute(plain, shifted);
  std::vector<std::vector<Component>> directions(shifts.size());
  std::vector<bool> linear(shifts.size(), true);
  for (std::uint32_t i = 0; i < residuals.size(); ++i) {
    if (!residuals[i].uses(role::kUnknown)) continue;
    const std::vector<Expr> slopes = gradient(residuals[i], shifts);
    const std::vector<Expr> unshifted = atZero(slopes, shifts);
    for (std::size_t k = 0; k < shifts.size(); ++k) {
      if (slopes[k].is(0)) continue;
      if (dependsOn(slopes[k], shifts[k])) linear[k] = false;
      directions[k].push_back({i, unshifted[k]});
    }
  }
  const std::vector<Expr> nodes = reachable(plain);
  const std::vector<Expr> switches = switchesIn(model.dynamicsFormulas());
  const std::vector<Expr> awake = wakingConditions(model.dynamicsFormulas(), switches);
  for (std::size_t k = 0; k < shifts.size(); ++k) {
    const Expr picker = model.forceSwitches[k].picker;
    const bool decisive = decides(picker, nodes);
    if (decisive) {
      // The far side's force is not known while a switch of it sleeps.
      linear[k] = std::none_of(awake.begin(), awake.end(), [&](Expr when) { return turnsOn(when, picker); });
      directions[k] = halfJumps(plain, picker);
    }
    const Expr when = awake[std::find(switches.begin(), switches.end(), picker) - switches.begin()];
    const Expr u = gate(when, picker.operand());
    const bool onVelocity = picker.uses(role::kVelocity | role::kDeclared);
    if (!model.equations.empty() && switchesInertia(whole, unknowns, picker)) continue;
    if (!linear[k] || directions[k].empty() || (!onVelocity && picker.uses(role::kState))) continue;
    rows.push_back({onVelocity ? RowKind::velocitySwitch : RowKind::positionSwitch,
                    k,
                    onVelocity ? model.constant(0) : u,
                    onVelocity ? u : timeDerivative(u),
                    shifts[k],
                    {},
                    std::move(directions[k]),
                    decisive ? model.forceSwitches[k].stuck : Expr{}});
  }
}

}  // namespace

void limitEntries(std::size_t count, std::size_t limit, const char* matrix) {
  if (count <= limit) return;
  throw ScenarioError("", std::string("the model is too large: the entries of ") + matrix +
                              " that are not 0 pass the limit of " + std::to_string(limit));
}

Expr Row::load(Expr component) const {
  return stuck ? gate(stuck, multiplier * component) : multiplier * component;
}

std::vector<Row> rowsOf(const Model& model) {
  std::vector<Row> rows;
  const std::vector<Expr> rates = constraintRates(model);
  for (std::size_t i = 0; i < rates.size(); ++i) {
    const auto& [name, residual, multiplier, holonomic, field, condition, on] = model.constraints[i];
    rows.push_back({holonomic ? RowKind::constraint : RowKind::velocityConstraint, i,
                    holonomic ? residual : model.constant(0), rates[i], multiplier});
    rows.back().on = on;
  }
  for (std::size_t i = 0; i < model.contacts.size(); ++i) {
    for (const auto& [gap, force] : model.contacts[i].facets)
      rows.push_back({RowKind::contact, i, -gap, timeDerivative(-gap), force});
  }
  for (std::size_t i = 0; i < model.frictions.size(); ++i) {
    const Friction& friction = model.frictions[i];
    for (std::size_t k = 0; k < friction.along.size(); ++k)
      rows.push_back({RowKind::friction, i, model.constant(0), friction.along[k], friction.multipliers[k]});
  }
  appendSwitchRows(model, rows);
  const std::vector<Expr> positions = model.positions();
  const std::vector<Expr> velocities = model.driven();
  std::size_t entries = 0;
  for (Row& row : rows) {
    const bool onVelocity = row.kind == RowKind::velocityConstraint || row.kind == RowKind::velocitySwitch ||
                            row.kind == RowKind::friction;
    row.gradient = nonZeroComponents(onVelocity ? gradient(row.velocityError, velocities)
                                                : gradient(row.positionError, positions));
    if (!row.isSwitch()) {
      // To the row's force, as to the Lagrangian, a state is a given function of time.
      row.direction = row.gradient;
      std::erase_if(row.direction,
                    [&](const Component& part) { return part.coordinate >= positions.size(); });
    }
    entries += row.gradient.size();
    limitEntries(entries, kMaxGradientEntries, "the gradients of its constraints and contacts");
  }
  return rows;
}

std::vector<RowStatus> freeStatus(const std::vector<Row>& rows, const Snapshot& values) {
  std::vector<RowStatus> status;
  status.reserve(rows.size());
  for (const Row& row : rows)
    status.push_back(row.isPermanent() && (!row.on || values[row.on] != 0) ? RowStatus::holding
                     : row.isSwitch()                                      ? RowStatus::sliding
                                                                           : RowStatus::off);
  return status;
}

std::vector<std::size_t> holdingRows(const std::vector<RowStatus>& status) {
  std::vector<std::size_t> rows;
  for (std::size_t i = 0; i < status.size(); ++i) {
    if (status[i] == RowStatus::holding) rows.push_back(i);
  }
  return rows;
}

}  // namespace la
