#include "kernel/series.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "kernel/function.hpp"
#include "random_formula.hpp"

namespace la {
namespace {

struct Kernels : testing::Test {
  Graph graph;
  Expr t = graph.addSymbol("t", role::kTime);
  Expr x = graph.addSymbol("x", role::kCoordinate);
  Expr y = graph.addSymbol("y", role::kVelocity);
  Expr a = graph.addSymbol("a", role::kParameter);
  RandomFormulas random{{t, x, y, a}, 3};
};

TEST_F(Kernels, FunctionsMatchTheGraph) {
  for (int trial = 0; trial < 200; ++trial) {
    const std::vector<Expr> formulas{random.formula(5), abs(random.formula(2)), max(x, random.formula(2))};
    const Snapshot at = random.snapshot();
    const Vector values = Function(formulas)(at);
    for (std::size_t i = 0; i < values.size(); ++i) {
      EXPECT_NEAR(values[i], evaluate(formulas[i], at), 1e-13 * (1 + std::abs(values[i])));
    }
  }
}

TEST_F(Kernels, ErrorBoundsFollowTheTermsAndNotTheResult) {
  Snapshot at(graph);
  at[x] = at[y] = 1e6;
  const std::vector<Expr> formulas{x - y, 1e-20 * (x - y)};
  const Vector errors = Function(formulas).errors(at, Snapshot(graph));
  EXPECT_NEAR(errors[0], 2.2e-10, 1e-11);
  // Each term also has the rounding of its factor and of the product.
  EXPECT_NEAR(errors[1], 3 * 2.2e-30, 1e-31);
}

TEST_F(Kernels, CoefficientsMatchRepeatedDifferentiation) {
  constexpr std::size_t kOrder = 4;
  constexpr double kUnit = 0.5;
  for (int trial = 0; trial < 30; ++trial) {
    const std::vector<Expr> state{x, y};
    const std::vector<Expr> rates{random.formula(2), random.formula(2)};
    std::vector<Expr> outputs{random.formula(2)};
    const auto kernel =
        std::make_shared<const SeriesKernel>(writeSeriesPrograms({t, state, rates, {}, {}, {}, outputs}, {}));
    const Snapshot at = random.snapshot();
    const ActiveRows none;
    const SaddleShape nothingToSolve;
    Series series(kernel, nothingToSolve, kOrder);
    series.prepare(at.data(), nullptr, none);
    series.begin(at.data());
    Vector rows((kOrder + 2) * series.width());
    series.expand(Vector{at[x], at[y]}.data(), both(kUnit), rows.data());

    const std::vector<Replacement> flow{{t, graph.constant(1)}, {x, rates[0]}, {y, rates[1]}};
    std::vector<Expr> derivatives{x, y, outputs[0]};
    double factor = 1;
    for (std::size_t k = 0; k <= kOrder; ++k) {
      for (std::size_t i = 0; i < derivatives.size(); ++i) {
        const double wanted = factor * evaluate(derivatives[i], at);
        EXPECT_NEAR(rows[k * series.width() + i], wanted, 1e-11 * (1 + std::abs(wanted)))
            << trial << " " << k;
      }
      if (k < kOrder) derivatives = directionalDerivatives(derivatives, flow);
      factor *= kUnit / static_cast<double>(k + 1);
    }
  }
}

}  // namespace
}  // namespace la
