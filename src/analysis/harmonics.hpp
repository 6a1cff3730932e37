#pragma once

#include "analysis/task.hpp"
#include "analysis/walk.hpp"

namespace la {

// The part amplitude cos(2 pi t/T - phase) of a periodic quantity, less its steady advance.
struct Harmonic {
  double amplitude = 0;
  double phase = 0;
  double advance = 0;  // in one period
};

// Of a periodic motion from t = 0. `quiet` is a time at which nothing jumps.
struct Cycle {
  double period = 0;
  double quiet = 0;
};

// Throws a Breakdown if the run ends too soon.
Task<std::vector<Harmonic>> harmonicsOf(Scenario scenario, SystemCache& systems, std::vector<Expr> columns,
                                        Cycle cycle);

// The shortest time after which every sine, cosine and floor of t in the formulas repeats; 0 if there is
// none.
double drivePeriodOf(const std::vector<Expr>& formulas, const Scenario& scenario);

}  // namespace la
