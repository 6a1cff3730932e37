#include "scenario/model_cache.hpp"

#include <algorithm>

#include "language/suggest.hpp"
#include "language/unicode.hpp"
#include "language/warnings.hpp"
#include "scenario/json.hpp"
#include "scenario/typed_model.hpp"

namespace la {
namespace {

constexpr std::size_t kCapacity = 12;
// Columns and events add nodes that a graph never gives back, so a model that has gathered many is built
// anew.
constexpr std::size_t kAllowedGrowth = 20'000;
constexpr std::size_t kNearlyFull = Graph::kMaxNodes - kAllowedGrowth;

}  // namespace

const BuiltIn* ModelCache::builtInOf(const Field& source) const {
  if (source.isObject()) return nullptr;
  if (!source.isText())
    source.expected("a built-in model's name, or an object with coordinates and a lagrangian");
  const std::string name = source.text();
  std::vector<std::string> names;
  for (const BuiltIn& builtIn : catalogue_) {
    if (builtIn.name == name) return &builtIn;
    names.push_back(builtIn.name);
  }
  source.fail(inQuotes(name) + " is not a built-in model" + suggestion(name, names, "built-in models"));
}

std::shared_ptr<const Model> ModelCache::modelOf(const Field& source) {
  if (const BuiltIn* builtIn = builtInOf(source)) return build(*builtIn, {});
  return build(source, {});
}

std::shared_ptr<const Model> ModelCache::build(const Field& typed,
                                               const std::vector<StructuralValue>& structure) {
  std::string key = typed.json().dump();
  for (const StructuralValue& fixed : structure) key += " " + fixed.name + "=" + roughly(fixed.value, 17);
  return fetch(std::move(key), [&] { return readTypedModel(typed, structure, settable_); });
}

std::shared_ptr<const Model> ModelCache::build(const BuiltIn& builtIn, const std::vector<double>& structure) {
  std::string key = builtIn.name;
  for (const double value : structure) key += " " + std::to_string(value);
  return fetch(key, [&] {
    auto model = std::make_shared<Model>(builtIn.build(structure));
    model->name = builtIn.name;
    model->graph->settable = settable_;
    return model;
  });
}

std::shared_ptr<const Model> ModelCache::fetch(std::string key,
                                               const std::function<std::shared_ptr<const Model>()>& make) {
  if (settable_ != 0) key += " settable";
  const auto found =
      std::find_if(entries_.begin(), entries_.end(), [&](const Entry& entry) { return entry.key == key; });
  if (found != entries_.end()) {
    const std::size_t size = found->model->graph->size();
    if (found->settledSize == 0 && size > found->builtSize) found->settledSize = size;
    const bool bloated =
        found->settledSize != 0 && size > std::min(found->settledSize + kAllowedGrowth, kNearlyFull);
    std::rotate(found, found + 1, entries_.end());
    if (!bloated) return handOutLatest();
    entries_.pop_back();
  }
  if (onlyKnown) throw Unknown();
  {
    const FormulaWarnings warnings;
    const std::shared_ptr<const Model> model = make();
    add({std::move(key), model, model->graph->size(), 0, warnings.list()});
  }
  return handOutLatest();
}

void ModelCache::add(Entry entry) {
  std::erase_if(entries_, [&](const Entry& old) { return old.key == entry.key; });
  if (entries_.size() == kCapacity) entries_.erase(entries_.begin());
  entries_.push_back(std::move(entry));
}

void ModelCache::take(ModelCache& other) {
  for (Entry& entry : other.entries_) add(std::move(entry));
  other.entries_.clear();
}

std::shared_ptr<const Model> ModelCache::handOutLatest() const {
  for (const std::string& warning : entries_.back().warnings) FormulaWarnings::add(warning);
  return entries_.back().model;
}

}  // namespace la
