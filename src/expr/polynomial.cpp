#include "expr/polynomial.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "expr/operators.hpp"

namespace la {
namespace {

constexpr std::size_t kWorkLimit = 6000;
constexpr double kMaxExpandedPower = 4;

// Coefficients that reach one value by different routes differ in their last bits.
bool nearlyEqual(double a, double b) { return std::abs(a - b) <= 0x1p-50 * std::abs(a); }

bool isWave(Expr e) { return e->op == Op::sin || e->op == Op::cos; }

Expr otherWave(Expr wave) { return wave->op == Op::sin ? cos(wave.operand()) : sin(wave.operand()); }

class Expander {
 public:
  Expander(Graph& graph, Roles open, bool trigonometric)
      : graph_(graph), open_(open), trigonometric_(trigonometric) {}

  std::optional<Polynomial> run(Expr formula) {
    if (formula->mostTerms > kWorkLimit) return std::nullopt;
    for (const Expr node : reachable(formula)) {
      if (node->op == Op::sum) expandSum(node);
      if (node->op == Op::product) expandProduct(node);
      if (work_ > kWorkLimit) return std::nullopt;
    }
    return polynomialOf(formula);
  }

 private:
  [[nodiscard]] Polynomial single(Expr term) const {
    Polynomial result(graph_);
    result.add(term, 1);
    return result;
  }

  [[nodiscard]] Polynomial polynomialOf(Expr node) const {
    const auto found = expanded_.find(node->id);
    return found == expanded_.end() ? single(node) : found->second;
  }

  [[nodiscard]] bool opens(const Operand& factor) const {
    if (factor.expr->op != Op::sum || factor.weight < 0 || factor.weight > kMaxExpandedPower) return false;
    if (factor.expr.uses(open_)) return true;
    if (!trigonometric_) return false;
    for (const auto& [monomial, weight] : expanded_.at(factor.expr->id).terms()) {
      for (const Operand& inner : factorsOf(monomial)) {
        if (isWave(inner.expr)) return true;
      }
    }
    return false;
  }

  void expandSum(Expr node) {
    Polynomial total(graph_);
    total.add(graph_.constant(1), node->value);
    for (const Operand& term : node->operands) {
      const Polynomial part = polynomialOf(term.expr);
      for (const auto& [monomial, weight] : part.terms()) total.add(monomial, weight * term.weight);
      work_ += part.terms().size();
    }
    expanded_.emplace(node->id, std::move(total));
  }

  void expandProduct(Expr node) {
    std::vector<Operand> closed;
    std::vector<Expr> sums;
    for (const Operand& factor : node->operands) {
      if (opens(factor)) {
        sums.insert(sums.end(), static_cast<std::size_t>(factor.weight), factor.expr);
      } else {
        closed.push_back(factor);
      }
    }
    if (sums.empty()) return;
    Polynomial total = single(graph_.product(closed));
    for (const Expr sum : sums) {
      const Polynomial& next = expanded_.at(sum->id);
      work_ += total.terms().size() * next.terms().size();
      if (work_ > kWorkLimit) return;
      Polynomial multiplied(graph_);
      for (const auto& [a, left] : total.terms()) {
        for (const auto& [b, right] : next.terms()) multiplied.add(a * b, left * right);
      }
      total = std::move(multiplied);
    }
    expanded_.emplace(node->id, std::move(total));
  }

  Graph& graph_;
  Roles open_;
  bool trigonometric_;
  std::size_t work_ = 0;
  std::unordered_map<std::uint32_t, Polynomial> expanded_;
};

}  // namespace

std::vector<Operand> factorsOf(Expr monomial) {
  if (monomial->op == Op::product) return monomial->operands;
  if (monomial.isConstant()) return {};
  return {{monomial, 1}};
}

std::optional<Polynomial> Polynomial::expand(Expr formula, Roles open, bool trigonometric) {
  return Expander(formula.graph(), open, trigonometric).run(formula);
}

void Polynomial::add(Expr term, double weight) {
  if (term.isConstant() && !term.is(1)) return add(graph_->constant(1), weight * term->value);
  if (weight == 0) return;
  if (term->op == Op::sum) {
    add(graph_->constant(1), weight * term->value);
    for (const Operand& inner : term->operands) add(inner.expr, weight * inner.weight);
    return;
  }
  const auto [entry, added] = terms_.try_emplace(term, weight);
  if (added) return;
  if (nearlyEqual(entry->second, -weight)) {
    terms_.erase(entry);
  } else {
    entry->second += weight;
  }
}

Expr Polynomial::formula() const {
  std::vector<Operand> operands;
  operands.reserve(terms_.size());
  for (const auto& [monomial, weight] : terms_) operands.push_back({monomial, weight});
  return graph_->sum(operands);
}

// a X sin^2 + b X cos^2 gives up its common part. With unlike signs that would subtract nearly equal numbers.
bool Polynomial::mergeSquares(Expr monomial) {
  for (const Operand& factor : factorsOf(monomial)) {
    if (factor.expr->op != Op::sin || factor.weight < 2) continue;
    const Expr rest = monomial / square(factor.expr);
    const auto partner = terms_.find(rest * square(otherWave(factor.expr)));
    const double own = terms_.at(monomial);
    if (partner == terms_.end() || (own > 0) != (partner->second > 0)) continue;
    const double common = std::abs(own) < std::abs(partner->second) ? own : partner->second;
    add(partner->first, -common);
    add(monomial, -common);
    add(rest, common);
    return true;
  }
  return false;
}

bool Polynomial::mergeAnglePair(Expr monomial, Expr first, Expr second) {
  const Expr rest = monomial / (first * second);
  const auto partner = terms_.find(rest * otherWave(first) * otherWave(second));
  const double own = terms_.at(monomial);
  if (partner == terms_.end() || !nearlyEqual(std::abs(own), std::abs(partner->second))) return false;
  const double ratio = (own > 0) == (partner->second > 0) ? 1 : -1;
  terms_.erase(partner);
  terms_.erase(monomial);
  const Expr a = first.operand();
  const Expr b = second.operand();
  add(rest * (first->op == Op::cos ? cos(a - ratio * b) : sin(a + ratio * b)), own);
  return true;
}

bool Polynomial::mergeAngles(Expr monomial) {
  const std::vector<Operand> factors = factorsOf(monomial);
  for (const Operand& first : factors) {
    if (!isWave(first.expr) || first.weight != 1) continue;
    for (const Operand& second : factors) {
      if (second.expr->op != Op::cos || second.weight != 1) continue;
      if (first.expr.operand() == second.expr.operand()) continue;
      if (mergeAnglePair(monomial, first.expr, second.expr)) return true;
    }
  }
  return false;
}

void Polynomial::mergeTrigonometry() {
  const auto sweep = [this](bool (Polynomial::*merge)(Expr)) {
    std::vector<Expr> monomials;
    monomials.reserve(terms_.size());
    for (const auto& term : terms_) monomials.push_back(term.first);
    bool merged = false;
    for (const Expr monomial : monomials) {
      if (terms_.contains(monomial) && (this->*merge)(monomial)) merged = true;
    }
    return merged;
  };
  // Every merge lowers the degree, so this ends.
  while (sweep(&Polynomial::mergeSquares) || sweep(&Polynomial::mergeAngles)) {
  }
}

}  // namespace la
