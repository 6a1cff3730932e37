#pragma once

#include <memory>
#include <string>
#include <vector>

#include "scenario/field.hpp"
#include "scenario/model_cache.hpp"
#include "scenario/numbers.hpp"

namespace la {

struct ModelWithValues {
  std::shared_ptr<const Model> model;
  Numbers numbers;
};

// A scenario's `model` and `parameters` together, as a parameter can change a built-in's structure.
ModelWithValues readModelAndParameters(const Field& scenario, ModelCache& models);

// The model with the ranges that the scenario's values set. A built-in has its default structure.
std::shared_ptr<const Model> modelForRanges(const Field& scenario, ModelCache& models);

std::vector<std::string> parameterNames(const Model& model);

// Throws a ScenarioError for values that the model cannot have.
void checkParameters(const Model& model, const Snapshot& values);

}  // namespace la
