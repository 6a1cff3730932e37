#include "kernel/lowering.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "expr/heap_sort.hpp"
#include "expr/operators.hpp"

namespace la {

Lowering::Lowering(ProgramBuilder& builder, const Bindings& bindings) : builder_(builder) {
  for (std::uint32_t i = 0; i < bindings.switches.size(); ++i) {
    branches_[bindings.switches[i]->id] = builder_.load({kBranchPointer, i});
  }
  std::vector<Expr> meanings;
  meanings.reserve(bindings.aliases.size());
  for (const Replacement& alias : bindings.aliases) meanings.push_back(alias.to);
  const std::vector<Value> lowered = lower(meanings);
  for (std::size_t i = 0; i < lowered.size(); ++i) values_[bindings.aliases[i].from->id] = lowered[i];
}

bool Lowering::varies(Value value) {
  const Program& program = builder_.instructions();
  while (varying_.size() <= value) {
    const auto next = static_cast<Value>(varying_.size());
    const Instruction& instruction = program[next];
    varying_.push_back(instruction.code == Code::load
                           ? std::binary_search(varyingLoads_.begin(), varyingLoads_.end(), next)
                           : (instruction.usesA() && varying_[instruction.a]) ||
                                 (instruction.usesB() && varying_[instruction.b]));
  }
  return varying_[value];
}

std::vector<Value> Lowering::lower(std::span<const Expr> formulas) {
  for (const Expr node : reachable(formulas)) {
    if (!values_.contains(node->id)) values_.emplace(node->id, lowerNode(node));
  }
  std::vector<Value> lowered;
  lowered.reserve(formulas.size());
  for (const Expr formula : formulas) lowered.push_back(valueOf(formula));
  return lowered;
}

Value Lowering::lowerNode(Expr node) {
  switch (node->op) {
    case Op::constant: return builder_.constant(node->value);
    case Op::symbol: {
      const Value loaded = builder_.load({kSnapshotPointer, node->symbol});
      if (node.uses(role::kVarying)) varyingLoads_.push_back(loaded);
      return loaded;
    }
    case Op::sum: return lowerSum(node);
    case Op::product: return lowerProduct(node);
    case Op::sqrt: return builder_.unary(Code::sqrt, valueOf(node.operand()));
    case Op::abs:
    case Op::sign:
    case Op::min:
    case Op::max: return lowerSwitch(node);
    case Op::nearest: return branches_.contains(node->id) ? branches_.at(node->id) : lowerCall(node);
    case Op::floor: return valueOf(node.operand(1));
    case Op::gate: return builder_.gate(valueOf(node.operand(0)), valueOf(node.operand(1)));
    default: return lowerCall(node);
  }
}

Value Lowering::lowerSum(Expr node) {
  Value steady = builder_.constant(node->value);
  Value moving = builder_.constant(0);
  // The graph breaks ties by a hash. In this order the sums of a family are alike, and can be paired.
  std::vector<std::array<std::uint64_t, 4>> order;
  for (const auto [term, weight] : node->operands) {
    const bool tied =
        term.uses(role::kVarying) && !order.empty() && node.operand(order.size() - 1)->symbol == term->symbol;
    // The index of an integral or an initial value is its age, which must not change the rounding.
    const std::uint64_t symbols = term.uses(role::kIntegral | role::kInitial) ? 0 : term->symbolBits;
    order.push_back(
        {tied ? order.back()[0] : order.size(), static_cast<std::uint64_t>(term->op), symbols, order.size()});
  }
  heapSort(order);
  for (const auto& key : order) {
    const Operand& term = node->operands[key.back()];
    const Value scaled = builder_.multiply(builder_.constant(std::abs(term.weight)), valueOf(term.expr));
    Value& total = varies(scaled) ? moving : steady;
    total = term.weight > 0 ? builder_.add(total, scaled) : builder_.subtract(total, scaled);
  }
  return builder_.add(moving, steady);
}

Value Lowering::lowerPower(Expr base, unsigned exponent) {
  if (exponent == 1) return valueOf(base);
  const bool root = base->op == Op::sqrt && exponent % 2 == 1;
  const Value half = root ? lowerPower(base.operand(), exponent / 2) : lowerPower(base, exponent / 2);
  const Value even = root ? half : builder_.multiply(half, half);
  return exponent % 2 == 0 ? even : builder_.multiply(even, valueOf(base));
}

Value Lowering::lowerProduct(Expr node) {
  const Value one = builder_.constant(1);
  std::array<Value, 2> above{one, one};  // steady, then moving
  std::array<Value, 2> below{one, one};
  for (const Operand& factor : node->operands) {
    const Value power = lowerPower(factor.expr, static_cast<unsigned>(std::abs(factor.weight)));
    Value& total = (factor.weight > 0 ? above : below)[varies(power) ? 1 : 0];
    total = builder_.multiply(total, power);
  }
  return builder_.multiply(builder_.divide(above[0], below[0]), builder_.divide(above[1], below[1]));
}

Value Lowering::lowerSwitch(Expr node) {
  const Value a = valueOf(node.operand(0));
  const Value b = valueOf(node.operand(node->operands.size() - 1));
  const Expr picker = branches_.empty() ? Expr{} : switchOf(node);
  const bool mirrored = picker && picker->op == Op::sum;
  const auto held = picker ? branches_.find((mirrored ? picker.operand() : picker)->id) : branches_.end();
  Value branch = 0;
  if (held != branches_.end()) {
    branch = mirrored ? builder_.unary(Code::negate, held->second) : held->second;
  } else if (picker && (varies(a) || varies(b))) {
    // A switch beyond another, as a stuck motion feels it. It too needs a series.
    const Value argument = node->operands.size() == 1 ? a : builder_.subtract(a, b);
    branch = builder_.call(Op::sign, argument, argument);
  } else {
    return node->op == Op::abs ? builder_.unary(Code::abs, a) : builder_.call(node->op, a, b);
  }
  if (node->op == Op::sign) return branch;
  if (node->op == Op::abs) return builder_.multiply(branch, a);
  const Value half = builder_.constant(0.5);
  const Value lean = builder_.multiply(builder_.constant(node->op == Op::max ? 0.5 : -0.5), branch);
  return builder_.add(builder_.multiply(builder_.add(half, lean), a),
                      builder_.multiply(builder_.subtract(half, lean), b));
}

Value Lowering::lowerCall(Expr node) {
  const Value result =
      builder_.call(node->op, valueOf(node.operand(0)), valueOf(node.operand(node->operands.size() - 1)));
  if (varies(result)) calls_.push_back(node);
  return result;
}

std::unordered_map<Value, Lowering::Slopes> Lowering::lowerSlopes() {
  std::unordered_map<Value, Slopes> slopes;
  const auto slopeIn = [&](Expr node, std::size_t operand) {
    if (operand >= node->operands.size() || !varies(valueOf(node.operand(operand))))
      return builder_.constant(0);
    if (node->op == Op::power && operand == 0) {
      // b a^(b - 1) would need b (b - 1) a^(b - 2) in turn, without end.
      const Value ratio = builder_.divide(valueOf(node), valueOf(node.operand(0)), Code::divideOrZero);
      return builder_.multiply(valueOf(node.operand(1)), ratio);
    }
    const Expr slope = localDerivative(node, operand);
    return lower({&slope, 1})[0];
  };
  // A slope may hold a new call: a sine brings its cosine.
  while (!calls_.empty()) {
    const Expr node = calls_.back();
    calls_.pop_back();
    slopes[valueOf(node)] = {slopeIn(node, 0), slopeIn(node, 1)};
  }
  return slopes;
}

}  // namespace la
