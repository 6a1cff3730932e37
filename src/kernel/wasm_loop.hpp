#pragma once

#include "kernel/order_loop.hpp"
#include "kernel/program.hpp"
#include "kernel/wasm_bytes.hpp"

namespace la::wasm {

// Writes an OrderLoop around a function's instructions. The last sums stay in registers.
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
  using Round = std::vector<std::uint32_t>;  // the pairs that one inner loop sums
  enum Local : std::uint8_t { kBase, kFirstLow, kFirstHigh, kLow, kHigh, kTotals };  // then the rows' factors

  void get(std::size_t local) { body_.instruction(kLocalGet, firstLocal_ + local); }
  void set(std::size_t local) { body_.instruction(kLocalSet, firstLocal_ + local); }
  void move(std::size_t absoluteLocal, Opcode way, std::uint32_t doubles);
  void loadPair(Local row, std::size_t place);
  void pushFactor(Local row, std::size_t place);
  void ifOrderIsEven();
  [[nodiscard]] bool isSquare(std::size_t pair) const { return pair >= loop_.productPairs; }
  [[nodiscard]] std::vector<Round> planRounds() const;
  void writeMiddleTerm(std::size_t pair);
  void writeOuterTerms(std::size_t pair);
  void writeSums(const Round& round);

  const OrderLoop& loop_;
  Bytes& body_;
  std::size_t firstLocal_;
  std::size_t pairCount_;
  Round lastRound_;
  std::vector<bool> loaded_;  // in this round, by factor
};

}  // namespace la::wasm
