#include "analysis/registry/family.hpp"

#include <algorithm>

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
    if (!variables_.empty() && variables_[0].name == name) field.fail("the two axes must differ");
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
