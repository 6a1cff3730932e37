#pragma once

#include <span>

#include "kernel/lowering.hpp"
#include "kernel/order_loop.hpp"
#include "linear/saddle.hpp"

namespace la {

// What the Taylor series is wanted of: state' = rates, with unknowns that make the residuals vanish.
struct SeriesRequest {
  Expr time;
  std::span<const Expr> state;
  std::span<const Expr> rates;
  std::span<const Expr> unknowns;  // none where the rates are explicit
  std::span<const Expr> residuals;
  std::span<const Expr> entries;       // of the residuals' matrix
  std::span<const Expr> outputs;       // further formulas whose series are wanted
  std::span<const Expr> gauges = {};   // and those whose order 0 alone is
  const SaddleShape* shape = nullptr;  // of the entries
};

// Where things are, in doubles, in the three arrays that the programs work on.
struct SeriesLayout {
  // Workspace.
  static constexpr std::uint32_t kUnit =
      0;  // of time: coefficient k is the k-th derivative times unit^k / k!
  static constexpr std::uint32_t kRates = 2;
  std::uint32_t gauges = 0;
  std::uint32_t entries = 0;
  std::uint32_t block = 0;  // for `solveBlock`, or for the table of a system that is solved in line
  std::uint32_t workspaceSize = 0;

  OrderLoop loop;

  // A row of coefficients: the state, the outputs, and a column to spare if that makes the width even.
  std::uint32_t stateSize = 0;
  std::uint32_t outputCount = 0;

  // The series that are divided by: each one's place in a row of the history, and that of its reciprocal at
  // order 0 in the workspace.
  struct Divisor {
    std::uint32_t place;
    std::uint32_t overStart;
  };
  std::vector<Divisor> divisors;

  std::uint32_t unknownCount = 0;
  bool steadyMatrix = true;
  bool needsFactoring = false;  // unless there is no matrix, or the programs invert it themselves

  // Up to this size, combining the solutions for unit loads in line beats a call.
  [[nodiscard]] bool solvesInLine() const { return unknownCount <= 6; }
};

// The first three take (snapshot, branches, workspace, first row of coefficients).
struct SeriesPrograms {
  SeriesLayout layout;
  Program steady;  // what does not change between events
  Program begin;   // order 0, as far as it goes without solving
  Program solve;   // the rest of order 0
  Program order;   // takes (history row k, unused, workspace, coefficient row k); gives the state's row k + 1
};

SeriesPrograms writeSeriesPrograms(const SeriesRequest& request, const Bindings& bindings);

}  // namespace la
