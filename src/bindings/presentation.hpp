#pragma once

#include <optional>

#include "mechanics/glossary.hpp"
#include "render/plan.hpp"

namespace la {

// What a page is shown of a model, whatever its values. A moving slider opens one model on every frame, so
// its motions share this. Each part is made on first use.
class Presentation {
 public:
  explicit Presentation(std::shared_ptr<const Model> model) : model_(std::move(model)) {}

  [[nodiscard]] const std::shared_ptr<const Model>& model() const { return model_; }
  Glossary& glossary();
  // In the frame at rest.
  const std::shared_ptr<const ScenePlan>& plan();
  // Null until that is made.
  [[nodiscard]] const std::shared_ptr<const ScenePlan>& knownPlan() const { return plan_; }
  const std::map<std::string, int>& columnColors();

 private:
  std::shared_ptr<const Model> model_;
  std::optional<Glossary> glossary_;
  std::shared_ptr<const ScenePlan> plan_;
  std::optional<std::map<std::string, int>> columnColors_;
};

}  // namespace la
