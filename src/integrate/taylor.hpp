#pragma once

#include <optional>

#include "integrate/taylor_control.hpp"

namespace la {

// The adaptive Taylor method of Jorba and Zou (2005), with each value's error measured on its own scale.
class Taylor final : public Stepper {
 public:
  Taylor(Evaluator& evaluator, double tolerance);

  bool advance(const Instant& from, double limit, Step& step) override;
  bool confirm(const Step& step, double tau, Vector& state) override;
  [[nodiscard]] const double* gauges() const override { return series_->gauges(); }
  bool looksStiff(const Step& step) override;

  // Tries to cross a singular position of the constraints, `distance` ahead, in one step of twice that.
  // False while the distance is too long for it, or if the motion only passes near the position.
  bool leap(const Instant& from, double distance, double accuracy, Step& step);

 private:
  void begin(double t, const Vector& state);
  void expand(const Instant& from, double size, Step& step);
  [[nodiscard]] bool isFinite(const Step& step, std::size_t order) const;
  void measureScales(const Step& step, double tau);
  [[nodiscard]] double largestTerm(const Step& step, std::size_t k, std::size_t columns) const;
  double carefulLength(const Step& step, double guess);
  double keepDivisorsInView(const Step& step, double tau);
  bool defectIsRounding(const Step& step, double tau);

  Evaluator& evaluator_;
  TaylorControl control_;
  std::size_t order_;
  Zeros zeros_;  // that the series was written for
  std::optional<Series> series_;
  std::size_t stateSize_;
  std::size_t firstSteepColumn_;
  std::size_t columns_;

  // The point of the series' order 0. Confirming one step thus begins the next.
  std::shared_ptr<const Mode> begunMode_;
  double begunTime_ = 0;
  Vector begunState_;

  Vector ceilings_;
  Vector scales_;
  double proposed_ = 0;  // the length for which they were measured
  Vector overScales_;
  Vector defects_;
  Lookout lookout_;
  bool hasDivisors_;
  bool blind_ = false;  // whether the equations end before the step last proposed has moved the positions
};

}  // namespace la
