#pragma once

#include <vector>

#include "kernel/program.hpp"

namespace la {

// An instruction on two lanes. Each lane rounds as the program's own instruction would.
struct PairInstruction : Instruction {
  enum class Form : std::uint8_t {
    whole,    // on both lanes; a load or a store takes its slot and the next
    single,   // a load or a call fills both lanes with one value; a store takes the lane `lanes`
    shuffle,  // bit 0 of `lanes` is the lane of `a` that comes first, and bit 1 that of `b`
  };

  Form form = Form::whole;
  std::uint8_t lanes = 0;
  double secondConstant = 0;
};

// A whole call is the sine and the cosine of `a`. A shuffle's code is `add`, for its two operands.
using PairProgram = std::vector<PairInstruction>;

PairProgram inPairs(const Program& program);

}  // namespace la
