#pragma once

#include <optional>

#include "kernel/function.hpp"

namespace la {

// Formulas compiled to be read along a motion. They may use accelerations, multipliers and their rates.
class Probe {
 public:
  explicit Probe(const std::vector<Expr>& formulas);

  [[nodiscard]] std::size_t size() const { return function_.size(); }
  // Writes NaN where a value does not exist.
  void evaluate(const Snapshot& snapshot, double* values) const;
  // The highest derivative of the unknowns that the snapshot must hold, if any.
  [[nodiscard]] std::optional<std::size_t> unknownOrder() const { return unknownOrder_; }
  // The symbols of `initial` and `integral` that it reads.
  [[nodiscard]] const std::vector<Expr>& remembered() const { return remembered_; }

 private:
  Function function_;
  std::vector<Expr> remembered_;
  std::optional<std::size_t> unknownOrder_;
};

}  // namespace la
