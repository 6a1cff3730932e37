#include "kernel/series_program.hpp"

#include <map>

#include "kernel/series_tape.hpp"

namespace la {
namespace {

constexpr std::uint8_t kHistory = OrderLoop::kHistory;
constexpr std::uint8_t kWorkspace = OrderLoop::kWorkspace;
constexpr std::uint8_t kCoefficients = OrderLoop::kCoefficients;

class SeriesWriter : SeriesTape {
 public:
  SeriesWriter(const SeriesRequest& request, const Bindings& bindings) : SeriesTape(request, bindings) {}

  SeriesPrograms write() {
    planHistory();
    planWorkspace();
    writeOrderZero();
    writeOrder();
    listDivisors();
    return {layout_, early_[kSteady].finish(), early_[kBegin].finish(), early_[kSolve].finish(),
            order_.finish()};
  }

 private:
  std::uint32_t allocate(std::size_t count) {
    const std::uint32_t first = layout_.workspaceSize;
    layout_.workspaceSize += count;
    return first;
  }

  void planHistory() {
    OrderLoop& loop = layout_.loop;
    ValueTable places;
    const auto placeOf = [&](Factor first, Factor second) {
      const std::uint32_t weights = (first.weighted ? 1 : 0) + (second.weighted ? 2 : 0);
      const std::uint32_t place =
          places.share({std::uint64_t{first.value} << 32U | second.value, weights}, loop.historyWidth);
      if (place < loop.historyWidth) return place;
      factors_.push_back(first);
      factors_.push_back(second);
      loop.historyWidth += 2;
      return place;
    };
    for (std::size_t i = 0; i < lanes_.size(); i += 2) {
      loop.pairs.push_back(
          {placeOf(lanes_[i].left, lanes_[i + 1].left), placeOf(lanes_[i].right, lanes_[i + 1].right)});
    }
    loop.productPairs = productLanes_ / 2;
  }

  void planWorkspace() {
    const auto even = [](std::size_t count) { return static_cast<std::uint32_t>(count + count % 2); };
    const std::size_t n = unknowns_.size();
    layout_.stateSize = state_.size();
    layout_.outputCount = outputs_.size();
    layout_.unknownCount = n;
    layout_.loop.width = even(state_.size() + outputs_.size());
    allocate(even(SeriesLayout::kRates + state_.size()));
    layout_.loop.sums = allocate(2 * lanes_.size());  // with those of the order ahead
    factorStarts_ = allocate(2 * factors_.size());
    startIsKept_.resize(2 * factors_.size());
    layout_.gauges = allocate(even(gauges_.size()));
    layout_.entries = allocate(even(entries_.size()));
    layout_.block =
        inverted_ ? layout_.entries : allocate(layout_.solvesInLine() ? n * n : kBlockHeaderDoubles + 2 * n);
    layout_.needsFactoring = n > 0 && !inverted_;
  }

  // Keeps a result of one stage in the workspace for later programs.
  Value keep(Stage stage, Value result, ProgramBuilder& reader) {
    if (&reader == &early_[stage]) return result;
    const Instruction source = early_[stage].instructions()[result];
    if (source.code == Code::constant) return reader.constant(source.constant);
    const auto [entry, added] = kept_.try_emplace({stage, result}, layout_.workspaceSize);
    if (added) early_[stage].store({kWorkspace, allocate(1)}, result);
    return reader.load({kWorkspace, entry->second});
  }

  Value start(Value v, ProgramBuilder& reader) { return keep(stages_[v], atStart_[v], reader); }
  Value start(Value v) { return start(v, order_); }

  // 1 / x_0, or 0 at x_0 = 0. A series that starts at a root of zero is then zero, and the check at the
  // step's end keeps that step short enough.
  Value reciprocal(Value v) {
    ProgramBuilder& owner = early_[stages_[v]];
    return owner.divide(owner.constant(1), atStart_[v], Code::divideOrZero);
  }

  // Order 0 of a factor, or its reciprocal. Each kind lies as the factors do in a row of the history.
  Value startAt(std::uint32_t place, bool inverted = false) {
    const Value v = factors_[place - OrderLoop::kFactors].value;
    const std::uint32_t index = indexOfStart(place, inverted);
    const Slot slot{kWorkspace, factorStarts_ + index};
    if (!startIsKept_[index]) early_[stages_[v]].store(slot, inverted ? reciprocal(v) : atStart_[v]);
    startIsKept_[index] = true;
    return order_.load(slot);
  }
  [[nodiscard]] std::uint32_t indexOfStart(std::uint32_t place, bool inverted) const {
    return place - OrderLoop::kFactors + (inverted ? factors_.size() : 0);
  }
  [[nodiscard]] std::uint32_t leftOf(std::uint32_t lane) const {
    return layout_.loop.pairs[lane / 2].left + lane % 2;
  }
  [[nodiscard]] std::uint32_t rightOf(std::uint32_t lane) const {
    return layout_.loop.pairs[lane / 2].right + lane % 2;
  }

  [[nodiscard]] Slot blockSlot(std::size_t offset) const {
    return {kWorkspace, static_cast<std::uint32_t>(layout_.block + offset)};
  }

  // matrix * unknowns = -residuals, where the residuals are taken with the unknowns at zero.
  std::vector<Value> solve(ProgramBuilder& to, const std::vector<Value>& residuals) const {
    const std::size_t n = residuals.size();
    std::vector<Value> solved(n, to.constant(0));
    if (!layout_.solvesInLine()) {
      for (std::size_t i = 0; i < n; ++i)
        to.store(blockSlot(kBlockHeaderDoubles + i), to.unary(Code::negate, residuals[i]));
      to.solve({kWorkspace, layout_.block});
      for (std::size_t i = 0; i < n; ++i) solved[i] = to.load(blockSlot(kBlockHeaderDoubles + n + i));
      return solved;
    }
    for (std::size_t i = 0; i < n; ++i) {
      for (std::size_t j = 0; j < n; ++j) {
        solved[i] = to.subtract(solved[i], to.multiply(to.load(blockSlot(j * n + i)), residuals[j]));
      }
    }
    return solved;
  }

  template <class Operand>
  Value repeat(Value v, ProgramBuilder& to, const Operand& operand) {
    const Instruction& step = tape_[v];
    const Value a = step.usesA() ? operand(step.a) : 0;
    return to.repeat(step, a, step.usesB() ? operand(step.b) : 0);
  }

  void writeBeforeSolving() {
    ProgramBuilder& begin = early_[kBegin];
    for (Value v = 0; v < tape_.size(); ++v) {
      ProgramBuilder& to = stages_[v] == kSteady ? early_[kSteady] : begin;
      const bool unknown = stages_[v] == kSolve && tape_[v].code == Code::load;
      const auto operand = [&](Value u) { return keep(std::min(stages_[u], kBegin), atStart_[u], to); };
      atStart_[v] = unknown ? to.constant(0) : repeat(v, to, operand);
    }
    for (std::uint32_t i = 0; i < gauges_.size(); ++i)
      early_[stages_[gauges_[i]]].store({kWorkspace, layout_.gauges + i}, atStart_[gauges_[i]]);
    for (std::uint32_t i = 0; i < entries_.size(); ++i) {
      const Instruction& entry = tape_[entries_[i]];
      if (entry.code == Code::constant && entry.constant == 0) continue;
      early_[stages_[entries_[i]]].store({kWorkspace, layout_.entries + i}, atStart_[entries_[i]]);
      if (varies(entries_[i])) layout_.steadyMatrix = false;
    }
  }

  void writeOrderZero() {
    atStart_.resize(tape_.size());
    writeBeforeSolving();
    ProgramBuilder& last = early_[unknowns_.empty() ? kBegin : kSolve];
    std::vector<Value> residuals;
    residuals.reserve(residuals_.size());
    for (const Value v : residuals_)
      residuals.push_back(keep(std::min(stages_[v], kBegin), atStart_[v], last));
    const std::vector<Value> solved = solve(last, residuals);
    for (std::size_t i = 0; i < solved.size(); ++i) atStart_[unknowns_[i]] = solved[i];
    for (Value v = 0; v < seriesEnd_; ++v) {
      if (stages_[v] != kSolve || tape_[v].code == Code::load) continue;
      atStart_[v] = repeat(v, last, [&](Value u) { return start(u, last); });
    }
    for (std::uint32_t i = 0; i < rates_.size(); ++i) {
      last.store({kWorkspace, SeriesLayout::kRates + i}, start(rates_[i], last));
    }
    for (std::uint32_t i = 0; i < outputs_.size(); ++i) {
      last.store({kCoefficients, layout_.stateSize + i}, start(outputs_[i], last));
    }
  }

  Value sumIn(std::uint32_t lane) { return order_.load({kWorkspace, layout_.loop.sums + lane}); }

  // c = a b:  c_k = sum + a_0 b_k + a_k b_0
  Value recurProduct(Value v, Value a, Value b) {
    ProgramBuilder& o = order_;
    if (!varies(a)) return o.multiply(start(a), now_[b]);
    if (!varies(b)) return o.multiply(start(b), now_[a]);
    const std::uint32_t lane = laneOf_[v];
    if (a == b) {
      const Value half = o.add(sumIn(lane), o.multiply(startAt(leftOf(lane)), now_[a]));
      return o.add(half, half);
    }
    const Value first = o.multiply(startAt(leftOf(lane)), now_[lanes_[lane].right.value]);
    const Value last = o.multiply(now_[lanes_[lane].left.value], startAt(rightOf(lane)));
    return o.add(sumIn(lane), o.add(first, last));
  }

  // c = a / b, so a = c b:  c_k = (a_k - c_0 b_k - sum) / b_0
  Value recurQuotient(Value v, Value a, Value b) {
    ProgramBuilder& o = order_;
    if (!varies(b)) return o.multiply(now_[a], keep(kSteady, reciprocal(b), o));
    const std::uint32_t lane = laneOf_[v];
    const Value rest = o.subtract(now_[a], o.multiply(startAt(leftOf(lane)), now_[b]));
    return o.multiply(o.subtract(rest, sumIn(lane)), startAt(rightOf(lane), true));
  }

  // c = f(a), so c' = g a' with g = f'(a):  c_k = a_k g_0 + (sum of j a_j g_(k-j)) / k
  Value recurCall(Value v) {
    ProgramBuilder& o = order_;
    Value total = o.constant(0);
    std::uint32_t lane = laneOf_[v];
    for (const auto& [operand, slope] : chainOf(v)) {
      const Value earlier = o.multiply(sumIn(lane), o.load({kHistory, OrderLoop::kOverOrder}));
      total = o.add(total, o.add(earlier, o.multiply(now_[operand], startAt(rightOf(lane++)))));
    }
    return total;
  }

  Value recur(Value v) {
    ProgramBuilder& o = order_;
    const Instruction& step = tape_[v];
    switch (step.code) {
      case Code::multiply: return recurProduct(v, step.a, step.b);
      case Code::divide:
      case Code::divideOrZero: return recurQuotient(v, step.a, step.b);
      case Code::call: return recurCall(v);
      case Code::gate: return o.gate(start(step.a), now_[step.b]);
      case Code::sqrt: {
        // c^2 = a:  c_k = (a_k / 2 - sum / 2) / c_0
        const Value half = o.multiply(o.constant(0.5), now_[step.a]);
        return o.multiply(o.subtract(half, sumIn(laneOf_[v])), startAt(rightOf(laneOf_[v]), true));
      }
      default: return o.repeat(step, now_[step.a], now_[step.b]);
    }
  }

  // Order k + 1 of the value that has this rate.
  Value integrated(Value rate) {
    ProgramBuilder& o = order_;
    const Value unit = o.load({kWorkspace, SeriesLayout::kUnit});
    return o.multiply(o.multiply(unit, o.load({kHistory, OrderLoop::kOverNextOrder})), now_[rate]);
  }

  void recurFrom(Stage stage) {
    std::vector<bool> isRate(seriesEnd_);
    for (const Value v : rates_) isRate[v] = true;
    for (Value v = 0; v < seriesEnd_; ++v) {
      if (!needed_[v] || stages_[v] < stage || tape_[v].code == Code::load) continue;
      now_[v] = recur(v);
      // Here and not at the end, or every force would wait in a register until then.
      if (isRate[v]) integrated(v);
    }
  }

  void storeHistory() {
    ProgramBuilder& o = order_;
    for (std::uint32_t i = 0; i < factors_.size(); ++i) {
      const Value weight = factors_[i].weighted ? o.load({kHistory, OrderLoop::kOrder}) : o.constant(1);
      o.store({kHistory, OrderLoop::kFactors + i}, o.multiply(weight, now_[factors_[i].value]));
    }
  }

  // Order k is linear in the unknowns' order k, with the matrix of order 0. So it is computed with those at
  // zero, they are solved for, and what depends on them is computed again.
  void writeOrder() {
    ProgramBuilder& o = order_;
    now_.assign(seriesEnd_, o.constant(0));
    now_[time_] =
        o.multiply(o.load({kWorkspace, SeriesLayout::kUnit}), o.load({kHistory, OrderLoop::kIsFirst}));
    for (std::uint32_t i = 0; i < state_.size(); ++i) now_[state_[i]] = o.load({kCoefficients, i});
    recurFrom(kBegin);
    std::vector<Value> residuals;
    residuals.reserve(residuals_.size());
    for (const Value v : residuals_) residuals.push_back(now_[v]);
    const std::vector<Value> solved = solve(o, residuals);
    for (std::size_t i = 0; i < solved.size(); ++i) now_[unknowns_[i]] = solved[i];
    recurFrom(kSolve);

    storeHistory();
    for (std::uint32_t i = 0; i < rates_.size(); ++i) {
      o.store({kCoefficients, layout_.loop.width + i}, integrated(rates_[i]));
    }
    for (std::uint32_t i = 0; i < outputs_.size(); ++i) {
      o.store({kCoefficients, layout_.stateSize + i}, now_[outputs_[i]]);
    }
  }

  void listDivisors() {
    std::vector<bool> listed(seriesEnd_);
    for (Value v = 0; v < seriesEnd_; ++v) {
      const Instruction& step = tape_[v];
      const bool root = step.code == Code::sqrt;
      if (!root && step.code != Code::divide && step.code != Code::divideOrZero) continue;
      const Value divisor = root ? v : step.b;
      if (!needed_[v] || !varies(divisor) || listed[divisor]) continue;
      listed[divisor] = true;
      const std::uint32_t place = rightOf(laneOf_[v]);
      layout_.divisors.push_back({place, factorStarts_ + indexOfStart(place, true)});
    }
  }

  std::vector<Factor> factors_;     // as they lie in a row of the history
  std::uint32_t factorStarts_ = 0;  // in the workspace
  std::vector<bool> startIsKept_;
  SeriesLayout layout_;

  std::array<ProgramBuilder, kStageCount> early_;
  ProgramBuilder order_;
  std::vector<Value> atStart_;  // each value of the tape at order 0, in the program of its stage
  std::vector<Value> now_;      // and at order k
  std::map<std::pair<Stage, Value>, std::uint32_t> kept_;
};

}  // namespace

SeriesPrograms writeSeriesPrograms(const SeriesRequest& request, const Bindings& bindings) {
  return SeriesWriter(request, bindings).write();
}

}  // namespace la
