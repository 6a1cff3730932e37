#pragma once

#include <array>
#include <memory>

#include "integrate/stepper.hpp"
#include "simulation/audit.hpp"

namespace la {

class Taylor;

// Finds the next step from a cursor, and changes nothing of it.
class Stepping {
 public:
  Stepping(const Dynamics& dynamics, Evaluators& evaluators, Locator& locator, Audit& audit,
           const SolverOptions& options);
  ~Stepping();

  // Writes a step that can be trusted as far as its first interruption, which it returns. If there is none,
  // `end` gets the state at the step's end. Throws a Breakdown where there is no step.
  std::optional<Hit> propose(const Cursor& cursor, Step& step, Vector& end);

  // Whether that step crossed a singular position or was a hop, and so was not audited.
  [[nodiscard]] bool leapt() const { return leapt_; }

  // The method for a mode's equations, compiled on first use.
  Stepper& stepperFor(const std::shared_ptr<const Mode>& mode) { return stepperFor(mode, Resort::method); }

 private:
  // Who takes a step: the run's method; dop853, which needs no series and no Jacobian; or a hop.
  enum class Resort : std::uint8_t { method, points, hop };

  Stepper& stepperFor(const std::shared_ptr<const Mode>& mode, Resort resort) {
    std::unique_ptr<Stepper>& stepper =
        steppers_[static_cast<std::size_t>(resort)][mode->needsAllRows ? 1 : 0];
    if (!stepper) stepper = makeStepperFor(mode, resort);
    return *stepper;
  }
  [[gnu::noinline]] std::unique_ptr<Stepper> makeStepperFor(const std::shared_ptr<const Mode>& mode,
                                                            Resort resort);
  double reachFrom(const Cursor& cursor);
  [[gnu::noinline]] double reachOfSlips(const Cursor& cursor);
  void fallBack(const Cursor& cursor);
  void advance(const Cursor& cursor, double limit, Step& step);
  bool tryLeap(const Cursor& cursor, Step& step);
  std::optional<Hit> trimToTrusted(const Cursor& cursor, Step& step, Vector& end);

  const Dynamics& dynamics_;
  Evaluators& evaluators_;
  Locator& locator_;
  Audit& audit_;
  const SolverOptions& options_;
  bool leapt_ = false;
  Resort resort_ = Resort::method;
  // For the permanent rows, and for all.
  std::array<std::array<std::unique_ptr<Stepper>, 2>, 3> steppers_;
  std::array<std::unique_ptr<Taylor>, 2> leapers_;
};

}  // namespace la
