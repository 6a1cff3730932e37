#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "expr/graph.hpp"

namespace la {

// A function that formulas can call, as an operation of the graph with reciprocals around it.
struct NamedFunction {
  enum class Form : std::uint8_t {
    plain,
    reciprocal,    // sec x = 1/cos x
    ofReciprocal,  // asec x = acos(1/x)
    cotangent,     // cos/sin, which unlike 1/tan is regular at a right angle
    decimalLog,
    pair,
    several,
    derivative,
    composed,  // by `compose`
  };

  std::string_view name;
  Op op;
  Form form = Form::plain;
  std::size_t count = 1;  // of the arguments that `compose` takes
  Expr (*compose)(const Expr* arguments) = nullptr;

  [[nodiscard]] bool accepts(std::size_t argumentCount) const;
  // "one argument", for a message.
  [[nodiscard]] std::string_view arity() const;
  [[nodiscard]] Expr apply(std::span<const Expr> arguments) const;
};

// Also by other spellings, such as arctan and ln. Null if there is none.
const NamedFunction* findFunction(std::string_view name);
std::vector<std::string> functionNames();
std::string_view functionName(Op op);

}  // namespace la
