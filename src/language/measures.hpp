#pragma once

// The words of a question that stand for something taken over the whole run.

#include <array>
#include <string>
#include <string_view>

#include "expr/graph.hpp"
#include "language/indices.hpp"

namespace la {

// `initial` is a function of the language, and so has no word here.
enum class MeasureKind : std::uint8_t { initial, final, count, at, before, highest, lowest, mean, period };

struct MeasureWord {
  std::string_view name;
  MeasureKind kind;
  std::string_view usage;
  bool takesEvent = false;
  std::size_t least = 1;  // arguments
  std::size_t most = 1;
};

inline constexpr std::array<MeasureWord, 8> kMeasureWords{{
    {"final", MeasureKind::final, "final(f)"},
    {"highest", MeasureKind::highest, "highest(f)"},
    {"lowest", MeasureKind::lowest, "lowest(f)"},
    {"mean", MeasureKind::mean, "mean(f)"},
    {"period", MeasureKind::period, "period(f)"},
    {"count", MeasureKind::count, "count(EVENT)", true},
    {"at", MeasureKind::at, "at(EVENT, f) or at(EVENT, f, n)", true, 2, 3},
    {"before", MeasureKind::before, "before(EVENT, f) or before(EVENT, f, n)", true, 2, 3},
}};

// Null for any other name.
inline const MeasureWord* findMeasure(std::string_view name) {
  for (const MeasureWord& word : kMeasureWords) {
    if (word.name == name) return &word;
  }
  return nullptr;
}

// One use of such a word, for a number or for one component of a vector.
struct MeasureUse {
  MeasureKind kind = MeasureKind::final;
  std::string text = {};
  std::string event = {};
  Expr of = {};
  Expr ordinal = {};
  Indices indices = {};  // that the event's text may use
};

}  // namespace la
