#include "expr/calculus.hpp"

#include <algorithm>
#include <functional>
#include <numbers>
#include <ranges>

#include "expr/conditions.hpp"
#include "expr/elliptic.hpp"
#include "expr/error.hpp"
#include "expr/guards.hpp"
#include "expr/operators.hpp"

namespace la {
namespace {

// A formula for each node, by id, starting from the given ones.
std::vector<Expr> tableOf(const Graph& graph, std::span<const Replacement> given) {
  std::vector<Expr> table(graph.size());
  for (const Replacement& entry : given) table[entry.from->id] = entry.to;
  return table;
}

// Whatever holds one of these has some of these bits. They are 0 if that cannot be said.
template <class Items, class Part = std::identity>
std::uint64_t symbolBitsOf(const Items& items, Part part = {}) {
  std::uint64_t bits = 0;
  for (const auto& item : items) {
    if (std::invoke(part, item)->symbolBits == 0) return 0;
    bits |= std::invoke(part, item)->symbolBits;
  }
  return bits;
}

std::vector<Expr> lookUp(std::span<const Expr> formulas, const std::vector<Expr>& table) {
  std::vector<Expr> found;
  found.reserve(formulas.size());
  Expr zero;
  for (const Expr formula : formulas) {
    if (!table[formula->id] && !zero) zero = formula.graph().constant(0);
    found.push_back(table[formula->id] ? table[formula->id] : zero);
  }
  return found;
}

Expr slopeOfTwo(Expr node, bool inFirst) {
  const Expr a = node.operand(0);
  const Expr b = node.operand(1);
  if (node->op == Op::power) return inFirst ? b * pow(a, b - 1) : node * log(a);
  if (node->op == Op::atan2) return (inFirst ? b : -a) / (square(a) + square(b));
  Graph& graph = node.graph();
  if (node->op == Op::gate && !inFirst) return a;
  if (node->op >= Op::ellipk && inFirst && b->value < kLastEllipticOrder)
    return graph.apply(node->op, a, b + 1);
  if (node->op >= Op::floor) return graph.constant(0);
  const bool followsLarger = (node->op == Op::max) == inFirst;
  return 0.5 + (followsLarger ? 0.5 : -0.5) * switchOf(node);
}

Expr slopeOfOne(Expr node) {
  const Expr u = node.operand();
  switch (node->op) {
    case Op::sqrt: return 0.5 / node;
    case Op::exp: return node;
    case Op::log: return 1 / u;
    case Op::sin: return cos(u);
    case Op::cos: return -sin(u);
    case Op::tan: return 1 + square(node);
    case Op::asin: return 1 / sqrt(1 - square(u));
    case Op::acos: return -1 / sqrt(1 - square(u));
    case Op::atan: return 1 / (1 + square(u));
    case Op::sinh: return cosh(u);
    case Op::cosh: return sinh(u);
    case Op::tanh: return 1 - square(node);
    case Op::asinh: return 1 / sqrt(square(u) + 1);
    case Op::acosh: return 1 / sqrt(square(u) - 1);
    case Op::atanh: return 1 / (1 - square(u));
    case Op::abs: return sign(u);
    case Op::erf: return 2 * std::numbers::inv_sqrtpi * exp(-square(u));
    default: return node.graph().constant(0);
  }
}

// One term of the chain rule. A sum's weight stays a weight, which spares a node.
Operand chainTerm(Expr node, std::size_t operand, Expr change) {
  if (node->op == Op::sum) return {change, node->operands[operand].weight};
  if (node->op == Op::gate && operand == 1) return {gate(node.operand(), change)};
  return {localDerivative(node, operand) * change};
}

// The same, backwards. An adjoint holds only where its node is needed, so it is gated as it leaves a branch.
Operand guardedTerm(const Guards& guards, Expr node, std::size_t operand, Expr adjoint) {
  Operand term = node->op == Op::gate && operand == 1 ? Operand{adjoint} : chainTerm(node, operand, adjoint);
  const Expr guard = guards.ofOperand(node, operand);
  if (guard != guards.of(node.operand(operand))) term.expr = gate(guard, term.expr);
  return term;
}

}  // namespace

Expr switchOf(Expr node) {
  if (!hasSides(node->op)) return {};
  if (node->op == Op::nearest) return node;
  return sign(takesTwo(node->op) ? node.operand(0) - node.operand(1) : node.operand());
}

Expr localDerivative(Expr node, std::size_t operand) {
  Graph& graph = node.graph();
  if (node->op == Op::sum) return graph.constant(node->operands[operand].weight);
  if (node->op == Op::product) {
    std::vector<Operand> factors = node->operands;
    const double exponent = factors[operand].weight--;
    return exponent * graph.product(factors);
  }
  return node->operands.size() == 2 ? slopeOfTwo(node, operand == 0) : slopeOfOne(node);
}

std::vector<Expr> directionalDerivatives(std::span<const Expr> formulas,
                                         std::span<const Replacement> direction) {
  if (formulas.empty()) return {};
  Graph& graph = formulas[0].graph();
  std::vector<Expr> slopes = tableOf(graph, direction);
  std::vector<Operand> terms;
  for (const Expr node : reachable(formulas, symbolBitsOf(direction, &Replacement::from))) {
    if (slopes[node->id]) continue;
    terms.clear();
    for (std::size_t i = 0; i < node->operands.size(); ++i) {
      const Expr slope = slopes[node.operand(i)->id];
      if (slope && !slope.is(0)) terms.push_back(chainTerm(node, i, slope));
    }
    if (!terms.empty()) slopes[node->id] = graph.sum(terms);
  }
  return lookUp(formulas, slopes);
}

Expr derivative(Expr formula, Expr symbol) {
  if (symbol->op == Op::symbol && (formula->symbolBits & symbol->symbolBits) == 0)
    return formula.graph().constant(0);
  const Replacement direction{symbol, symbol.graph().constant(1)};
  return directionalDerivatives({&formula, 1}, {&direction, 1})[0];
}

std::vector<Expr> gradient(Expr formula, std::span<const Expr> symbols) {
  Graph& graph = formula.graph();
  const std::vector<Expr> nodes = reachable({&formula, 1}, symbolBitsOf(symbols));
  std::vector<bool> matters(graph.size());
  for (const Expr symbol : symbols) matters[symbol->id] = true;
  std::vector<std::uint32_t> places(formula->id + 1);
  for (std::uint32_t i = 0; i < nodes.size(); ++i) {
    places[nodes[i]->id] = i;
    for (const Operand& operand : nodes[i]->operands) {
      if (matters[operand.expr->id]) matters[nodes[i]->id] = true;
    }
  }
  const Guards guards({&formula, 1});
  std::vector<Expr> adjoints(graph.size());
  std::vector<std::vector<Operand>> contributions(nodes.size());
  contributions.back().push_back({graph.constant(1)});
  for (const Expr node : std::views::reverse(nodes)) {
    if (!matters[node->id]) continue;
    const Expr adjoint = adjoints[node->id] = graph.sum(contributions[places[node->id]]);
    if (node->op == Op::product && !adjoint.is(0)) {
      // Each factor's slope is a product of all the others.
      const auto slopes =
          std::ranges::count_if(node->operands, [&](const Operand& own) { return matters[own.expr->id]; });
      Graph::checkRoomFor(static_cast<double>(slopes) * static_cast<double>(node->operands.size() - 1));
    }
    for (std::size_t i = 0; i < node->operands.size() && !adjoint.is(0); ++i) {
      const std::uint32_t id = node.operand(i)->id;
      if (!matters[id]) continue;
      contributions[places[id]].push_back(formula->conditional ? guardedTerm(guards, node, i, adjoint)
                                                               : chainTerm(node, i, adjoint));
    }
  }
  return lookUp(symbols, adjoints);
}

std::vector<Expr> timeDerivatives(std::span<const Expr> formulas) {
  std::vector<Replacement> direction;
  for (const Expr node : reachable(formulas)) {
    if (node->op != Op::symbol || !node.uses(role::kVarying)) continue;
    const Symbol& symbol = node.graph().symbolOf(node);
    if (!symbol.rate) {
      throw ScenarioError(
          "", "this needs the time derivative of " + symbol.name + ", which is of too high an order");
    }
    direction.push_back({node, symbol.rate});
  }
  return directionalDerivatives(formulas, direction);
}

Expr timeDerivative(Expr formula) { return timeDerivatives({&formula, 1})[0]; }

std::vector<Expr> substitute(std::span<const Expr> formulas, std::span<const Replacement> replacements) {
  if (formulas.empty()) return {};
  Graph& graph = formulas[0].graph();
  std::vector<Expr> results = tableOf(graph, replacements);
  std::vector<Operand> operands;
  for (const Expr node : reachable(formulas, symbolBitsOf(replacements, &Replacement::from))) {
    if (results[node->id]) continue;
    operands = node->operands;
    for (Operand& operand : operands) {
      if (results[operand.expr->id]) operand.expr = results[operand.expr->id];
    }
    results[node->id] = graph.rebuild(node, operands);
  }
  return lookUp(formulas, results);
}

Expr substitute(Expr formula, std::span<const Replacement> replacements) {
  return substitute({&formula, 1}, replacements)[0];
}

std::vector<Expr> atZero(std::span<const Expr> formulas, std::span<const Expr> symbols) {
  std::vector<Replacement> zeros;
  zeros.reserve(symbols.size());
  for (const Expr symbol : symbols) zeros.push_back({symbol, symbol.graph().constant(0)});
  return substitute(formulas, zeros);
}

}  // namespace la
