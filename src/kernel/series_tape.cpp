#include "kernel/series_tape.hpp"

#include "expr/heap_sort.hpp"
#include "kernel/pairing.hpp"

namespace la {
namespace {

// Cramer's rule, which costs far less than a call of the solver.
std::vector<Value> inverseOfTwoByTwo(ProgramBuilder& to, const SaddleShape& shape,
                                     const std::vector<Value>& entries) {
  std::vector<Value> byRows(4, to.constant(0));
  for (std::size_t e = 0; e < entries.size(); ++e)
    byRows[2 * shape.places[e].row + shape.places[e].column] = entries[e];
  const Value product = to.multiply(byRows[0], byRows[3]);
  const Value determinant = to.subtract(product, to.multiply(byRows[1], byRows[2]));
  const Value scale = to.divide(to.constant(1), determinant);
  const Value negated = to.unary(Code::negate, scale);
  return {to.multiply(byRows[3], scale), to.multiply(byRows[2], negated), to.multiply(byRows[1], negated),
          to.multiply(byRows[0], scale)};
}

}  // namespace

SeriesTape::SeriesTape(const SeriesRequest& request, const Bindings& bindings) {
  ProgramBuilder builder;
  Lowering lowering(builder, bindings);
  time_ = lowering.lower({&request.time, 1})[0];
  state_ = lowering.lower(request.state);
  unknowns_ = lowering.lower(request.unknowns);
  rates_ = lowering.lower(request.rates);
  residuals_ = lowering.lower(request.residuals);
  outputs_ = lowering.lower(request.outputs);
  slopes_ = lowering.lowerSlopes();
  seriesEnd_ = builder.instructions().size();
  entries_ = lowering.lower(request.entries);
  inverted_ = unknowns_.size() == 2 && request.shape->rows == 0;
  if (inverted_) entries_ = inverseOfTwoByTwo(builder, *request.shape, entries_);
  gauges_ = lowering.lower(request.gauges);
  tape_ = builder.instructions();

  stages_.resize(tape_.size());
  for (const Value unknown : unknowns_) stages_[unknown] = kSolve;
  for (Value v = 0; v < tape_.size(); ++v) {
    if (lowering.varies(v)) stages_[v] = std::max(stages_[v], kBegin);
    if (tape_[v].usesA()) stages_[v] = std::max(stages_[v], stages_[tape_[v].a]);
    if (tape_[v].usesB()) stages_[v] = std::max(stages_[v], stages_[tape_[v].b]);
  }
  markNeeded();
  assignLanes();
}

// A product with 0 leaves its other factor on the tape.
void SeriesTape::markNeeded() {
  needed_.resize(tape_.size());
  std::vector<Value> due;
  for (const std::vector<Value>* roots : {&rates_, &residuals_, &outputs_})
    due.insert(due.end(), roots->begin(), roots->end());
  while (!due.empty()) {
    const Value v = due.back();
    due.pop_back();
    if (needed_[v]) continue;
    needed_[v] = true;
    if (tape_[v].usesA()) due.push_back(tape_[v].a);
    if (tape_[v].usesB()) due.push_back(tape_[v].b);
    if (tape_[v].code != Code::call) continue;
    for (const auto& [operand, slope] : chainOf(v)) due.push_back(slope);
  }
}

SeriesTape::Sum SeriesTape::sumOf(Value v) const {
  const Instruction& step = tape_[v];
  if (v >= seriesEnd_ || !varies(v) || !needed_[v]) return Sum::none;
  if (step.code == Code::sqrt || (step.code == Code::multiply && step.a == step.b)) return Sum::square;
  if (step.code == Code::multiply && varies(step.a) && varies(step.b)) return Sum::product;
  if ((step.code == Code::divide || step.code == Code::divideOrZero) && varies(step.b)) return Sum::quotient;
  return step.code == Code::call ? Sum::chain : Sum::none;
}

void SeriesTape::addLanes(Value v, Value a, Value b) {
  const Sum sum = sumOf(v);
  laneOf_[v] = lanes_.size();
  if (tape_[v].code == Code::sqrt) a = b = v;
  if (sum != Sum::chain) return lanes_.push_back({{sum == Sum::quotient ? v : a}, {b}});
  for (const auto& [operand, slope] : chainOf(v)) lanes_.push_back({{operand, true}, {slope}});
}

// Like terms get the two lanes of a pair, and so do the terms that they are made of. All of their
// recurrences can then be compiled side by side.
void SeriesTape::assignLanes() {
  Pairing pairing(tape_);
  std::vector<std::pair<Value, Value>> deepestFirst;
  for (Value v = 0; v < seriesEnd_; ++v) {
    if (sumOf(v) != Sum::none)
      deepestFirst.emplace_back(~(pairing.depthOf(v) << 3U | static_cast<Value>(sumOf(v))), v);
  }
  heapSort(deepestFirst);
  std::optional<Value> waiting;
  for (const auto& [rank, v] : deepestFirst) {
    if (pairing.pairOf(v) != Pairing::Two{v, v}) continue;
    if (waiting) pairing.propose(*waiting, v);
    waiting = v;
  }
  laneOf_.resize(seriesEnd_);
  for (const bool squares : {false, true}) {
    productLanes_ = lanes_.size();
    std::vector<Value> lone;
    for (Value v = 0; v < seriesEnd_; ++v) {
      if (sumOf(v) == Sum::none || squares != (sumOf(v) == Sum::square)) continue;
      const auto [first, second] = pairing.pairOf(v);
      if (first == second || sumOf(first) != sumOf(second)) {
        lone.push_back(v);
      } else if (v == first) {
        const auto [left, right] = pairing.operandsOf(v);
        addLanes(first, left.first, right.first);
        addLanes(second, left.second, right.second);
      }
    }
    for (const Value v : lone) addLanes(v, tape_[v].a, tape_[v].b);
    // A processor cannot pass a single store on to the load of a pair, so a spare lane repeats the last.
    if (lanes_.size() % 2 == 1) lanes_.push_back(lanes_.back());
  }
}

std::vector<std::pair<Value, Value>> SeriesTape::chainOf(Value call) const {
  const Instruction& step = tape_[call];
  std::vector<std::pair<Value, Value>> chain;
  if (isFlat(step.function)) return chain;
  if (varies(step.a)) chain.emplace_back(step.a, slopes_.at(call).a);
  if (step.function < Op::sqrt && varies(step.b)) chain.emplace_back(step.b, slopes_.at(call).b);
  return chain;
}

}  // namespace la
