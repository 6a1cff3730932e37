#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "expr/error.hpp"
#include "language/parser.hpp"
#include "mechanics/model.hpp"
#include "scenario/json_fwd.hpp"

namespace la {

// A place in a scenario's JSON, which may hold nothing. Each way of reading it refuses any other kind of
// value, with an error that names the place. The JSON must outlive it.
class Field {
 public:
  Field(const Json& value, std::string path) : Field(&value, std::move(path), {}) {}

  // False where the key is absent or null.
  explicit operator bool() const;
  // True for null too. JavaScript writes NaN as null, which must not pass for a number left to its default.
  [[nodiscard]] bool exists() const { return value_ != nullptr; }
  [[nodiscard]] const std::string& path() const { return path_; }
  // Its key in the object that holds it.
  [[nodiscard]] const std::string& key() const { return key_; }
  [[nodiscard]] const Json& json() const;
  [[nodiscard]] bool isObject() const;
  [[nodiscard]] bool isList() const;
  [[nodiscard]] bool isText() const;

  // Refuses any other key, with a suggestion.
  void allowKeys(std::span<const std::string_view> keys) const;
  [[nodiscard]] Field operator[](std::string_view key) const;
  // These three take an absent field as empty.
  [[nodiscard]] std::vector<Field> members() const;
  [[nodiscard]] std::vector<Field> items() const;
  [[nodiscard]] std::string text() const;
  // Of a list that has it.
  [[nodiscard]] Field item(std::size_t index) const;

  [[nodiscard]] bool flag(bool absent = false) const;
  // The index of the word that it holds; 0 if it is absent.
  [[nodiscard]] std::size_t choice(std::span<const std::string_view> words) const;
  // A number, in quotes or not, or else the text of a formula.
  [[nodiscard]] Amount amount() const;
  // A formula of a number. It is empty while a name in it is pending.
  [[nodiscard]] Expr formula(const Scope& scope) const;
  // A formula of a number or a vector, or a list of components.
  [[nodiscard]] Tuple value(const Scope& scope) const;
  [[nodiscard]] Tuple value(const Scope& scope, std::size_t size) const;
  [[nodiscard]] Tuple vectorEquation(const Scope& scope) const;
  [[nodiscard]] Expr equation(const Scope& scope) const;

  // The same place for one member of a family. Its formulas, and those inside it, may use the indices.
  [[nodiscard]] Field withIndices(Indices indices) const;
  [[nodiscard]] const Indices& indices() const { return indices_; }
  [[nodiscard]] Scope within(Scope scope) const;
  // One component of the vector that it holds, to be read as a number.
  [[nodiscard]] Field component(std::size_t part, std::size_t size) const;

  [[noreturn]] void fail(const std::string& reason) const;
  // The same where its key, or the name that it holds, is at fault.
  [[noreturn]] void failName(const std::string& reason) const;
  // Fails with "this must be EXPECTED, not a list".
  [[noreturn]] void expected(const std::string& kind) const;

 private:
  Field(const Json* value, std::string path, std::string key)
      : value_(value), path_(std::move(path)), key_(std::move(key)) {}

  [[nodiscard]] Field member(const std::string& key, const Json* value) const;

  const Json* value_;
  std::string path_;
  std::string key_;
  Indices indices_;
  std::size_t part_ = 0;
  std::size_t size_ = 1;
};

// A member of an object whose keys are names in formulas.
struct NamedField {
  std::string name;  // canonical
  Field field;
};

// The canonical form of a name written at `place`.
std::string readName(const std::string& written, const Field& place);

}  // namespace la
