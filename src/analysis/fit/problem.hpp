#pragma once

#include <functional>
#include <span>

#include "simulation/dynamics.hpp"

namespace la {

// Rows in order of time, in the model's units. NaN is no reading.
struct Readings {
  Vector times;
  std::vector<Vector> columns;
};

struct VariedValue {
  std::string name;
  double guess = 0;
  bool isParameter = true;
};

struct FitProblem {
  std::vector<VariedValue> varied;
  // Throws a ScenarioError for values that the model refuses.
  std::function<Scenario(std::span<const double>)> scenarioAt;
  // One for each column of the readings.
  std::function<std::vector<Expr>(const Model&)> formulasOf;
  Readings readings;
};

// A problem's scenarios as a fit runs them: to the last reading, whatever their duration and stopping events.
class Trials {
 public:
  Trials(const FitProblem& problem, SystemCache& systems) : problem_(problem), systems_(systems) {}

  // Any values after the varied ones are ignored.
  [[nodiscard]] Scenario at(std::span<const double> values) const;
  // Whether the model takes these values, and can start with them.
  [[nodiscard]] bool allows(std::span<const double> values) const;
  const std::vector<Expr>& formulasOf(const Scenario& scenario);
  [[nodiscard]] const FitProblem& problem() const { return problem_; }
  [[nodiscard]] SystemCache& systems() const { return systems_; }

  // For one run. Values that were merely tried may make a motion that gets faster without end.
  std::size_t mostSteps = 0;

 private:
  const FitProblem& problem_;
  SystemCache& systems_;
  std::shared_ptr<const Model> model_;  // of the formulas; the reader may drop it between two slices
  std::vector<Expr> formulas_;
};

// How far the readings lie from their columns' means. Every misfit is judged against this.
double spreadOf(const Readings& readings);

}  // namespace la
