#include <algorithm>
#include <utility>

#include "language/unicode.hpp"
#include "notation/grammar.hpp"

namespace la::notation {

Term Grammar::factor() {
  if (raw().kind == Lexeme::Kind::term) return std::move(*take().term);
  Deeper deeper(*this);
  Term base = atom();
  const std::size_t start = base.span.start;
  // TeX allows x^2_1, and books write x²(t), so the exponent waits until the name is whole.
  std::optional<Term> power;
  for (;; deeper.again()) {
    base.span = since(start);
    const bool isName = base.is(Term::Kind::name);
    if (isName) dropBracesAroundBracket();
    if (isName && raw().is("_")) {
      readSubscript(base);
    } else if (isName && readTime(base, power.has_value())) {
      continue;
    } else if (!power && raw().is("_") && raw(1).isWord("x y z")) {
      take();
      base = prefixed(Term::Kind::rate, "", std::move(base));
      base.component = "_" + take().text;
    } else if (power) {
      break;
    } else if (readMarkAbove(base) || (isName && !base.bracketed && readArguments(base)) ||
               readMethod(base)) {
      continue;
    } else if (raw().is("^")) {
      take();
      power = exponent(base);
    } else {
      break;
    }
  }
  if (power) base = raised(std::move(base), std::move(*power));
  base.span = since(start);
  return base;
}

// A prime, an arrow or a degree sign, also as TeX's x^\prime, x^{\prime 2} and 30^{\circ}.
bool Grammar::readMarkAbove(Term& base) {
  if (raw().is("^") && raw(1).is("' °")) take();
  if (raw().is("^") && raw(1).is("{") && raw(2).is("' °")) {
    Lexeme mark = raw(2);
    eraseAt(lexemes_, 2);
    if (raw(2).is("}")) eraseAt(lexemes_, 0, 3);
    lexemes_.push_front(std::move(mark));
  }
  if (!raw().is("' ° \\arrow")) return false;
  const Lexeme mark = take();
  if (mark.is("\\arrow")) {
    base.bold = true;
  } else if (mark.is("°")) {
    base = joined(Term::Kind::product, std::move(base), "*", nameTerm("deg"));
    base.stacked = true;
  } else if (base.is(Term::Kind::number)) {
    attempt_.fail(mark.span, "a dot or prime belongs on a name, not on a number");
  } else if (!(is_.matlab && raw().is("*") && attempt_.decide(true, mark.span, "transpose"))) {
    base = rateOf(std::move(base), 1);
    // The 1 of θ̇1.
    const bool indexed = base.is(Term::Kind::name) && raw().isWhole() && !raw().spaced && !is_.tex;
    if (indexed && (!lexicon_.find(base.text + raw().text).empty() ||
                    (lexicon_.vocabulary.open &&
                     (raw().text != "2" || attempt_.decide(false, raw().span, base.text + "2")))))
      base.text += take().text;
  }
  return true;
}

Term Grammar::exponent(const Term& base) {
  if (raw().is("{")) return argument();
  if (!is_.tex || raw().is("+ - (")) return looseExponent(base);
  if (!raw().isWhole()) return argument();
  // TeX raises one digit of x^23, but few who write that mean it.
  if (raw().text.size() > 1 && raw().text[1] != '0' && attempt_.decide(false, raw().span)) return argument();
  return atom();
}

// An exponent whose end nothing marks.
Term Grammar::looseExponent(const Term& base) {
  bool negative = false;
  while (at("+ -")) negative = negative != take().is("-");
  const bool simple =
      (look().kind == Lexeme::Kind::number || raw().opens()) && !raw(closingOf(lexemes_, 0) + 1).is("^ ' .");
  Term power = simple ? atom() : factor();
  if (!is_.isProgram() && !power.bracketed) {
    const Span place{base.span.start, look().span.end};
    const bool mayGoOn = !power.is(Term::Kind::number) || base.isName("e");
    if (mayGoOn && atFactor() && !raw().spaced && attempt_.decide(base.isName("e"), place)) {
      std::vector<Term> factors;
      for (factors.push_back(std::move(power)); atFactor() && !raw().spaced;) factors.push_back(factor());
      power = productOf(std::move(factors));
    } else if (power.isNumber("1") && at("/") && raw(1).isWhole() && attempt_.decide(true, place)) {
      take();
      power = quotientOf(std::move(power), atom());
    }
  }
  return negative ? prefixed(Term::Kind::sum, "-", std::move(power)) : power;
}

Term Grammar::raised(Term base, Term power) {
  const Span place = since(base.span.start);
  if (power.isName("T") && atFactor() && is_.tex && lexicon_.find("T").empty())
    attempt_.fail(place, "a formula has no matrices to transpose");
  // MATLAB takes a^b^c from the left, and the others from the right.
  const bool tower = power.is(Term::Kind::power) && !power.bracketed && !power.braced;
  if (tower && (is_.matlab || (is_.starred && !is_.python && !is_.mathematica)) &&
      attempt_.decide(is_.matlab, place))
    return powerOf(powerOf(std::move(base), std::move(power.parts[0])), std::move(power.parts[1]));
  // {ml}^2 is printed as ml².
  if (base.braced && base.is(Term::Kind::product) && !base.bracketed && !base.stacked &&
      attempt_.decide(false, place)) {
    const std::string link = base.parts.back().link;
    Term last = std::move(base.parts.back());
    base.parts.pop_back();
    base.add(link, powerOf(std::move(last), std::move(power)));
    return base;
  }
  if (!base.isName("e") && !(base.isName("E") && !is_.tex)) return powerOf(std::move(base), std::move(power));
  const bool declared = !lexicon_.find(base.text).empty();
  const bool whole = power.is(Term::Kind::number) && isWholeNumber(power.text);
  // e² is the square of a charge or an eccentricity.
  const bool certain = base.upright || (is_.mathematica && base.text == "E" && !declared);
  const bool euler = certain || (!whole && (!declared || attempt_.decide(true, place, "e")));
  return euler ? callOf("exp", std::move(power)) : powerOf(std::move(base), std::move(power));
}

void Grammar::readSubscript(Term& base) {
  take();
  if (raw().is("{ (")) {
    const std::size_t closing = closingOf(lexemes_, 0);
    if (closing == lexemes_.size()) attempt_.fail(raw().span, "this bracket is never closed");
    take();
    lower(base, closing - 1);
    expect(raw().is(")") ? ")" : "}");
    return;
  }
  // TeX lowers one character, unless the declared names show that all were meant.
  const bool whole = !is_.tex || raw().kind == Lexeme::Kind::number || raw().isWord("dot ddot") ||
                     !lexicon_.find(base.text + "_" + raw().text).empty();
  if (!whole) splitOffFirst(lexemes_, 0);
  lower(base, 1);
}

// The next `length` lexemes are either part of the name, as in x_{cm}, or an index, as in x_{i+1}.
void Grammar::lower(Term& base, std::size_t length) {
  std::string label;
  bool isLabel = length > 0;
  bool usesIndex = false;
  for (std::size_t i = 0; i < length; ++i) {
    const Lexeme& next = raw(i);
    if (next.kind == Lexeme::Kind::end) refuseNext();
    if (next.is(", _")) label += '_';
    if (next.kind != Lexeme::Kind::mark) label += next.text;
    isLabel =
        isLabel && (next.kind != Lexeme::Kind::mark || next.is(", _ { }")) && !containsAny(next.text, ". -");
    usesIndex = usesIndex || std::ranges::count(indices_, next.text) > 0;
  }
  const std::string name = base.text + "_" + label;
  const bool family = lexicon_.isFamily(base.text) || lexicon_.isComponentOfFamily(base.text);
  const bool member = family && lexicon_.find(name).empty();
  if (isLabel && !usesIndex && !member) {
    base.text = name;
    base.lowered = true;
    for (std::size_t i = 0; i < length; ++i) take();
    return;
  }
  if (!base.parts.empty()) attempt_.fail(raw().span, "a name takes one index");
  base.add("", length == 1 ? atom() : sum());
}

// SymPy prints x{\left(t \right)}.
void Grammar::dropBracesAroundBracket() {
  if (!raw().is("{") || !raw(1).is("( [")) return;
  const std::size_t closing = closingOf(lexemes_, 1);
  if (!raw(closing + 1).is("}")) return;
  eraseAt(lexemes_, closing + 1);
  eraseAt(lexemes_, 0);
}

bool Grammar::readTime(Term& base, bool isRaised) {
  if (!raw().is("( [") || !raw(1).isWord("t") || !raw(2).is(") ]") || base.ofTime) return false;
  if (lexicon_.has(base.text, NameRole::function) || base.isName("t") || base.isName("pi")) return false;
  const Span place{base.span.start, raw(2).span.end};
  if (lexicon_.has(base.text, NameRole::constant) && (isRaised || attempt_.decide(false, place)))
    return false;
  for (int i = 0; i < 3; ++i) take();
  base.ofTime = true;
  return true;
}

// q[1], q[[1]], q[i + 1], Maple's m[cart], and MATLAB's q(1).
bool Grammar::readIndex(Term& base) {
  const bool doubled = raw().is("[") && raw(1).is("[") && is_.mathematica;
  const std::size_t length = closingOf(lexemes_, doubled ? 1 : 0) - (doubled ? 2 : 1);
  const Lexeme& first = raw(doubled ? 2 : 1);
  const bool declared = length == 1 && !lexicon_.find(base.text + "_" + first.text).empty();
  const bool numbered = length == 1 && first.isWhole();
  const bool unknown = lexicon_.find(base.text).empty();
  const bool counted = std::ranges::count(indices_, first.text) > 0 && (unknown || raw().is("["));
  const bool indexes = raw().is("[") ? doubled || declared || numbered || (is_.code && length == 1)
                                     : !is_.tex && unknown && numbered && (declared || is_.starred);
  if (!base.parts.empty() || base.ofTime || !(indexes || counted || lexicon_.isFamily(base.text)))
    return false;
  const char* const closing = take().is("[") ? "]" : ")";
  if (doubled) take();
  lower(base, length);
  expect(closing);
  if (doubled) expect(closing);
  return true;
}

// (x) or (x, ẋ), but neither (rθ) nor (ẋ), which are factors.
bool Grammar::holdsOnlyNames(std::size_t closing) const {
  bool dotted = false;
  bool several = false;
  for (std::size_t i = 1; i < closing; ++i) {
    const Lexeme& next = raw(i);
    const bool single =
        next.kind == Lexeme::Kind::word && (next.characters.size() == 1 || !lexicon_.find(next.text).empty());
    const bool name = single && raw(i - 1).is("( [ , { _ \\dot \\vec");
    if (!name && !next.is(", { } _ ' \\dot \\vec") && !(next.isWhole() && raw(i - 1).is("_ {"))) return false;
    dotted = dotted || next.is("' \\dot");
    several = several || next.is(",");
  }
  return several || !dotted;
}

// False where the bracket after a name is a factor.
bool Grammar::readArguments(Term& base) {
  if (!raw().is("( [")) return false;
  const DeclaredName* declared = lexicon_.declarationOf(base.text);
  const std::size_t closing = closingOf(lexemes_, 0);
  const bool point = declared != nullptr && declared->isVector && !declared->isFamily && raw().is("(") &&
                     !raw().spaced &&
                     std::any_of(lexemes_.begin(), lexemes_.begin() + static_cast<std::ptrdiff_t>(closing),
                                 [](const Lexeme& next) { return next.is(","); });
  if (point || lexicon_.has(base.text, NameRole::function)) {
    const std::string name =
        lexicon_.find(base.text)[0].name + std::string(static_cast<std::size_t>(base.dots), '\'');
    base = callOf(name, items(take().is("(") ? ")" : "]"));
    base.upright = true;
    return true;
  }
  if (closing == lexemes_.size() || (is_.mathematica && raw().is("("))) return false;
  if (readIndex(base)) return true;

  const Span place{base.span.start, raw(closing).span.end};
  const bool constant = declared != nullptr && declared->role == NameRole::constant;
  if (is_.mathematica || (is_.code && !constant) || (!constant && closing == 2 && raw(1).text == "0"))
    attempt_.fail(place, inQuotes(base.text) + " is not a function that this model defines");
  if (constant || base.ofTime) return false;
  // V(x, y) may be the V that depends on x and y.
  const bool names =
      (declared == nullptr || !declared->isCoordinate || !raw().spaced) && holdsOnlyNames(closing);
  const bool potential = declared == nullptr && isOneOf(base.text, "V U f Phi") && !raw().spaced;
  if (!(names || potential) || !attempt_.decide(true, place)) return false;
  if (names) {
    for (std::size_t i = 0; i <= closing; ++i) take();
  } else {
    base = callOf(base.text, items(take().is("(") ? ")" : "]"));
  }
  return true;
}

// x.diff(t) is diff(x, t).
bool Grammar::readMethod(Term& base) {
  if (!raw().is(".") || !raw(2).is("(") ||
      !raw(1).isWord("diff dot cross norm magnitude simplify expand trigsimp factor doit evalf subs"))
    return false;
  take();
  const Lexeme method = take();
  take();
  std::vector<Term> arguments = items(")");
  const Span place = since(base.span.start);
  arguments.insert(arguments.begin(), std::move(base));
  base = translateCall({method.text, std::move(arguments), place}, attempt_);
  return true;
}

}  // namespace la::notation
