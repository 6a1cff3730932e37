#include "bindings/portrait.hpp"

#include "bindings/describe.hpp"

namespace la {

using emscripten::val;

Glossary& Portrait::glossary() { return glossary_ ? *glossary_ : glossary_.emplace(*model_); }

const val& Portrait::description() {
  if (description_.isUndefined())
    description_ = val::global("JSON").call<val>("stringify", describeModel(*model_, glossary()));
  return description_;
}

const std::shared_ptr<const ScenePlan>& Portrait::plan() {
  if (!plan_) plan_ = std::make_shared<const ScenePlan>(model_);
  return plan_;
}

const std::map<std::string, int>& Portrait::columnColors() {
  return columnColors_ ? *columnColors_ : columnColors_.emplace(plan()->columnColors());
}

}  // namespace la
