#include <cstddef>

#include "tests/fuzz/notation.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  la::tryNotation({data, size});
  return 0;
}
