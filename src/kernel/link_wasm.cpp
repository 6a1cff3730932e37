#include <emscripten.h>

#include "kernel/kernel.hpp"
#include "kernel/wasm_emitter.hpp"

// clang-format off
EM_JS_DEPS(kernel_link, "$addFunction,$removeFunction,$getWasmTableEntry");

// A RangeError is a browser's refusal to compile this much at once; the interpreter then carries on.
EM_JS(la::Kernel::Entry, instantiateKernel,
      (const std::uint8_t* bytes, std::size_t size, const void* const* functions, std::size_t count), {
  const e = {"m": wasmMemory};
  for (let i = 0; i < count; i++) e[i] = getWasmTableEntry(HEAPU32[(functions >> 2) + i]);
  try {
    const module = new WebAssembly.Module(HEAPU8.slice(bytes, bytes + size));
    return addFunction(new WebAssembly.Instance(module, {"e": e}).exports["f"], "vpppp");
  } catch (error) {
    if (error instanceof RangeError) return 0;
    throw error;
  }
});

EM_JS(void, releaseKernel, (la::Kernel::Entry entry), { removeFunction(entry); });
// clang-format on

namespace la {

Kernel::Entry link(const Program& program, std::vector<double>& registers, const OrderLoop* loop) {
  const WasmModule module = emitWasm(program, registers, loop);
  return instantiateKernel(module.bytes.data(), module.bytes.size(), module.imports.data(),
                           module.imports.size());
}

void unlink(Kernel::Entry entry) { releaseKernel(entry); }

}  // namespace la
