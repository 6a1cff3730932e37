#pragma once

// How the tables of the format are written: those of a scenario in keys.hpp, and each analysis's options.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "expr/table.hpp"
#include "scenario/field.hpp"

namespace la::format {

// What one value is. src/package/format-types.ts has the same words.
enum class Kind : std::uint8_t {
  text,
  name,
  formula,
  flag,
  number,
  whole,
  amount,  // a number, or a formula in quotes
  value,   // an amount, or a list of values: a vector, or one for each member of a family
  choice,
  record,
  model,       // a record, or the name of a built-in
  shape,       // as in mechanics/scene.cpp
  point,       // two or three amounts
  planePoint,  // two numbers
  open,        // an object that the engine does not look into
};

// How many values a key holds.
enum class Many : std::uint8_t { one, list, oneOrList, pair, byName };

struct Key;

struct Choice {
  std::string_view word;
  int value = 0;  // of the enumeration that it is read as
  std::string_view title = {};
  std::string_view help = {};
  std::span<const Key> keys = {};  // what its record has besides, with this choice
};

template <class Enum>
constexpr Choice word(std::string_view written, Enum value, std::string_view title,
                      std::span<const Key> keys = {}) {
  return {written, static_cast<int>(value), title, {}, keys};
}

// An object with fixed keys.
struct Record {
  std::span<const Key> keys;
  std::string_view type = {};  // its name in TypeScript, if it has one
  std::string_view help = {};
  std::string_view main = {};  // the key that matters most
  bool shortens = false;       // whether the main key's value may stand for the whole
};

struct Key {
  std::string_view name;
  Kind kind = Kind::text;
  std::string_view help = {};  // a sentence with no full stop. The default and the bounds are added to it
  Many many = Many::one;
  bool isRequired = false;
  bool isApiOnly = false;
  std::optional<double> standard = {};
  std::size_t least = 0;  // the bounds of a whole number; none if both are 0
  std::size_t most = 0;
  std::string_view title = {};
  std::string_view unit = {};
  const Record* record = nullptr;
  std::span<const Choice> choices = {};
  std::string_view type = {};  // the name of its choices in TypeScript, if they have one

  template <class Member>
  [[nodiscard]] constexpr Key with(Member Key::* member, Member value) const {
    Key changed = *this;
    changed.*member = value;
    return changed;
  }
  [[nodiscard]] constexpr Key list() const { return with(&Key::many, Many::list); }
  [[nodiscard]] constexpr Key oneOrList() const { return with(&Key::many, Many::oneOrList); }
  [[nodiscard]] constexpr Key pair() const { return with(&Key::many, Many::pair); }
  [[nodiscard]] constexpr Key byName() const { return with(&Key::many, Many::byName); }
  [[nodiscard]] constexpr Key required() const { return with(&Key::isRequired, true); }
  // The command line has no such option.
  [[nodiscard]] constexpr Key apiOnly() const { return with(&Key::isApiOnly, true); }
  // Only an option with a title has a box on the page.
  [[nodiscard]] constexpr Key titled(std::string_view text) const { return with(&Key::title, text); }
  [[nodiscard]] constexpr Key in(std::string_view text) const { return with(&Key::unit, text); }
  [[nodiscard]] constexpr Key typed(std::string_view text) const { return with(&Key::type, text); }
  [[nodiscard]] constexpr Key within(std::size_t low, std::size_t high) const {
    return with(&Key::least, low).with(&Key::most, high);
  }
  // A number, or a choice's value.
  template <class Value>
  [[nodiscard]] constexpr Key byDefault(Value value) const {
    return with(&Key::standard, std::optional(static_cast<double>(value)));
  }
};

constexpr Key text(std::string_view key, std::string_view help) { return {key, Kind::text, help}; }
constexpr Key name(std::string_view key, std::string_view help) { return {key, Kind::name, help}; }
constexpr Key formula(std::string_view key, std::string_view help) { return {key, Kind::formula, help}; }
constexpr Key flag(std::string_view key, std::string_view help) { return {key, Kind::flag, help}; }
constexpr Key number(std::string_view key, std::string_view help) { return {key, Kind::number, help}; }
constexpr Key whole(std::string_view key, std::string_view help) { return {key, Kind::whole, help}; }
constexpr Key amount(std::string_view key, std::string_view help) { return {key, Kind::amount, help}; }

constexpr Key value(std::string_view key, std::string_view help) { return {key, Kind::value, help}; }
constexpr Key choice(std::string_view key, std::span<const Choice> choices, std::string_view help) {
  return {.name = key, .kind = Kind::choice, .help = help, .choices = choices};
}

constexpr Key record(std::string_view key, const Record& shape, std::string_view help) {
  return {.name = key, .kind = Kind::record, .help = help, .record = &shape};
}

template <class Enum>
constexpr std::string_view wordFor(std::span<const Choice> choices, Enum value) {
  for (const Choice& offered : choices) {
    if (offered.value == static_cast<int>(value)) return offered.word;
  }
  return {};
}

// The player reads scenarios too, so their reader takes a table by these three, which leave the help behind.

template <const auto& keys>
// NOLINTNEXTLINE(bugprone-dynamic-static-initializers): it is constexpr
inline constexpr const auto& kNames = kColumn<keys, &Key::name>;

template <const auto& keys>
bool hasKey(std::string_view key) {
  return std::find(kNames<keys>.begin(), kNames<keys>.end(), key) != kNames<keys>.end();
}

template <const auto& choices, class Enum>
Enum readChoice(const Field& field, Enum absent) {
  if (!field) return absent;
  return static_cast<Enum>(kColumn<choices, &Choice::value>[field.choice(kColumn<choices, &Choice::word>)]);
}

}  // namespace la::format
