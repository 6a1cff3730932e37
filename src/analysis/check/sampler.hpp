#pragma once

#include <optional>

#include "analysis/check/regimes.hpp"
#include "analysis/check/tape.hpp"
#include "linear/matrix.hpp"
#include "scenario/scenario.hpp"

namespace la::check {

struct Draw {
  bool ownParameters = false;    // the scenario's, and no others
  bool withoutLaws = false;      // only the constraints hold
  std::vector<Expr> small = {};  // coordinates that are drawn about 0, with their rates
  double smallness = 1;
};

// Moves some symbols by Newton's shortest steps until some formulas vanish.
class Settler {
 public:
  Settler(const std::vector<Expr>& formulas, std::vector<Expr> symbols);
  // `scales` is how far each symbol may go, or 0 where the formulas must tell.
  bool settle(SizedPoint& point, const Snapshot& scales);

 private:
  [[nodiscard]] Vector scalesIn(const Snapshot& scales) const;
  [[nodiscard]] Sized slope(std::size_t row, std::size_t column) const;

  std::size_t rows_;
  std::vector<Expr> symbols_;
  Tape tape_;  // the formulas, and then their slopes row by row
};

// Seeded points with random parameters and states. Every other one is drawn about the scenario's start, on
// its own scales. The rest have every number near 1, where no term hides behind a small parameter.
class PointSampler {
 public:
  // `formulas` are all that will be evaluated.
  PointSampler(const Scenario& scenario, const std::vector<Expr>& formulas);

  // At which nothing need hold.
  [[nodiscard]] std::vector<SizedPoint> anywhere() const;
  // At which the regime holds. A draw that cannot be made to is left empty.
  [[nodiscard]] std::vector<std::optional<SizedPoint>> draws(const Regime& regime, const Draw& draw) const;
  [[nodiscard]] std::vector<SizedPoint> within(const Regime& regime, const Draw& draw = {}) const;
  // The accelerations, rates and forces of unknown size.
  [[nodiscard]] const std::vector<Expr>& unknowns() const { return unknowns_; }

 private:
  [[nodiscard]] Snapshot scalesFor(std::size_t index, const Draw& draw) const;
  [[nodiscard]] SizedPoint drawn(std::size_t index, const Draw& draw, const Snapshot& scales) const;
  void drawParameters(std::size_t index, Snapshot& values) const;
  [[nodiscard]] bool isAllowed(const Snapshot& values) const;

  const Model& model_;
  Snapshot start_;
  Snapshot scales_;
  std::vector<Expr> unknowns_;
  std::vector<Expr> given_;  // the time, the state and whatever else is remembered
};

}  // namespace la::check
