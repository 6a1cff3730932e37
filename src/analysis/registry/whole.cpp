#include "analysis/registry/whole.hpp"

#include "expr/error.hpp"

namespace la {
namespace {

class WholeJob final : public TaskJob<Datum> {
 public:
  explicit WholeJob(std::function<Task<Datum>(double&)> start) : start_(std::move(start)) {}

  [[nodiscard]] double progress() const override { return done() ? 1 : progress_; }

 private:
  Task<Datum> run() override { return start_(progress_); }

  std::function<Task<Datum>(double&)> start_;
  double progress_ = 0;
};

}  // namespace

Begun beginWhole(std::function<Task<Datum>(double&)> start) {
  const auto job = std::make_shared<WholeJob>(std::move(start));
  const auto result = [job] {
    if (const Datum* whole = job->result()) return *whole;
    throw ScenarioError("", "this job has no result until it is complete");
  };
  return {job, result};
}

Datum pairsOf(const std::vector<Complex>& values) {
  // Adding 0 turns -0 into 0.
  return Datum::list(
      values, [](Complex value) { return Datum::list(std::array{value.real() + 0, value.imag() + 0}); });
}

}  // namespace la
