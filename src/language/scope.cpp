#include "language/scope.hpp"

#include "language/names.hpp"
#include "language/tuple.hpp"

namespace la {

const Compounds& noCompounds() {
  static const Compounds kNone;
  return kNone;
}

const std::vector<std::string>& Compounds::addVector(const std::string& name, std::size_t size) {
  std::vector<std::string>& components = vectors[name];
  components.assign(size, name);
  for (std::size_t i = 0; i < size; ++i) components[i] += kComponentSuffixes.at(i);
  return components;
}

std::vector<std::string> Compounds::componentsOf(const std::string& name) const {
  const auto [base, order] = splitDots(name);
  const auto found = vectors.find(std::string(base));
  if (found == vectors.end()) return {};
  std::vector<std::string> components = found->second;
  for (std::string& component : components) component = withDots(component, order);
  return components;
}

const OwnFunction* Compounds::function(const std::string& name) const {
  const std::string_view base = splitDots(name).base;
  for (const OwnFunction& own : functions) {
    if (own.name == base) return &own;
  }
  return nullptr;
}

}  // namespace la
