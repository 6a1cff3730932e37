#include "notation/lexicon.hpp"

#include <algorithm>

#include "language/glyph.hpp"
#include "language/letters.hpp"
#include "language/names.hpp"
#include "notation/dialect.hpp"
#include "notation/spellings.hpp"

namespace la::notation {
namespace {

constexpr const char* kIndexStarts = "_0123456789";

std::string withoutUnderscores(std::string name) {
  std::erase(name, '_');
  return name;
}

std::string stemOf(const std::string& name) { return name.substr(0, name.find_first_of(kIndexStarts, 1)); }

std::string withPlainStem(const std::string& name) {
  const std::string stem = stemOf(name);
  const std::string plain(plainVariantOf(stem));
  return plain.empty() ? name : plain + name.substr(stem.size());
}

bool takeDotWord(DottedName& dotted) {
  std::string& name = dotted.name;
  for (const std::string_view word : {"_ddot", "_dot", "ddot", "dot", "DDot", "Dot", "_prime"}) {
    const std::size_t at = name.rfind(word);
    if (at == std::string::npos || at == 0) continue;
    const std::size_t end = at + word.size();
    if (end < name.size() && name[end] != '_' && !isDigit(name[end])) continue;
    name.erase(at, word.size());
    dotted.dots += containsAny(word, "dd DD") ? 2 : 1;
    return true;
  }
  for (const std::string_view word : {"ddot_", "dot_"}) {
    if (!name.starts_with(word) || name.size() == word.size() || !isLatin(name[word.size()])) continue;
    name.erase(0, word.size());
    dotted.dots += word[1] == 'd' ? 2 : 1;
    return true;
  }
  return false;
}

}  // namespace

DottedName withoutDotWords(std::string written) {
  DottedName dotted{std::move(written)};
  while (dotted.dots < kMaxDots && takeDotWord(dotted)) continue;
  return dotted;
}

std::string newName(std::string written) {
  while (written.size() > 1 && written.back() == '_') written.pop_back();
  if (written.starts_with("lamda")) written = withPlainStem(written);
  const std::string stem = stemOf(written);
  const std::size_t index = written.find_first_not_of('_', stem.size());
  return index != std::string::npos && isDigit(written[index]) ? stem + written.substr(index) : written;
}

Lexicon::Lexicon(const Vocabulary& declared) : vocabulary(declared) {
  for (const auto& [name, declaration] : declared.names) {
    if (name.empty()) continue;
    for (const std::string& spelling : {name, withPlainStem(name)}) {
      byLook_[withoutUnderscores(spelling)].insert(name);
      byLook_["$" + nameTex(spelling)].insert(name);
      stems_.insert(stemOf(spelling));
    }
    for (const char* suffix : {"_x", "_y", "_z"}) {
      if (declaration.isVector) byLook_["$" + nameTex(name + suffix)].insert(name + suffix);
    }
    // box_x is typeset as an x with a subscript.
    const std::string last = name.substr(name.rfind('_') + 1);
    if (stemOf(name).size() > 1 && greekLetter(stemOf(name)) == 0) stems_.insert(last);
  }
}

const DeclaredName* Lexicon::exactly(const std::string& name) const {
  static const DeclaredName constant{NameRole::constant};
  static const DeclaredName varying;
  const auto& names = vocabulary.names;
  if (const auto found = names.find(name); found != names.end()) return &found->second;
  if (name == "t") return &varying;
  if (name == "pi" || name == "deg") return &constant;
  if (name.size() > 2 && isOneOf(name.substr(name.size() - 2), "_x _y _z")) {
    const std::string whole = name.substr(0, name.size() - 2);
    const DeclaredName* vector = containsAny(whole, "_x _y _z") ? nullptr : exactly(whole);
    if (vector != nullptr && vector->isVector)
      return vector->role == NameRole::constant ? &constant : &varying;
  }
  const auto family = names.find(name.substr(0, name.find_last_not_of("0123456789") + 1));
  return family != names.end() && family->second.isFamily ? &family->second : nullptr;
}

std::vector<std::string> Lexicon::findUndotted(const std::string& written, bool typeset) const {
  const bool indexed = written.find_first_of(kIndexStarts) != std::string::npos;
  const bool known = exactly(written) != nullptr;
  if (known && !(typeset && indexed)) return {written};
  std::set<std::string> found;
  if (known) found.insert(written);
  const auto add = [&](const std::string& look) {
    if (byLook_.contains(look)) found.insert(byLook_.at(look).begin(), byLook_.at(look).end());
  };
  add("$" + nameTex(written));
  if (found.empty() && indexed) add(withoutUnderscores(written));
  if (found.empty() && exactly(newName(written)) != nullptr) found.insert(newName(written));
  return {found.begin(), found.end()};
}

std::vector<DottedName> Lexicon::find(const std::string& written, bool typeset) const {
  DottedName dotted = withoutDotWords(written);
  if (vocabulary.names.contains(written)) dotted = {written};
  const std::vector<std::string> names = findUndotted(dotted.name, typeset);
  std::vector<DottedName> found;
  found.reserve(names.size());
  for (const std::string& name : names) found.push_back({name, dotted.dots});
  return found;
}

std::vector<DottedName> Lexicon::findLoosely(const std::string& written) const {
  const DottedName dotted = withoutDotWords(written);
  const std::string look = withoutUnderscores(dotted.name);
  std::vector<DottedName> found;
  if (byLook_.contains(look)) {
    for (const std::string& name : byLook_.at(look)) found.push_back({name, dotted.dots});
  }
  if (!found.empty() || stemOf(look) != "p") return found;
  for (const auto& [name, declaration] : vocabulary.names) {
    const std::string index = withoutUnderscores(name.substr(stemOf(name).size()));
    const bool fits = declaration.isCoordinate && (look == "p" || look == "p" + index);
    if (fits && vocabulary.names.contains("p_" + name)) found.push_back({"p_" + name, dotted.dots});
  }
  return found;
}

const DeclaredName* Lexicon::declarationOf(const std::string& written) const {
  const std::vector<DottedName> found = find(written);
  return found.size() == 1 ? exactly(found[0].name) : nullptr;
}

bool Lexicon::has(const std::string& written, NameRole role) const {
  const DeclaredName* declared = declarationOf(written);
  return declared != nullptr && declared->role == role;
}

bool Lexicon::isComponentOfFamily(const std::string& written) const {
  const std::size_t at = written.rfind('_');
  return at != std::string::npos && isOneOf(written.substr(at), "_x _y _z") &&
         isFamily(written.substr(0, at)) && !vocabulary.names.contains(written);
}

bool Lexicon::isFamily(const std::string& written) const {
  const auto found = vocabulary.names.find(withoutDotWords(written).name);
  return found != vocabulary.names.end() && found->second.isFamily;
}

}  // namespace la::notation
