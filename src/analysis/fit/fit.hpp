#pragma once

#include "analysis/fit/certainty.hpp"

namespace la {

struct FitResult {
  Vector values;
  Certainty certainty;
  double rms = kNoValue;
  bool converged = false;
  std::vector<Vector> residuals;  // each reading less the model, by column
  std::vector<std::string> warnings;
};

// The values with which a scenario's motion comes nearest to some readings, by least squares.
class Fit final : public TaskJob<bool> {
 public:
  Fit(FitProblem problem, SystemCache& systems);

  [[nodiscard]] double progress() const override { return progress_; }
  [[nodiscard]] const FitProblem& problem() const { return problem_; }
  // Until it is done, only the values so far.
  [[nodiscard]] const FitResult& found() const { return found_; }

 private:
  Task<bool> run() override;
  Task<bool> search(Tracer& tracer, bool exact);
  Task<Minimum> attempt(Tracer& tracer, Vector guess, bool forgives = false);
  Task<Vector> guessFromFirstReading();
  [[nodiscard]] Vector scatteredGuess(std::size_t number) const;
  [[nodiscard]] std::size_t rowsInFirstSwing() const;
  [[nodiscard]] bool isPartial(const Misfit& misfit) const;
  bool keepIfBetter(Minimum minimum, const Tracer& tracer);
  Task<bool> findResiduals(std::size_t rows);
  Task<bool> warnOfStop();
  void judge();

  FitProblem problem_;
  Trials trials_;
  double spread_;
  Vector guess_;
  Vector sizes_;
  double swingTime_;
  std::optional<Minimum> best_;
  double blur_ = 0;           // of its slopes
  std::size_t followed_ = 0;  // the most rows that any motion stayed near
  std::size_t attempts_ = 0;
  double progress_ = 0;
  FitResult found_;
};

}  // namespace la
