#pragma once

#include <emscripten/val.h>

#include <optional>

#include "mechanics/glossary.hpp"
#include "render/plan.hpp"

namespace la {

// What a page is shown of a model, whatever its values. A moving slider opens one model on every frame, so
// its motions share this. Each part is made on first use.
class Portrait {
 public:
  explicit Portrait(std::shared_ptr<const Model> model) : model_(std::move(model)) {}

  [[nodiscard]] const Model& model() const { return *model_; }
  Glossary& glossary();
  // As JSON: parsing a copy is much quicker than building one.
  const emscripten::val& description();
  // In the frame at rest.
  const std::shared_ptr<const ScenePlan>& plan();
  // Null until that is made.
  [[nodiscard]] const std::shared_ptr<const ScenePlan>& knownPlan() const { return plan_; }
  const std::map<std::string, int>& columnColors();

 private:
  std::shared_ptr<const Model> model_;
  std::optional<Glossary> glossary_;
  emscripten::val description_;
  std::shared_ptr<const ScenePlan> plan_;
  std::optional<std::map<std::string, int>> columnColors_;
};

}  // namespace la
