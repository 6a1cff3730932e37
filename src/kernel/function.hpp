#pragma once

#include <cmath>
#include <span>

#include "expr/snapshot.hpp"
#include "kernel/kernel.hpp"
#include "kernel/lowering.hpp"
#include "kernel/zeros.hpp"

namespace la {

// Formulas compiled to be evaluated at a snapshot.
class Function {
 public:
  explicit Function(std::span<const Expr> formulas, const Bindings& bindings = {});

  Function(Program program, std::size_t size);

  [[nodiscard]] std::size_t size() const { return size_; }
  // The same at less cost, for a snapshot that has these zeros. It is valid until the next call.
  [[nodiscard]] const Function& given(const Zeros& zeros) const { return zeros ? pruned(zeros) : *this; }

  // A part of a formula may overflow, as long as the whole does not.
  void evaluate(const Snapshot& snapshot, double* values, const double* branches = nullptr) const {
    if (snapshot.size() < symbols_) return evaluate(extended(snapshot), values, branches);
    kernel_(const_cast<double*>(snapshot.data()), const_cast<double*>(branches), values, nullptr);
    double total = 0;
#pragma clang loop vectorize(disable) unroll(disable)
    for (std::size_t i = 0; i < size_; ++i) total += values[i];
    if (!std::isfinite(total)) evaluateWidely(snapshot, values, branches);
  }
  [[nodiscard]] std::vector<double> operator()(const Snapshot& snapshot,
                                               const double* branches = nullptr) const;

  // How far each value can be off, given how far each symbol can. Slow: it interprets.
  [[nodiscard]] std::vector<double> errors(const Snapshot& snapshot, const Snapshot& uncertainty,
                                           const double* branches = nullptr) const;

 private:
  void evaluateWidely(const Snapshot& snapshot, double* values, const double* branches) const;

  [[nodiscard]] const Function& pruned(const Zeros& zeros) const;
  [[nodiscard]] Snapshot extended(Snapshot snapshot) const;

  std::size_t size_;
  Kernel kernel_;
  std::size_t symbols_ = 0;  // that a snapshot must have
  mutable ByZeros<Function> pruned_;
};

}  // namespace la
