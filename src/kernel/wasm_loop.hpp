#pragma once

#include "kernel/order_loop.hpp"
#include "kernel/program.hpp"
#include "kernel/wasm_bytes.hpp"

namespace la::wasm {

// Writes an OrderLoop around a function's instructions. The sums stay in registers.
class LoopWriter {
 public:
  static constexpr std::size_t kLocalGroups = 2;

  LoopWriter(const OrderLoop& loop, Bytes& body, std::size_t firstLocal);

  // Declares its locals, and begins an order with its sums.
  void open();
  // Pushes the pair that holds this slot, if it is one of the sums.
  bool pushSums(Slot slot);
  void close();

 private:
  enum Local : std::uint8_t { kBase, kFirstLow, kFirstHigh, kLow, kHigh, kTotals };

  void get(std::size_t local) { body_.instruction(kLocalGet, firstLocal_ + local); }
  void set(std::size_t local) { body_.instruction(kLocalSet, firstLocal_ + local); }
  void move(std::size_t absoluteLocal, Opcode way, std::uint32_t doubles);
  void loadPair(Local row, std::size_t lane);
  void ifOrderIsEven();
  [[nodiscard]] bool isSquare(std::size_t pair) const { return 2 * pair >= loop_.products; }
  [[nodiscard]] std::size_t leftLane(std::size_t pair) const;
  void writeMiddleTerm(std::size_t pair);
  void writeOuterTerms(std::size_t pair);
  void writeSums(std::size_t firstPair, std::size_t endPair);

  OrderLoop loop_;
  Bytes& body_;
  std::size_t firstLocal_;
  std::size_t pairCount_;
};

}  // namespace la::wasm
