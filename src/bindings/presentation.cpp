#include "bindings/presentation.hpp"

namespace la {

Glossary& Presentation::glossary() { return glossary_ ? *glossary_ : glossary_.emplace(*model_); }

const std::shared_ptr<const ScenePlan>& Presentation::plan() {
  if (!plan_) plan_ = std::make_shared<const ScenePlan>(model_);
  return plan_;
}

const std::map<std::string, int>& Presentation::columnColors() {
  return columnColors_ ? *columnColors_ : columnColors_.emplace(plan()->columnColors());
}

}  // namespace la
