#pragma once

#include <array>
#include <memory>
#include <optional>

#include "integrate/mode.hpp"
#include "kernel/function.hpp"
#include "kernel/series.hpp"
#include "mechanics/equations.hpp"

namespace la {

// A formula that gets a polynomial in each step, beside the state's.
struct Watched {
  Expr formula;
  std::optional<std::size_t> heldBy = {};  // the row that keeps it at zero while it holds
  bool isGap = false;
};

// Equations, and the formulas watched along their motion. Each part is compiled on first use.
class System {
 public:
  System(Equations derived, std::vector<Watched> watched, std::vector<Expr> switches);

  [[nodiscard]] const StateLayout& layout() const { return equations.layout; }
  [[nodiscard]] std::size_t stateSize() const { return layout().size(); }
  [[nodiscard]] bool isExplicit() const { return !equations.solutions.empty(); }

  [[nodiscard]] std::shared_ptr<const SeriesKernel> series(const Zeros& zeros) const;
  [[nodiscard]] const Function& solutions() const;
  [[nodiscard]] const Function& entries() const;
  [[nodiscard]] const Function& otherRates() const;
  // The residuals' time derivative of the given order, to be taken with the unknowns' of that order at zero.
  [[nodiscard]] const Function& residuals(std::size_t order = 0) const;
  [[nodiscard]] const Function& watchValues() const;
  // The steep arguments, then the divisors.
  [[nodiscard]] const Function& viewedValues() const;
  // The positions and momenta, then their time derivatives.
  [[nodiscard]] const Function& canonical() const;

  const Equations equations;
  const std::vector<Watched> watches;
  const Bindings bindings;
  // What a `Lookout` follows. The steep arguments' series follow the watches' in a Taylor step.
  const std::vector<Expr> steepArguments;
  const std::vector<Expr> divisors;

 private:
  [[nodiscard]] std::shared_ptr<const SeriesKernel> writeSeries(std::vector<Expr> zeros) const;

  mutable std::shared_ptr<const SeriesKernel> series_;
  mutable ByZeros<SeriesKernel> prunedSeries_;
  mutable std::optional<Function> solutions_;
  mutable std::optional<Function> entries_;
  mutable std::optional<Function> otherRates_;
  mutable std::array<std::optional<Function>, 3> residuals_;
  mutable std::optional<Function> watchValues_;
  mutable std::optional<Function> viewedValues_;
  mutable std::optional<Function> canonical_;
};

}  // namespace la
