#include "language/dimensions.hpp"

#include <cmath>
#include <numbers>
#include <vector>

namespace la {

namespace {

bool isInTwentyFourths(double number) {
  const double count = std::round(24 * number);
  return count >= 1 && count <= 48 && std::abs(24 * number - count) < 1e-12;
}

// The f of initial(f) or integral(f).
Expr sourceOf(Expr node) { return node->op == Op::symbol ? node.graph().symbolOf(node).source : Expr{}; }

}  // namespace

bool isBareFactor(double number) {
  return isInTwentyFourths(std::abs(number)) || isInTwentyFourths(std::abs(number) / std::numbers::pi);
}

void Dimensions::declare(Expr formula, const Unit& unit) {
  declared_[formula->id] = InferredUnit{unit, formula.uses(role::kParameter)};
}

// Iterative, as formulas can be very deep. Unlike `reachable`, it stops at the nodes that it knows.
std::optional<InferredUnit> Dimensions::of(Expr formula) {
  std::vector<Expr> pending{formula};
  while (!pending.empty()) {
    const Expr node = pending.back();
    const std::size_t waiting = pending.size();
    if (inferred_.contains(node->id)) {
      pending.pop_back();
      continue;
    }
    for (const Operand& operand : node->operands) {
      if (!inferred_.contains(operand.expr->id)) pending.push_back(operand.expr);
    }
    const Expr source = sourceOf(node);
    if (source && !inferred_.contains(source->id)) pending.push_back(source);
    if (pending.size() > waiting) continue;
    const auto declared = declared_.find(node->id);
    inferred_[node->id] = declared != declared_.end() ? declared->second : ofNode(node);
  }
  return known(formula);
}

std::optional<InferredUnit> Dimensions::ofNode(Expr node) const {
  switch (node->op) {
    case Op::sum:
    case Op::min:
    case Op::max:
    case Op::abs: return ofTerms(node);
    case Op::product: return ofFactors(node);
    case Op::sqrt: return ofPower(node.operand(), 0.5);
    case Op::power:
      if (node.operand(1).isConstant()) return ofPower(node.operand(), node.operand(1)->value);
      if (const auto base = known(node.operand()); base && sameUnit(base->unit, {})) return InferredUnit{};
      return {};
    case Op::asin:
    case Op::acos:
    case Op::atan:
    case Op::atan2: return InferredUnit{kRadian};
    case Op::sign:
    case Op::step:
    case Op::erf:
    case Op::ellipk:
    case Op::ellipe: return InferredUnit{};
    case Op::gate: return known(node.operand(1));
    case Op::symbol: return ofSource(node);
    default:
      return node->op >= Op::exp && node->op <= Op::atanh ? std::optional(InferredUnit{}) : std::nullopt;
  }
}

std::optional<InferredUnit> Dimensions::ofSource(Expr symbol) const {
  std::optional<InferredUnit> found = sourceOf(symbol) ? known(sourceOf(symbol)) : std::nullopt;
  if (found && symbol.uses(role::kIntegral)) found->unit = times(found->unit, kSecond);
  return found;
}

std::optional<InferredUnit> Dimensions::ofTerms(Expr node) const {
  // Nobody declared the time's unit, and in `2 - t` it has a rate of 1.
  if (node->op == Op::sum && node->value != 0 && node->roles == role::kTime) return {};
  std::optional<InferredUnit> all;
  for (const auto& [expr, weight] : node->operands) {
    std::optional<InferredUnit> term = known(expr);
    if (!term || !isBareFactor(weight)) continue;
    term->hasNumber = term->hasNumber || std::abs(weight) != 1;
    if (!all) all = term;
    if (!sameUnit(all->unit, term->unit)) return {};
    if (all->unit.angle != term->unit.angle) all->unit.angle = 0;
    all->hasParameter = all->hasParameter || term->hasParameter;
    all->hasNumber = all->hasNumber && term->hasNumber;
  }
  return all;
}

std::optional<InferredUnit> Dimensions::ofFactors(Expr node) const {
  InferredUnit all;
  for (const auto& [expr, weight] : node->operands) {
    const std::optional<InferredUnit> factor = known(expr);
    if (!factor) return {};
    all = {times(all.unit, factor->unit, weight), all.hasParameter || factor->hasParameter,
           all.hasNumber || factor->hasNumber};
  }
  if (!std::isnormal(all.unit.factor)) return {};
  return all;
}

std::optional<InferredUnit> Dimensions::ofPower(Expr base, double exponent) const {
  std::optional<InferredUnit> power = known(base);
  if (power) power->unit = times({}, power->unit, exponent);
  return power && std::isnormal(power->unit.factor) ? power : std::nullopt;
}

}  // namespace la
