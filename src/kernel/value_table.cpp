#include "kernel/value_table.hpp"

#include <algorithm>
#include <utility>

namespace la {

ValueTable::Entry& ValueTable::placeOf(std::uint64_t operands, std::uint32_t tag) {
  constexpr std::uint64_t kScatter = 0x9E3779B97F4A7C15ULL;
  const std::uint64_t mixed = (operands + tag * kScatter) * kScatter;
  for (std::size_t i = (mixed ^ (mixed >> 32U)) * kScatter >> 32U;; ++i) {
    Entry& entry = entries_[i & (entries_.size() - 1)];
    if (entry.tag == 0 || (entry.tag == tag && entry.operands == operands)) return entry;
  }
}

Value& ValueTable::share(Key key, Value fresh) {
  if (2 * count_ >= entries_.size()) {
    const std::size_t size = std::max<std::size_t>(32, 2 * entries_.size());
    for (const Entry& old : std::exchange(entries_, std::vector<Entry>(size))) {
      if (old.tag != 0) placeOf(old.operands, old.tag) = old;
    }
  }
  Entry& entry = placeOf(key.operands, key.operation + 1);
  if (entry.tag == 0) {
    entry = {key.operands, key.operation + 1, fresh};
    ++count_;
  }
  return entry.value;
}

}  // namespace la
