#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include "expr/graph.hpp"
#include "language/indices.hpp"
#include "language/measures.hpp"
#include "language/syntax.hpp"

namespace la {

enum class NameKind : std::uint8_t {
  parameter,
  varying,
  pending,  // declared, but not worked out yet. A formula that uses it has no value so far
};

// What a name stands for. A coordinate, a definition and a column are `varying` even where their formula is
// constant: `U(r)` is then still more likely meant as a function than as a product.
struct Meaning {
  Expr expr;  // empty for an unknown name
  NameKind kind = NameKind::varying;
};

struct ParsedFormula {
  std::string text;
  std::string field;  // named in its warnings
  SyntaxTree tree;
};

// A function of the model's own. Each call binds its body anew, so its arguments may be vectors or indices.
struct OwnFunction {
  std::string name;
  std::vector<std::string> arguments;
  ParsedFormula body;
  Expr variable;  // stands for the argument while the slope is taken
};

// The names that stand for more than one number. Each ends in names of numbers, which are all that a graph
// has.
struct Compounds {
  using Parts = std::unordered_map<std::string, std::vector<std::string>>;

  Parts vectors;   // each one's components
  Parts families;  // each one's members, which may be vectors
  std::vector<OwnFunction> functions;

  // Returns the names of its components.
  const std::vector<std::string>& addVector(const std::string& name, std::size_t size);
  // With any _dot and _ddot. Empty if it is no vector.
  [[nodiscard]] std::vector<std::string> componentsOf(const std::string& name) const;
  // With any primes. Null if there is none.
  [[nodiscard]] const OwnFunction* function(const std::string& name) const;
};

const Compounds& noCompounds();

// The names that a formula may use.
struct Scope {
  Graph* graph = nullptr;
  // Gets canonical names (see names.hpp), with any _dot and _ddot. May throw a ScenarioError to say why a
  // name cannot be used here.
  std::function<Meaning(const std::string&)> find;
  // For suggestions only.
  std::function<std::vector<std::string>()> names;
  const Compounds* compounds = &noCompounds();
  // The value of a formula of parameters that is wanted as an index.
  std::function<double(Expr)> indexValue = {};
  Indices indices = {};
  // In a question: the symbol that stands for a measure.
  std::function<Expr(const MeasureUse&)> measure = {};
};

}  // namespace la
