#include "expr/text.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numbers>
#include <tuple>

#include "expr/elliptic.hpp"
#include "expr/error.hpp"
#include "expr/functions.hpp"
#include "expr/operators.hpp"
#include "expr/polynomial.hpp"

namespace la {
namespace {

constexpr int kMaxDenominator = 24;

std::string shortestDigits(double value) {
  for (const int digits : {15, 16}) {
    std::string text = roughly(value, digits);
    // Products of short decimals are an ulp off one.
    if (std::abs(std::strtod(text.c_str(), nullptr) - value) <= 0x1p-52 * value) return text;
  }
  return roughly(value, 17);
}

struct Fraction {
  std::vector<std::string> above;
  std::vector<std::string> below;
};

// 1/2, 2/3 and pi/4 read better than their decimals; 4.905 does not.
Fraction asFraction(double value) {
  for (const double unit : {1.0, std::numbers::pi}) {
    for (int below = 1; below <= kMaxDenominator; ++below) {
      const double above = std::round(value / unit * below);
      const bool decimal = unit == 1 && (below % 5 == 0 || (above > 5 && below % 3 != 0));
      if (above > 1000 || std::abs(above * unit / below - value) > 0x1p-52 * value) continue;
      if (decimal) break;
      Fraction fraction;
      if (above != 1) fraction.above.push_back(roughly(above));
      if (unit != 1) fraction.above.emplace_back("pi");
      if (below != 1) fraction.below.push_back(std::to_string(below));
      return fraction;
    }
  }
  return {{shortestDigits(value)}, {}};
}

std::string joined(const std::vector<std::string>& factors) {
  std::string text;
  for (const std::string& factor : factors) text += (text.empty() ? "" : "*") + factor;
  return text.empty() ? "1" : text;
}

int dynamicRank(Expr e) {
  if (e.uses(role::kUnknown | role::kUnknownRate)) return 3;
  if (e.uses(role::kVelocity)) return 2;
  return e.uses(role::kVarying) ? 1 : 0;
}

// Masses lead, as in m g l.
bool isMassName(Expr e) {
  if (e->op != Op::symbol) return e->op == Op::sum;
  const char first = e.graph().symbolOf(e).name[0];
  return first == 'm' || first == 'M';
}

std::string nameKey(Expr e) {
  while (!e->operands.empty()) e = e.operand();
  return e->op == Op::symbol ? e.graph().symbolOf(e).name : "";
}

// u for sign(u), and -u for -sign(u).
Expr withoutSign(Expr side) {
  if (side->op == Op::sign) return side.operand();
  return (-side)->op == Op::sign ? -(-side).operand() : side;
}

// The term that makes one `if` with this one, if there is any.
Expr otherBranch(const Operand& term, const std::vector<Operand>& terms) {
  if (term.expr->op != Op::gate) return {};
  const Expr opposite = 1 - term.expr.operand();
  const auto count = [&](Expr condition) {
    return std::count_if(terms.begin(), terms.end(), [&](const Operand& t) {
      return t.expr->op == Op::gate && t.expr.operand() == condition;
    });
  };
  if (count(term.expr.operand()) != 1 || count(opposite) != 1) return {};
  for (const auto [other, weight] : terms) {
    if (other->op == Op::gate && other.operand() == opposite && weight == term.weight) return other;
  }
  return {};
}

class Printer {
 public:
  explicit Printer(const Abbreviations& abbreviations) : abbreviations_(abbreviations) {}

  [[nodiscard]] std::string spell(Expr e) const {
    switch (e->op) {
      case Op::symbol: return e.graph().symbolOf(e).name;
      case Op::constant: return (e->value < 0 ? "-" : "") + term(std::abs(e->value), {});
      case Op::sum: return sum(e);
      case Op::product: return term(1, e->operands);
      case Op::power: return tight(e.operand(0)) + "^" + tight(e.operand(1));
      case Op::step: return "step(" + print(withoutSign(e.operand())) + ")";
      case Op::nearest: return "floor(" + print(e.operand() + 0.5) + ")";
      case Op::gate: return choice(e, "0");
      case Op::ellipk:
      case Op::ellipe:
        if (!e.operand(1).is(0)) return "(" + spell(inClosedForm(e)) + ")";
        break;
      default: break;
    }
    std::string text = std::string(functionName(e->op)) + "(" + print(e.operand(0));
    if (e->op < Op::sqrt) text += ", " + print(e.operand(1));
    return text + ")";
  }

 private:
  [[nodiscard]] bool abbreviated(Expr e) const { return abbreviations_.contains(e->id); }
  [[nodiscard]] std::string print(Expr e) const {
    return abbreviated(e) ? abbreviations_.at(e->id) : spell(e);
  }

  [[nodiscard]] std::string choice(Expr gated, const std::string& otherwise) const {
    return "if(" + print(gated.operand(0)) + ", " + print(gated.operand(1)) + ", " + otherwise + ")";
  }

  // In brackets, unless it can be a base or an exponent without.
  [[nodiscard]] std::string tight(Expr e) const {
    const std::string text = print(e);
    const bool compound = e->op == Op::sum || e->op == Op::product || e->op == Op::power;
    const bool loose =
        e.isConstant() ? text.find_first_of("-*/e") != std::string::npos : compound && !abbreviated(e);
    return loose ? "(" + text + ")" : text;
  }

  // Constants, then positions, velocities and accelerations, and functions last.
  [[nodiscard]] std::string term(double coefficient, std::vector<Operand> factors) const {
    const auto key = [&](const Operand& factor) {
      const Expr e = factor.expr;
      const int rank = dynamicRank(e);
      const bool call = e->op > Op::product && !abbreviated(e);
      return std::tuple(call, rank, !isMassName(e), rank == 0 ? nameKey(e) : "", e->symbol, e->op);
    };
    std::sort(factors.begin(), factors.end(), [&](const Operand& a, const Operand& b) {
      return key(a) != key(b) ? key(a) < key(b) : precedes(a.expr, b.expr);
    });
    Fraction fraction = asFraction(coefficient);
    for (const Operand& factor : factors) {
      double exponent = std::abs(factor.weight);
      const bool root = factor.expr->op == Op::sqrt && exponent > 1 && !abbreviated(factor.expr);
      const bool halves = root && std::fmod(exponent, 2) == 1;
      if (root && !halves) exponent /= 2;
      std::string text = tight(root ? factor.expr.operand() : factor.expr);
      if (exponent > 1) text += halves ? "^(" + roughly(exponent, 9) + "/2)" : "^" + roughly(exponent, 9);
      (factor.weight > 0 ? fraction.above : fraction.below).push_back(std::move(text));
    }
    if (fraction.below.empty()) return joined(fraction.above);
    return joined(fraction.above) + "/" +
           (fraction.below.size() > 1 ? "(" + joined(fraction.below) + ")" : fraction.below[0]);
  }

  // Accelerations, then velocities, positions and constants; but a plus before a leading minus.
  [[nodiscard]] std::string sum(Expr e) const {
    std::vector<Operand> terms = e->operands;
    const auto key = [](const Operand& t) {
      const int rank = dynamicRank(t.expr);
      return std::tuple(-rank, rank == 0 ? nameKey(t.expr) : "");
    };
    std::sort(terms.begin(), terms.end(), [&](const Operand& a, const Operand& b) {
      return key(a) != key(b) ? key(a) < key(b) : precedes(a.expr, b.expr);
    });
    if (e->value != 0) terms.push_back({e.graph().constant(1), e->value});
    if (terms.size() == 2 && terms[0].weight < 0 && terms[1].weight > 0) std::swap(terms[0], terms[1]);
    std::string text;
    std::vector<Expr> printed;
    for (const Operand& next : terms) {
      if (std::find(printed.begin(), printed.end(), next.expr) != printed.end()) continue;
      const char* minus = text.empty() ? "-" : " - ";
      const char* plus = text.empty() ? "" : " + ";
      text += next.weight < 0 ? minus : plus;
      if (const Expr other = otherBranch(next, terms)) {
        printed.push_back(other);
        text += std::abs(next.weight) == 1 ? "" : term(std::abs(next.weight), {}) + "*";
        text += next.expr.operand()->op == Op::sum ? choice(other, print(next.expr.operand(1)))
                                                   : choice(next.expr, print(other.operand(1)));
        continue;
      }
      text += term(std::abs(next.weight),
                   abbreviated(next.expr) ? std::vector{Operand{next.expr}} : factorsOf(next.expr));
    }
    return text;
  }

  const Abbreviations& abbreviations_;
};

}  // namespace

double writtenSize(Expr formula, const Abbreviations& abbreviations) {
  std::vector<double> sizes(formula->id + 1);
  for (const Expr node : reachable(formula)) {
    sizes[node->id] = 1;
    if (node != formula && abbreviations.contains(node->id)) continue;
    if (node->op == Op::symbol && node.graph().symbolOf(node).source) {
      const std::string& name = node.graph().symbolOf(node).name;
      sizes[node->id] =
          name.find("...") == std::string::npos ? static_cast<double>(name.size()) / 2 : HUGE_VAL;
    }
    for (const Operand& operand : node->operands) {
      sizes[node->id] += sizes[operand.expr->id];
      if (node->op == Op::floor) break;
    }
  }
  return sizes.back();
}

std::string toText(Expr formula, const Abbreviations& abbreviations) {
  return Printer(abbreviations).spell(formula);
}

}  // namespace la
