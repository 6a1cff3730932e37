// K and E are pi/2 F(a, 1/2; 1; m), with a = 1/2 and -1/2. Their derivative y_n of order n is
//
//   pi/2 (a)_n (1/2)_n / n! F(a + n, 1/2 + n; 1 + n; m),
//
// and the hypergeometric equation gives
//
//   m (1 - m) y_(n+2) = (a + n)(1/2 + n) y_n - (1 + n - (a + 3/2 + 2n) m) y_(n+1).
//
// That recurrence magnifies rounding by |1 - m|/|m| with each order, so the series serves near m = 0.
#include "expr/elliptic.hpp"

#include <cmath>
#include <limits>
#include <numbers>
#include <utility>

#include "expr/operators.hpp"

namespace la {
namespace {

constexpr double kLowestBySeries = -8;
constexpr double kHighestBySeries = 0.5;

template <class Number>
struct Complete {
  Number k;
  Number e;
};

double upperParameter(Op op) { return op == Op::ellipk ? 0.5 : -0.5; }

// Gauss's arithmetic-geometric mean.
Complete<double> byMeans(double m) {
  if (m == 1) return {std::numeric_limits<double>::infinity(), 1};
  double a = 1;
  double b = std::sqrt(1 - m);
  double share = 1 - m / 2;
  for (double weight = 1; std::abs(a - b) > 0x1p-50 * a; weight *= 2) {
    share -= weight * (a - b) * (a - b) / 4;
    b = std::sqrt(std::exchange(a, (a + b) / 2) * b);
  }
  const double k = std::numbers::pi / (a + b);
  return {k, k * share};
}

// Below 0, F(a, b; c; m) = (1 - m)^-b F(c - a, b; c; m/(m - 1)), whose terms do not alternate.
double bySeries(Op op, double m, int order) {
  const double a = upperParameter(op);
  const double b = 0.5 + order;
  const double c = 1 + order;
  double term = std::numbers::pi / 2 * (m < 0 ? std::pow(1 - m, -b) : 1);
  for (int n = 0; n < order; ++n) term *= (a + n) * (0.5 + n) / (1 + n);
  const double first = m < 0 ? 1 - a : a + order;
  const double z = m < 0 ? m / (m - 1) : m;
  double total = 0;
  for (int j = 0; total + term != total; ++j) {
    total += term;
    term *= (first + j) * (b + j) / ((c + j) * (1 + j)) * z;
  }
  return total;
}

template <class Number>
Number byRecurrence(Op op, Number m, int order, Complete<Number> at) {
  const double a = upperParameter(op);
  Number lower = op == Op::ellipk ? at.k : at.e;
  Number upper = (op == Op::ellipk ? at.e / (1 - m) - at.k : at.e - at.k) / (2 * m);
  for (int n = 0; n + 1 < order; ++n) {
    const Number next = (a + n) * (0.5 + n) * lower - (1 + n - (a + 1.5 + 2 * n) * m) * upper;
    lower = std::exchange(upper, next / (m * (1 - m)));
  }
  return upper;
}

}  // namespace

double ellipticIntegral(Op op, double m, int order) {
  if (order > 0 && m >= kLowestBySeries && m <= kHighestBySeries) return bySeries(op, m, order);
  const Complete<double> at = byMeans(m);
  if (order > 0) return byRecurrence(op, m, order, at);
  return op == Op::ellipk ? at.k : at.e;
}

Expr inClosedForm(Expr derivative) {
  Graph& graph = derivative.graph();
  const Expr m = derivative.operand();
  const Expr zero = graph.constant(0);
  return byRecurrence<Expr>(derivative->op, m, static_cast<int>(derivative.operand(1)->value),
                            {graph.apply(Op::ellipk, m, zero), graph.apply(Op::ellipe, m, zero)});
}

}  // namespace la
