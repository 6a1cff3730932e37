#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "mechanics/model.hpp"
#include "scenario/field.hpp"

namespace la {

// Builds the model that a scenario names or spells out, and keeps the most recently used ones.
class ModelCache {
 public:
  // Thrown in place of building a model, while `onlyKnown` is set.
  struct Unknown {};

  explicit ModelCache(Catalogue catalogue) : catalogue_(std::move(catalogue)) {}

  // Whether the models from now on are for events that may set their parameters.
  void allowSetting(bool allowed) { settable_ = allowed ? role::kParameter : 0; }
  // A built-in comes with its default structure.
  std::shared_ptr<const Model> modelOf(const Field& source);
  std::shared_ptr<const Model> build(const BuiltIn& builtIn, const std::vector<double>& structure);
  std::shared_ptr<const Model> build(const Field& typed, const std::vector<StructuralValue>& structure);
  // Null for a typed model.
  [[nodiscard]] const BuiltIn* builtInOf(const Field& source) const;
  [[nodiscard]] const Catalogue& catalogue() const { return catalogue_; }
  // These replace its own of the same text.
  void take(ModelCache& other);

  bool onlyKnown = false;

 private:
  struct Entry {
    std::string key;
    std::shared_ptr<const Model> model;
    std::size_t builtSize = 0;               // of the graph
    std::size_t settledSize = 0;             // after its first use, which derived the equations
    std::vector<std::string> warnings = {};  // of its formulas, which are parsed only once
  };

  std::shared_ptr<const Model> fetch(std::string key,
                                     const std::function<std::shared_ptr<const Model>()>& make);
  void add(Entry entry);
  [[nodiscard]] std::shared_ptr<const Model> handOutLatest() const;

  Catalogue catalogue_;
  Roles settable_ = 0;
  std::vector<Entry> entries_;  // the most recently used last
};

}  // namespace la
