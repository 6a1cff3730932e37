#include "scenario/reader.hpp"

#include <utility>

#include "expr/effort.hpp"
#include "language/warnings.hpp"
#include "scenario/document.hpp"
#include "scenario/events.hpp"
#include "scenario/formula.hpp"
#include "scenario/initial.hpp"
#include "scenario/json.hpp"
#include "scenario/keys.hpp"
#include "scenario/model_cache.hpp"
#include "scenario/parameters.hpp"
#include "scenario/questions.hpp"
#include "scenario/rewrite.hpp"
#include "scenario/solver.hpp"
#include "scenario/unit_check.hpp"

namespace la {
namespace {

using format::kVersion;

void checkVersion(const Field& version) {
  if (!version.exists()) return;
  const double value = version.amount().value;
  if (value > kVersion) {
    version.fail("this scenario is of version " + roughly(value) + ", and this release reads version " +
                 roughly(kVersion) + ": open it in a newer release");
  }
  if (value != kVersion) version.expected(roughly(kVersion));
}

// The version comes first: a newer file's keys are not misspellings.
void checkOutline(const Field& root) {
  if (!root.isObject()) root.fail(R"(a scenario is a JSON object, such as { "model": "elastic-pendulum" })");
  checkVersion(root["version"]);
  for (const std::string_view key : format::kNames<format::kModelKeys>) {
    if (root[key] && !format::hasKey<format::kScenarioKeys>(key))
      root[key].fail(std::string(key) + R"( belongs inside the model: "model": { ... })");
  }
  root.allowKeys(format::kNames<format::kScenarioKeys>);
  if (root["view"] && !root["view"].isObject()) root["view"].expected("an object");
}

// "$\theta$" is valid JSON, for a tab and "heta".
bool hasSwallowedBackslash(const std::string& text) {
  return text.find_first_of("\b\f\t", text.find('$')) != std::string::npos;
}

Scenario readScenario(const Field& root, ModelCache& models) {
  checkOutline(root);
  const EffortLimit limit;
  const FormulaWarnings ofFormulas;
  models.allowSetting(hasAssignments(root["events"]));
  const auto [model, numbers] = readModelAndParameters(root, models);
  Scenario scenario;
  scenario.model = model;
  scenario.title = root["title"].text();
  scenario.description = root["description"].text();
  if (hasSwallowedBackslash(scenario.description)) {
    scenario.warnings.emplace_back(
        R"(the description's TeX needs its backslashes doubled in JSON, as in $\\theta$)");
  }
  scenario.parameters = numbers.snapshot();
  scenario.initial = readInitial(root["initial"], *model, numbers);
  if (root["duration"].exists()) scenario.duration = numbers.readPositive(root["duration"], "s");
  const TermLog ofEvents(root["events"] ? checkedGraph(*model) : nullptr);
  const AssignmentReader assignments(*model, numbers, models.builtInOf(root["model"]));
  scenario.events = readEvents(root["events"], *model, scopeOf(*model, scenario.parameters), &assignments);
  checkTerms(ofEvents, *model);
  readAnswers(root["answers"], scenario);
  scenario.solver = readSolver(root["solver"], numbers, scenario.warnings);
  scenario.warnings.insert(scenario.warnings.end(), ofFormulas.list().begin(), ofFormulas.list().end());
  return scenario;
}

}  // namespace

ScenarioReader::ScenarioReader(Catalogue catalogue)
    : models_(std::make_shared<ModelCache>(std::move(catalogue))) {}

const Catalogue& ScenarioReader::catalogue() const { return models_->catalogue(); }

Scenario ScenarioReader::read(std::string_view bytes) { return readParsed(parseDocument(bytes)); }

std::optional<Scenario> ScenarioReader::readIfKnown(std::string_view bytes) {
  models_->onlyKnown = true;
  const std::unique_ptr<bool, void (*)(bool*)> reset(&models_->onlyKnown, [](bool* flag) { *flag = false; });
  try {
    return read(bytes);
  } catch (const ModelCache::Unknown&) {
    return std::nullopt;
  }
}

void ScenarioReader::takeModels(ScenarioReader& other) { models_->take(*other.models_); }

Scenario ScenarioReader::readParsed(const Json& document) { return readScenario({document, ""}, *models_); }

std::string ScenarioReader::normalize(std::string_view bytes, std::string_view overridesJson) {
  Json document = parseDocument(bytes);
  const Field root(document, "");
  if (!overridesJson.empty()) {
    checkOutline(root);
    const EffortLimit limit;
    const FormulaWarnings unheard;  // reading the result gives them
    const Json overrides = parseDocument(overridesJson);
    applyOverrides(document, {overrides, "overrides"}, *models_);
  }
  readScenario(root, *models_);
  makePlain(document);
  return document.dump();
}

}  // namespace la
