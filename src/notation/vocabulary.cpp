#include "notation/vocabulary.hpp"

#include <algorithm>

#include "language/names.hpp"
#include "notation/dialect.hpp"
#include "scenario/field.hpp"
#include "scenario/json.hpp"

namespace la {
namespace {

std::vector<std::string_view> betweenCommas(std::string_view list) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= list.size();) {
    const std::size_t end = std::min(list.find(',', start), list.size());
    parts.push_back(list.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

// What the brackets of a key hold.
std::string_view insideKey(std::string_view key) {
  const std::size_t opening = key.find_first_of("([");
  if (opening == key.npos) return {};
  return key.substr(opening + 1, key.find_last_of(")]") - opening - 1);
}

std::string boundText(std::string_view bound) {
  std::string name = canonicalName(bound);
  if (!name.empty()) return name;
  return notation::isWholeNumber(bound) ? std::string(bound) : "(" + std::string(bound) + ")";
}

// Returns its canonical name.
std::string declareKey(Vocabulary& vocabulary, std::string_view key, DeclaredName declared) {
  const std::size_t opening = std::min(key.find_first_of("(["), key.size());
  std::string name = canonicalName(key.substr(0, opening));
  if (name.empty()) return name;
  if (key.substr(opening).starts_with('(')) declared.role = NameRole::function;
  declared.isFamily = key.substr(opening).starts_with('[');
  std::string_view range = insideKey(key);
  range.remove_prefix(range.find('=') + 1);
  if (const std::size_t dots = range.find(".."); dots != range.npos && range.find(',') == range.npos) {
    declared.first = boundText(range.substr(0, dots));
    declared.last = boundText(range.substr(dots + 2));
  }
  const auto [entry, fresh] = vocabulary.names.emplace(name, declared);
  // A family that is declared in pieces has no one range.
  if (!fresh) entry->second.first = entry->second.last = "";
  entry->second.isFamily = entry->second.isFamily || declared.isFamily;
  return name;
}

Field mainOf(const Field& field, std::string_view key) { return field.isObject() ? field[key] : field; }

std::vector<Field> entriesOf(const Field& field) {
  if (field.isList()) return field.items();
  return field.isObject() ? field.members() : std::vector<Field>{};
}

// A comma in brackets that belong to no function, a bold letter, or the name of a vector.
bool mayBeVector(const Field& value, const Vocabulary& vocabulary) {
  if (!value.isText()) return value.isList();
  const std::string text = value.text();
  if (notation::containsAny(text, "\\vec \\mathbf \\bm \\bold matrix cross rotate")) return true;
  std::vector<bool> calls;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool afterWord = i > 0 && notation::isLatin(text[i - 1]);
    if (text[i] == '(' || text[i] == '[')
      calls.push_back(afterWord && !notation::containsAny(text, "left array Matrix"));
    if ((text[i] == ')' || text[i] == ']') && !calls.empty()) calls.pop_back();
    if (text[i] == ',' && !calls.empty() && !calls.back()) return true;
    if (afterWord) continue;
    std::size_t end = i;
    while (end < text.size() &&
           (notation::isLatin(text[end]) || notation::isWholeNumber(text.substr(end, 1))))
      ++end;
    const auto found = vocabulary.names.find(text.substr(i, end - i));
    const bool component = notation::isOneOf(text.substr(end, 2), "_x _y _z");
    if (found != vocabulary.names.end() && found->second.isVector && !component) return true;
  }
  return false;
}

void declareDefinitions(Vocabulary& vocabulary, const Field& definitions) {
  constexpr int kLongestChain = 4;  // of vectors that are each defined by a later one
  std::vector<std::pair<std::string, Field>> formulas;
  for (const Field& entry : entriesOf(definitions))
    formulas.emplace_back(declareKey(vocabulary, entry.key(), {}), mainOf(entry, "formula"));
  for (int round = 0; round < kLongestChain; ++round) {
    for (const auto& [name, formula] : formulas) {
      if (!name.empty() && mayBeVector(formula, vocabulary)) vocabulary.names[name].isVector = true;
    }
  }
}

void declareNamedItems(Vocabulary& vocabulary, const Field& model) {
  for (const std::string_view list : {"coordinates", "states", "bodies"}) {
    for (const Field& item : entriesOf(model[list])) {
      const Field name = mainOf(item, "name");
      if (!name.isText()) continue;
      const bool isBody = list == "bodies";
      const DeclaredName declared{.isVector = isBody || item["size"].exists(), .isCoordinate = !isBody};
      declareKey(vocabulary, name.text(), declared);
      if (list == "coordinates" && model["hamiltonian"]) declareKey(vocabulary, "p_" + name.text(), declared);
    }
  }
}

Vocabulary vocabularyOfBuiltIn(const Field& name, const ScenarioReader& reader) {
  Vocabulary vocabulary;
  for (const BuiltIn& builtIn : reader.catalogue()) {
    if (builtIn.name != name.text()) continue;
    const Model model = builtIn.build({});
    for (const std::string& known : model.names()) vocabulary.names[known] = {};
    for (const Parameter& parameter : model.parameters)
      vocabulary.names[parameter.quantity.name] = {NameRole::constant};
    for (const Coordinate& coordinate : model.coordinates)
      vocabulary.names[coordinate.quantity.name].isCoordinate = true;
  }
  return vocabulary;
}

}  // namespace

Vocabulary vocabularyOf(const Json& document, ScenarioReader& reader) {
  const Field model = Field(document, "")["model"];
  if (model.isText()) return vocabularyOfBuiltIn(model, reader);
  Vocabulary vocabulary;
  declareNamedItems(vocabulary, model);
  for (const Field& entry : entriesOf(model["parameters"])) {
    const Field value = mainOf(entry, "value");
    // A family's list has a value for each member.
    const bool perMember = value.isList() && !value.items().empty() && entry.key().ends_with(']');
    const bool isVector = mayBeVector(perMember ? value.items()[0] : value, vocabulary);
    declareKey(vocabulary, entry.key(), {NameRole::constant, isVector});
  }
  declareDefinitions(vocabulary, model["definitions"]);
  return vocabulary;
}

void addLocalNames(Vocabulary& vocabulary, std::string_view key) {
  const std::size_t opening = key.find_first_of("([");
  const bool isFunction = opening < key.find('=') && key[opening] == '(';
  for (const std::string_view part : betweenCommas(opening < key.find('=') ? insideKey(key) : key)) {
    const std::size_t sign = part.find('=');
    const std::string name = canonicalName(part.substr(0, sign));
    if (name.empty()) continue;
    if (isFunction) vocabulary.names[name].role = NameRole::varying;
    if (sign != part.npos) vocabulary.indices.push_back(name);
  }
}

}  // namespace la
