#include <algorithm>
#include <utility>

#include "expr/functions.hpp"
#include "language/unicode.hpp"
#include "notation/grammar.hpp"

namespace la::notation {
namespace {

bool isNumeral(const Term& term) {
  const auto isNumber = [](const Term& part) { return part.is(Term::Kind::number); };
  if (term.stacked) return std::ranges::all_of(term.parts, isNumber);
  return isNumber(term) || term.isName("pi");
}

// A velocity, a bracket or another function.
bool endsBareArgument(const Term& term) {
  if (term.bracketed || term.dots > 0 || term.is(Term::Kind::call)) return true;
  if (term.is(Term::Kind::name)) return withoutDotWords(term.text).dots > 0;
  return term.is(Term::Kind::power) && endsBareArgument(term.parts[0]);
}

bool isMinusOne(const Term& term) {
  return term.is(Term::Kind::sum) && term.parts.size() == 1 && term.parts[0].isNumber("1");
}

}  // namespace

Term Grammar::function() {
  Lexeme head = take();
  if (std::optional<Term> term = operatorForm(head)) return std::move(*term);
  std::optional<Term> base;
  std::optional<Term> power;
  if (head.text == "log" && accept("_")) base = raw().isWhole() ? atom() : argument();
  if (head.text == "log" && is_.starred && raw().is("[") && raw(closingOf(lexemes_, 0) + 1).is("("))
    base = group();
  if (accept("^")) {
    const bool negative = accept("-");
    power = is_.tex || raw().is("{") ? argument() : atom();
    if (negative) power = prefixed(Term::Kind::sum, "-", std::move(*power));
    const bool invertible = isMinusOne(*power) && findFunction("a" + head.text) != nullptr;
    if (invertible && attempt_.decide(true, since(head.span.start), "inverse")) {
      head.text = "a" + head.text;
      power.reset();
    }
  }
  if (base && base->isNumber("10")) {
    head.text = "log10";
    base.reset();
  }
  dropBracesAroundBracket();
  Term call = raw().is("( [ \\{") ? calledInBrackets(head) : appliedToBare(head);
  if (base) call = quotientOf(std::move(call), callOf("log", std::move(*base)));
  return power ? powerOf(std::move(call), std::move(*power)) : call;
}

Term Grammar::calledInBrackets(const Lexeme& head) {
  const std::size_t outerIndices = indices_.size();
  if (isSumWord(head.text)) bindIndicesOfCall();
  const Lexeme opening = take();
  std::vector<Term> arguments = items(opening.is("\\{") ? "\\}" : (opening.is("[") ? "]" : ")"));
  indices_.resize(outerIndices);
  // Python's sum(f for i in range(n)) is a sum already.
  if (isSumWord(head.text) && arguments.size() == 1 && arguments[0].text == "for") {
    arguments[0].text = "sum";
    return std::move(arguments[0]);
  }
  const bool square = opening.is("[") && !is_.tex;
  return translateCall({head.text, std::move(arguments), since(head.span.start), square}, attempt_);
}

// Those that make a name: Derivative[2][x], Subscript[x, 1], and Maple's (D@@2)(x).
std::optional<Term> Grammar::operatorForm(const Lexeme& head) {
  Term result;
  if (head.text == "Derivative" && raw().is("[") && raw(3).is("[")) {
    const int order = orderOf(group(), attempt_);
    result = rateOf(group(), order);
  } else if (head.text == "D" && raw().is("@@") && raw(2).is(")") && raw(3).is("(")) {
    take();
    const int order = orderOf(atom(), attempt_);
    Lexeme closing = take();
    result = rateOf(group(), order);
    lexemes_.push_front(std::move(closing));
  } else if (head.text == "Subscript" && raw().is("[") && raw(2).is(",") &&
             raw(1).kind == Lexeme::Kind::word) {
    const std::size_t closing = closingOf(lexemes_, 0);
    take();
    result = nameTerm(take().text);
    take();
    lower(result, closing - 3);
    expect("]");
  } else {
    return {};
  }
  result.bracketed = false;
  return result;
}

bool Grammar::mayBeConstant(const Term& term) const {
  if (!term.is(Term::Kind::name) || term.dots > 0 || term.ofTime) return false;
  const DeclaredName* declared = lexicon_.declarationOf(term.text);
  return declared == nullptr || declared->role == NameRole::constant;
}

// All the factors that a function with no brackets might take.
std::vector<Term> Grammar::bareFactors() {
  std::vector<Term> factors;
  factors.push_back(signedFactor());
  while (atFactor() && raw().kind != Lexeme::Kind::function && !raw().is("( [ \\{ \\sum") &&
         !raw().onNewLine) {
    Term next = factor();
    if (endsBareArgument(next)) {
      putBack(std::move(next));
      break;
    }
    factors.push_back(std::move(next));
  }
  return factors;
}

// How many of them are one name with any number before it, a parameter times t, or one fraction.
std::size_t Grammar::plainArgumentLength(const std::vector<Term>& factors) const {
  const auto withoutSign = [&](std::size_t i) -> const Term& {
    const bool negated = factors[i].is(Term::Kind::sum) && factors[i].parts.size() == 1;
    return negated ? factors[i].parts[0] : factors[i];
  };
  std::size_t length = 0;
  while (length < factors.size() && isNumeral(withoutSign(length))) ++length;
  if (length == factors.size()) return length;
  const Term& main = withoutSign(length);
  if (length > 0 && !main.is(Term::Kind::name) && !main.is(Term::Kind::power)) return length;
  const bool timesTime =
      length + 1 < factors.size() && mayBeConstant(main) && factors[length + 1].isName("t");
  return length + (timesTime ? 2 : 1);
}

// sin θ/2, cos 2(a - b), cos ω·t and cos ω(t - s) may each go on past the place where the rule stops.
void Grammar::extendBareArgument(std::vector<Term>& factors, std::size_t start) {
  const Span place{start, std::max(look().span.end, raw(1).span.end)};
  const Term& last = factors.back();
  if (last.braced || last.is(Term::Kind::call)) return;
  const bool numeral = isNumeral(last) && !last.stacked;
  const bool rate = mayBeConstant(last) && !numeral;
  const auto bracketHoldsTime = [&] {
    const auto end = lexemes_.begin() + static_cast<std::ptrdiff_t>(closingOf(lexemes_, 0));
    return std::any_of(lexemes_.begin(), end, [](const Lexeme& next) { return next.isWord("t"); });
  };
  if (raw().is("/")) {
    const bool ratio = raw(1).kind == Lexeme::Kind::function ||
                       (raw(1).kind == Lexeme::Kind::word && takesBareArgument(raw(1).text.substr(0, 3)));
    if (ratio || !attempt_.decide(raw(1).kind == Lexeme::Kind::number, place)) return;
    take();
    factors.back() = quotientOf(std::move(factors.back()), signedFactor());
  } else if (raw().is("* · ×") && (numeral || (rate && raw(1).isWord("t")))) {
    if (!attempt_.decide(true, place)) return;
    take();
    factors.push_back(signedFactor());
  } else if (raw().is("( [") && (numeral || (rate && bracketHoldsTime())) && attempt_.decide(true, place)) {
    factors.push_back(factor());
  }
}

Term Grammar::appliedToBare(const Lexeme& head) {
  if (!takesBareArgument(head.text) && !raw().is("{"))
    attempt_.fail(head.span, inQuotes(head.text) + " needs its arguments in brackets");
  const auto apply = [&](std::vector<Term> factors) {
    std::vector<Term> arguments;
    arguments.push_back(productOf(std::move(factors)));
    return translateCall({head.text, std::move(arguments), since(head.span.start)}, attempt_);
  };
  std::vector<Term> factors;
  const std::size_t afterBraces = closingOf(lexemes_, 0) + 1;
  // Braces show what their writer meant, unless more of the name or of ωt follows them.
  const bool numeral = afterBraces == 3 && raw(1).kind == Lexeme::Kind::number;
  if (raw().is("{") && !numeral && !raw(afterBraces).is("_ ^ '") && !raw(afterBraces).isWord("t")) {
    factors.push_back(argument());
    return apply(std::move(factors));
  }
  factors = bareFactors();
  const Span place = since(head.span.start);
  const std::size_t plain = plainArgumentLength(factors);
  if (plain < factors.size() && attempt_.decide(!mayBeConstant(factors[plain - 1]), place)) {
    for (; factors.size() > plain; factors.pop_back()) putBack(std::move(factors.back()));
  }
  Term& last = factors.back();
  if (last.is(Term::Kind::power) && !last.braced && factors.size() == plain && attempt_.decide(true, place)) {
    Term power = std::move(last.parts[1]);
    last = Term(std::move(last.parts[0]));
    return powerOf(apply(std::move(factors)), std::move(power));
  }
  extendBareArgument(factors, head.span.start);
  return apply(std::move(factors));
}

}  // namespace la::notation
