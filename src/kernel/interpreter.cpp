#include "kernel/interpreter.hpp"

#include <cmath>
#include <limits>

#include "kernel/wide.hpp"
#include "linear/tolerances.hpp"

namespace la {
namespace {

constexpr double kRoundoff = kEpsilon / 2;

using std::abs;
using std::isnan;
using std::sqrt;

template <class Number>
Number compute(const Instruction& instruction, Number a, Number b) {
  switch (instruction.code) {
    case Code::negate: return -a;
    case Code::sqrt: return sqrt(a);
    case Code::abs: return abs(a);
    case Code::call: return applyToNumbers(instruction.function, a, b);
    case Code::add: return a + b;
    case Code::subtract: return a - b;
    case Code::multiply: return a * b;
    case Code::divide: return a / b;
    case Code::divideOrZero: return b == 0 ? 0 : a / b;
    case Code::gate: return a == 0 ? 0 : a * b;
    default: return instruction.constant;
  }
}

// How far the result moves with its operands. Trying both sides copes with the edge of a domain.
template <class Number>
Number inherited(const Instruction& instruction, Number a, Number b, Number errorA, Number errorB,
                 Number result) {
  switch (instruction.code) {
    case Code::negate:
    case Code::abs: return errorA;
    case Code::add:
    case Code::subtract: return errorA + errorB;
    case Code::multiply: return abs(a) * errorB + abs(b) * errorA + errorA * errorB;
    case Code::divide:
    case Code::divideOrZero: return b == 0 ? 0 : (errorA + abs(result) * errorB) / abs(b);
    case Code::gate: return a == 0 ? 0 : errorB;
    default: break;
  }
  if (isFlat(instruction.function)) return 0;
  const auto shift = [&](Number da, Number db) {
    const Number above = abs(compute(instruction, a + da, b + db) - result);
    return isnan(above) ? abs(compute(instruction, a - da, b - db) - result) : above;
  };
  if (instruction.function >= Op::ellipk) return shift(errorA, 0);
  return shift(errorA, 0) + (instruction.usesB() && instruction.a != instruction.b ? shift(0, errorB) : 0);
}

template <class Number>
void runProgram(const Program& program, const Pointers& pointers, Number* registers) {
  Number* result = registers;
  for (const Instruction& instruction : program) {
    const Slot slot = instruction.slot;
    switch (instruction.code) {
      case Code::load: *result = pointers[slot.pointer][slot.index]; break;
      case Code::store:
        pointers[slot.pointer][slot.index] = static_cast<double>(registers[instruction.a]);
        break;
      case Code::solve: solveBlock(pointers[slot.pointer] + slot.index); break;
      default: *result = compute(instruction, registers[instruction.a], registers[instruction.b]);
    }
    ++result;
  }
}

template <class Number>
void boundProgram(const Program& program, const Number* registers, const double* inputErrors,
                  double* outputErrors) {
  std::vector<Number> errors(program.size());
  for (std::size_t i = 0; i < program.size(); ++i) {
    const Instruction& step = program[i];
    if (step.code == Code::store) {
      outputErrors[step.slot.index] = static_cast<double>(errors[step.a]);
      continue;
    }
    errors[i] = kRoundoff * abs(registers[i]);
    if (step.code == Code::load && step.slot.pointer == 0)
      errors[i] = errors[i] + inputErrors[step.slot.index];
    if (step.usesA()) {
      errors[i] = errors[i] + inherited(step, registers[step.a], registers[step.b], errors[step.a],
                                        errors[step.b], registers[i]);
    }
  }
}

}  // namespace

void interpret(const Program& program, const Pointers& pointers, double* registers) {
  runProgram(program, pointers, registers);
}

void boundErrors(const Program& program, const double* registers, const double* inputErrors,
                 double* outputErrors) {
  boundProgram(program, registers, inputErrors, outputErrors);
}

void interpretWidely(const Program& program, const Pointers& pointers, const double* inputErrors,
                     double* outputErrors) {
  std::vector<Wide> registers(program.size());
  runProgram(program, pointers, registers.data());
  if (outputErrors != nullptr) boundProgram(program, registers.data(), inputErrors, outputErrors);
}

}  // namespace la
