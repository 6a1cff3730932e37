#include "kernel/wasm_emitter.hpp"

#include <algorithm>
#include <optional>

#include "expr/pause.hpp"
#include "expr/sine.hpp"
#include "kernel/pair_program.hpp"
#include "kernel/wasm_loop.hpp"

namespace la {
namespace {

using namespace wasm;  // NOLINT(google-build-using-namespace)

constexpr std::uint32_t kPointerCount = 4;

// The module's own numbering. An import has the signature of its own number.
enum Import : std::uint8_t { kApply, kTransform, kSineAndCosine, kImportCount };
constexpr std::uint8_t kProgramSignature = kImportCount;

SimdOpcode opcodeOf(Code code) {
  switch (code) {
    case Code::negate: return kPairNegate;
    case Code::sqrt: return kPairSqrt;
    case Code::abs: return kPairAbs;
    case Code::add: return kPairAdd;
    case Code::subtract: return kPairSubtract;
    case Code::gate:
    case Code::multiply: return kPairMultiply;
    default: return kPairDivide;
  }
}

class PartWriter {
 public:
  // `addresses` has the place in memory of each value that a later part needs, and 0 for the others.
  PartWriter(const PairProgram& program, const std::vector<std::uint32_t>& addresses, std::size_t begin,
             std::size_t end)
      : program_(program), addresses_(addresses), begin_(begin), end_(end), loaded_(end - begin) {}

  Bytes write(const OrderLoop* loop) {
    body_.number(loop != nullptr ? 1 + LoopWriter::kLocalGroups : 1);
    body_.number(end_ - begin_);
    body_.raw({kV128});
    if (loop != nullptr) loop_.emplace(*loop, body_, localOf(end_)).open();
    for (std::size_t i = begin_; i < end_; ++i) writeInstruction(static_cast<Value>(i));
    if (loop_) loop_->close();
    body_.raw({kEnd});
    return std::move(body_);
  }

 private:
  using Form = PairInstruction::Form;

  [[nodiscard]] std::size_t localOf(Value value) const { return kPointerCount + value - begin_; }

  void load(const PairInstruction& source) {
    const bool single = source.form == Form::single;
    if (loop_ && loop_->pushSums(source.slot)) {
      if (!single) return;
      loop_->pushSums(source.slot);
      return body_.shuffle(source.slot.index % 2 * 3);
    }
    body_.instruction(kLocalGet, source.slot.pointer);
    const std::size_t offset = sizeof(double) * source.slot.index;
    if (!single || !loop_) return body_.access(single ? kPairLoadSplat : kPairLoad, offset);
    // V8 would work out the address of each splatting load before the loop, and run out of registers.
    body_.access(kF64Load, offset);
    body_.simd(kPairSplat);
  }

  // A load waits for its first use in the part, so that it does not take up a register before then.
  void push(Value value) {
    const PairInstruction& source = program_[value];
    if (source.code == Code::constant) {
      body_.pair(source.constant, source.secondConstant);
    } else if (source.code == Code::load && (value < begin_ || !loaded_[value - begin_])) {
      load(source);
      if (value < begin_) return;
      body_.instruction(kLocalTee, localOf(value));
      loaded_[value - begin_] = true;
    } else if (value < begin_) {
      body_.integer(0);
      body_.access(kPairLoad, addresses_[value]);
    } else {
      body_.instruction(kLocalGet, localOf(value));
    }
  }

  void writeEffect(const PairInstruction& instruction) {
    const std::uint32_t offset = sizeof(double) * instruction.slot.index;
    body_.instruction(kLocalGet, instruction.slot.pointer);
    if (instruction.code == Code::solve) {
      body_.integer(offset);
      return body_.raw({kI32Add, kCall, kTransform});
    }
    push(instruction.a);
    if (instruction.form == Form::whole) return body_.access(kPairStore, offset);
    body_.lane(kPairExtract, instruction.lanes);
    body_.access(kF64Store, offset);
  }

  void writeCall(const PairInstruction& instruction) {
    const bool single = instruction.form == Form::single;
    if (single) body_.integer(static_cast<std::uint32_t>(instruction.function));
    push(instruction.a);
    body_.lane(kPairExtract, 0);
    if (!single) return body_.instruction(kCall, kSineAndCosine);
    push(instruction.b);
    body_.lane(kPairExtract, 0);
    body_.instruction(kCall, kApply);
    body_.simd(kPairSplat);
  }

  void writeOperation(const PairInstruction& instruction) {
    if (instruction.code == Code::call) return writeCall(instruction);
    push(instruction.a);
    if (instruction.usesB()) push(instruction.b);
    if (instruction.form == Form::shuffle) return body_.shuffle(instruction.lanes);
    body_.simd(opcodeOf(instruction.code));
    if (instruction.code < Code::divideOrZero) return;
    push(instruction.code == Code::gate ? instruction.a : instruction.b);
    body_.pair(0, 0);
    body_.simd(kPairNotEqual);
    body_.simd(kBitsAnd);
  }

  void writeInstruction(Value value) {
    allowPause();
    const PairInstruction& instruction = program_[value];
    if (instruction.hasEffect()) return writeEffect(instruction);
    if (!instruction.usesA()) return;
    writeOperation(instruction);
    body_.instruction(kLocalSet, localOf(value));
    if (addresses_[value] == 0) return;
    body_.integer(0);
    push(value);
    body_.access(kPairStore, addresses_[value]);
  }

  const PairProgram& program_;
  const std::vector<std::uint32_t>& addresses_;
  std::size_t begin_;
  std::size_t end_;
  Bytes body_;
  std::vector<bool> loaded_;
  std::optional<LoopWriter> loop_;
};

Bytes callOfAllParts(std::size_t parts) {
  Bytes body;
  body.number(0);
  for (std::size_t part = 0; part < parts; ++part) {
    for (std::uint32_t pointer = 0; pointer < kPointerCount; ++pointer) body.instruction(kLocalGet, pointer);
    body.instruction(kCall, kImportCount + part);
  }
  body.raw({kEnd});
  return body;
}

std::vector<Bytes> functionBodies(const PairProgram& program, std::vector<double>& registers,
                                  const OrderLoop* loop) {
  const std::size_t length = loop != nullptr ? program.size() : kPartLength;
  std::vector<std::uint32_t> addresses(program.size());
  std::uint32_t passed = 0;
  for (std::size_t i = 0; i < program.size(); ++i) {
    for (const Value operand : {program[i].a, program[i].b}) {
      if (operand < i - i % length && program[operand].usesA() && addresses[operand] == 0)
        addresses[operand] = ++passed;
    }
  }
  registers.resize(std::max<std::size_t>(registers.size(), 2 * passed + 1));
  for (std::uint32_t& address : addresses) {
    if (address != 0) address = reinterpret_cast<std::uintptr_t>(alignedPair(&registers[2 * address - 2]));
  }
  std::vector<Bytes> bodies;
  for (std::size_t begin = 0; begin < program.size(); begin += length)
    bodies.push_back(
        PartWriter(program, addresses, begin, std::min(program.size(), begin + length)).write(loop));
  if (bodies.size() != 1) bodies.push_back(callOfAllParts(bodies.size()));
  return bodies;
}

}  // namespace

WasmModule emitWasm(const Program& program, std::vector<double>& registers, const OrderLoop* loop) {
  const std::vector<Bytes> bodies = functionBodies(inPairs(program), registers, loop);

  Bytes types;
  types.number(kImportCount + 1);
  types.raw({kFunctionType, 3, kI32, kF64, kF64, 1, kF64});
  types.raw({kFunctionType, 1, kI32, 0});
  types.raw({kFunctionType, 1, kF64, 1, kV128});
  types.raw({kFunctionType, 4, kI32, kI32, kI32, kI32, 0});

  Bytes imports;
  imports.number(kImportCount + 1);
  for (std::uint8_t i = 0; i < kImportCount; ++i)
    imports.raw({1, 'e', 1, static_cast<std::uint8_t>('0' + i), 0, i});
  imports.raw({1, 'e', 1, 'm', 2, 0, 0});  // a memory of any size

  Bytes functions;
  Bytes code;
  functions.number(bodies.size());
  code.number(bodies.size());
  for (const Bytes& body : bodies) {
    functions.number(kProgramSignature);
    code.sized(body);
  }

  Bytes exports;
  exports.raw({1, 1, 'f', 0});
  exports.number(kImportCount + bodies.size() - 1);

  Bytes module;
  module.raw({0, 'a', 's', 'm', 1, 0, 0, 0});
  module.section(kTypes, types);
  module.section(kImports, imports);
  module.section(kFunctions, functions);
  module.section(kExports, exports);
  module.section(kBodies, code);
  return {std::move(module.data),
          {reinterpret_cast<const void*>(&applyToNumbers), reinterpret_cast<const void*>(&solveBlock),
           reinterpret_cast<const void*>(&sineAndCosine)}};
}

}  // namespace la
