#include "analysis/registry/description.hpp"
#include "analysis/registry/registry.hpp"

namespace la {
namespace {

Datum describeRecord(const format::Record& record);
Datum describeKeys(std::span<const format::Key> keys);

void addIfAny(Datum& object, std::string_view key, std::string_view text) {
  if (!text.empty()) object.add(key, text);
}

Datum describeChoice(const format::Choice& choice) {
  Datum described = Datum::object().with("word", choice.word).with("title", choice.title);
  addIfAny(described, "help", choice.help);
  if (!choice.keys.empty()) described.add("keys", describeKeys(choice.keys));
  return described;
}

Datum describeKey(const format::Key& key) {
  // In the order of their enumerations.
  constexpr std::array kKinds{"text",  "name",   "formula", "flag",       "number",
                              "whole", "amount", "value",   "choice",     "record",
                              "model", "shape",  "point",   "planePoint", "open"};
  constexpr std::array kManies{"one", "list", "oneOrList", "pair", "byName"};
  Datum described = Datum::object()
                        .with("name", key.name)
                        .with("kind", kKinds.at(static_cast<std::size_t>(key.kind)))
                        .with("many", kManies.at(static_cast<std::size_t>(key.many)))
                        .with("help", key.help);
  addIfAny(described, "title", key.title);
  addIfAny(described, "unit", key.unit);
  addIfAny(described, "type", key.type);
  if (key.isRequired) described.add("required", true);
  if (key.isApiOnly) described.add("apiOnly", true);
  if (key.standard)
    described.add("standard", key.choices.empty() ? Datum(*key.standard)
                                                  : Datum(format::wordFor(key.choices, *key.standard)));
  if (key.most > 0) described.add("bounds", Datum::list(std::array{key.least, key.most}));
  if (!key.choices.empty()) described.add("choices", Datum::list(key.choices, describeChoice));
  if (key.record != nullptr) described.add("record", describeRecord(*key.record));
  return described;
}

Datum describeKeys(std::span<const format::Key> keys) {
  Datum described = Datum::object();
  for (const format::Key& key : keys) described.add(key.name, describeKey(key));
  return described;
}

Datum describeRecord(const format::Record& record) {
  Datum described = Datum::object().with("keys", describeKeys(record.keys));
  addIfAny(described, "type", record.type);
  addIfAny(described, "help", record.help);
  addIfAny(described, "main", record.main);
  if (record.shortens) described.add("shortens", true);
  return described;
}

Datum describeMethod(const MethodEntry& method) {
  Datum described =
      Datum::object().with("id", method.name).with("name", method.title).with("about", method.help);
  if (method.tolerance != kFixedStep) described.add("tolerance", method.tolerance);
  return described;
}

Datum describeAnalysis(const Analysis* analysis) {
  return Datum::object()
      .with("name", analysis->name)
      .with("summary", analysis->summary)
      .with("options", describeRecord(analysis->options));
}

}  // namespace

Datum describeFormat() {
  return Datum::object()
      .with("scenario", describeRecord(format::kScenario))
      .with("overrides", describeRecord(format::kOverrides))
      .with("display", describeRecord(format::kDisplay))
      .with("solver", describeRecord(format::kSolver))
      .with("section", describeRecord(format::kSection))
      .with("methods", Datum::list(kMethods, describeMethod))
      .with("layers", Datum::list(layerNames()))
      .with("analyses", Datum::list(kAnalyses, describeAnalysis));
}

}  // namespace la
