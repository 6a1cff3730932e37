#include <utility>

#include "notation/grammar.hpp"

namespace la::notation {
namespace {

constexpr std::size_t kMostCases = 50;

std::string_view closingFor(const Lexeme& opening) {
  if (opening.is("(")) return ")";
  return opening.is("[") ? "]" : "\\}";
}

bool isSumInside(const Lexemes& lexemes, std::size_t closing) {
  for (std::size_t i = 1; i < closing; i = closingOf(lexemes, i) + 1) {
    if (lexemes[i].is("+ -") && i > 1 && !lexemes[i - 1].is("^")) return true;
  }
  return false;
}

}  // namespace

Term Grammar::atom() {
  const Deeper deeper(*this);
  const std::size_t start = look().span.start;
  Term term;
  switch (raw().kind) {
    case Lexeme::Kind::number: term = numberTerm(take().text); break;
    case Lexeme::Kind::function: term = function(); break;
    case Lexeme::Kind::name:
      term = nameTerm(take().text);
      term.upright = previous_.upright;
      break;
    default: term = command();
  }
  term.span = since(start);
  return term;
}

Term Grammar::command() {
  if (at("( [ \\{")) return group();
  if (at("{")) return unseenGroup();
  if (at("| \\lvert \\lfloor \\lceil")) return bars();
  if (at("\\frac")) return fraction();
  if (at("\\sqrt √")) return root();
  if (at("\\dot \\ddot \\dddot \\ddddot \\vec \\hat \\bar \\tilde")) return accent();
  if (at("\\d ∂")) return leibniz(false);
  if (at("\\dv \\pdv")) return physicsDerivative();
  if (at("\\sum")) return sigma();
  if (accept("\\cases")) return cases();
  if (accept("\\column")) return column();
  if (accept("\\abs")) return callOf("|", argument());
  if (!accept("\\underbrace")) refuseNext();
  Term term = argument();
  if (accept("_ ^")) eraseAt(lexemes_, 0, closingOf(lexemes_, 0) + 1);
  return term;
}

// What a command of TeX takes: a group, or else one character or command.
Term Grammar::argument() {
  splitOffFirst(lexemes_, 0);
  if (!accept("{")) return atom();
  const bool outerBars = std::exchange(insideBars_, false);
  Term inside = expression();
  insideBars_ = outerBars;
  expect("}");
  inside.braced = true;
  return inside;
}

// A reader of the printed page does not see the braces of a{b + c}, though its writer may have meant them.
Term Grammar::unseenGroup() {
  const std::size_t closing = closingOf(lexemes_, 0);
  const Lexeme& after = raw(closing + 1);
  const bool freeBefore = previous_.kind == Lexeme::Kind::end || previous_.opens() || previous_.is("+ = , &");
  const bool freeAfter = after.kind == Lexeme::Kind::end || after.closes() || after.is("+ - = , & \\\\");
  if (!(freeBefore && freeAfter) && closing < lexemes_.size() && isSumInside(lexemes_, closing) &&
      attempt_.decide(false, {raw().span.start, raw(closing).span.end})) {
    eraseAt(lexemes_, closing);
    take();
    return signedFactor();
  }
  return argument();
}

Term Grammar::group() {
  const Lexeme opening = take();
  std::vector<Term> inside = items(closingFor(opening));
  if (inside.empty()) attempt_.fail(since(opening.span.start), "these brackets are empty");
  const bool isList = inside.size() > 1 || (opening.is("\\{") && is_.mathematica);
  Term term = isList ? callOf("", std::move(inside)) : std::move(inside[0]);
  if (isList) term.kind = Term::Kind::list;
  term.bracketed = true;
  return term;
}

std::vector<Term> Grammar::items(std::string_view closing) {
  const bool outerBars = std::exchange(insideBars_, false);
  std::vector<Term> all;
  bool spaced = false;
  while (!at(closing)) {
    all.push_back(item());
    const Lexeme before = previous_;
    if (!accept(", ;")) break;
    if (spaced && before.isWhole() && raw().isWhole() && !raw().spaced && !is_.isProgram())
      attempt_.fail({before.span.start, raw().span.end},
                    "a number has no comma: write a point, or put a space after the comma");
    spaced = spaced || raw().spaced;
  }
  expect(closing);
  insideBars_ = outerBars;
  return all;
}

// Also Maple's t$2 and i = 1..N, as lists.
Term Grammar::item() {
  Term first = expression();
  if (at("for")) return comprehension(std::move(first));
  if (!first.is(Term::Kind::name) || !at("$ =")) return first;
  const bool range = take().is("=");
  Term list = joined(Term::Kind::list, std::move(first), "", sum());
  if (range) {
    expect("..");
    list.add("", sum());
  }
  return list;
}

Term Grammar::bars() {
  const Lexeme opening = take();
  const bool outerBars = std::exchange(insideBars_, opening.is("|"));
  Term inside = sum();
  insideBars_ = outerBars;
  expect(opening.is("|") ? "|" : "\\r" + opening.text.substr(2));
  if (inside.text == "|" && !inside.bracketed) return inside;
  return callOf(opening.is("| \\lvert") ? "|" : opening.text.substr(2), std::move(inside));
}

Term Grammar::fraction() {
  take();
  if (raw().is("{") && raw(1).is("\\d ∂")) return leibniz(true);
  Term above = argument();
  Term quotient = quotientOf(std::move(above), argument());
  quotient.stacked = true;
  return quotient;
}

Term Grammar::root() {
  const Lexeme sign = take();
  if (sign.is("√")) {
    // With no line over it, only a bracket shows where the root ends.
    if (look().opens()) return callOf("sqrt", atom());
    std::vector<Term> factors;
    factors.push_back(factor());
    const bool ends = factors[0].is(Term::Kind::number) && look().spaced;
    if (factors[0].is(Term::Kind::power))
      attempt_.fail(since(sign.span.start),
                    "it is not clear where this root ends: put brackets around what is under it");
    if (!ends && (atFactor() || at("/")) && attempt_.decide(true, {sign.span.start, raw().span.end})) {
      while (atFactor()) factors.push_back(factor());
      if (accept("/"))
        return callOf("sqrt", quotientOf(productOf(std::move(factors)), productOf(factorsInARow())));
    }
    return callOf("sqrt", productOf(std::move(factors)));
  }
  if (!at("[")) return callOf("sqrt", argument());
  Term degree = group();
  return powerOf(argument(), quotientOf(numberTerm("1"), std::move(degree)));
}

Term Grammar::accent() {
  const Lexeme head = take();
  Term operand = argument();
  operand.braced = false;
  const Span place = since(head.span.start);
  Term& name = operand.is(Term::Kind::power) ? operand.parts[0] : operand;
  if (head.text.ends_with("dot")) {
    const int order = static_cast<int>(head.text.size() - std::string_view("\\ot").size());
    // \dot{x^2} is mostly a slip for \dot{x}^2.
    const bool slip =
        &name != &operand && name.is(Term::Kind::name) && attempt_.decide(true, place, "dotted power");
    if (!slip) return rateOf(std::move(operand), order);
    name.dots += order;
    return operand;
  }
  if (!name.is(Term::Kind::name)) attempt_.fail(place, head.text + " can only mark one name");
  if (head.is("\\vec")) {
    name.bold = true;
  } else {
    name.text += "_" + head.text.substr(1);
  }
  return operand;
}

Term Grammar::cases() {
  std::vector<Piece> pieces;
  const auto skip = [&](std::string_view marks, std::string_view words) {
    while (raw().is(marks) || raw().isWord(words)) take();
  };
  while (!accept("\\end")) {
    if (pieces.size() == kMostCases) attempt_.fail(previous_.span, "there are too many cases");
    skip("&", "");
    Term value = sum();
    skip(", ; : & if for", "if for when");
    const bool otherwise = raw().isWord("otherwise else elsewhere") || raw().is("else");
    if (otherwise) take();
    Term condition = otherwise ? nameTerm("True") : joinedBy("or");
    if (!otherwise && !condition.is(Term::Kind::relation))
      attempt_.fail(condition.span, "a case needs a condition with <, >, ≤ or ≥");
    pieces.push_back({std::move(value), std::move(condition)});
    skip(", ; .", "");
    if (!at("\\end")) expect("\\\\");
  }
  if (pieces.empty()) attempt_.fail(previous_.span, "there are no cases");
  Term choice = piecewise(std::move(pieces));
  choice.bracketed = true;
  return choice;
}

Term Grammar::column() {
  Term vector{Term::Kind::list};
  std::string separator;
  do {
    vector.add("", sum());
    if (separator.empty() && at("& \\\\")) separator = raw().text;
  } while (accept(separator) && !at("\\end"));
  if (at("& \\\\") || vector.parts.size() < 2)
    attempt_.fail(vector.span, "a formula can hold a vector, but not a matrix");
  expect("\\end");
  vector.bracketed = true;
  return vector;
}

}  // namespace la::notation
