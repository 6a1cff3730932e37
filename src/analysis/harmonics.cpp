// x = c + a cos(w t) + b sin(w t) + D t/T + ..., where a + i b = 2/T times the integral of x exp(i w t). The
// advance D adds -D/pi to that integral's b, which is taken out again.

#include "analysis/harmonics.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <complex>

#include "analysis/gauss_rule.hpp"

namespace la {
namespace {

constexpr double kPiecesInPeriod = 64;
constexpr int kMostDriveMultiples = 64;

void addIntegrals(Walk& walk, const Cycle& cycle, double from, std::vector<std::complex<double>>& sums) {
  const double length = std::min(walk.reached(), cycle.period) - from;
  if (!(length > 0)) return;
  const int pieces = 2 + static_cast<int>(kPiecesInPeriod * length / cycle.period);
  const double half = length / pieces / 2;
  for (int piece = 0; piece < pieces; ++piece) {
    for (const auto [node, weight] : kGaussRule) {
      for (const double side : {-node, node}) {
        const double t = from + half * (2 * piece + 1 + side);
        const auto wave =
            std::polar(2 * weight * half / cycle.period, 2 * std::numbers::pi * t / cycle.period);
        const Vector& row = walk.read(t);
        for (std::size_t i = 0; i < row.size(); ++i) sums[i] += row[i] * wave;
      }
    }
  }
}

}  // namespace

Task<std::vector<Harmonic>> harmonicsOf(Scenario scenario, SystemCache& systems, std::vector<Expr> columns,
                                        Cycle cycle) {
  scenario.duration = cycle.quiet + cycle.period;
  Walk walk(scenario, systems, columns);
  std::vector<std::complex<double>> sums(columns.size());
  Vector first;
  while (!walk.done()) {
    const double before = walk.reached();
    walk.step();
    if (walk.simulation().ended() && walk.reached() < walk.duration()) throw Breakdown("its run ends early");
    addIntegrals(walk, cycle, before, sums);
    if (first.empty() && walk.passed(cycle.quiet)) first = walk.read(cycle.quiet);
    co_await kPause;
  }
  const Vector& last = walk.read(walk.duration());
  std::vector<Harmonic> harmonics(columns.size());
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const double way = last[i] - first[i];
    const double advance =
        std::abs(way) > kProbeShare * (std::abs(sums[i]) + kProbeShare * std::abs(first[i])) ? way : 0;
    const std::complex<double> wave = sums[i] + std::complex(0.0, advance / std::numbers::pi);
    // Opposite to the drive is pi, however it was rounded.
    const bool opposed = wave.real() < 0 && std::abs(wave.imag()) < kTie * -wave.real();
    harmonics[i] = {std::abs(wave), opposed ? std::numbers::pi : std::arg(wave), advance};
  }
  co_return harmonics;
}

double drivePeriodOf(const std::vector<Expr>& formulas, const Scenario& scenario) {
  Vector periods;
  for (const Expr node : reachable(formulas)) {
    const bool circular = node->op == Op::sin || node->op == Op::cos || node->op == Op::tan;
    if ((!circular && node->op != Op::nearest) || !node.uses(role::kTime)) continue;
    const Expr rate = derivative(node.operand(), scenario.model->time);
    if (rate.uses(role::kVarying)) continue;
    const double period =
        (circular ? 2 * std::numbers::pi : 1) / std::abs(evaluate(rate, scenario.parameters));
    if (std::isfinite(period)) periods.push_back(period);
  }
  for (int multiple = 1; multiple <= kMostDriveMultiples; ++multiple) {
    const double common = multiple * largestMagnitude(periods);
    const auto fits = [&](double period) {
      return std::abs(std::remainder(common, period)) <= kTie * period;
    };
    if (std::ranges::all_of(periods, fits)) return common;
  }
  return 0;
}

}  // namespace la
