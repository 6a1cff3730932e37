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
  std::optional<Hit> propose(const Cursor& cursor, Step& step, Vector& end) {
    if (offeredGauges_ != nullptr && takeOffer(cursor, step, end)) return std::nullopt;
    return proposeOwn(cursor, step, end);
  }

  // Whether the next step is the Taylor method's alone, with no row or limit, so that it may be offered.
  [[nodiscard]] bool takesOffers(const Cursor& cursor) const {
    const Mode& mode = *cursor.mode;
    return options_.method == Method::taylor && cursor.point.stepSize > 0 && cursor.stalls == 0 &&
           cursor.rattles == 0 && cursor.untilSingular == kNever && mode.active.empty() &&
           !mode.needsAllRows && !mode.zeros;
  }
  // The next `propose` is handed a confirmed step and its end, with these gauges. It keeps them if nothing
  // interrupts the step, and if that passes the audit.
  void expectOffer(const double* gauges) { offeredGauges_ = gauges; }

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
  bool takeOffer(const Cursor& cursor, const Step& step, const Vector& end);
  std::optional<Hit> proposeOwn(const Cursor& cursor, Step& step, Vector& end);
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
  const double* offeredGauges_ = nullptr;
  bool leapt_ = false;
  Resort resort_ = Resort::method;
  // For the permanent rows, and for all.
  std::array<std::array<std::unique_ptr<Stepper>, 2>, 3> steppers_;
  std::array<std::unique_ptr<Taylor>, 2> leapers_;
};

}  // namespace la
