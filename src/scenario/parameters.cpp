#include "scenario/parameters.hpp"

#include <cmath>
#include <unordered_map>

#include "language/names.hpp"
#include "language/suggest.hpp"
#include "language/unicode.hpp"
#include "scenario/friction.hpp"
#include "scenario/initial.hpp"
#include "scenario/keyed.hpp"

namespace la {
namespace {

constexpr double kLargestStructural = 1e6;
constexpr int kMaxStructureRounds = 8;

[[noreturn]] void refuseUnknown(const Model& model, const NamedField& given) {
  const std::string problem = inQuotes(given.name) + " is not a parameter of this model";
  if (findStartName(model, given.name) != nullptr)
    given.field.failName(problem + ": a start value belongs in initial");
  given.field.failName(problem + suggestion(given.name, parameterNames(model), "parameters"));
}

// The defaults, which given values replace.
class ParameterSources {
 public:
  explicit ParameterSources(const Model& model) {
    const std::string home = model.name.empty() ? "model.parameters." : "parameters.";
    for (const Parameter& parameter : model.parameters) {
      indexOf_[parameter.quantity.name] = list_.size();
      list_.push_back({parameter.quantity.name, home + parameter.quantity.name, parameter.standard,
                       parameter.quantity.unit});
    }
  }

  // False if there is no such parameter.
  bool replace(const std::string& name, const Field& value) {
    const auto found = indexOf_.find(name);
    if (found == indexOf_.end()) return false;
    list_[found->second].path = value.path();
    list_[found->second].amount = value.amount();
    return true;
  }

  [[nodiscard]] const std::vector<ParameterSource>& list() const { return list_; }

 private:
  std::vector<ParameterSource> list_;
  std::unordered_map<std::string, std::size_t> indexOf_;
};

// The other keys may name members that exist only once these values have set the ranges.
Numbers resolveOnly(const std::vector<std::string>& names, const Model& model, const Field& given) {
  if (names.empty()) return {{}, names};
  ParameterSources sources(model);
  for (const Field& member : given.members()) sources.replace(canonicalName(member.key()), member);
  return {sources.list(), names};
}

Numbers resolve(const Model& model, const Field& given) {
  const Numbers bounds = resolveOnly(namesInKeys(given), model, given);
  Graph scratch;
  Scope keys = bounds.scopeOn(scratch);
  keys.compounds = &model.compounds;
  ParameterSources sources(model);
  for (const NamedField& member : valuesByName(given, keys)) {
    if (!sources.replace(member.name, member.field)) refuseUnknown(model, member);
  }
  return {sources.list(), model.compounds};
}

// Sets the values in `structure` that `model` depends on. False if it was built for those.
bool updateStructure(const Model& model, const Numbers& numbers, std::vector<StructuralValue>& structure) {
  bool changed = false;
  for (const StructuralValue& built : model.structure) {
    const double value = numbers.valueOf(built.name);
    changed = changed || value != built.value;
    std::erase_if(structure, [&](const StructuralValue& old) { return old.name == built.name; });
    structure.push_back({built.name, value});
  }
  return changed;
}

// Other ranges may bring other indices into play, so a model is built until it fits its own values.
ModelWithValues readTyped(const Field& scenario, ModelCache& models) {
  std::shared_ptr<const Model> model = modelForRanges(scenario, models);
  std::vector<StructuralValue> structure;
  for (int round = 0; round < kMaxStructureRounds; ++round) {
    Numbers numbers = resolve(*model, scenario["parameters"]);
    if (!updateStructure(*model, numbers, structure)) return {model, std::move(numbers)};
    model = models.build(scenario["model"], structure);
  }
  scenario["parameters"].fail("the ranges and the parameters that set them depend on each other");
}

// Empty where it is the default one.
std::vector<double> structureOf(const BuiltIn& builtIn, const ModelWithValues& read) {
  std::vector<double> structure;
  bool standard = true;
  for (const std::string& name : builtIn.structural) {
    const double value = read.numbers.valueOf(name);
    if (value != std::floor(value) || std::abs(value) > kLargestStructural) {
      throw ScenarioError("parameters." + name,
                          name + " must be a small whole number, but is " + roughly(value, 15));
    }
    structure.push_back(value);
    for (const Parameter& parameter : read.model->parameters) {
      if (parameter.quantity.name == name && parameter.standard.value != value) standard = false;
    }
  }
  return standard ? std::vector<double>{} : structure;
}

ModelWithValues readBuiltIn(const BuiltIn& builtIn, const Field& scenario, ModelCache& models) {
  const std::shared_ptr<const Model> standard = models.build(builtIn, {});
  ModelWithValues read{standard, resolve(*standard, scenario["parameters"])};
  read.model = inField("parameters", [&] { return models.build(builtIn, structureOf(builtIn, read)); });
  if (read.model != standard) read.numbers = resolve(*read.model, scenario["parameters"]);
  return read;
}

void checkRestitution(const Model& model, const Snapshot& parameters) {
  for (const Contact& contact : model.contacts) {
    const double value = evaluate(contact.restitution, parameters);
    if (value >= 0 && value <= 1) continue;
    const std::string field = model.name.empty() ? contact.field + ".restitution" : "parameters";
    throw ScenarioError(
        field, "the restitution of " + contact.name + " must be from 0 to 1, but is " + roughly(value));
  }
}

}  // namespace

void checkParameters(const Model& model, const Snapshot& values) {
  if (model.check) inField("parameters", [&] { model.check(values); });
  checkRestitution(model, values);
  checkFriction(model, values);
}

std::vector<std::string> parameterNames(const Model& model) {
  std::vector<std::string> names;
  names.reserve(model.parameters.size());
  for (const Parameter& parameter : model.parameters) names.push_back(parameter.quantity.name);
  return names;
}

std::shared_ptr<const Model> modelForRanges(const Field& scenario, ModelCache& models) {
  std::shared_ptr<const Model> standard = models.modelOf(scenario["model"]);
  std::vector<std::string> names;
  for (const StructuralValue& built : standard->structure) names.push_back(built.name);
  std::vector<StructuralValue> structure;
  if (!updateStructure(*standard, resolveOnly(names, *standard, scenario["parameters"]), structure))
    return standard;
  return models.build(scenario["model"], structure);
}

ModelWithValues readModelAndParameters(const Field& scenario, ModelCache& models) {
  const BuiltIn* builtIn = models.builtInOf(scenario["model"]);
  ModelWithValues read =
      builtIn != nullptr ? readBuiltIn(*builtIn, scenario, models) : readTyped(scenario, models);
  read.numbers.attach(*read.model);
  read.numbers.checkAngles();
  checkParameters(*read.model, read.numbers.snapshot());
  return read;
}

}  // namespace la
