#include "notation/paste_names.hpp"

#include <algorithm>

#include "expr/error.hpp"
#include "language/names.hpp"
#include "notation/mend_words.hpp"

namespace la {
namespace {

constexpr std::size_t kLongestPaste = 20'000;

}  // namespace

bool isListed(const NameList& names, const std::string& name) {
  return std::ranges::find(names, name) != names.end();
}

void listOnce(NameList& names, const std::string& name) {
  if (!isListed(names, name)) names.push_back(name);
}

void checkLength(const std::string& text) {
  if (text.size() > kLongestPaste)
    throw ScenarioError("", "this is too long to take apart: the limit is 20,000 bytes");
}

NameList variablesIn(const std::string& formula) {
  NameList names;
  const Words words(formula);
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& name = words[i].name;
    const bool word = words.isFunction(i) || isOneOf(name, "pi deg and or not");
    // The i of sum(f, i=1..N) is the formula's own.
    if (words[i + 1].mark == '=' && words[i - 1].mark == ',')
      std::erase(names, name);
    else if (!name.empty() && !word)
      listOnce(names, name);
  }
  return names;
}

NameList basesIn(const std::string& formula) {
  NameList bases;
  for (const std::string& name : variablesIn(formula)) listOnce(bases, std::string(splitDots(name).base));
  return bases;
}

std::string renamed(std::string formula, const std::string& name, const std::string& text) {
  const Words words(formula);
  for (std::size_t i = words.size(); i-- > 0;) {
    const Span span = words[i].span;
    if (words[i].name == name) formula.replace(span.start, span.end - span.start, text);
  }
  return formula;
}

bool isCoordinateLike(const std::string& name) {
  return !name.ends_with('0') &&
         isOneOf(name.substr(0, name.find_last_not_of("_0123456789") + 1), "theta phi psi th q x y z s");
}

}  // namespace la
