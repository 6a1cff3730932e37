#include "kernel/twins.hpp"

#include <array>
#include <map>

namespace la {
namespace {

// The unit already has a pair to itself.
std::uint32_t inTwinWorkspace(std::uint32_t index) {
  return index == SeriesLayout::kUnit ? 0 : 2 * index - 2;
}

// Each factor now fills a pair, so all that are equal can share one.
std::vector<std::uint32_t> placesInTwinHistory(const SeriesKernel& kernel) {
  std::vector<std::uint32_t> places(kernel.layout.loop.historyWidth);
  std::map<Value, std::uint32_t> known;
  for (const Instruction& step : kernel.order.program()) {
    if (step.code != Code::store || step.slot.pointer != OrderLoop::kHistory) continue;
    places[step.slot.index] = known.try_emplace(step.a, OrderLoop::kFactors + 2 * known.size()).first->second;
  }
  return places;
}

SeriesLayout twinLayout(const SeriesLayout& single, const std::vector<std::uint32_t>& places) {
  SeriesLayout layout = single;
  for (std::uint32_t* index :
       {&layout.gauges, &layout.entries, &layout.block, &layout.workspaceSize, &layout.loop.sums})
    *index = inTwinWorkspace(*index);
  for (std::uint32_t* count :
       {&layout.stateSize, &layout.outputCount, &layout.loop.width, &layout.loop.productPairs})
    *count *= 2;
  for (SeriesLayout::Divisor& divisor : layout.divisors)
    divisor = {places[divisor.place], inTwinWorkspace(divisor.overStart)};
  layout.loop.pairs.clear();
  for (const auto [left, right] : single.loop.pairs) {
    for (const std::uint32_t lane : {0, 1})
      layout.loop.pairs.push_back({places[left + lane], places[right + lane]});
  }
  for (const std::uint32_t place : places)
    layout.loop.historyWidth = std::max(layout.loop.historyWidth, place + 2);
  return layout;
}

// `Pairing` finds that the two copies of each instruction are alike. Only the program of an order has a
// history.
Program twinProgram(const Program& program, std::span<const std::uint32_t> history = {}) {
  const auto slotOf = [&](Slot slot, std::uint32_t twin) {
    const auto [pointer, index] = slot;
    if (pointer == OrderLoop::kWorkspace) return Slot{pointer, inTwinWorkspace(index) + twin};
    if (pointer != OrderLoop::kHistory || history.empty()) return Slot{pointer, 2 * index + twin};
    return index < OrderLoop::kFactors ? slot : Slot{pointer, history[index] + twin};
  };
  ProgramBuilder builder;
  std::vector<std::array<Value, 2>> copies(program.size());
  ValueTable stored;
  for (Value v = 0; v < program.size(); ++v) {
    for (const std::uint32_t twin : {0, 1}) {
      Instruction step = program[v];
      step.slot = slotOf(step.slot, twin);
      if (step.code != Code::store) {
        copies[v][twin] = builder.repeat(step, copies[step.a][twin], copies[step.b][twin]);
      } else if (stored.share({step.slot.index, step.slot.pointer}, v) == v) {
        builder.store(step.slot, copies[step.a][twin]);
      }
    }
  }
  return builder.finish();
}

}  // namespace

bool suitsTwins(const SeriesKernel& kernel) {
  return !kernel.layout.needsFactoring && 2 * kernel.order.program().size() <= kPartLength;
}

const std::shared_ptr<const SeriesKernel>& twinsOf(const SeriesKernel& kernel) {
  if (kernel.twins) return kernel.twins;
  const std::vector<std::uint32_t> history = placesInTwinHistory(kernel);
  return kernel.twins = std::make_shared<const SeriesKernel>(
             SeriesPrograms{twinLayout(kernel.layout, history), twinProgram(kernel.steady.program()),
                            twinProgram(kernel.begin.program()), twinProgram(kernel.solve.program()),
                            twinProgram(kernel.order.program(), history)});
}

}  // namespace la
