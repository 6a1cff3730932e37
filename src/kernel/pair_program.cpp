#include "kernel/pair_program.hpp"

#include <limits>

#include "expr/pause.hpp"
#include "kernel/pairing.hpp"

namespace la {
namespace {

using Form = PairInstruction::Form;

class PairWriter {
 public:
  explicit PairWriter(const Program& program)
      : program_(program), pairing_(program), places_(program.size(), kUnwritten) {}

  PairProgram write() {
    const std::vector<Value> neighbours = findNeighbours();
    // Neighbouring slots hold like values, and cost least in their own lanes.
    for (const Code code : {Code::load, Code::store}) {
      for (Value v = 0; v < program_.size(); ++v) {
        if (program_[v].code != code || neighbours[v] == v || program_[v].slot.index % 2 == 1) continue;
        const std::optional<Value> first = code == Code::load ? pairing_.soleUserOf(v) : program_[v].a;
        const std::optional<Value> second =
            code == Code::load ? pairing_.soleUserOf(neighbours[v]) : program_[neighbours[v]].a;
        if (first && second) pairing_.propose(*first, *second);
      }
    }
    for (Value v = 0; v < program_.size(); ++v) {
      if (program_[v].code == Code::solve) append({program_[v]});
      if (program_[v].code == Code::store && neighbours[v] <= v) writeStore(neighbours[v], v);
    }
    return std::move(written_);
  }

 private:
  static constexpr Value kUnwritten = std::numeric_limits<Value>::max();

  // For each load or store, the one of the other slot of its pair, or itself. None reaches across a solve.
  [[nodiscard]] std::vector<Value> findNeighbours() const {
    std::vector<Value> neighbours(program_.size());
    ValueTable alone;
    for (Value v = 0; v < program_.size(); ++v) {
      const Instruction& step = program_[v];
      neighbours[v] = v;
      if (step.code == Code::solve) alone = {};
      if (step.code != Code::load && step.code != Code::store) continue;
      const Value other = alone.share(
          {step.slot.index / 2, static_cast<std::uint32_t>(step.code) << 8U | step.slot.pointer}, v);
      neighbours[v] = other;
      neighbours[other] = v;
    }
    return neighbours;
  }

  Value append(const PairInstruction& instruction) {
    allowPause();
    written_.push_back(instruction);
    return static_cast<Value>(written_.size() - 1);
  }

  void writeStore(Value one, Value other) {
    if (program_[one].slot.index > program_[other].slot.index) std::swap(one, other);
    PairInstruction store{program_[one]};
    compute(store.a);
    compute(program_[other].a);
    if (one == other) {
      store.form = Form::single;
      store.lanes = laneOf(store.a);
      store.a = registerOf(store.a);
    } else {
      store.a = gather({store.a, program_[other].a});
    }
    append(store);
  }

  // Depth first, and without recursion, as a sum may be a chain of thousands.
  void compute(Value root) {
    for (std::vector<Value> due{root}; !due.empty();) {
      const Value v = due.back();
      const std::size_t before = due.size();
      if (isReady(v)) {
        due.pop_back();
        continue;
      }
      const auto [left, right] = pairing_.operandsOf(v);
      for (const auto& [first, second] : {program_[v].usesB() ? right : left, left}) {
        for (const Value operand : {second, first}) {
          if (!isReady(operand)) due.push_back(operand);
        }
      }
      if (due.size() > before) continue;
      const auto [first, second] = pairing_.pairOf(v);
      PairInstruction step{program_[first]};
      if (step.code == Code::call && first == second) step.form = Form::single;
      step.a = gather(left);
      step.b = step.usesB() ? gather(right) : 0;
      places_[first] = places_[second] = append(step);
    }
  }

  [[nodiscard]] bool isReady(Value v) const { return !program_[v].usesA() || places_[v] != kUnwritten; }
  [[nodiscard]] std::uint8_t laneOf(Value v) const { return pairing_.pairOf(v).first == v ? 0 : 1; }

  Value registerOf(Value v) {
    if (places_[v] == kUnwritten) places_[v] = append({program_[v], Form::single, 0, program_[v].constant});
    return places_[v];
  }

  // A register with these two values.
  Value gather(Pairing::Two wanted) {
    const auto [first, second] = wanted;
    if (pairing_.pairOf(first) == wanted) return registerOf(first);
    const Value known = gathered_.share({first, second}, kUnwritten);
    if (known != kUnwritten) return known;
    const Instruction& one = program_[first];
    const Instruction& other = program_[second];
    PairInstruction step{one, Form::whole, 0, other.constant};
    const bool atOnce = one.code == other.code && !one.usesA() &&
                        (one.code == Code::constant || formPair(one.slot, other.slot));
    if (!atOnce) {
      const auto lanes = static_cast<std::uint8_t>(laneOf(first) + 2 * laneOf(second));
      step = {{.code = Code::add, .a = registerOf(first), .b = registerOf(second)}, Form::shuffle, lanes};
    }
    return gathered_.share({first, second}, kUnwritten) = append(step);
  }

  const Program& program_;
  Pairing pairing_;
  PairProgram written_;
  std::vector<Value> places_;  // of each value's register in `written_`
  ValueTable gathered_;
};

}  // namespace

PairProgram inPairs(const Program& program) { return PairWriter(program).write(); }

}  // namespace la
