#pragma once

#include <cstdint>
#include <vector>

#include "kernel/order_loop.hpp"
#include "kernel/program.hpp"

namespace la {

struct WasmModule {
  std::vector<std::uint8_t> bytes;
  // The functions that it imports as e."0", e."1", ...; it also imports the memory as e.m.
  std::vector<const void*> imports;
};

// A module that exports the program as `f(pointer, pointer, pointer, pointer)`. The parts of a long program
// pass their values through `registers`, which is made large enough and must then stay in its place.
WasmModule emitWasm(const Program& program, std::vector<double>& registers, const OrderLoop* loop);

}  // namespace la
