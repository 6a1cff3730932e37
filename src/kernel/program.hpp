#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "expr/graph.hpp"
#include "kernel/value_table.hpp"

namespace la {

class SaddleSolver;

// A program reads and writes doubles behind these pointers. It never reads a slot and then overwrites it.
using Pointers = std::array<double*, 4>;

struct Slot {
  std::uint8_t pointer = 0;
  std::uint32_t index = 0;
};

enum class Code : std::uint8_t {
  constant,
  load,
  solve,  // calls `solveBlock` on the slot
  store,  // from here on, uses `a`
  negate,
  sqrt,
  abs,
  call,  // from here on, uses `b` too
  add,
  subtract,
  multiply,
  divide,
  divideOrZero,  // 0 where the divisor is 0
  gate,          // a product that is 0 where `a` is, whatever `b` may be
};

struct Instruction {
  Code code = Code::constant;
  Op function = Op::constant;
  Value a = 0;
  Value b = 0;
  Slot slot = {};
  double constant = 0;

  [[nodiscard]] bool usesA() const { return code >= Code::store; }
  [[nodiscard]] bool usesB() const { return code >= Code::call; }
  [[nodiscard]] bool hasEffect() const { return code == Code::store || code == Code::solve; }
};

// Straight-line code: no branch and no loop.
using Program = std::vector<Instruction>;

// What lies at a block's slot. The solver's load follows it, and then its solution.
struct BlockHeader {
  const SaddleSolver* solver;
  std::size_t size;
};
constexpr std::size_t kBlockHeaderDoubles = 2;
void solveBlock(double* block);

// Appends instructions, sharing equal ones and dropping sums with 0 and products with 0 or 1.
class ProgramBuilder {
 public:
  Value constant(double value);
  Value load(Slot slot);
  void store(Slot slot, Value value);
  void solve(Slot block);
  Value unary(Code code, Value a);
  Value call(Op function, Value a, Value b);
  Value add(Value a, Value b);
  Value subtract(Value a, Value b);
  Value multiply(Value a, Value b);
  Value divide(Value a, Value b, Code code = Code::divide);
  Value gate(Value condition, Value value);
  // The operation of `like` on other values.
  Value repeat(const Instruction& like, Value a, Value b);

  [[nodiscard]] const Program& instructions() const { return program_; }
  // The program without what no store needs.
  [[nodiscard]] Program finish() const;

 private:
  Value shared(const Instruction& instruction);
  [[nodiscard]] bool is(Value value, double number) const;

  Program program_;
  ValueTable known_;
};

}  // namespace la
