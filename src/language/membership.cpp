#include "language/membership.hpp"

namespace la {
namespace {

// The "1_m2" of q1_m2 is "1, -2".
std::string indexInName(std::string_view ending) {
  std::string index;
  for (const char c : ending) {
    if (c != '_') index += c == 'm' ? '-' : c;
    if (c == '_' && !index.empty()) index += ", ";
  }
  return index;
}

}  // namespace

std::unordered_map<std::string, Membership> membershipsIn(const Compounds& compounds) {
  std::unordered_map<std::string, Membership> all;
  for (const auto& [family, members] : compounds.families) {
    for (const std::string& member : members)
      all[member] = {family, indexInName(std::string_view(member).substr(family.size())), ""};
  }
  for (const auto& [vector, components] : compounds.vectors) {
    Membership place{vector, "", ""};
    if (auto member = all.extract(vector)) place = std::move(member.mapped());
    for (std::size_t i = 0; i < components.size(); ++i) {
      place.component = std::string(1, static_cast<char>('x' + i));
      all[components[i]] = place;
    }
  }
  return all;
}

}  // namespace la
