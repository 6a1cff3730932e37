#include "kernel/program.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "expr/heap_sort.hpp"
#include "expr/pause.hpp"
#include "linear/saddle.hpp"

namespace la {

void solveBlock(double* block) {
  static_assert(sizeof(BlockHeader) <= kBlockHeaderDoubles * sizeof(double));
  BlockHeader header{};
  std::memcpy(&header, block, sizeof header);
  double* load = block + kBlockHeaderDoubles;
  header.solver->solve({load, header.size}, {load + header.size, header.size});
}

Value ProgramBuilder::shared(const Instruction& instruction) {
  allowPause();
  ValueTable::Key key{
      std::uint64_t{instruction.a} << 32U | instruction.b,
      static_cast<std::uint32_t>(instruction.code) << 8U | static_cast<std::uint32_t>(instruction.function)};
  if (instruction.code == Code::constant) key.operands = std::bit_cast<std::uint64_t>(instruction.constant);
  if (instruction.code == Code::load) {
    key.operands = std::uint64_t{instruction.slot.pointer} << 32U | instruction.slot.index;
  }
  const Value value = known_.share(key, static_cast<Value>(program_.size()));
  if (value == program_.size()) program_.push_back(instruction);
  return value;
}

bool ProgramBuilder::is(Value value, double number) const {
  return program_[value].code == Code::constant && program_[value].constant == number;
}

Value ProgramBuilder::constant(double value) { return shared({.constant = value}); }
Value ProgramBuilder::load(Slot slot) { return shared({.code = Code::load, .slot = slot}); }

void ProgramBuilder::store(Slot slot, Value value) {
  program_.push_back({.code = Code::store, .a = value, .slot = slot});
}

void ProgramBuilder::solve(Slot block) { program_.push_back({.code = Code::solve, .slot = block}); }

Value ProgramBuilder::unary(Code code, Value a) {
  if (is(a, 0)) return a;
  if (code == Code::negate && program_[a].code == Code::negate) return program_[a].a;
  return shared({.code = code, .a = a});
}

Value ProgramBuilder::call(Op function, Value a, Value b) {
  return shared({.code = Code::call, .function = function, .a = a, .b = b});
}

Value ProgramBuilder::add(Value a, Value b) {
  if (is(a, 0)) return b;
  if (is(b, 0)) return a;
  if (program_[b].code == Code::negate) return subtract(a, program_[b].a);
  if (program_[a].code == Code::negate) return subtract(b, program_[a].a);
  return shared({.code = Code::add, .a = std::min(a, b), .b = std::max(a, b)});
}

Value ProgramBuilder::subtract(Value a, Value b) {
  if (is(b, 0)) return a;
  if (is(a, 0)) return unary(Code::negate, b);
  if (program_[b].code == Code::negate) return add(a, program_[b].a);
  return shared({.code = Code::subtract, .a = a, .b = b});
}

Value ProgramBuilder::multiply(Value a, Value b) {
  if (is(a, 0) || is(b, 1)) return a;
  if (is(b, 0) || is(a, 1)) return b;
  if (is(a, -1)) return unary(Code::negate, b);
  if (is(b, -1)) return unary(Code::negate, a);
  return shared({.code = Code::multiply, .a = std::min(a, b), .b = std::max(a, b)});
}

Value ProgramBuilder::divide(Value a, Value b, Code code) {
  return is(b, 1) ? a : shared({.code = code, .a = a, .b = b});
}

Value ProgramBuilder::gate(Value condition, Value value) {
  if (is(condition, 0) || is(value, 0)) return constant(0);
  return shared({.code = Code::gate, .a = condition, .b = value});
}

Value ProgramBuilder::repeat(const Instruction& like, Value a, Value b) {
  switch (like.code) {
    case Code::constant: return constant(like.constant);
    case Code::load: return load(like.slot);
    case Code::call: return call(like.function, a, b);
    case Code::add: return add(a, b);
    case Code::subtract: return subtract(a, b);
    case Code::multiply: return multiply(a, b);
    case Code::divide:
    case Code::divideOrZero: return divide(a, b, like.code);
    case Code::gate: return gate(a, b);
    default: return unary(like.code, a);
  }
}

Program ProgramBuilder::finish() const {
  std::vector<bool> needed(program_.size());
  for (std::size_t i = program_.size(); i-- > 0;) {
    const Instruction& instruction = program_[i];
    if (instruction.hasEffect()) needed[i] = true;
    if (!needed[i]) continue;
    if (instruction.usesA()) needed[instruction.a] = true;
    if (instruction.usesB()) needed[instruction.b] = true;
  }
  // Each store moves up to its value. V8 delays arithmetic until a store needs it, but not the loads, which
  // would otherwise all come first and overflow the registers.
  std::vector<std::pair<Value, Value>> order;
  for (Value i = 0; i < program_.size(); ++i) {
    if (needed[i]) order.emplace_back(program_[i].code == Code::store ? program_[i].a : i, i);
  }
  heapSort(order);
  Program kept;
  kept.reserve(order.size());
  std::vector<Value> moved(program_.size());
  for (const auto& [place, i] : order) {
    moved[i] = static_cast<Value>(kept.size());
    Instruction& instruction = kept.emplace_back(program_[i]);
    instruction.a = instruction.usesA() ? moved[instruction.a] : 0;
    instruction.b = instruction.usesB() ? moved[instruction.b] : 0;
  }
  return kept;
}

}  // namespace la
