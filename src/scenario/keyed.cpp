#include "scenario/keyed.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "language/families.hpp"
#include "language/names.hpp"
#include "language/unicode.hpp"
#include "scenario/json.hpp"

namespace la {
namespace {

// Of all the ranges in one object.
constexpr std::size_t kMaxRangedKeys = 2 * kMaxMembers;

// A place in a key is no place in the field's value.
template <class Work>
auto inKey(const std::string& key, const Field& place, const Work& work) {
  try {
    return work();
  } catch (const ScenarioError& error) {
    if (!error.field.empty()) throw;
    ScenarioError named(place.path(), "in " + inQuotes(key) + ", " + error.what(), ErrorCode::name);
    named.unknownName = error.unknownName;
    throw ScenarioError(named);
  }
}

}  // namespace

Field KeyedField::shareOf(const Field& value) const {
  if (count == 0 || !value.isList()) return value;
  if (value.json().size() != count) {
    value.fail("this list has " + std::to_string(value.json().size()) + " values for " +
               std::to_string(count) +
               " members: give one for each, or one formula for all, such as 1 or (1, 0)");
  }
  return value.item(place);
}

std::vector<KeyedField> namesOfKey(const std::string& key, const Field& place, const Scope& scope) {
  if (!hasIndex(key)) return {{readName(key, place), place}};
  const Members members = inKey(key, place, [&] { return membersOf(key, place.within(scope)); });
  std::vector<KeyedField> all;
  all.reserve(members.list.size());
  for (const auto& [name, indices] : members.list)
    all.push_back({name, place.withIndices(indices), members.family, all.size(),
                   members.isRange ? members.list.size() : 0});
  return all;
}

std::vector<KeyedField> keyedMembers(const std::vector<Field>& members, const Scope& scope) {
  std::vector<KeyedField> all;
  std::unordered_map<std::string, std::string> spellings;
  for (const Field& member : members) {
    for (KeyedField& next : namesOfKey(member.key(), member, scope)) {
      if (next.count == 0 && !spellings.emplace(next.name, member.key()).second) {
        member.failName(inQuotes(member.key()) + " is given twice: it is the same name as " +
                        inQuotes(spellings[next.name]));
      }
      all.push_back(std::move(next));
    }
    if (all.size() > members.size() + kMaxRangedKeys)
      member.failName("these ranges have more members than the limit of " + std::to_string(kMaxRangedKeys));
  }
  return all;
}

std::vector<KeyedField> withoutOverridden(std::vector<KeyedField> members) {
  std::unordered_set<std::string> own;
  for (const KeyedField& member : members) {
    if (member.count == 0) own.insert(member.name);
  }
  std::erase_if(members,
                [&](const KeyedField& member) { return member.count > 0 && own.contains(member.name); });
  return members;
}

std::vector<NamedField> valuesByName(const Field& object, const Scope& scope) {
  std::vector<NamedField> values;
  std::vector<int> ranks;
  std::unordered_map<std::string, std::size_t> placeOf;
  const auto offer = [&](const std::string& name, const Field& field, int rank) {
    const auto [known, fresh] = placeOf.emplace(name, values.size());
    if (fresh) {
      values.push_back({name, field});
      ranks.push_back(rank);
    } else if (rank >= ranks[known->second]) {
      values[known->second].field = field;
      ranks[known->second] = rank;
    }
  };
  for (const KeyedField& member : keyedMembers(object.members(), scope)) {
    const Field value = member.shareOf(member.field);
    const int rank = member.count == 0 ? 2 : 0;
    const std::vector<std::string> components = scope.compounds->componentsOf(member.name);
    if (components.empty()) offer(member.name, value, rank + 1);
    for (std::size_t i = 0; i < components.size(); ++i)
      offer(components[i], value.component(i, components.size()), rank);
  }
  return values;
}

std::vector<std::string> namesInKeys(const Field& object) {
  std::vector<std::string> names;
  for (const Field& member : object.members()) {
    const std::string& key = member.key();
    if (!hasIndex(key)) continue;
    const std::vector<std::string> used =
        inKey(key, member, [&] { return namesIn(key.substr(key.find('['))); });
    names.insert(names.end(), used.begin(), used.end());
  }
  return names;
}

std::vector<Field> repeatedItems(const Field& list, const Scope& scope, std::size_t limit) {
  std::vector<Field> all;
  for (const Field& item : list.items()) {
    if (all.size() > limit) break;
    const Field ranges = item["for"];
    if (!ranges) {
      all.push_back(item);
      continue;
    }
    const Members members = inField(ranges.path(), [&] { return combinationsOf(ranges.text(), scope); });
    for (const Member& member : members.list) all.push_back(item.withIndices(member.indices));
  }
  return all;
}

std::string indexedText(const std::string& text, const Field& place, const Scope& scope) {
  if (place.indices().empty() || !hasIndex(text)) return text;
  const std::vector<KeyedField> names = namesOfKey(text, place, scope);
  if (names.size() != 1) place.failName(inQuotes(text) + " must name one member, as in hit[i]");
  return names[0].name;
}

}  // namespace la
