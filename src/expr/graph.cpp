#include "expr/graph.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "expr/effort.hpp"
#include "expr/elliptic.hpp"
#include "expr/error.hpp"
#include "expr/operators.hpp"
#include "expr/sine.hpp"

namespace la {
namespace {

// Long sums stay whole inside other sums: a chain's x50 = x49 + sin(theta50) must cost one addition.
constexpr std::size_t kMaxMergedTerms = 4;
constexpr double kMaxWholeExponent = 1 << 20;
constexpr std::size_t kClearedPerOperation = 512;
constexpr std::uint32_t kNoSymbol = std::numeric_limits<std::uint32_t>::max();

std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
  hash = (hash ^ value) * 0x9E3779B97F4A7C15ULL;
  return hash ^ (hash >> 29U);
}

std::uint64_t bitsOf(double value) { return std::bit_cast<std::uint64_t>(value); }

std::uint32_t firstVarying(Expr e) {
  if (!e.uses(role::kVarying)) return kNoSymbol;
  // An integral's index is its age.
  return e->op == Op::symbol && e.uses(role::kIntegral) ? kNoSymbol - 1 : e->symbol;
}

bool isMultiple(Expr e) { return e->op == Op::sum && e->operands.size() == 1 && e->value == 0; }

bool leadsWithMinus(Expr e) { return e->op == Op::sum && e->operands[0].weight < 0; }

bool isOdd(Op op) {
  return op == Op::sin || op == Op::tan || op == Op::asin || op == Op::atan || op == Op::sinh ||
         op == Op::tanh || op == Op::asinh || op == Op::atanh || op == Op::sign || op == Op::erf;
}

bool isEven(Op op) { return op == Op::cos || op == Op::cosh || op == Op::abs; }

// Sorts, adds the weights of equal operands, and drops those that cancel.
void combine(std::vector<Operand>& operands) {
  spendEffort(operands.size());
  std::sort(operands.begin(), operands.end(), [](const Operand& a, const Operand& b) {
    return a.expr == b.expr ? a.weight < b.weight : precedes(a.expr, b.expr);
  });
  std::size_t kept = 0;
  for (const Operand& next : operands) {
    if (kept > 0 && operands[kept - 1].expr == next.expr) {
      operands[kept - 1].weight += next.weight;
    } else {
      operands[kept++] = next;
    }
  }
  operands.resize(kept);
  std::erase_if(operands, [](const Operand& operand) { return operand.weight == 0; });
}

void gatherTerm(Operand term, std::vector<Operand>& terms, double& offset) {
  if (term.weight == 0) return;
  if (isMultiple(term.expr)) term = {term.expr.operand(), term.weight * term.expr->operands[0].weight};
  const Expr e = term.expr;
  if (e.isConstant()) {
    offset += term.weight * e->value;
  } else if (e->op == Op::sum && e->operands.size() <= kMaxMergedTerms) {
    offset += term.weight * e->value;
    for (const Operand& inner : e->operands) terms.push_back({inner.expr, term.weight * inner.weight});
  } else {
    terms.push_back(term);
  }
}

void scaleBy(double base, double exponent, double& scale) {
  scale = exponent < 0 ? scale / std::pow(base, -exponent) : scale * std::pow(base, exponent);
}

void gatherFactor(Operand factor, std::vector<Operand>& factors, double& scale) {
  if (factor.weight == 0) return;
  if (isMultiple(factor.expr)) {
    scaleBy(factor.expr->operands[0].weight, factor.weight, scale);
    factor.expr = factor.expr.operand();
  }
  const Expr e = factor.expr;
  if (e.isConstant()) {
    scaleBy(e->value, factor.weight, scale);
  } else if (e->op == Op::product) {
    for (const Operand& inner : e->operands) factors.push_back({inner.expr, factor.weight * inner.weight});
  } else if (leadsWithMinus(e) && e->operands.size() <= kMaxMergedTerms) {
    // (b - a) and (a - b) become one factor.
    scaleBy(-1, factor.weight, scale);
    factors.push_back({-e, factor.weight});
  } else {
    factors.push_back(factor);
  }
}

// What a node knows of all that is inside it, which spares many a walk.
void summarise(Node& node) {
  const Op op = node.op;
  node.symbol = kNoSymbol;
  node.conditional = op == Op::step || op == Op::nearest || op == Op::gate;
  node.switching = hasSides(op);
  node.finite = std::isfinite(node.value);
  if (op == Op::sum) node.mostTerms = std::min<std::size_t>(node.operands.size(), UINT16_MAX);
  for (const Operand& operand : node.operands) {
    node.roles |= operand.expr->roles;
    node.conditional = node.conditional || operand.expr->conditional;
    node.switching = node.switching || operand.expr->switching;
    node.finite = node.finite && operand.expr->finite && std::isfinite(operand.weight);
    node.mostTerms = std::max(node.mostTerms, operand.expr->mostTerms);
    node.symbolBits |= operand.expr->symbolBits;
    node.symbol = std::min(node.symbol, firstVarying(operand.expr));
  }
}

[[noreturn]] void refuseGraph() {
  throw ScenarioError("", "the model is too large: its equations pass the limit on graph size (" +
                              std::to_string(Graph::kMaxNodes) + " nodes, " +
                              std::to_string(Graph::kMaxOperands) + " operands)");
}

}  // namespace

void Graph::checkRoomFor(double operands) {
  if (operands > kMaxOperands) refuseGraph();
}

bool precedes(Expr a, Expr b) {
  if (firstVarying(a) != firstVarying(b)) return firstVarying(a) < firstVarying(b);
  return a->hash != b->hash ? a->hash < b->hash : a->id < b->id;
}

Graph::Graph() : table_(256, nullptr) {}

void Graph::growTable() {
  table_.assign(table_.size() * 4, nullptr);
  for (const Node& node : nodes_) {
    std::size_t slot = node.hash & (table_.size() - 1);
    while (table_[slot] != nullptr) slot = (slot + 1) & (table_.size() - 1);
    table_[slot] = &node;
  }
}

Expr Graph::intern(Op op, double value, std::vector<Operand> operands) {
  value += 0.0;  // -0 is 0
  std::uint64_t hash = mix(mix(1, static_cast<std::uint64_t>(op)), bitsOf(value));
  for (const Operand& operand : operands) hash = mix(mix(hash, operand.expr->hash), bitsOf(operand.weight));
  hash = mix(hash, hash >> 32U);

  std::size_t slot = hash & (table_.size() - 1);
  for (; table_[slot] != nullptr; slot = (slot + 1) & (table_.size() - 1)) {
    const Node& old = *table_[slot];
    const bool same = old.hash == hash && old.op == op && bitsOf(old.value) == bitsOf(value);
    if (same && old.operands == operands) return Expr(&old);
  }
  if (nodes_.size() >= kMaxNodes || operandCount_ + operands.size() > kMaxOperands) refuseGraph();
  operandCount_ += operands.size();

  Node node{.graph = this, .operands = std::move(operands), .value = value, .hash = hash, .op = op};
  node.id = static_cast<std::uint32_t>(nodes_.size());
  summarise(node);
  nodes_.push_back(std::move(node));
  table_[slot] = &nodes_.back();
  if (nodes_.size() * 2 > table_.size()) growTable();
  return Expr(&nodes_.back());
}

Expr Graph::constant(double value) {
  return intern(Op::constant, std::isnan(value) ? std::numeric_limits<double>::quiet_NaN() : value, {});
}

Expr Graph::addSymbol(std::string name, Roles role) {
  const auto index = static_cast<std::uint32_t>(symbols_.size());
  const Expr symbol = intern(Op::symbol, index, {});
  Node& node = nodes_.back();
  node.symbol = index;
  node.roles = role;
  node.symbolBits = 1ULL << (index % 64);
  symbols_.push_back({std::move(name), role, symbol, {}});
  return symbol;
}

Expr Graph::symbolFor(Expr source, Roles role, std::string name) {
  for (const Symbol& known : symbols_) {
    if (known.source == source && known.role == role) return known.expr;
  }
  const Expr symbol = addSymbol(std::move(name), role);
  nodes_.back().hash = mix(source->hash, role);
  symbols_.back().source = source;
  return symbol;
}

Expr Graph::sum(std::span<const Operand> terms, double offset) {
  std::vector<Operand> gathered;
  gathered.reserve(terms.size());
  for (const Operand& term : terms) gatherTerm(term, gathered, offset);
  combine(gathered);
  if (gathered.empty()) return constant(offset);
  if (gathered.size() == 1 && gathered[0].weight == 1 && offset == 0) return gathered[0].expr;
  return intern(Op::sum, offset, std::move(gathered));
}

Expr Graph::product(std::span<const Operand> factors) {
  std::vector<Operand> gathered;
  gathered.reserve(factors.size());
  double scale = 1;
  for (const Operand& factor : factors) gatherFactor(factor, gathered, scale);
  combine(gathered);
  if (gathered.empty() || scale == 0) return constant(scale);
  // u/|u| is sign(u), which exists at 0 and can stick there.
  for (Operand& below : gathered) {
    if (below.expr->op != Op::abs || below.weight != -1) continue;
    const Expr u = below.expr.operand();
    for (Operand& above : gathered) {
      if (above.weight < 1 || (above.expr != u && above.expr != -u)) continue;
      below = {sign(above.expr), 1};
      above.weight -= 1;
      return scale * product(gathered);
    }
  }
  for (const Operand& factor : gathered) {
    if (std::abs(factor.weight) > kMaxWholeExponent) {
      throw ScenarioError("", "a power passes the limit of " + roughly(kMaxWholeExponent, 9));
    }
  }
  const bool lone = gathered.size() == 1 && gathered[0].weight == 1;
  const Expr result = lone ? gathered[0].expr : intern(Op::product, 0, std::move(gathered));
  return scale == 1 ? result : scale * result;
}

Expr Graph::power(Expr base, Expr exponent) {
  if (exponent.isConstant() && std::abs(exponent->value) <= kMaxWholeExponent) {
    const double n = exponent->value;
    const Operand whole{base, n};
    if (n == std::floor(n)) return product({&whole, 1});
    // A square root is exact to rounding and its series is cheap.
    if (2 * n == std::floor(2 * n)) return pow(sqrt(base), 2 * n);
  }
  return intern(Op::power, 0, {{base}, {exponent}});
}

Expr Graph::apply(Op op, Expr first, Expr second) {
  if (first.isConstant() && (!second || second.isConstant())) {
    return constant(applyToNumbers(op, first->value, second ? second->value : 0));
  }
  if (op == Op::power) return power(first, second);
  if (op == Op::floor && second.isConstant()) return second;
  if (op == Op::gate) {
    if (first.is(0) || first == second) return first;
    if (first.isConstant() || (second.isConstant() && std::isfinite(second->value))) return first * second;
    if (second->op == Op::gate && second.operand() == first) return second;
  }
  const bool square =
      first->op == Op::product && first->operands.size() == 1 && first->operands[0].weight == 2;
  if (op == Op::sqrt && square) return abs(first.operand());
  if (op == Op::min || op == Op::max) {
    if (first == second) return first;
    if (precedes(second, first)) std::swap(first, second);
  }
  if (second) return intern(op, 0, {{first}, {second}});
  if ((isOdd(op) || isEven(op)) && leadsWithMinus(first) && first->operands.size() <= kMaxMergedTerms) {
    const Expr mirrored = intern(op, 0, {{-first}});
    return isOdd(op) ? -mirrored : mirrored;
  }
  return intern(op, 0, {{first}});
}

Expr Graph::rebuild(Expr like, std::span<const Operand> operands) {
  if (std::equal(operands.begin(), operands.end(), like->operands.begin(), like->operands.end())) return like;
  if (like->op == Op::sum) return sum(operands, like->value);
  if (like->op == Op::product) return product(operands);
  return apply(like->op, operands[0].expr, operands.size() > 1 ? operands[1].expr : Expr{});
}

std::vector<Expr> reachable(std::span<const Expr> roots, std::uint64_t symbolBits) {
  std::vector<Expr> order;
  if (roots.empty()) return order;
  std::vector<bool> seen(roots[0].graph().size());
  // Most callers clear a table with an entry for every node of the graph.
  spendEffort(seen.size() / kClearedPerOperation);
  std::vector<std::pair<Expr, std::size_t>> path;
  const auto enter = [&](Expr e) {
    if (!seen[e->id]) path.emplace_back(e, 0);
    seen[e->id] = true;
  };
  for (const Expr root : roots) {
    enter(root);
    while (!path.empty()) {
      const auto [e, next] = path.back();
      if (next == e->operands.size()) {
        spendEffort(next);
        order.push_back(e);
        path.pop_back();
      } else {
        ++path.back().second;
        if (symbolBits == 0 || (e.operand(next)->symbolBits & symbolBits) != 0) enter(e.operand(next));
      }
    }
  }
  return order;
}

bool dependsOn(Expr formula, Expr symbol) {
  if ((formula->symbolBits & symbol->symbolBits) == 0) return false;
  const std::vector<Expr> nodes = reachable({&formula, 1}, symbol->symbolBits);
  return std::find(nodes.begin(), nodes.end(), symbol) != nodes.end();
}

double applyToNumbers(Op op, double first, double second) {
  if (op == Op::gate) return first == 0 ? 0 : first * second;
  if (std::isnan(first) || std::isnan(second)) return first + second;
  switch (op) {
    case Op::power: return std::pow(first, second);
    case Op::atan2: return std::atan2(first, second);
    case Op::min: return std::min(first, second);
    case Op::max: return std::max(first, second);
    case Op::sqrt: return std::sqrt(first);
    case Op::exp: return std::exp(first);
    case Op::log: return std::log(first);
    case Op::sin: return sineAndCosine(first)[0];
    case Op::cos: return sineAndCosine(first)[1];
    case Op::tan: return std::tan(first);
    case Op::asin: return std::asin(first);
    case Op::acos: return std::acos(first);
    case Op::atan: return std::atan(first);
    case Op::sinh: return std::sinh(first);
    case Op::cosh: return std::cosh(first);
    case Op::tanh: return std::tanh(first);
    case Op::asinh: return std::asinh(first);
    case Op::acosh: return std::acosh(first);
    case Op::atanh: return std::atanh(first);
    case Op::abs: return std::abs(first);
    case Op::sign: return first == 0 ? 0 : std::copysign(1.0, first);
    case Op::erf: return std::erf(first);
    case Op::step: return first >= 0 ? 1 : 0;
    case Op::nearest: return std::floor(first + 0.5);
    case Op::floor: return second;
    case Op::ellipk:
    case Op::ellipe: return ellipticIntegral(op, first, static_cast<int>(second));
    default: throw std::logic_error("not a function of one or two numbers");
  }
}

}  // namespace la
