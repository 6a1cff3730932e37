#pragma once

#include <cstdint>

namespace la {

// Two doubles in one SIMD register. Each lane rounds as a lone double would.
using Pair [[gnu::aligned(8), gnu::may_alias]] = double __attribute__((vector_size(16)));
static_assert(alignof(Pair) == alignof(double));
// What a comparison gives: all bits in a lane where it holds.
using PairMask = decltype(Pair{} < Pair{});

inline const Pair* pairs(const double* values) { return reinterpret_cast<const Pair*>(values); }
inline Pair* pairs(double* values) { return reinterpret_cast<Pair*>(values); }

// This place or the next. A pair that straddles two cache lines loads slowly.
inline double* alignedPair(double* values) {
  return values + reinterpret_cast<std::uintptr_t>(values) / sizeof(double) % 2;
}

inline Pair both(double value) { return Pair{value, value}; }
inline Pair magnitude(Pair a) { return __builtin_elementwise_abs(a); }
inline Pair larger(Pair a, Pair b) { return a < b ? b : a; }
inline Pair smaller(Pair a, Pair b) { return b < a ? b : a; }

}  // namespace la
