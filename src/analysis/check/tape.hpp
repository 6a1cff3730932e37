#pragma once

#include "expr/snapshot.hpp"

namespace la::check {

// A value for every symbol, and for each the size of the numbers from which it was rounded.
struct SizedPoint {
  Snapshot values;
  Snapshot sizes;
};

// A value, and the size of the numbers from which it was rounded.
struct Sized {
  double value = 0;
  double size = 0;

  [[nodiscard]] bool exists() const;
  // Whether it is 0 but for rounding.
  [[nodiscard]] bool vanishes() const;
};

// One term of a sum, or the argument of a function. A sum's constant comes after its operands.
struct Place {
  Expr node;
  std::size_t operand = 0;
};

// Evaluates formulas at many points, with a first-order bound on their rounding.
class Tape {
 public:
  explicit Tape(std::vector<Expr> formulas);

  // Multiplies what stands at `changed`, if that is given, by `factor`.
  void evaluate(const SizedPoint& point, const Place& changed = {}, double factor = 1);
  // The first formula.
  Sized at(const SizedPoint& point, const Place& changed = {}, double factor = 1);
  [[nodiscard]] Sized operator[](std::size_t formula) const;

 private:
  [[nodiscard]] double sizeOf(Expr node) const;
  [[nodiscard]] double sizeOfProduct(Expr node) const;
  [[nodiscard]] double changedValue(const Place& place, double factor) const;

  std::vector<Expr> formulas_;
  std::vector<Expr> nodes_;
  std::vector<double> values_;  // by node id
  std::vector<double> sizes_;
};

}  // namespace la::check
