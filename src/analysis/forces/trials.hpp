#pragma once

#include <optional>
#include <span>
#include <vector>

#include "linear/matrix.hpp"
#include "mechanics/model.hpp"

namespace la::forces {

// Two ways to one number agree to this share of its size.
constexpr double kSameShare = 1e-8;

enum class Values : std::uint8_t {
  generic,  // every parameter is moved a little, so that m = l = 1 hides no difference between formulas
  actual,
};

// States scattered about a start, at which formulas of different shapes are compared as numbers.
class TrialStates {
 public:
  TrialStates(const Model& model, const Snapshot& start);

  [[nodiscard]] std::size_t size() const { return generic_.size(); }
  // How far a coordinate moves.
  [[nodiscard]] double reach(std::size_t coordinate) const { return reach_[coordinate]; }
  [[nodiscard]] double parameter(Expr formula, Values values = Values::generic) const;

  // A row for each state.
  [[nodiscard]] Matrix of(std::span<const Expr> formulas, Values values = Values::generic) const;
  // The same for a force or momentum along each coordinate, times its reach, so that all have one unit.
  [[nodiscard]] Vector weighed(std::span<const Expr> parts, Values values = Values::generic) const;
  [[nodiscard]] Vector slopes(Expr formula, Values values = Values::generic) const;
  [[nodiscard]] bool isFixed(std::span<const Expr> formulas) const;

 private:
  std::vector<Expr> positions_;
  Vector reach_;
  std::vector<Snapshot> generic_;
  std::vector<Snapshot> actual_;
};

bool agree(std::span<const double> a, std::span<const double> b);
bool agree(double a, double b);
// The factor that makes `a` of `b`, if there is one and `b` is not 0.
std::optional<double> proportion(std::span<const double> a, std::span<const double> b);

// The terms of a sum, with the constant factors multiplied in: k (a + b) has two. A factor is multiplied
// out too if it holds one of `masses`, or t and nothing else that varies.
std::vector<Expr> termsOf(Expr formula, std::span<const Expr> masses);
Expr sumOf(const Model& model, std::span<const Expr> terms);
bool dependsOnAny(Expr formula, std::span<const Expr> symbols);

}  // namespace la::forces
