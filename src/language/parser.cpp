#include "language/parser.hpp"

#include <algorithm>
#include <array>

#include "language/binder.hpp"
#include "language/lexer.hpp"
#include "language/names.hpp"
#include "language/unicode.hpp"

namespace la {
namespace {

Tuple parseAs(Grammar grammar, std::string_view text, const Scope& scope, std::string_view field) {
  const ParsedFormula formula{std::string(text), std::string(field),
                              parseSyntax(text, syntaxIn(scope, grammar))};
  return Binder(formula, scope).bind();
}

Expr numberOf(const Tuple& value, std::string_view formula) {
  requireSize(value, 1, formula);
  return value[0];
}

bool isDeclaredIn(const Scope& scope, const std::string& name) {
  for (const IndexValue& index : scope.indices) {
    if (index.name == name) return true;
  }
  if (name == "pi" || name == "deg" || !scope.compounds->componentsOf(name).empty()) return true;
  try {
    const Meaning meaning = scope.find(name);
    return meaning.expr || meaning.kind == NameKind::pending;
  } catch (const ScenarioError&) {
    return true;  // binding the name says, with its place, why it cannot be used
  }
}

}  // namespace

SyntaxOptions syntaxIn(const Scope& scope, Grammar grammar) {
  const auto compound = [&scope](const std::string& name) {
    if (scope.compounds->function(name) != nullptr) return Compound::function;
    const auto family = scope.compounds->families.find(std::string(splitDots(name).base));
    if (family == scope.compounds->families.end()) return Compound::none;
    const bool called = !family->second.empty() && scope.compounds->function(family->second[0]) != nullptr;
    return called ? Compound::familyOfBodies : Compound::family;
  };
  return {[&scope](const std::string& name) { return isDeclaredIn(scope, name); }, grammar, compound,
          static_cast<bool>(scope.measure)};
}

void suspectDecimalComma(std::string_view formula) {
  Lexer lexer(formula);
  std::array<Token, 5> last;
  do {
    std::rotate(last.begin(), last.begin() + 1, last.end());
    last[4] = lexer.next();
    const bool pair = last[0].mark == '(' && last[1].kind == TokenKind::number && last[2].mark == ',' &&
                      last[3].kind == TokenKind::number && !last[3].afterSpace && last[4].mark == ')';
    if (!pair) continue;
    throw formulaError(formula, {last[1].span.start, last[3].span.end},
                       "this is a vector, which does not fit here. A number has no comma: write " +
                           excerpt(formula, last[1].span) + "." + excerpt(formula, last[3].span));
  } while (last[4].kind != TokenKind::end);
}

void requireSize(const Tuple& value, std::size_t size, std::string_view formula) {
  if (!value.isKnown() || value.fits(size)) return;
  if (size == 1) suspectDecimalComma(formula);
  const std::string advice = size == 1 ? ": take a component, its length |a|, or a product a·b" : "";
  throw formulaError(
      formula, {0, utf16Length(formula)},
      "this is " + describeSize(value.size()) + ", but " + describeSize(size) + " is needed here" + advice);
}

Tuple parseValue(std::string_view text, const Scope& scope, std::string_view field) {
  return parseAs(Grammar::formula, text, scope, field);
}

Tuple parseVectorEquation(std::string_view text, const Scope& scope, std::string_view field) {
  return parseAs(Grammar::equation, text, scope, field);
}

Expr parseFormula(std::string_view text, const Scope& scope, std::string_view field) {
  return numberOf(parseValue(text, scope, field), text);
}

Expr parseEquation(std::string_view text, const Scope& scope, std::string_view field) {
  return numberOf(parseVectorEquation(text, scope, field), text);
}

void checkFunction(const OwnFunction& function, const Scope& scope) {
  Binder::expand(function, std::vector<Tuple>(function.arguments.size()), scope, nullptr);
}

}  // namespace la
