#pragma once

#include <limits>
#include <vector>

#include "expr/graph.hpp"

namespace la {

// A value for every symbol of a graph, by the symbol's index.
class Snapshot {
 public:
  Snapshot() = default;
  explicit Snapshot(const Graph& graph) : values_(graph.symbols().size()) {}

  double& operator[](Expr symbol) { return values_[symbol->symbol]; }
  // A symbol that is newer than the snapshot has no value.
  double operator[](Expr symbol) const {
    return symbol->symbol < size() ? values_[symbol->symbol] : kMissing;
  }
  void extendTo(std::size_t count) {
    if (count > size()) values_.resize(count, kMissing);
  }
  double* data() { return values_.data(); }
  [[nodiscard]] const double* data() const { return values_.data(); }
  [[nodiscard]] std::size_t size() const { return values_.size(); }

 private:
  static constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();

  std::vector<double> values_;
};

// Walks the graph: for a value that is needed once. Compile a Function for one that is needed often.
double evaluate(Expr formula, const Snapshot& snapshot);

// The value of one node, given those of its operands by node id.
double evaluateNode(Expr node, const std::vector<double>& known, const Snapshot& snapshot);

}  // namespace la
