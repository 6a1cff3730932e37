#include "kernel/wasm_emitter.hpp"

#include <algorithm>
#include <optional>

#include "kernel/wasm_loop.hpp"

namespace la {
namespace {

using namespace wasm;  // NOLINT(google-build-using-namespace)

constexpr std::uint32_t kPointerCount = 4;

// The module's own numbering.
enum Signature : std::uint8_t { kProgramSignature, kApplySignature, kTransformSignature };
enum Import : std::uint8_t { kApply, kTransform, kImportCount };

Opcode opcodeOf(Code code) {
  switch (code) {
    case Code::negate: return kF64Negate;
    case Code::sqrt: return kF64Sqrt;
    case Code::abs: return kF64Abs;
    case Code::add: return kF64Add;
    case Code::subtract: return kF64Subtract;
    case Code::gate:
    case Code::multiply: return kF64Multiply;
    default: return kF64Divide;
  }
}

class PartWriter {
 public:
  PartWriter(const Program& program, const std::vector<bool>& leavesPart, std::uint32_t registers,
             std::size_t begin)
      : program_(program), leavesPart_(leavesPart), registers_(registers), begin_(begin) {}

  Bytes write(const OrderLoop* loop) {
    const std::size_t end = std::min(program_.size(), begin_ + kPartLength);
    body_.number(loop != nullptr ? 1 + LoopWriter::kLocalGroups : 1);
    body_.number(end - begin_);
    body_.raw({kF64});
    if (loop != nullptr)
      loop_.emplace(*loop, body_, localOf(end), [this](Value value) { push(value); }).open();
    for (std::size_t i = begin_; i < end; ++i) writeInstruction(static_cast<Value>(i));
    if (loop_) loop_->close();
    body_.raw({kEnd});
    return std::move(body_);
  }

 private:
  [[nodiscard]] std::size_t localOf(Value value) const { return kPointerCount + value - begin_; }

  // A load waits for its first use in the part, so that it does not take up a register before then.
  void push(Value value) {
    const Instruction& source = program_[value];
    if (source.code == Code::constant) {
      body_.real(source.constant);
    } else if (source.code == Code::load && (value < begin_ || !loaded_[value - begin_])) {
      if (loop_ && loop_->pushSum(source.slot)) return;
      body_.instruction(kLocalGet, source.slot.pointer);
      body_.access(kF64Load, sizeof(double) * source.slot.index);
      if (value < begin_) return;
      body_.instruction(kLocalTee, localOf(value));
      loaded_[value - begin_] = true;
    } else if (value < begin_) {
      body_.integer(0);
      body_.access(kF64Load, registers_ + sizeof(double) * value);
    } else {
      body_.instruction(kLocalGet, localOf(value));
    }
  }

  void writeEffect(const Instruction& instruction) {
    if (loop_ && loop_->takeStore(instruction)) return;
    const std::uint32_t offset = sizeof(double) * instruction.slot.index;
    body_.instruction(kLocalGet, instruction.slot.pointer);
    if (instruction.code == Code::store) {
      push(instruction.a);
      body_.access(kF64Store, offset);
    } else {
      body_.integer(offset);
      body_.raw({kI32Add, kCall, kTransform});
    }
  }

  void writeOperation(const Instruction& instruction) {
    if (instruction.code == Code::call) body_.integer(static_cast<std::uint32_t>(instruction.function));
    push(instruction.a);
    if (instruction.usesB()) push(instruction.b);
    if (instruction.code == Code::call) return body_.instruction(kCall, kApply);
    body_.raw({opcodeOf(instruction.code)});
    if (instruction.code < Code::divideOrZero) return;
    body_.real(0);
    push(instruction.code == Code::gate ? instruction.a : instruction.b);
    body_.real(0);
    body_.raw({kF64NotEqual, kSelect});
  }

  void writeInstruction(Value value) {
    const Instruction& instruction = program_[value];
    if (instruction.hasEffect()) return writeEffect(instruction);
    if (!instruction.usesA()) return;
    writeOperation(instruction);
    body_.instruction(kLocalSet, localOf(value));
    if (!leavesPart_[value]) return;
    body_.integer(0);
    push(value);
    body_.access(kF64Store, registers_ + sizeof(double) * value);
  }

  const Program& program_;
  const std::vector<bool>& leavesPart_;
  std::uint32_t registers_;
  std::size_t begin_;
  Bytes body_;
  std::vector<bool> loaded_ = std::vector<bool>(kPartLength);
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

std::vector<Bytes> functionBodies(const Program& program, std::uint32_t registers, const OrderLoop* loop) {
  std::vector<bool> leavesPart(program.size());
  for (std::size_t i = 0; i < program.size(); ++i) {
    const std::size_t begin = i - i % kPartLength;
    if (program[i].usesA() && program[i].a < begin) leavesPart[program[i].a] = true;
    if (program[i].usesB() && program[i].b < begin) leavesPart[program[i].b] = true;
  }
  std::vector<Bytes> bodies;
  for (std::size_t begin = 0; begin < program.size(); begin += kPartLength) {
    bodies.push_back(PartWriter(program, leavesPart, registers, begin).write(loop));
  }
  if (bodies.size() != 1) bodies.push_back(callOfAllParts(bodies.size()));
  return bodies;
}

}  // namespace

WasmModule emitWasm(const Program& program, std::uint32_t registers, const OrderLoop* loop) {
  const std::vector<Bytes> bodies = functionBodies(program, registers, loop);

  Bytes types;
  types.number(3);
  types.raw({kFunctionType, 4, kI32, kI32, kI32, kI32, 0});
  types.raw({kFunctionType, 3, kI32, kF64, kF64, 1, kF64});
  types.raw({kFunctionType, 1, kI32, 0});

  Bytes imports;
  imports.number(kImportCount + 1);
  imports.raw({1, 'e', 1, '0' + kApply, 0, kApplySignature});
  imports.raw({1, 'e', 1, '0' + kTransform, 0, kTransformSignature});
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
          {reinterpret_cast<const void*>(&applyToNumbers), reinterpret_cast<const void*>(&solveBlock)}};
}

}  // namespace la
