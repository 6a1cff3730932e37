#include "linear/sparse_lu.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>

namespace la {
namespace {

constexpr auto kNoPivot = static_cast<std::uint32_t>(-1);
// A pivot may be this share of the largest entry of its column.
constexpr double kLeastPivotShare = 0.25;

}  // namespace

void SparseLu::begin(std::size_t height) {
  lower_.clear();
  upper_.clear();
  pivots_.clear();
  pivotOfRow_.assign(height, kNoPivot);
  column_.resize(height);
  isTouched_.resize(height);
  due_.resize(height / 64 + 1);
}

void SparseLu::touch(std::uint32_t row) {
  if (isTouched_[row] != 0) return;
  isTouched_[row] = 1;
  touched_.push_back(row);
  const std::uint32_t pivot = pivotOfRow_[row];
  if (pivot != kNoPivot) due_[pivot / 64] |= 1ULL << (pivot % 64);
}

// Applies the pivots so far, and gives the largest entry left. A pivot makes only later ones due.
double SparseLu::reduceColumn() {
  for (std::size_t word = 0; word * 64 < pivots_.size(); ++word) {
    while (due_[word] != 0) {
      const Pivot& pivot = pivots_[word * 64 + std::countr_zero(due_[word])];
      due_[word] &= due_[word] - 1;
      const double value = column_[pivot.row];
      for (std::uint32_t e = pivot.lowerBegin; e < pivot.lowerEnd; ++e)
        add(lower_[e].to, -lower_[e].factor * value);
    }
  }
  double largest = 0;
  for (const std::uint32_t row : touched_) {
    if (pivotOfRow_[row] == kNoPivot) largest = std::max(largest, std::abs(column_[row]));
  }
  return largest;
}

void SparseLu::pivotColumn(double largest) {
  std::uint32_t chosen = kNoPivot;
  for (const std::uint32_t row : touched_) {
    if (pivotOfRow_[row] == kNoPivot && !(std::abs(column_[row]) < kLeastPivotShare * largest))
      chosen = std::min(chosen, row);
  }
  if (chosen == kNoPivot) chosen = std::ranges::find(pivotOfRow_, kNoPivot) - pivotOfRow_.begin();
  const double reciprocal = 1 / column_[chosen];
  const auto lowerBegin = static_cast<std::uint32_t>(lower_.size());
  for (const std::uint32_t row : touched_) {
    if (row == chosen || column_[row] == 0) continue;
    (pivotOfRow_[row] == kNoPivot ? lower_ : upper_).push_back({row, chosen, column_[row] * reciprocal});
  }
  pivotOfRow_[chosen] = pivots_.size();
  pivots_.push_back({chosen, lowerBegin, static_cast<std::uint32_t>(lower_.size()), reciprocal});
}

void SparseLu::clearColumn() {
  for (const std::uint32_t row : touched_) {
    column_[row] = 0;
    isTouched_[row] = 0;
  }
  touched_.clear();
}

void SparseLu::finishColumn() {
  pivotColumn(reduceColumn());
  clearColumn();
}

bool SparseLu::finishColumnIfIndependent(double negligible) {
  const double largest = reduceColumn();
  if (largest > negligible) pivotColumn(largest);
  clearColumn();
  return largest > negligible;
}

void SparseLu::solve(std::span<double> load, std::span<double> solution) const {
  for (const auto& [to, from, factor] : lower_) load[to] -= factor * load[from];
  for (const auto& [to, from, factor] : std::views::reverse(upper_)) load[to] -= factor * load[from];
  for (std::size_t k = 0; k < pivots_.size(); ++k) solution[k] = load[pivots_[k].row] * pivots_[k].reciprocal;
}

void SparseLu::solveTransposed(std::span<const double> load, std::span<double> solution) const {
  for (std::size_t k = 0; k < pivots_.size(); ++k) solution[pivots_[k].row] = load[k] * pivots_[k].reciprocal;
  for (const auto& [to, from, factor] : upper_) solution[from] -= factor * solution[to];
  for (const auto& [to, from, factor] : std::views::reverse(lower_)) solution[from] -= factor * solution[to];
}

}  // namespace la
