#include "mechanics/switches.hpp"

#include <algorithm>
#include <string>

#include "expr/calculus.hpp"
#include "expr/error.hpp"
#include "expr/guards.hpp"

namespace la {
namespace {

constexpr std::size_t kMaxSwitches = 1000;

Expr pickerOf(Expr node) {
  const Expr picker = switchOf(node);
  return picker && picker->op == Op::sum ? picker.operand() : picker;
}

bool existsEverywhere(Expr formula) {
  const std::vector<Expr> nodes = reachable(formula);
  return std::all_of(nodes.begin(), nodes.end(), [](Expr node) {
    const auto divides = [](const Operand& factor) { return factor.weight < 0; };
    if (node->op == Op::product) return std::none_of(node->operands.begin(), node->operands.end(), divides);
    return node->op <= Op::sum || node->op == Op::sin || node->op == Op::cos || node->op == Op::gate ||
           isFlat(node->op) || switchOf(node);
  });
}

}  // namespace

std::vector<Expr> switchesIn(std::vector<Expr> formulas) {
  std::erase_if(formulas, [](Expr formula) { return !formula || !formula->switching; });
  std::vector<Expr> switches;
  for (const Expr node : reachable(formulas)) {
    const Expr picker = pickerOf(node);
    if (!picker || !picker.uses(role::kVarying)) continue;
    if (std::find(switches.begin(), switches.end(), picker) == switches.end()) switches.push_back(picker);
    if (switches.size() <= kMaxSwitches) continue;
    throw ScenarioError("model",
                        "there are too many switches (conditions, abs, sign, min and max): the limit is " +
                            std::to_string(kMaxSwitches));
  }
  return switches;
}

std::vector<Expr> wakingConditions(std::vector<Expr> formulas, const std::vector<Expr>& switches) {
  std::vector<Expr> conditions(switches.size());
  if (switches.empty()) return conditions;
  std::erase(formulas, Expr{});
  const Guards guards(formulas);
  for (const Expr node : reachable(formulas)) {
    const Expr picker = pickerOf(node);
    const auto found = picker ? std::find(switches.begin(), switches.end(), picker) : switches.end();
    if (found == switches.end()) continue;
    Expr& condition = conditions[found - switches.begin()];
    condition = widened(condition, guards.of(node));
  }
  for (std::size_t i = 0; i < switches.size(); ++i) {
    if (!conditions[i].is(1) && existsEverywhere(switches[i]))
      conditions[i] = switches[i].graph().constant(1);
  }
  return conditions;
}

bool turnsOn(Expr formula, Expr picker) {
  if ((formula->symbolBits & picker->symbolBits) != picker->symbolBits) return false;
  const std::vector<Expr> nodes = reachable(formula);
  return std::any_of(nodes.begin(), nodes.end(), [&](Expr node) { return pickerOf(node) == picker; });
}

}  // namespace la
