#pragma once

#include <memory>

#include "integrate/evaluator.hpp"
#include "integrate/options.hpp"
#include "integrate/step.hpp"

namespace la {

// One method of integration, on an evaluator that it does not own. Events, constraints and sampling work on
// the steps' polynomials, and so are the same for every method.
class Stepper {
 public:
  virtual ~Stepper() = default;

  // Proposes a step of at most `limit`. False where the equations allow none.
  virtual bool advance(const Instant& from, double limit, Step& step) = 0;

  // Writes the state at `tau`, and says whether the step can be trusted that far. If not, it is cut shorter.
  virtual bool confirm(const Step& step, double tau, Vector& state) {
    step.valuesAt(tau, state);
    return allFinite(state);
  }

  // The equations' gauges where `confirm` last looked, if the method has them anyway.
  [[nodiscard]] virtual const double* gauges() const { return nullptr; }

  // Whether the step was kept short by stability and not by accuracy.
  virtual bool looksStiff(const Step& /*step*/) { return false; }
};

std::unique_ptr<Stepper> makeStepper(Evaluator& evaluator, const SolverOptions& options);

inline double firstStep(const Scales& scales) { return scales.hasTime ? scales.time : kTimelessStep; }

// The shortest step that still moves time on reliably.
inline double shortestStep(double t) { return 8 * kEpsilon * t + kTiniest; }

}  // namespace la
