#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "expr/error.hpp"

namespace la {

constexpr int kMaxBracketDepth = 200;

enum class SyntaxKind : std::uint8_t {
  number,
  name,
  group,  // in brackets
  vector,
  member,     // q[i]: a name, then its indices. Its own name is what follows the bracket, such as _x_dot
  component,  // (a + b)_x
  call,       // also |x| and √x
  ownCall,    // of a function of the model's; its name has a _dot for each prime. In rod[i](a, b) it has no
              // name, and the member comes first
  measure,    // final(f), or at(EVENT, f, n), in a question
  occasion,   // the EVENT of one, as it was written
  choice,     // if(condition, a, b)
  series,     // sum(f, i=1..N): the term, then the ranges
  range,      // from, to; its name is the index's, if it has one
  ranges,     // of a `for`
  sum,        // also a lone term with a minus sign
  product,
  power,           // base, exponent; sin^2(x) is the power of a call
  timeDerivative,  // (x + y)'
  degrees,         // 30°
  comparison,      // a < b <= c
  both,
  either,
  negation,
  equation,
};

// How a child joins its parent.
enum class Link : std::uint8_t { plain, minus, over, juxtaposed, dot, cross, below, atMost, above, atLeast };

struct SyntaxChild {
  std::uint32_t node = 0;
  Link link = Link::plain;
};

struct SyntaxNode {
  SyntaxKind kind = SyntaxKind::number;
  bool beforeBracket = false;  // for a name
  Span span;
  double value = 0;
  std::string name;  // canonical; of a name or a called function
  std::vector<SyntaxChild> children;
  std::uint32_t first = 0;  // its subtree is the nodes from this one to itself
};

// A formula as it was understood, before any simplification. Children come before their parents, and the root
// is last.
using SyntaxTree = std::vector<SyntaxNode>;

enum class Grammar : std::uint8_t {
  formula,
  equation,  // allows one `=`
  key,       // q[i=1..N]
  ranges,    // i=1..N, j=i+1..N
};

enum class Compound : std::uint8_t { none, family, function, familyOfBodies };

struct SyntaxOptions {
  // A model's own name hides a function, and then multiplies a bracket that follows it.
  std::function<bool(const std::string&)> isDeclared;
  Grammar grammar = Grammar::formula;
  // Whether the model has a family or a function of this name.
  std::function<Compound(const std::string&)> compound = {};
  bool measures = false;  // whether it is a question
};

// Whether the language has a function of this name, which a model's own name would hide.
bool isFunctionWord(const std::string& name);

// Throws a ScenarioError for what is malformed, or has two readings.
SyntaxTree parseSyntax(std::string_view formula, const SyntaxOptions& options);

}  // namespace la
