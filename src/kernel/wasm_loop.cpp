#include "kernel/wasm_loop.hpp"

namespace la::wasm {
namespace {

// V8 loads all of a round's operands first, so with their totals they should about fill the registers.
constexpr std::size_t kLoadsAtOnce = 14;

}  // namespace

LoopWriter::LoopWriter(const OrderLoop& loop, Bytes& body, std::size_t firstLocal)
    : loop_(loop), body_(body), firstLocal_(firstLocal), pairCount_((loop.products + loop.squares) / 2) {}

void LoopWriter::move(std::size_t absoluteLocal, Opcode way, std::uint32_t doubles) {
  body_.instruction(kLocalGet, absoluteLocal);
  body_.integer(sizeof(double) * doubles);
  body_.raw({way});
  body_.instruction(kLocalSet, absoluteLocal);
}

void LoopWriter::loadPair(Local row, std::size_t lane) {
  get(row);
  body_.access(kPairLoad, sizeof(double) * lane);
}

// The rows next to the middle are (k - 1)/2 and k/2 + 1. They are two apart when k is even.
void LoopWriter::ifOrderIsEven() {
  get(kFirstHigh);
  get(kFirstLow);
  body_.raw({kI32Subtract});
  body_.integer(2 * sizeof(double) * loop_.historyWidth());
  body_.raw({kI32Equal, kIf, kNoResult});
}

std::size_t LoopWriter::leftLane(std::size_t pair) const {
  return OrderLoop::kLanes + 2 * pair + (isSquare(pair) ? loop_.products : 0);
}

void LoopWriter::writeMiddleTerm(std::size_t pair) {
  const std::size_t lane = loop_.historyWidth() + leftLane(pair);
  loadPair(kFirstLow, lane);
  loadPair(kFirstLow, isSquare(pair) ? lane : lane + loop_.products);
  if (isSquare(pair)) {
    body_.pair(0.5, 0.5);
    body_.simd(kPairMultiply);
  }
  body_.simd(kPairMultiply);
  set(kTotals + pair);
}

void LoopWriter::writeOuterTerms(std::size_t pair) {
  const std::size_t left = leftLane(pair);
  const std::size_t right = isSquare(pair) ? left : left + loop_.products;
  get(kTotals + pair);
  loadPair(kLow, left);
  loadPair(kHigh, right);
  body_.simd(kPairMultiply);
  if (!isSquare(pair)) {
    loadPair(kHigh, left);
    loadPair(kLow, right);
    body_.simd(kPairMultiply);
    body_.simd(kPairAdd);
  }
  body_.simd(kPairAdd);
  set(kTotals + pair);
}

// As convolution.cpp, operation for operation.
void LoopWriter::writeSums(std::size_t firstPair, std::size_t endPair) {
  ifOrderIsEven();
  for (std::size_t pair = firstPair; pair < endPair; ++pair) writeMiddleTerm(pair);
  body_.raw({kElse});
  for (std::size_t pair = firstPair; pair < endPair; ++pair) {
    body_.pair(0, 0);
    set(kTotals + pair);
  }
  body_.raw({kEnd});

  get(kFirstHigh);
  set(kHigh);
  get(kFirstLow);
  body_.instruction(kLocalTee, firstLocal_ + kLow);
  get(kBase);
  body_.raw({kI32NotEqual, kIf, kNoResult, kLoop, kNoResult});
  for (std::size_t pair = firstPair; pair < endPair; ++pair) writeOuterTerms(pair);
  move(firstLocal_ + kLow, kI32Subtract, loop_.historyWidth());
  move(firstLocal_ + kHigh, kI32Add, loop_.historyWidth());
  get(kLow);
  get(kBase);
  body_.raw({kI32NotEqual, kBranchIf, 0, kEnd, kEnd});
}

void LoopWriter::open() {
  body_.number(kTotals);
  body_.raw({kI32});
  body_.number(pairCount_);
  body_.raw({kV128});

  for (const Local local : {kBase, kFirstLow, kFirstHigh}) {
    body_.instruction(kLocalGet, OrderLoop::kHistory);
    set(local);
    if (local != kFirstHigh) move(firstLocal_ + local, kI32Subtract, loop_.historyWidth());
  }
  body_.raw({kLoop, kNoResult});
  for (std::size_t first = 0, end = 0; first < pairCount_; first = end) {
    for (std::size_t loads = 0; end < pairCount_ && (loads += isSquare(end) ? 2 : 4) <= kLoadsAtOnce;) ++end;
    writeSums(first, end);
  }
}

bool LoopWriter::pushSums(Slot slot) {
  if (slot.pointer != OrderLoop::kWorkspace || slot.index < loop_.sums) return false;
  const std::size_t lane = slot.index - loop_.sums;
  if (lane >= 2 * pairCount_) return false;
  get(kTotals + lane / 2);
  return true;
}

void LoopWriter::close() {
  ifOrderIsEven();
  move(firstLocal_ + kFirstLow, kI32Add, loop_.historyWidth());
  body_.raw({kElse});
  move(firstLocal_ + kFirstHigh, kI32Add, loop_.historyWidth());
  body_.raw({kEnd});
  move(OrderLoop::kCoefficients, kI32Add, loop_.width);
  move(OrderLoop::kHistory, kI32Add, loop_.historyWidth());
  body_.instruction(kLocalGet, OrderLoop::kHistory);
  body_.instruction(kLocalGet, OrderLoop::kHistoryEnd);
  body_.raw({kI32NotEqual, kBranchIf, 0, kEnd});
}

}  // namespace la::wasm
