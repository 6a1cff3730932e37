#pragma once

// Keys and items that stand for many: "q[1..N]", a vector's name, and an item with a `for`.

#include <string>
#include <vector>

#include "scenario/field.hpp"

namespace la {

// One name that a key stands for.
struct KeyedField {
  std::string name;  // canonical
  Field field;       // with the member's indices
  std::string family = {};
  std::size_t place = 0;
  std::size_t count = 0;  // of its key's range; 0 if it has none

  // A range's value is one for all, or a list with one for each.
  [[nodiscard]] Field shareOf(const Field& value) const;
};

// The names in a key, or in a coordinate's name, that is written at `place`.
std::vector<KeyedField> namesOfKey(const std::string& key, const Field& place, const Scope& scope);

// Refuses a key that is no name, and two spellings of one name. Ranges may overlap.
std::vector<KeyedField> keyedMembers(const std::vector<Field>& members, const Scope& scope);

// A member with a key of its own is left out of any range.
std::vector<KeyedField> withoutOverridden(std::vector<KeyedField> members);

// Given values, one for each number that the keys cover. A member's own key wins over a range, a component's
// over its vector's, and of two ranges the later.
std::vector<NamedField> valuesByName(const Field& object, const Scope& scope);

// The names that the keys' ranges and indices use.
std::vector<std::string> namesInKeys(const Field& object);

// A list's items, each once for every combination of its `for`. It stops as soon as there are more than
// `limit`.
std::vector<Field> repeatedItems(const Field& list, const Scope& scope, std::size_t limit);

// In an item with a `for`, "hit[i]" is hit3. Any other text is returned as it is.
std::string indexedText(const std::string& text, const Field& place, const Scope& scope);

}  // namespace la
