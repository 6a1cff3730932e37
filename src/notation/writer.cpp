#include <algorithm>

#include "language/letters.hpp"
#include "notation/dialect.hpp"
#include "notation/term.hpp"

namespace la::notation {
namespace {

std::string textOf(const Term& term);

// In brackets, if it binds more loosely than `least`.
std::string operandText(const Term& term, Term::Kind least) {
  return term.kind < least ? "(" + textOf(term) + ")" : textOf(term);
}

std::string listText(const Term& term) {
  std::string text;
  for (const Term& part : term.parts) text += (text.empty() ? "" : ", ") + textOf(part);
  return "(" + text + ")";
}

std::string relationText(const Term& relation) {
  const bool logical = isOneOf(relation.parts.back().link, "and or not");
  std::string text;
  for (const Term& part : relation.parts) {
    if (!part.link.empty())
      text += part.link == ".." ? part.link : (text.empty() ? "" : " ") + part.link + " ";
    const bool comparison = part.is(Term::Kind::relation) && !isOneOf(part.parts.back().link, "and or");
    text += logical && comparison ? textOf(part) : operandText(part, Term::Kind::sum);
  }
  return text;
}

std::string sumText(const Term& sum) {
  std::string text;
  for (const Term& part : sum.parts) {
    text += text.empty() ? (part.link == "-" ? "-" : "") : " " + part.link + " ";
    text += operandText(part, Term::Kind::product);
  }
  return text;
}

struct Factor {
  std::string_view link;
  const Term* term;
};

// a (b/c) is written a b/c.
void collectFactors(const Term& product, std::string_view firstLink, std::vector<Factor>& factors) {
  for (const Term& part : product.parts) {
    const std::string_view link = part.link.empty() ? firstLink : part.link;
    const auto ofVectors = [](const Term& inner) { return isOneOf(inner.link, "· ×"); };
    if (part.is(Term::Kind::product) && (link.empty() || link == "*") &&
        std::ranges::none_of(part.parts, ofVectors)) {
      collectFactors(part, link, factors);
    } else {
      factors.push_back({link, &part});
    }
  }
}

// Whether a space can stand for the * before factor `index`, and leave no doubt.
bool spaceWillDo(const std::vector<Factor>& factors, std::size_t index, const std::string& text) {
  const Term& term = *factors[index].term;
  const Term& base = term.is(Term::Kind::power) ? term.parts[0] : term;
  const bool isSum = base.is(Term::Kind::sum) && base.parts.size() > 1;
  if (isDigit(text[0]) || text[0] == '|' || (text[0] == '(' && !isSum)) return false;
  if (factors[index - 1].link != "/") return true;
  return index == 2 && factors[0].term->is(Term::Kind::number) && factors[1].term->is(Term::Kind::number);
}

std::string productText(const Term& product, bool starred) {
  std::vector<Factor> factors;
  collectFactors(product, "", factors);
  std::string text;
  for (std::size_t i = 0; i < factors.size(); ++i) {
    const std::string factor = operandText(*factors[i].term, Term::Kind::power);
    const bool spaced = factors[i].link == "*" && !starred && spaceWillDo(factors, i, factor);
    text += (spaced ? " " : std::string(factors[i].link)) + factor;
  }
  return text;
}

std::string callText(const Term& call) {
  if (call.text == "|")
    return "|" +
           (call.parts[0].holds([](const Term& t) { return t.text == "|"; }) ? listText(call)
                                                                             : textOf(call.parts[0])) +
           "|";
  if (!call.isSum()) return call.text + listText(call);
  return "sum(" + textOf(call.parts[0]) + ", " + call.parts[1].text + "=" + textOf(call.parts[2]) + ".." +
         textOf(call.parts[3]) + ")";
}

std::string textOf(const Term& term) {
  const std::string suffix = term.component + std::string(static_cast<std::size_t>(term.dots), '\'');
  switch (term.kind) {
    case Term::Kind::relation: return relationText(term);
    case Term::Kind::sum: return sumText(term);
    case Term::Kind::product: return productText(term, false);
    case Term::Kind::power:
      return operandText(term.parts[0], Term::Kind::rate) + "^" +
             operandText(term.parts[1], Term::Kind::call);
    case Term::Kind::rate: return "(" + textOf(term.parts[0]) + ")" + suffix;
    case Term::Kind::call: return callText(term);
    case Term::Kind::list: return listText(term);
    default: return term.text + (term.parts.empty() ? "" : "[" + textOf(term.parts[0]) + "]") + suffix;
  }
}

}  // namespace

std::string written(const Term& term) {
  // As a value, "2 m" could be two metres.
  const bool negated = term.is(Term::Kind::sum) && term.parts.size() == 1;
  const Term& product = negated ? term.parts[0] : term;
  const bool mayBeUnit = product.is(Term::Kind::product) && isDigit(textOf(product)[0]) &&
                         !product.holds([](const Term& part) { return part.dots > 0 || part.isName("deg"); });
  return mayBeUnit ? (negated ? "-" : "") + productText(product, true) : textOf(term);
}

}  // namespace la::notation
