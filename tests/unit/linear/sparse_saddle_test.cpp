#include "linear/sparse_saddle.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace la {
namespace {

// A ring of coordinates with a hub, in units far apart. A row ties a few of them, and its force does not
// follow its gradient. The last `repeated` rows are each a sum of two others.
struct RandomNetwork {
  RandomNetwork(std::mt19937& random, std::size_t repeated)
      : n(60 + random() % 40), shape{n, n / 3 + repeated, {}}, plain(shape.size(), shape.size()) {
    std::uniform_real_distribution<double> any(-1, 1);
    for (std::size_t i = 0; i < n; ++i) {
      plain(i, i) = 5;
      plain(i, (i + 1) % n) = any(random);
      plain((i + 1) % n, i) = any(random);
      if (i > 1) plain(0, i) = plain(i, 0) = any(random) / 8;
    }
    for (std::size_t row = 0; row < n / 3; ++row) {
      for (const std::size_t column : {std::size_t{random() % n}, 3 * row + 1, 3 * row}) {
        plain(n + row, column) = any(random) + (column == 3 * row ? 4 : 0);
        plain(column, n + row) = plain(n + row, column) + any(random) / 4;
      }
    }
    for (std::size_t row = n + n / 3; row < shape.size(); ++row) {
      // So small a share makes a poor spare row of the sum.
      for (const double weight : {1.0, 0.01}) addRow(row, weight, n + random() % (n / 3));
    }
    for (std::size_t i = 0; i < shape.size(); ++i) units.push_back(std::pow(1e8, any(random)));
    for (std::uint32_t i = 0; i < shape.size(); ++i) {
      for (std::uint32_t j = 0; j < shape.size(); ++j) {
        if (plain(i, j) == 0) continue;
        shape.places.push_back({i, j});
        entries.push_back(plain(i, j) * units[i] * units[j]);
      }
    }
  }

  void addRow(std::size_t row, double weight, std::size_t other) {
    for (std::size_t j = 0; j < n; ++j) {
      plain(row, j) += weight * plain(other, j);
      plain(j, row) += weight * plain(j, other);
    }
  }

  // Listing its zeros leaves the matrix to the dense solver.
  [[nodiscard]] RandomNetwork full() const {
    RandomNetwork copy = *this;
    for (std::uint32_t i = 0; i < n; ++i) {
      for (std::uint32_t j = 0; j < n; ++j) {
        if (plain(i, j) != 0) continue;
        copy.shape.places.push_back({i, j});
        copy.entries.push_back(0);
      }
    }
    return copy;
  }

  std::size_t n;
  SaddleShape shape;
  Matrix plain;
  Vector units;
  Vector entries;
};

TEST(SparseSaddle, AgreesWithTheDenseSolverOnUnsymmetricAndRedundantRowsInAnyUnits) {
  std::mt19937 random(11);
  for (std::size_t trial = 0; trial < 12; ++trial) {
    const RandomNetwork network(random, trial % 4);
    const RandomNetwork full = network.full();
    SaddleSolver sparse(network.shape);
    SaddleSolver dense(full.shape);
    ASSERT_TRUE(sparse.sparse() != nullptr && dense.sparse() == nullptr);
    // The second choice of rows finds the workspace of the first.
    for (const bool all : {true, false}) {
      std::vector<std::size_t> rows = firstIndices(network.shape.rows);
      std::erase_if(rows, [&](std::size_t) { return !all && random() % 3 == 0; });
      ActiveRows active = sparse.activate(network.entries, rows);
      ASSERT_EQ(active.rank, dense.activate(full.entries, rows).rank) << trial;
      if (all) ASSERT_EQ(active.rank, network.n / 3) << trial;
      EXPECT_FALSE(sparse.lacksInertia(network.entries, active)) << trial;
      sparse.factor(network.entries, active);
      dense.factor(full.entries, active);
      Vector found(network.shape.size());
      Vector wanted = found;
      sparse.solve(network.units, found);
      dense.solve(network.units, wanted);
      const Vector bounds = sparse.bound(network.units);
      const Vector worst = dense.bound(network.units);
      for (std::size_t i = 0; i < found.size(); ++i) {
        EXPECT_NEAR(found[i] * network.units[i], wanted[i] * network.units[i], 1e-10) << trial << " " << i;
        EXPECT_LE(bounds[i], worst[i] * (1 + 1e-9)) << trial;
        EXPECT_GE(bounds[i], worst[i] / kNoiseMargin) << trial;
      }
    }
  }
}

TEST(SparseSaddle, FindsAMotionWithoutInertiaUnlessARowForbidsIt) {
  // The kinetic energy has only the differences of 40 velocities, and the row holds the first.
  SaddleShape shape{40, 1, {{0, 40}, {40, 0}}};
  Vector entries{1, 1};
  for (std::uint32_t i = 0; i < 40; ++i) {
    shape.places.push_back({i, i});
    entries.push_back(i == 0 || i == 39 ? 0.3 : 0.6);
    if (i == 0) continue;
    shape.places.insert(shape.places.end(), {{i, i - 1}, {i - 1, i}});
    entries.insert(entries.end(), 2, -0.3);
  }
  SaddleSolver solver(shape);
  ASSERT_NE(solver.sparse(), nullptr);
  EXPECT_TRUE(solver.lacksInertia(entries, {}));
  EXPECT_FALSE(solver.lacksInertia(entries, solver.activate(entries, {0})));

  solver.factor(Vector(entries.size()), {});
  EXPECT_FALSE(allFinite(solver.responseToForces(Vector(40, 1))));
}

}  // namespace
}  // namespace la
