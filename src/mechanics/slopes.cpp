#include "mechanics/slopes.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "expr/heap_sort.hpp"
#include "expr/pause.hpp"
#include "linear/tolerances.hpp"

namespace la {
namespace {

// Central differences over this step give a second derivative to seven digits.
constexpr double kCurvatureStep = 1e-4;

Parabola sizesOf(const Parabola& a) { return {std::abs(a.value), std::abs(a.first), std::abs(a.second)}; }

Parabola productOf(const Parabola& a, const Parabola& b) {
  return {a.value * b.value, a.value * b.first + a.first * b.value,
          a.value * b.second + a.first * b.first + a.second * b.value};
}

void addTerm(Parabola& total, double weight, const Parabola& term) {
  total.value += weight * term.value;
  total.first += weight * term.first;
  total.second += weight * term.second;
}

// f(u), where `outer` is f along its own argument.
Parabola composed(const Parabola& outer, const Parabola& u) {
  return {outer.value, outer.first * u.first, outer.first * u.second + outer.second * u.first * u.first};
}

Parabola powerAt(double u, double exponent) {
  if (exponent == 1) return {u, 1, 0};
  if (exponent == 2) return {u * u, 2 * u, 1};
  const double lower = std::pow(u, exponent - 2);
  return {lower * u * u, exponent * lower * u, exponent * (exponent - 1) / 2 * lower};
}

// A function along one of its operands.
Parabola functionAt(Op op, double a, double b, bool alongSecond) {
  const double value = applyToNumbers(op, a, b);
  const double side = (op == Op::abs ? a : op == Op::max ? a - b : b - a) < 0 ? -1 : 1;
  if (isFlat(op)) return {value};
  switch (op) {
    case Op::abs: return {value, side};
    case Op::min:
    case Op::max: return {value, (side < 0) == alongSecond ? 1.0 : 0.0};
    case Op::sin: return {value, std::cos(a), -value / 2};
    case Op::cos: return {value, -std::sin(a), -value / 2};
    // A distance or a bearing is straight along some lines, and only exact terms cancel there.
    case Op::sqrt: return {value, 0.5 / value, -0.125 / (a * value)};
    case Op::log: return {value, 1 / a, -0.5 / (a * a)};
    case Op::exp: return {value, value, value / 2};
    case Op::atan2: {
      const double square = a * a + b * b;
      const double bend = (a / square) * (b / square);
      return alongSecond ? Parabola{value, -a / square, bend} : Parabola{value, b / square, -bend};
    }
    case Op::power:
      if (alongSecond) break;
      return {value, b * value / a, b * (b - 1) / 2 * value / (a * a)};
    default: break;
  }
  // What is left takes an argument that has no unit.
  const auto at = [&](double shift) {
    return alongSecond ? applyToNumbers(op, a, b + shift) : applyToNumbers(op, a + shift, b);
  };
  const double step = kCurvatureStep;
  return {value, (at(step) - at(-step)) / (2 * step), (at(step) + at(-step) - 2 * value) / (2 * step * step)};
}

}  // namespace

double Parabola::distanceToChangeBy(double amount) const {
  amount = std::abs(amount);
  return std::min(first == 0 ? kInfinity : amount / std::abs(first),
                  second == 0 ? kInfinity : std::sqrt(amount / std::abs(second)));
}

Slopes::Slopes(std::span<const Expr> formulas, const Snapshot& at) : nodes_(reachable(formulas)) {
  std::uint32_t count = 0;
  for (const Expr node : nodes_) count = std::max(count, node->id + 1);
  terms_.resize(count);
  isMoved_.resize(count);
  firstUses_.resize(count);
  uses_.resize(1);
  for (std::uint32_t user = 0; user < nodes_.size(); ++user) {
    for (std::uint32_t i = 0; i < nodes_[user]->operands.size(); ++i)
      uses_.push_back({user, i, std::exchange(firstUses_[nodes_[user].operand(i)->id], uses_.size())});
  }
  std::vector<double> values(count);
  for (const Expr node : nodes_) {
    const double value = values[node->id] = evaluateNode(node, values, at);
    double size = std::abs(value);
    for (const Operand& term : node->operands) {
      if (node->op == Op::sum) size += std::abs(term.weight * values[term.expr->id]);
    }
    terms_[node->id] = {{value}, {size}};
  }
}

std::vector<std::uint32_t> Slopes::usesAbove(Expr symbol) {
  std::vector<std::uint32_t> found;
  const auto move = [&](Expr node) {
    if (isMoved_[node->id]) return;
    isMoved_[node->id] = true;
    for (std::uint32_t use = firstUses_[node->id]; use != 0; use = uses_[use].next) found.push_back(use);
  };
  move(symbol);
  for (std::size_t done = 0; done < found.size();) move(nodes_[uses_[found[done++]].user]);
  heapSort(found);
  return found;
}

void Slopes::lookAlong(Expr symbol) {
  for (const Expr node : moved_) {
    Terms& terms = terms_[node->id];
    terms = {{terms.sum.value}, {terms.size.value}};
    isMoved_[node->id] = false;
  }
  moved_.clear();
  if (symbol->id >= terms_.size()) return;
  const auto set = [&](Expr node, const Terms& found) {
    Terms& terms = terms_[node->id];
    terms = {{terms.sum.value, found.sum.first, found.sum.second},
             {terms.size.value, found.size.first, found.size.second}};
    moved_.push_back(node);
  };
  set(symbol, {{0, 1}, {0, 1}});
  const std::vector<std::uint32_t> above = usesAbove(symbol);
  allowPause(above.size());
  for (std::size_t first = 0, end = 0; first < above.size(); first = end) {
    const std::uint32_t user = uses_[above[first]].user;
    while (end < above.size() && uses_[above[end]].user == user) ++end;
    set(nodes_[user], termsOf(nodes_[user], std::span(above).subspan(first, end - first)));
  }
}

Slopes::Terms Slopes::termsOf(Expr node, std::span<const std::uint32_t> movedUses) const {
  Terms total;
  if (node->op == Op::sum) {
    for (const std::uint32_t use : movedUses) {
      const auto [operand, weight] = node->operands[uses_[use].operand];
      addTerm(total.sum, weight, terms_[operand->id].sum);
      addTerm(total.size, std::abs(weight), terms_[operand->id].size);
    }
    return total;
  }
  if (node->op == Op::gate)
    return terms_[node.operand()->id].sum.value == 0 ? total : terms_[node.operand(1)->id];
  if (node->op == Op::product) total = {{1}, {1}};
  for (std::size_t i = 0; i < node->operands.size(); ++i) {
    const auto [operand, weight] = node->operands[i];
    const Terms& inner = terms_[operand->id];
    if (node->op == Op::product) {
      const Parabola power = powerAt(inner.sum.value, weight);
      total = {productOf(total.sum, composed(power, inner.sum)),
               productOf(total.size, composed(sizesOf(power), inner.size))};
    } else if (isMoved_[operand->id]) {
      const double second = terms_[node->operands.back().expr->id].sum.value;
      const Parabola outer = functionAt(node->op, terms_[node.operand()->id].sum.value, second, i == 1);
      // The slope of cos at pi is rounding, and only the size of the function shows that.
      const bool waves = node->op == Op::sin || node->op == Op::cos;
      addTerm(total.sum, 1, composed(outer, inner.sum));
      addTerm(total.size, 1, composed(waves ? Parabola{1, 1, 0.5} : sizesOf(outer), inner.size));
    }
  }
  return total;
}

Parabola Slopes::of(Expr node) const {
  if (!node) return {};
  const auto& [sum, size] = terms_[node->id];
  const auto kept = [](double term, double parts) { return std::abs(term) > kCancelled * parts ? term : 0; };
  return {kept(sum.value, size.value), kept(sum.first, size.first), kept(sum.second, size.second)};
}

std::vector<double> Slopes::landmarks() const {
  std::vector<double> distances;
  for (const Expr node : moved_) {
    if (node->op != Op::sum && node->op != Op::min && node->op != Op::max) continue;
    Parabola gap = of(node->op == Op::sum ? node : node.operand());
    if (node->op != Op::sum) addTerm(gap, -1, of(node.operand(1)));
    const double distance = gap.distanceToChangeBy(gap.value);
    if (distance > 0 && distance < kInfinity) distances.push_back(distance);
  }
  heapSort(distances);
  distances.erase(std::unique(distances.begin(), distances.end()), distances.end());
  return distances;
}

double spanOf(Expr formula, const Snapshot& at, std::span<const Expr> symbols,
              std::span<const double> sizes) {
  Slopes slopes({&formula, 1}, at);
  double span = 0;
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    slopes.lookAlong(symbols[i]);
    const Parabola along = slopes.of(formula);
    const double change = (std::abs(along.first) + 2 * std::abs(along.second) * sizes[i]) * sizes[i];
    if (std::isfinite(change)) span += change;
  }
  return span;
}

}  // namespace la
