#include "scenario/declarations.hpp"

#include <algorithm>
#include <cmath>

#include "language/families.hpp"
#include "language/names.hpp"
#include "language/warnings.hpp"
#include "scenario/keys.hpp"

namespace la {
namespace {

struct WrittenParameter {
  ParameterSource source;
  Field field;  // the whole of it, with any unit and bounds
};

// A list is split into its components here. Whether a formula is a vector shows only as it is worked out.
void gatherParameter(const KeyedField& member, Compounds& compounds, std::vector<WrittenParameter>& all) {
  const Field field = member.shareOf(member.field);
  if (field.isObject()) field.allowKeys(format::kNames<format::kParameterKeys>);
  const Field value = !field.isObject()         ? field
                      : member.field.isObject() ? member.shareOf(field["value"])
                                                : field["value"];
  if (!value.isList()) {
    all.push_back({{member.name, value.path(), value.amount()}, field});
    all.back().source.amount.size = 0;
    return;
  }
  const std::vector<Field> parts = value.items();
  if (parts.size() != 2 && parts.size() != 3)
    value.fail("a vector has two or three components. For a family, write the key as " + member.name +
               "[1..N]");
  const std::vector<std::string>& names = compounds.addVector(member.name, parts.size());
  for (std::size_t i = 0; i < parts.size(); ++i)
    all.push_back({{names[i], parts[i].path(), parts[i].amount()}, field});
}

std::vector<ParameterSource> sourcesOf(const std::vector<WrittenParameter>& written,
                                       const std::vector<StructuralValue>& structure) {
  std::vector<ParameterSource> sources;
  sources.reserve(written.size());
  for (const WrittenParameter& parameter : written) {
    sources.push_back(parameter.source);
    sources.back().unit = parameter.field["unit"].text();
    for (const StructuralValue& fixed : structure) {
      if (fixed.name == parameter.source.name) sources.back().amount = {fixed.value};
    }
  }
  return sources;
}

std::vector<KeyedField> expandParameters(const Field& parameters,
                                         const std::vector<StructuralValue>& structure,
                                         Declarations& declared) {
  const std::vector<std::string> used = namesInKeys(parameters);
  Compounds unused;
  std::vector<WrittenParameter> plain;
  for (const Field& member : parameters.members()) {
    declared.declareFamily(member.key());
    if (!used.empty() && !hasIndex(member.key()))
      gatherParameter({readName(member.key(), member), member}, unused, plain);
  }
  const Numbers bounds(sourcesOf(plain, structure), used);
  for (const WrittenParameter& parameter : plain) {
    const std::string& name = parameter.source.name;
    if (std::find(used.begin(), used.end(), name) != used.end()) declared.fix({name, bounds.valueOf(name)});
  }
  Graph scratch;
  return withoutOverridden(keyedMembers(parameters.members(), bounds.scopeOn(scratch)));
}

}  // namespace

void Declarations::declare(const std::string& name, const Field& place, const std::string& kind) {
  if (splitDots(name).order > 0)
    place.failName(name +
                   " cannot be declared: names ending in _dot or _ddot are reserved for time derivatives");
  if (name == "t" || name == "pi" || name == "deg")
    place.failName(name + " is reserved for " + (name == "t" ? "the time" : "a constant") +
                   ": choose another name");
  const auto [first, fresh] = kinds_.emplace(name, kind);
  if (fresh) return;
  place.failName(name + (first->second == kind ? " is declared twice"
                                               : " cannot be both " + first->second + " and " + kind));
}

void Declarations::declare(const KeyedField& member, const std::string& kind) {
  declare(member.name, member.field, kind);
  if (!member.family.empty()) model_.compounds.families[member.family].push_back(member.name);
}

void Declarations::declareFamily(const std::string& key) {
  if (hasIndex(key)) model_.compounds.families[canonicalName(key.substr(0, key.find('[')))];
}

void Declarations::fix(const StructuralValue& parameter) {
  const bool whole = parameter.whole && parameter.value == std::floor(parameter.value);
  for (StructuralValue& known : model_.structure) {
    if (known.name != parameter.name) continue;
    known.whole = known.whole || whole;
    return;
  }
  model_.structure.push_back({parameter.name, parameter.value, whole});
}

Quantity readQuantity(const std::string& name, const Field& field, const Numbers& defaults) {
  Quantity quantity{name, field["unit"].text(), field["label"].text()};
  if (field["min"]) quantity.min = defaults.read(field["min"], quantity.unit);
  if (field["max"]) quantity.max = defaults.read(field["max"], quantity.unit);
  if (quantity.min && quantity.max && *quantity.min > *quantity.max) {
    field["min"].fail("min (" + roughly(*quantity.min) + ") is above max (" + roughly(*quantity.max) + ")");
  }
  return quantity;
}

Numbers declareParameters(const Field& parameters, const std::vector<StructuralValue>& structure,
                          Model& model, Declarations& declared) {
  const std::string kind = "a parameter";
  std::vector<WrittenParameter> written;
  for (const KeyedField& member : expandParameters(parameters, structure, declared)) {
    declared.declare(member, kind);
    gatherParameter(member, model.compounds, written);
    for (const std::string& part : model.compounds.componentsOf(member.name))
      declared.declare(part, member.field, kind);
  }
  Numbers defaults = [&] {
    const FormulaWarnings unheard;  // a scenario warns of those defaults that it keeps
    return Numbers(sourcesOf(written, structure), model.compounds);
  }();
  for (const auto& [source, field] : written) {
    std::vector<std::string> names = model.compounds.componentsOf(source.name);
    for (const std::string& part : names) declared.declare(part, field, kind);
    if (names.empty()) names.push_back(source.name);
    Amount standard = source.amount;
    standard.size = names.size();
    for (standard.part = 0; standard.part < names.size(); ++standard.part) {
      const std::string& name = names[standard.part];
      if (!standard.formula.empty()) standard.value = defaults.valueOf(name);
      model.addParameter(readQuantity(name, field, defaults), standard);
    }
  }
  return defaults;
}

}  // namespace la
