#include "analysis/registry/family.hpp"

#include <algorithm>

#include "analysis/walk.hpp"
#include "language/suggest.hpp"
#include "language/unicode.hpp"
#include "scenario/document.hpp"
#include "scenario/initial.hpp"
#include "scenario/json.hpp"
#include "scenario/parameters.hpp"

namespace la {

ScenarioFamily::ScenarioFamily(ScenarioReader& reader, std::string_view text, const std::vector<Field>& names)
    : reader_(&reader), document_(std::make_shared<Json>(parseDocument(reader.normalize(text, "")))) {
  const std::shared_ptr<const Model> model = reader.read(text).model;
  std::vector<std::string> known = parameterNames(*model);
  const std::size_t parameters = known.size();
  for (const std::string& name : startNamesOf(*model)) known.push_back(name);
  for (const Field& field : names) {
    if (!field.isText()) field.expected("the name of a parameter or start value");
    const std::string name = readName(field.text(), field);
    const auto place = static_cast<std::size_t>(std::find(known.begin(), known.end(), name) - known.begin());
    const Expr column = model->find(name);
    if (place == known.size() &&
        !(column && column.uses(role::kCoordinate | role::kVelocity | role::kDeclared | role::kUnknown)))
      field.fail(inQuotes(name) + " is not a parameter or start value" + suggestion(name, known, "names"));
    if (std::ranges::count(variables_, name, &Variable::name) > 0)
      field.fail(name + " is given twice: the values that vary must differ");
    variables_.push_back({name, place < parameters});
    if (place < parameters) continue;
    // As an override does, this writes out a built-in's default start.
    if (!document_->contains("initial") && !model->name.empty()) {
      for (const StartName& start : model->startNames)
        (*document_)["initial"][start.quantity.name] = start.standard;
    }
    (*document_)["initial"][name] = 0;
  }
}

Vector ScenarioFamily::ownValues(const Scenario& scenario, SystemCache& systems) const {
  const Model& model = *scenario.model;
  Vector values;
  values.reserve(variables_.size());
  for (const auto& [name, parameter] : variables_) {
    const StartName* start = findStartName(model, name);
    if (parameter) {
      values.push_back(scenario.parameters[model.find(name)]);
    } else if (start != nullptr) {
      values.push_back(Walk(scenario, systems, {}).simulation().start()[start->symbol]);
    } else {
      Walk walk(scenario, systems, {model.find(name)});
      values.push_back(walk.read(0)[0]);
    }
  }
  return values;
}

// Other numbers may be formulas of a parameter, so a new value of one takes the reader. A start value does
// not.
Scenario ScenarioFamily::at(std::span<const double> values) {
  for (std::size_t i = 0; i < variables_.size(); ++i) {
    if (last_ && variables_[i].parameter && lastValues_[i] != values[i]) last_.reset();
  }
  lastValues_.assign(values.begin(), values.end());
  if (!last_) {
    for (std::size_t i = 0; i < variables_.size(); ++i) {
      if (variables_[i].parameter) (*document_)["parameters"][variables_[i].name] = values[i];
    }
    last_ = reader_->readParsed(*document_);
    last_->description.clear();
  }
  Scenario scenario = *last_;
  for (InitialValue& entry : scenario.initial) {
    for (std::size_t i = 0; i < variables_.size(); ++i) {
      if (!variables_[i].parameter && entry.name == variables_[i].name) entry.value = values[i];
    }
  }
  return scenario;
}

}  // namespace la
