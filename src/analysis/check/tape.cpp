#include "analysis/check/tape.hpp"

#include <algorithm>
#include <cmath>

namespace la::check {
namespace {

// Some thousands of roundings, as the points are themselves solved for.
constexpr double kVanishingShare = 0x1p-38;
// A function's slope is taken over this share of its argument's size.
constexpr double kNudge = 0x1p-40;

}  // namespace

bool Sized::exists() const { return std::isfinite(value) && std::isfinite(size); }

bool Sized::vanishes() const { return exists() && std::abs(value) <= kVanishingShare * size; }

Tape::Tape(std::vector<Expr> formulas) : formulas_(std::move(formulas)), nodes_(reachable(formulas_)) {
  std::uint32_t last = 0;
  for (const Expr formula : formulas_) last = std::max(last, formula->id);
  values_.resize(last + 1);
  sizes_.resize(last + 1);
}

double Tape::sizeOfProduct(Expr node) const {
  double product = 1;
  double size = 0;
  for (const auto [factor, exponent] : node->operands) {
    const double base = std::abs(values_[factor->id]);
    const double power = std::pow(base, exponent);
    size = size * power + product * std::abs(exponent) * std::pow(base, exponent - 1) * sizes_[factor->id];
    product *= power;
  }
  return size;
}

double Tape::sizeOf(Expr node) const {
  if (node->op == Op::product) return sizeOfProduct(node);
  const double value = values_[node->id];
  double size = std::abs(node->op == Op::sum ? node->value : value);
  if (node->op == Op::sum) {
    for (const auto [term, weight] : node->operands) size += std::abs(weight) * sizes_[term->id];
    return size;
  }
  if (node->operands.empty() || isFlat(node->op)) return size;
  const std::uint32_t first = node.operand(0)->id;
  const std::uint32_t second = node->operands.back().expr->id;
  if (node->op == Op::gate) return values_[first] == 0 ? 0 : sizes_[second];
  const auto addShift = [&](double moved) {
    size += std::isfinite(moved) ? std::abs(moved - value) / kNudge : 0;
  };
  addShift(applyToNumbers(node->op, values_[first] + kNudge * sizes_[first], values_[second]));
  if (node->op < Op::sqrt)
    addShift(applyToNumbers(node->op, values_[first], values_[second] + kNudge * sizes_[second]));
  return size;
}

double Tape::changedValue(const Place& place, double factor) const {
  const auto [node, operand] = place;
  if (node->op != Op::sum) return applyToNumbers(node->op, factor * values_[node.operand()->id]);
  const double term = operand < node->operands.size()
                          ? node->operands[operand].weight * values_[node.operand(operand)->id]
                          : node->value;
  return values_[node->id] + (factor - 1) * term;
}

void Tape::evaluate(const SizedPoint& point, const Place& changed, double factor) {
  for (const Expr node : nodes_) {
    values_[node->id] = evaluateNode(node, values_, point.values);
    sizes_[node->id] = node->op == Op::symbol ? point.sizes[node] : sizeOf(node);
    if (node == changed.node) values_[node->id] = changedValue(changed, factor);
  }
}

Sized Tape::at(const SizedPoint& point, const Place& changed, double factor) {
  evaluate(point, changed, factor);
  return (*this)[0];
}

Sized Tape::operator[](std::size_t formula) const {
  return {values_[formulas_[formula]->id], sizes_[formulas_[formula]->id]};
}

}  // namespace la::check
