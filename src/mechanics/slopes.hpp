#pragma once

#include <vector>

#include "expr/snapshot.hpp"

namespace la {

// A formula along one symbol, as value + first d + second d^2, good to a few digits. A term that has
// cancelled to rounding is exactly 0.
struct Parabola {
  double value = 0;
  double first = 0;
  double second = 0;

  // How far along the symbol it changes by this much. Infinite if it is flat.
  [[nodiscard]] double distanceToChangeBy(double amount) const;
};

// Formulas about one point, looked at along one symbol after another. It adds nothing to the graph.
class Slopes {
 public:
  Slopes(std::span<const Expr> formulas, const Snapshot& at);

  void lookAlong(Expr symbol);
  // The nodes that depend on that symbol, operands first.
  [[nodiscard]] const std::vector<Expr>& moved() const { return moved_; }
  [[nodiscard]] bool moves(Expr node) const { return isMoved_[node->id]; }
  // For any node under the formulas. An empty formula is 0.
  [[nodiscard]] Parabola of(Expr node) const;
  // About how far along the symbol each sum is 0 or each min and max changes sides, in rising order. A
  // formula that is flat here can come to life only near one of these.
  [[nodiscard]] std::vector<double> landmarks() const;

 private:
  // Each term, and the sum of the sizes that went into it.
  struct Terms {
    Parabola sum;
    Parabola size;
  };

  // A node's use as an operand.
  struct Use {
    std::uint32_t user;  // its place in `nodes_`
    std::uint32_t operand;
    std::uint32_t next;  // of the same node, or 0
  };

  // The uses that lead up from a symbol, in the order of `uses_`.
  std::vector<std::uint32_t> usesAbove(Expr symbol);
  [[nodiscard]] Terms termsOf(Expr node, std::span<const std::uint32_t> movedUses) const;

  std::vector<Expr> nodes_;
  std::vector<Terms> terms_;              // by node id
  std::vector<Use> uses_;                 // by user and operand, from 1
  std::vector<std::uint32_t> firstUses_;  // by node id
  std::vector<bool> isMoved_;
  std::vector<Expr> moved_;
};

// About how much a formula changes as each symbol moves by its size. It has the formula's unit, and no
// origin.
double spanOf(Expr formula, const Snapshot& at, std::span<const Expr> symbols, std::span<const double> sizes);

}  // namespace la
