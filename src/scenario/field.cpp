#include "scenario/field.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <unordered_map>

#include "language/names.hpp"
#include "language/suggest.hpp"
#include "language/unicode.hpp"
#include "scenario/json.hpp"

namespace la {
namespace {

std::string describe(const Json& value) {
  if (value.is_object()) return "an object";
  if (value.is_array()) return "a list";
  return value.is_string() ? inQuotes(value.get_ref<const std::string&>()) : value.dump();
}

}  // namespace

Field::operator bool() const { return value_ != nullptr && !value_->is_null(); }

const Json& Field::json() const {
  static const Json kNothing;
  return value_ != nullptr ? *value_ : kNothing;
}

bool Field::isObject() const { return json().is_object(); }
bool Field::isList() const { return json().is_array(); }
bool Field::isText() const { return json().is_string(); }

void Field::fail(const std::string& reason) const { throw ScenarioError(path_, reason); }

void Field::failName(const std::string& reason) const { throw ScenarioError(path_, reason, ErrorCode::name); }

void Field::expected(const std::string& kind) const {
  if (value_ == nullptr) fail("this is missing: give " + kind);
  fail("this must be " + kind + ", not " + describe(*value_));
}

Field Field::member(const std::string& key, const Json* value) const {
  Field inner(value, path_.empty() ? key : path_ + "." + key, key);
  inner.indices_ = indices_;
  return inner;
}

Field Field::operator[](std::string_view key) const {
  const std::string wanted(key);
  const auto found = json().find(wanted);
  return member(wanted, found == json().end() ? nullptr : &*found);
}

std::vector<Field> Field::members() const {
  std::vector<Field> all;
  if (!*this) return all;
  if (!isObject()) expected("an object, { \"name\": ... }");
  for (const auto& [key, value] : value_->get_ref<const Json::object_t&>())
    all.push_back(member(key, &value));
  return all;
}

Field Field::item(std::size_t index) const {
  Field inner((*value_)[index], path_ + "[" + std::to_string(index) + "]");
  inner.indices_ = indices_;
  return inner;
}

std::vector<Field> Field::items() const {
  std::vector<Field> all;
  if (!*this) return all;
  if (!isList()) expected("a list, [ ... ]");
  while (all.size() < value_->size()) all.push_back(item(all.size()));
  return all;
}

void Field::allowKeys(std::span<const std::string_view> keys) const {
  for (const Field& present : members()) {
    if (std::find(keys.begin(), keys.end(), present.key()) != keys.end()) continue;
    const std::vector<std::string> known(keys.begin(), keys.end());
    present.fail(inQuotes(present.key()) + " is not a key here" + suggestion(present.key(), known, "keys"));
  }
}

std::string Field::text() const {
  if (!*this) return "";
  if (value_->is_number()) return value_->dump();
  if (!isText()) expected("text in quotes");
  return value_->get<std::string>();
}

bool Field::flag(bool absent) const {
  if (!*this) return absent;
  if (value_->is_boolean()) return value_->get<bool>();
  const std::string word = isText() ? text() : "";
  if (word == "true" || word == "True" || word == "TRUE") return true;
  if (word != "false" && word != "False" && word != "FALSE") expected("true or false");
  return false;
}

std::size_t Field::choice(std::span<const std::string_view> words) const {
  if (!*this) return 0;
  const std::string word = text();
  const std::vector<std::string> known(words.begin(), words.end());
  const auto found = std::find(known.begin(), known.end(), word);
  if (found == known.end())
    fail(inQuotes(word) + " is not a choice here" + suggestion(word, known, "choices"));
  return static_cast<std::size_t>(found - known.begin());
}

Field Field::withIndices(Indices indices) const {
  Field indexed = *this;
  indexed.indices_ = std::move(indices);
  return indexed;
}

Scope Field::within(Scope scope) const {
  scope.indices = indices_;
  return scope;
}

Field Field::component(std::size_t part, std::size_t size) const {
  if (isList()) {
    if (value_->size() != size)
      fail("this list has " + std::to_string(value_->size()) + " values, but " + describeSize(size) +
           " is needed here");
    return item(part);
  }
  if (json().is_number() && value_->get<double>() != 0) expected(describeSize(size));
  Field one = *this;
  one.part_ = part;
  one.size_ = size;
  return one;
}

Amount Field::amount() const {
  if (json().is_number()) return {value_->get<double>()};
  const std::string written = isText() ? text() : "";
  if (written.empty()) expected("a number, or a formula in quotes");
  if (size_ == 1 && written.find_first_not_of("0123456789.eE+-") == std::string::npos) {
    char* end = nullptr;
    const double value = std::strtod(written.c_str(), &end);
    if (*end == '\0' && std::isnormal(value)) return {value};
  }
  return {0, written, indices_, size_, part_};
}

Expr Field::formula(const Scope& scope) const {
  if (isList()) expected("a formula in quotes");
  return value(scope, size_)[part_];
}

Tuple Field::value(const Scope& scope) const {
  if (json().is_number()) return scope.graph->constant(value_->get<double>());
  if (isText()) return inField(path_, [&] { return parseValue(text(), within(scope), path_); });
  if (!isList()) expected("a formula in quotes");
  if (value_->size() != 2 && value_->size() != 3) fail("a vector is a list of two or three formulas");
  Tuple vector;
  bool known = true;
  for (const Field& part : items()) {
    vector.append(part.formula(scope));
    known = known && vector.parts().back();
  }
  return known ? vector : Tuple();
}

Tuple Field::value(const Scope& scope, std::size_t size) const {
  const Tuple read = value(scope);
  if (!isText() && read.isKnown() && !read.fits(size)) expected(describeSize(size));
  if (isText()) inField(path_, [&] { requireSize(read, size, text()); });
  return read;
}

Tuple Field::vectorEquation(const Scope& scope) const {
  if (!isText()) expected("an equation in quotes");
  return inField(path_, [&] { return parseVectorEquation(text(), within(scope), path_); });
}

Expr Field::equation(const Scope& scope) const {
  if (!isText()) expected("an equation in quotes");
  return inField(path_, [&] { return parseEquation(text(), within(scope), path_); });
}

std::string readName(const std::string& written, const Field& place) {
  std::string name = canonicalName(written);
  if (name.empty()) {
    place.failName(inQuotes(written) +
                   " is not a name: start with a letter, and go on with letters, digits and _");
  }
  return name;
}

}  // namespace la
