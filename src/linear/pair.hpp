#pragma once

#include <cstdint>

namespace la {

// Two doubles in one SIMD register. Each lane rounds as a lone double would.
using Pair [[gnu::aligned(8), gnu::may_alias]] = double __attribute__((vector_size(16)));
static_assert(alignof(Pair) == alignof(double));

inline const Pair* pairs(const double* values) { return reinterpret_cast<const Pair*>(values); }
inline Pair* pairs(double* values) { return reinterpret_cast<Pair*>(values); }

// This place or the next. A pair that straddles two cache lines loads slowly.
inline double* alignedPair(double* values) {
  return values + reinterpret_cast<std::uintptr_t>(values) / sizeof(double) % 2;
}

inline Pair magnitude(Pair a) { return __builtin_elementwise_abs(a); }
inline Pair larger(Pair a, Pair b) { return a < b ? b : a; }

}  // namespace la
