#pragma once

#include "analysis/inquiry.hpp"
#include "analysis/seek.hpp"

namespace la {

struct Aim {
  enum class Kind : std::uint8_t { equations, condition, maximum, minimum };

  Kind kind = Kind::equations;
  std::string field;  // the option that a failure is laid to
  std::string text;
  std::size_t count = 1;  // of equations
  std::vector<std::string> names = {};
  std::vector<Leeway> leeways = {};
  double accuracy = 0;
};

struct Solution {
  Vector values;
  std::string kind;
  std::string summary;
  std::vector<std::string> warnings = {};
};

// Finds the values that meet an aim, and says what they are. Where there are none it throws a ScenarioError.
class Solving final : public TaskJob<Solution> {
 public:
  // Throws a ScenarioError for values that the model refuses.
  using Begin = std::function<std::unique_ptr<Inquiry>(const Vector& values)>;

  Solving(Aim aim, Begin begin) : aim_(std::move(aim)), begin_(std::move(begin)) {}

  [[nodiscard]] double progress() const override;

 private:
  Task<Solution> run() override;
  Task<Vector> attempt(Vector values);
  Task<Solution> solveForOne();
  Task<Solution> solveForMany();
  Task<Solution> optimize();
  Task<std::string> edgeAt(const Least& least);
  [[nodiscard]] Trial trial();
  [[nodiscard]] std::string describe(const Vector& values) const;
  [[nodiscard]] std::string searched(const std::vector<Sample>& samples) const;
  [[noreturn]] void giveUp(const std::string& reason) const;

  Aim aim_;
  Begin begin_;
  std::size_t trials_ = 0;
  double lowest_ = kInfinity;  // of the first question, over all trials
  double highest_ = -kInfinity;
  std::string lack_;                   // why the first trial without a value had none
  std::vector<std::string> warnings_;  // of the last trial
};

}  // namespace la
