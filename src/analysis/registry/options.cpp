#include "analysis/registry/options.hpp"

#include <cmath>
#include <stdexcept>

#include "analysis/swings.hpp"
#include "language/suggest.hpp"
#include "scenario/document.hpp"
#include "scenario/events.hpp"
#include "scenario/formula.hpp"
#include "scenario/json.hpp"
#include "scenario/numbers.hpp"
#include "scenario/questions.hpp"

namespace la {

Options::Options(std::string_view json, const format::Record& table, std::span<const Vector> attached)
    : document_(std::make_shared<Json>(parseDocument(json))), source_(*document_, ""), attached_(attached) {
  allow(table);
}

Options::Options(std::shared_ptr<const Json> document, Field source, const format::Record& table)
    : document_(std::move(document)), source_(std::move(source)) {
  allow(table);
}

void Options::allow(const format::Record& table) {
  for (const format::Key& key : table.keys) {
    keys_.push_back(&key);
    if (key.kind != format::Kind::choice || !key.isRequired) continue;
    const format::Choice* given = chosen(key);
    if (given == nullptr)
      source_.fail("this needs a " + std::string(key.name) + ", such as " + std::string(key.choices[0].word));
    for (const format::Key& further : given->keys) keys_.push_back(&further);
  }
  std::vector<std::string_view> names;
  names.reserve(keys_.size());
  for (const format::Key* key : keys_) names.push_back(key->name);
  source_.allowKeys(names);
}

const format::Key& Options::keyOf(std::string_view name) const {
  for (const format::Key* key : keys_) {
    if (key->name == name) return *key;
  }
  throw std::logic_error("the option " + std::string(name) + " is not in its table");
}

const format::Choice* Options::chosen(const format::Key& key) const {
  const Field field = source_[key.name];
  if (!field) return nullptr;
  std::vector<std::string_view> words;
  words.reserve(key.choices.size());
  for (const format::Choice& offered : key.choices) words.push_back(offered.word);
  return &key.choices[field.choice(words)];
}

std::size_t Options::whole(std::string_view name) const {
  const format::Key& key = keyOf(name);
  const Field field = source_[name];
  if (field.exists()) return readWhole(field, key.least, key.most);
  if (!key.standard) field.expected("a whole number");
  return static_cast<std::size_t>(*key.standard);
}

std::optional<double> Options::number(std::string_view name, const Scenario& scenario) const {
  const Field field = source_[name];
  return field.exists() ? readNumber(field, scenario, std::string(keyOf(name).unit)) : keyOf(name).standard;
}

Options Options::part(std::string_view name, const Field& field) const {
  const format::Record& table = *keyOf(name).record;
  if (!field.isObject()) {
    std::vector<std::string> needed;
    for (const format::Key& key : table.keys) {
      if (key.isRequired) needed.emplace_back(key.name);
    }
    field.expected("an object with " + listOf(needed));
  }
  Options inner(document_, field, table);
  inner.attached_ = attached_;
  return inner;
}

Vector Options::numbers(std::string_view name) const {
  const Field field = source_[name];
  if (field.isObject() && !attached_.empty())
    return attached_[readWhole(field["attached"], 0, attached_.size() - 1)];
  if (!field.isList()) field.expected("a list of numbers");
  Vector list;
  for (const Field& item : field.items()) {
    if (item && !item.json().is_number()) item.expected("a number");
    list.push_back(item ? item.amount().value : kNoValue);
  }
  return list;
}

std::vector<Field> oneOrMore(const Field& field) {
  return field.isList() ? field.items() : std::vector{field};
}

std::size_t readWhole(const Field& field, std::size_t least, std::size_t most) {
  const double value = field.json().is_number() ? field.amount().value : -1;
  if (value == std::floor(value) && value >= static_cast<double>(least) && value <= static_cast<double>(most))
    return static_cast<std::size_t>(value);
  field.fail("this must be a whole number from " + std::to_string(least) + " to the limit of " +
             std::to_string(most));
}

Expr readConstant(const Field& field, const Model& model, const std::string& unit) {
  if (!field.exists()) return {};
  const std::optional<Amount> measured =
      field.isText() ? readMeasured({0, field.text()}, {field.path(), unit}, unitsOfConstants(model))
                     : std::nullopt;
  if (measured && measured->formula.empty()) return model.constant(measured->value);
  const Expr formula = field.formula(scopeOf(model));
  if (!usesOnlyParameters(formula)) field.fail("this may use only parameters, and nothing that moves");
  return formula;
}

double readNumber(const Field& field, const Scenario& scenario, const std::string& unit) {
  const Amount amount = field.amount();
  const double value = amount.formula.empty()
                           ? amount.value
                           : evaluate(readConstant(field, *scenario.model, unit), scenario.parameters);
  if (!std::isfinite(value)) field.fail("this is not a finite number");
  return value;
}

std::vector<std::string> readTexts(const Field& list) {
  std::vector<std::string> texts;
  for (const Field& item : list.items()) texts.push_back(item.text());
  return texts;
}

Expr readColumn(const Field& place, const std::string& text, const Model& model) {
  return inField(place.path(), [&] { return parseColumn(model, text); });
}

std::string columnName(const Field& field, const Model& model) {
  return field ? field.text() : defaultSwinger(model);
}

NamedEvent readOccasion(const Field& when, const Options& options, const Model& model) {
  if (!when.isText()) when.expected("a formula or CONTACT.impact, in quotes");
  Json list = Json::array();
  list[0]["when"] = when.text();
  NamedEvent event;
  try {
    event = readEvents({list, ""}, model, scopeOf(model))[0];
  } catch (ScenarioError& error) {
    error.field = when.path();
    throw;
  }
  if (event.kind != EventKind::crossing) return event;
  event.direction = options.choice<Direction>("direction");
  return event;
}

std::vector<Question> readQuestions(const Field& list, const Scenario& scenario) {
  const std::vector<Field> items = oneOrMore(list);
  if (items.empty() || items.size() > kMaxQuestions)
    list.fail("give from 1 to " + std::to_string(kMaxQuestions) + " questions");
  std::vector<Question> questions;
  questions.reserve(items.size());
  for (const Field& item : items) questions.push_back(readQuestion(item, scenario));
  return questions;
}

Section readSection(const Options& options, const Model& model) {
  const Field section = options["section"];
  if (section.exists() == options["period"].exists())
    section.fail("give either a section, a formula whose zeros are wanted, or a period");
  if (!section.exists()) return {{}, readConstant(options["period"], model, "s")};
  return {readOccasion(section, options, model), {}, options["everyTurn"].flag()};
}

}  // namespace la
