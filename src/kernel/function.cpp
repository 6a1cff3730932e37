#include "kernel/function.hpp"

#include "kernel/interpreter.hpp"
#include "linear/matrix.hpp"

namespace la {
namespace {

constexpr std::uint8_t kOutputPointer = 2;

Program programFor(std::span<const Expr> formulas, const Bindings& bindings) {
  ProgramBuilder builder;
  const std::vector<Value> values = Lowering(builder, bindings).lower(formulas);
  for (std::uint32_t i = 0; i < values.size(); ++i) {
    builder.store({kOutputPointer, i}, values[i]);
  }
  return builder.finish();
}

Program withZeros(const Program& program, const std::vector<Expr>& zeros) {
  std::vector<bool> isZero(zeros.front().graph().size());
  for (const Expr symbol : zeros) isZero[symbol->symbol] = true;
  ProgramBuilder builder;
  std::vector<Value> values(program.size());
  for (std::size_t i = 0; i < program.size(); ++i) {
    const Instruction& step = program[i];
    if (step.code == Code::store) {
      builder.store(step.slot, values[step.a]);
    } else if (step.code == Code::load && step.slot.pointer == kSnapshotPointer && isZero[step.slot.index]) {
      values[i] = builder.constant(0);
    } else {
      values[i] = builder.repeat(step, values[step.a], values[step.b]);
    }
  }
  return builder.finish();
}

}  // namespace

Function::Function(std::span<const Expr> formulas, const Bindings& bindings)
    : Function(programFor(formulas, bindings), formulas.size()) {}

Function::Function(Program program, std::size_t size) : size_(size), kernel_(std::move(program)) {
  for (const Instruction& step : kernel_.program()) {
    if (step.code == Code::load && step.slot.pointer == kSnapshotPointer && step.slot.index >= symbols_)
      symbols_ = step.slot.index + 1;
  }
}

const Function& Function::pruned(const Zeros& zeros) const {
  return *pruned_.find(
      zeros, [&] { return std::make_shared<const Function>(withZeros(kernel_.program(), *zeros), size_); });
}

Snapshot Function::extended(Snapshot snapshot) const {
  snapshot.extendTo(symbols_);
  return snapshot;
}

std::vector<double> Function::operator()(const Snapshot& snapshot, const double* branches) const {
  std::vector<double> values(size_);
  evaluate(snapshot, values.data(), branches);
  return values;
}

void Function::evaluateWidely(const Snapshot& snapshot, double* values, const double* branches) const {
  interpretWidely(kernel_.program(),
                  {const_cast<double*>(snapshot.data()), const_cast<double*>(branches), values, nullptr},
                  nullptr, nullptr);
}

std::vector<double> Function::errors(const Snapshot& snapshot, const Snapshot& uncertainty,
                                     const double* branches) const {
  if (snapshot.size() < symbols_ || uncertainty.size() < symbols_)
    return errors(extended(snapshot), extended(uncertainty), branches);
  std::vector<double> values(size_);
  std::vector<double> bounds(size_);
  const Pointers pointers{const_cast<double*>(snapshot.data()), const_cast<double*>(branches), values.data(),
                          nullptr};
  kernel_.bound(pointers, uncertainty.data(), bounds.data());
  if (!allFinite(bounds)) interpretWidely(kernel_.program(), pointers, uncertainty.data(), bounds.data());
  return bounds;
}

}  // namespace la
