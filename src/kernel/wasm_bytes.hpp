#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace la::wasm {

// Numbers from the WebAssembly binary format.
enum Opcode : std::uint8_t {
  kLoop = 0x03,
  kIf = 0x04,
  kElse = 0x05,
  kEnd = 0x0B,
  kBranchIf = 0x0D,
  kCall = 0x10,
  kLocalGet = 0x20,
  kLocalSet = 0x21,
  kLocalTee = 0x22,
  kF64Load = 0x2B,
  kF64Store = 0x39,
  kI32Const = 0x41,
  kI32Equal = 0x46,
  kI32NotEqual = 0x47,
  kI32Add = 0x6A,
  kI32Subtract = 0x6B,
  kSimdPrefix = 0xFD,
};
enum SimdOpcode : std::uint8_t {
  kPairLoad = 0,
  kPairLoadSplat = 10,
  kPairStore = 11,
  kPairConstant = 12,
  kBytesShuffle = 13,
  kPairSplat = 20,
  kPairExtract = 33,
  kPairNotEqual = 72,
  kBitsAnd = 78,
  kPairAbs = 236,
  kPairNegate = 237,
  kPairSqrt = 239,
  kPairAdd = 240,
  kPairSubtract = 241,
  kPairMultiply = 242,
  kPairDivide = 243,
};
enum Section : std::uint8_t { kTypes = 1, kImports = 2, kFunctions = 3, kExports = 7, kBodies = 10 };
enum Type : std::uint8_t { kNoResult = 0x40, kFunctionType = 0x60, kV128 = 0x7B, kF64 = 0x7C, kI32 = 0x7F };

struct Bytes {
  std::vector<std::uint8_t> data;

  void raw(std::initializer_list<std::uint8_t> bytes) { data.insert(data.end(), bytes); }
  void number(std::size_t value) {
    for (; value >= 0x80; value >>= 7U) data.push_back(static_cast<std::uint8_t>(value | 0x80U));
    data.push_back(static_cast<std::uint8_t>(value));
  }
  void instruction(Opcode opcode, std::size_t immediate) {
    data.push_back(opcode);
    number(immediate);
  }
  void integer(std::uint32_t value) {
    data.push_back(kI32Const);
    for (; value >= 0x40; value >>= 7U) data.push_back(static_cast<std::uint8_t>(value | 0x80U));
    data.push_back(static_cast<std::uint8_t>(value));
  }
  void word(std::uint64_t bits) {
    for (unsigned shift = 0; shift < 64; shift += 8) data.push_back(static_cast<std::uint8_t>(bits >> shift));
  }
  void pair(double first, double second) {
    simd(kPairConstant);
    word(std::bit_cast<std::uint64_t>(first));
    word(std::bit_cast<std::uint64_t>(second));
  }
  // Of two pairs, the first's lane in bit 0 and then the second's lane in bit 1. Each is named by its bytes.
  void shuffle(unsigned lanes) {
    simd(kBytesShuffle);
    for (const unsigned lane : {lanes % 2, 2 + lanes / 2})
      word(0x0706050403020100 + lane * 0x0808080808080808);
  }
  void access(Opcode opcode, std::size_t offset) {
    raw({opcode, 3});  // aligned to 2^3 bytes
    number(offset);
  }
  void simd(SimdOpcode opcode) { instruction(kSimdPrefix, opcode); }
  void lane(SimdOpcode opcode, std::size_t index) {
    simd(opcode);
    number(index);
  }
  void access(SimdOpcode opcode, std::size_t offset) {
    lane(opcode, 3);
    number(offset);
  }
  void sized(const Bytes& content) {
    number(content.data.size());
    data.insert(data.end(), content.data.begin(), content.data.end());
  }
  void section(Section id, const Bytes& content) {
    data.push_back(id);
    sized(content);
  }
};

}  // namespace la::wasm
