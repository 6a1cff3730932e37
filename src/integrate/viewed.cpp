#include "integrate/viewed.hpp"

#include <algorithm>
#include <unordered_set>

#include "expr/calculus.hpp"
#include "expr/conditions.hpp"
#include "expr/guards.hpp"
#include "expr/operators.hpp"

namespace la {
namespace {

// Near a zero of its base, such a power is flat to more orders than a step has.
constexpr double kSteepPower = 16;
// The same for a wave, whose zeros may be double.
constexpr double kSteepPowerOfWave = 6;

bool isWave(Expr formula) {
  const std::vector<Expr> nodes = reachable(formula);
  return std::any_of(nodes.begin(), nodes.end(), [](Expr node) {
    return (node->op == Op::sin || node->op == Op::cos) && node.uses(role::kVarying);
  });
}

// A high power of a wave is a train of pulses where the wave is near 1 in size, and this is its logarithm
// there.
Expr logOfPulses(Expr wave, Expr exponent) { return exponent * (wave * wave - 1) / 2; }

}  // namespace

std::vector<Expr> steepArgumentsIn(std::span<const Expr> formulas) {
  std::vector<Expr> arguments;
  const Guards guards(formulas);
  for (const Expr node : reachable(formulas)) {
    if (!node.uses(role::kVarying)) continue;
    const std::size_t known = arguments.size();
    switch (node->op) {
      case Op::erf: arguments.push_back(-square(node.operand())); break;
      case Op::exp:
      case Op::sinh:
      case Op::cosh:
      case Op::tanh: arguments.push_back(node.operand()); break;
      case Op::power: {
        const Expr base = node.operand(0);
        const Expr exponent = node.operand(1);
        if (exponent.uses(role::kVarying)) {
          arguments.push_back(exponent * log(base));
        } else if ((!exponent.isConstant() || exponent->value >= kSteepPowerOfWave) && isWave(base)) {
          arguments.push_back(logOfPulses(base, exponent));
        }
        break;
      }
      case Op::product:
        for (const auto [base, exponent] : node->operands) {
          if (exponent < kSteepPowerOfWave || !base.uses(role::kVarying) || base->op == Op::symbol) continue;
          if (isWave(base)) {
            arguments.push_back(logOfPulses(base, node.graph().constant(exponent)));
          } else if (exponent >= kSteepPower) {
            arguments.push_back(base);
          }
        }
        break;
      default: break;
    }
    for (Expr& argument : std::span(arguments).subspan(known)) argument = gate(guards.of(node), argument);
  }
  return arguments;
}

std::vector<Expr> divisorsIn(std::span<const Expr> formulas) {
  std::vector<Expr> divisors;
  std::unordered_set<std::uint32_t> seen;
  const Guards guards(formulas);
  Expr needed;
  const auto add = [&](Expr divisor) {
    // A root is followed by its argument, and an exponential as a steep one. A switch ends the step by
    // itself.
    const bool followed =
        divisor->op == Op::sqrt || divisor->op == Op::exp || divisor->op == Op::cosh || switchOf(divisor);
    if (!divisor.uses(role::kVarying) || divisor.uses(role::kUnknown) || followed) return;
    // In a branch that is not taken it is 1.
    if (!needed.is(1)) divisor = gate(needed, divisor) + (1 - needed);
    if (seen.insert(divisor->id).second) divisors.push_back(divisor);
  };
  for (const Expr node : reachable(formulas)) {
    if (!node.uses(role::kVarying) || node->operands.empty()) continue;
    const Expr u = node.operand();
    needed = guards.of(node);
    switch (node->op) {
      case Op::product:
        for (const auto [base, exponent] : node->operands) {
          if (exponent < 0) add(base);
        }
        break;
      case Op::sqrt:
      case Op::log:
      case Op::power: add(u); break;
      case Op::atan:
      case Op::asinh: add(u * u + 1); break;
      case Op::asin:
      case Op::acos:
      case Op::acosh:
      case Op::atanh: add(u * u - 1); break;
      case Op::ellipk:
      case Op::ellipe: add(1 - u); break;
      case Op::atan2: add(u * u + node.operand(1) * node.operand(1)); break;
      default: break;
    }
  }
  return divisors;
}

}  // namespace la
