#include "kernel/wasm_loop.hpp"

#include <algorithm>

namespace la::wasm {
namespace {

// A round's loads and totals. More than x86's 16 spill a few, which costs less than the further loops would.
constexpr std::size_t kRegisters = 22;

}  // namespace

LoopWriter::LoopWriter(const OrderLoop& loop, Bytes& body, std::size_t firstLocal)
    : loop_(loop), body_(body), firstLocal_(firstLocal), pairCount_(loop.pairs.size()) {}

void LoopWriter::move(std::size_t absoluteLocal, Opcode way, std::uint32_t doubles) {
  body_.instruction(kLocalGet, absoluteLocal);
  body_.integer(sizeof(double) * doubles);
  body_.raw({way});
  body_.instruction(kLocalSet, absoluteLocal);
}

void LoopWriter::loadPair(Local row, std::size_t place) {
  get(row);
  body_.access(kPairLoad, sizeof(double) * place);
}

// Places are even, so the next number is free for the high row.
void LoopWriter::pushFactor(Local row, std::size_t place) {
  const std::size_t factor = place + (row == kHigh ? 1 : 0);
  if (loaded_[factor]) return get(kTotals + pairCount_ + factor);
  loaded_[factor] = true;
  loadPair(row, place);
  body_.instruction(kLocalTee, firstLocal_ + kTotals + pairCount_ + factor);
}

// The rows next to the middle are (k - 1)/2 and k/2 + 1. They are two apart when k is even.
void LoopWriter::ifOrderIsEven() {
  get(kFirstHigh);
  get(kFirstLow);
  body_.raw({kI32Subtract});
  body_.integer(2 * sizeof(double) * loop_.historyWidth);
  body_.raw({kI32Equal, kIf, kNoResult});
}

// A round begins with the first pair that is left, and goes on with whichever needs the fewest loads.
std::vector<LoopWriter::Round> LoopWriter::planRounds() const {
  std::vector<Round> rounds;
  std::vector<bool> taken(pairCount_);
  std::vector<bool> used;
  const auto registersFor = [&](std::uint32_t pair) -> std::size_t {
    const auto [left, right] = loop_.pairs[pair];
    return 1 + (used[left] ? 0 : 2) + (used[right] || right == left ? 0 : 2);
  };
  for (std::uint32_t first = 0; first < pairCount_; ++first) {
    if (taken[first]) continue;
    rounds.emplace_back();
    used.assign(loop_.historyWidth, false);
    std::size_t free = kRegisters;
    for (std::uint32_t best = first; !taken[best] && registersFor(best) <= free;) {
      free -= registersFor(best);
      rounds.back().push_back(best);
      taken[best] = used[loop_.pairs[best].left] = used[loop_.pairs[best].right] = true;
      for (std::uint32_t pair = first; pair < pairCount_; ++pair) {
        if (!taken[pair] && (taken[best] || registersFor(pair) < registersFor(best))) best = pair;
      }
    }
  }
  return rounds;
}

void LoopWriter::writeMiddleTerm(std::size_t pair) {
  loadPair(kFirstLow, loop_.historyWidth + loop_.pairs[pair].left);
  loadPair(kFirstLow, loop_.historyWidth + loop_.pairs[pair].right);
  if (isSquare(pair)) {
    body_.pair(0.5, 0.5);
    body_.simd(kPairMultiply);
  }
  body_.simd(kPairMultiply);
  set(kTotals + pair);
}

void LoopWriter::writeOuterTerms(std::size_t pair) {
  const auto [left, right] = loop_.pairs[pair];
  get(kTotals + pair);
  pushFactor(kLow, left);
  pushFactor(kHigh, right);
  body_.simd(kPairMultiply);
  if (!isSquare(pair)) {
    pushFactor(kHigh, left);
    pushFactor(kLow, right);
    body_.simd(kPairMultiply);
    body_.simd(kPairAdd);
  }
  body_.simd(kPairAdd);
  set(kTotals + pair);
}

// As convolution.cpp, operation for operation.
void LoopWriter::writeSums(const Round& round) {
  ifOrderIsEven();
  for (const std::uint32_t pair : round) writeMiddleTerm(pair);
  body_.raw({kElse});
  for (const std::uint32_t pair : round) {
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
  loaded_.assign(loop_.historyWidth, false);
  for (const std::uint32_t pair : round) writeOuterTerms(pair);
  move(firstLocal_ + kLow, kI32Subtract, loop_.historyWidth);
  move(firstLocal_ + kHigh, kI32Add, loop_.historyWidth);
  get(kLow);
  get(kBase);
  body_.raw({kI32NotEqual, kBranchIf, 0, kEnd, kEnd});
}

void LoopWriter::open() {
  body_.number(kTotals);
  body_.raw({kI32});
  body_.number(pairCount_ + loop_.historyWidth);
  body_.raw({kV128});

  for (const Local local : {kBase, kFirstLow, kFirstHigh}) {
    body_.instruction(kLocalGet, OrderLoop::kHistory);
    set(local);
    if (local != kFirstHigh) move(firstLocal_ + local, kI32Subtract, loop_.historyWidth);
  }
  body_.raw({kLoop, kNoResult});
  for (const Round& round : planRounds()) {
    // Left to itself, V8 would put these on a stack that is not aligned for pairs.
    for (const std::uint32_t pair : lastRound_) {
      body_.instruction(kLocalGet, OrderLoop::kWorkspace);
      get(kTotals + pair);
      body_.access(kPairStore, sizeof(double) * (loop_.sums + 2 * pair));
    }
    writeSums(round);
    lastRound_ = round;
  }
}

bool LoopWriter::pushSums(Slot slot) {
  if (slot.pointer != OrderLoop::kWorkspace || slot.index < loop_.sums) return false;
  const std::size_t lane = slot.index - loop_.sums;
  if (std::ranges::count(lastRound_, lane / 2) == 0) return false;
  get(kTotals + lane / 2);
  return true;
}

void LoopWriter::close() {
  // Whichever the order, this moves on one of the two and leaves the other.
  get(kFirstHigh);
  get(kFirstLow);
  set(kFirstHigh);
  set(kFirstLow);
  move(firstLocal_ + kFirstLow, kI32Subtract, loop_.historyWidth);
  move(firstLocal_ + kFirstHigh, kI32Add, 2 * loop_.historyWidth);
  move(OrderLoop::kCoefficients, kI32Add, loop_.width);
  move(OrderLoop::kHistory, kI32Add, loop_.historyWidth);
  body_.instruction(kLocalGet, OrderLoop::kHistory);
  body_.instruction(kLocalGet, OrderLoop::kHistoryEnd);
  body_.raw({kI32NotEqual, kBranchIf, 0, kEnd});
}

}  // namespace la::wasm
