#include "language/tuple.hpp"

#include <algorithm>
#include <vector>

#include "expr/calculus.hpp"
#include "expr/operators.hpp"

namespace la {
namespace {

Tuple combined(const Tuple& a, const Tuple& b, double weight) {
  Tuple sum;
  for (std::size_t i = 0; i < std::max(a.size(), b.size()); ++i) sum.append(a[i] + weight * b[i]);
  return sum;
}

Expr onlyVelocityIn(const Tuple& a) {
  Expr found;
  for (const Expr node : reachable(a.parts())) {
    if (node->op != Op::symbol || !node.uses(role::kVelocity)) continue;
    if (found) return {};
    found = node;
  }
  return found;
}

}  // namespace

std::string describeSize(std::size_t size) {
  return size == 1 ? "a number" : "a vector of " + std::to_string(size) + " components";
}

std::size_t componentIn(std::string_view name) {
  std::size_t part = 0;
  while (part < kComponentSuffixes.size() && !name.ends_with(kComponentSuffixes[part])) ++part;
  return part;
}

Tuple operator+(const Tuple& a, const Tuple& b) { return combined(a, b, 1); }
Tuple operator-(const Tuple& a, const Tuple& b) { return combined(a, b, -1); }

Tuple scaled(const Tuple& a, Expr factor) {
  Tuple product;
  for (const Expr part : a.parts()) product.append(part * factor);
  return product;
}

Tuple rateOf(const Tuple& a) {
  Tuple rate;
  for (const Expr part : timeDerivatives(a.parts())) rate.append(part);
  return rate;
}

Expr dot(const Tuple& a, const Tuple& b) {
  std::vector<Operand> terms(std::max(a.size(), b.size()));
  for (std::size_t i = 0; i < terms.size(); ++i) terms[i].expr = a[i] * b[i];
  return a[0].graph().sum(terms);
}

Tuple cross(const Tuple& a, const Tuple& b) {
  const auto minor = [&](std::size_t i, std::size_t j) { return a[i] * b[j] - a[j] * b[i]; };
  return a.size() == 2 ? Tuple(minor(0, 1)) : Tuple(minor(1, 2), minor(2, 0), minor(0, 1));
}

// A vector that keeps to one line passes through 0, where its length has a corner. Written with abs, as in
// |q' u| = |q'| |u|, the corner is an event.
Expr lengthOf(const Tuple& a) {
  const std::span<const Expr> parts = a.parts();
  const auto isZero = [](Expr part) { return part.is(0); };
  if (std::count_if(parts.begin(), parts.end(), isZero) + 1 == std::ssize(parts))
    return abs(*std::find_if_not(parts.begin(), parts.end(), isZero));
  if (const Expr speed = onlyVelocityIn(a)) {
    Tuple along;
    for (const Expr part : parts) along.append(derivative(part, speed));
    const std::vector<Expr> atRest = atZero(parts, {&speed, 1});
    if (!onlyVelocityIn(along) && std::all_of(atRest.begin(), atRest.end(), isZero))
      return abs(speed) * lengthOf(along);
  }
  return sqrt(dot(a, a));
}

Expr evenPowerOfLength(Expr length, double exponent) {
  if (length->op == Op::sqrt) return pow(length.operand(), exponent / 2);
  if (length->op == Op::abs) return pow(length.operand(), exponent);
  if (length->op == Op::sum && length->operands.size() == 1 && length->value == 0) {
    return pow(length.graph().constant(length->operands[0].weight), exponent) *
           evenPowerOfLength(length.operand(), exponent);
  }
  if (length->op != Op::product) return pow(length, exponent);
  std::vector<Operand> factors = length->operands;
  for (Operand& factor : factors) factor = {evenPowerOfLength(factor.expr, factor.weight * exponent)};
  return length.graph().product(factors);
}

Tuple rotated(const Tuple& a, Expr angle) {
  return {a[0] * cos(angle) - a[1] * sin(angle), a[0] * sin(angle) + a[1] * cos(angle)};
}

// The part along the axis stays, and the rest turns in the plane across it.
Tuple rotated(const Tuple& a, const Tuple& axis, Expr angle) {
  const Tuple unit = scaled(axis, 1 / sqrt(dot(axis, axis)));
  const Tuple along = scaled(unit, dot(unit, a));
  return along + scaled(a - along, cos(angle)) + scaled(cross(unit, a), sin(angle));
}

}  // namespace la
