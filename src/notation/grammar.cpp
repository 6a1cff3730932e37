#include "notation/grammar.hpp"

#include <utility>

#include "language/unicode.hpp"

namespace la::notation {
namespace {

constexpr int kDeepestNesting = 150;

bool isPlainNumber(const Term& term) {
  const bool negated = term.is(Term::Kind::sum) && term.parts.size() == 1;
  return (negated ? term.parts[0] : term).is(Term::Kind::number);
}

}  // namespace

Grammar::Deeper::Deeper(Grammar& grammar) : grammar_(grammar), outer_(grammar.depth_) { again(); }

void Grammar::Deeper::again() {
  if (++grammar_.depth_ > kDeepestNesting)
    grammar_.attempt_.fail(grammar_.previous_.span, "this is nested too deep to translate");
}

Grammar::Grammar(Lexemes lexemes, const Lexicon& lexicon, Attempt& attempt)
    : lexemes_(std::move(lexemes)),
      lexicon_(lexicon),
      attempt_(attempt),
      is_(attempt.dialect),
      splitter_(lexemes_, lexicon, attempt),
      indices_(lexicon.vocabulary.indices) {}

Term Grammar::read(Statement statement) {
  if (lexemes_.empty()) attempt_.fail({}, "this formula is empty");
  Term whole = expression();
  if (statement == Statement::equation && accept("= =="))
    whole = joined(Term::Kind::relation, std::move(whole), "=", expression());
  if (!lexemes_.empty()) refuseNext();
  return whole;
}

const Lexeme& Grammar::look() {
  if (raw().kind != Lexeme::Kind::word) return raw();
  std::vector<Lexeme> pieces = splitter_.split(raw(), raw(1), indices_);
  lexemes_.pop_front();
  for (std::size_t i = pieces.size(); i-- > 0;) lexemes_.push_front(std::move(pieces[i]));
  return raw();
}

Lexeme Grammar::take() {
  if (lexemes_.empty()) refuseNext();
  previous_ = std::move(lexemes_.front());
  lexemes_.pop_front();
  return previous_;
}

bool Grammar::accept(std::string_view marks) {
  if (!at(marks)) return false;
  take();
  return true;
}

void Grammar::expect(std::string_view mark) {
  if (accept(mark)) return;
  if (lexemes_.empty()) attempt_.fail(previous_.span, "a " + std::string(mark) + " is missing after this");
  refuseNext();
}

void Grammar::putBack(Term term) {
  lexemes_.push_front({.kind = Lexeme::Kind::term,
                       .span = term.span,
                       .spaced = true,
                       .term = std::make_shared<Term>(std::move(term))});
}

void Grammar::refuseNext() {
  const Span place = lexemes_.empty() ? previous_.span : raw().span;
  const std::string shown = inQuotes(excerpt(attempt_.text, place));
  attempt_.fail(place,
                lexemes_.empty() ? "something is missing after " + shown : shown + " is not expected here");
}

bool Grammar::atFactor() {
  const Lexeme& next = look();
  if (next.kind != Lexeme::Kind::mark) return next.kind != Lexeme::Kind::end;
  if (next.is("|")) return !insideBars_;
  return next.opens() || next.is("√ ∂") || (next.text[0] == '\\' && !next.closes() && !next.is("\\\\"));
}

Term Grammar::expression() {
  const Deeper deeper(*this);
  Term value = joinedBy("or");
  if (is_.tex || !accept("if")) return value;
  Term choice = callOf("if", joinedBy("or"));
  expect("else");
  choice.add("", std::move(value)).add("", expression());
  return choice;
}

Term Grammar::joinedBy(std::string_view word) {
  Term chain{Term::Kind::relation};
  do {
    chain.add(chain.parts.empty() ? "" : word, word == "or" ? joinedBy("and") : comparison());
  } while (accept(word));
  return unwrapped(std::move(chain));
}

Term Grammar::comparison() {
  if (accept("not")) {
    const Deeper deeper(*this);
    return prefixed(Term::Kind::relation, "not", comparison());
  }
  Term chain = prefixed(Term::Kind::relation, "", sum());
  while (at("< <= > >=")) {
    const std::string link = take().text;
    chain.add(link, sum());
  }
  // MATLAB compares the 0 or 1 of a < b with c.
  if (is_.matlab && chain.parts.size() > 2)
    attempt_.fail(chain.span, "MATLAB does not chain comparisons: join two with &");
  return unwrapped(std::move(chain));
}

Term Grammar::sum() {
  Term chain{Term::Kind::sum};
  const bool negative = accept("-");
  chain.add(negative ? "-" : "", product());
  while (at("+ -")) {
    const Lexeme sign = take();
    // Some books repeat the sign at which they break a line.
    if (sign.is("-") && at("-") && raw().onNewLine && is_.tex && attempt_.decide(true, raw().span)) take();
    chain.add(sign.text, product());
  }
  return unwrapped(std::move(chain));
}

Term Grammar::product() {
  Deeper deeper(*this);
  Term chain = prefixed(Term::Kind::product, "", signedFactor());
  for (;;) {
    if (at("* · × @") || (at(".") && (is_.mathematica || !is_.starred))) {
      const std::string link = take().text;
      chain.add(link == "@" || link == "." ? "·" : link, signedFactor());
    } else if (accept("/")) {
      divide(chain);
    } else if (at("%") && (is_.python || is_.tex || !lexicon_.vocabulary.open)) {
      take();
      deeper.again();
      Term remainder = callOf("mod", unwrapped(std::move(chain)));
      remainder.add("", productOf(factorsInARow()));
      chain = prefixed(Term::Kind::product, "", std::move(remainder));
    } else if (atFactor()) {
      juxtapose(chain);
    } else {
      return unwrapped(std::move(chain));
    }
  }
}

// Only Mathematica has a rule for a/b c. As in our own language, 1/2 m is a half of m.
void Grammar::divide(Term& product) {
  const Term& above = product.parts.back();
  const bool afterNumber = isPlainNumber(above) && above.link != "/";
  Term below = signedFactor();
  if (atFactor() && !is_.mathematica) {
    const bool numbers = afterNumber && isPlainNumber(below);
    const bool apart = raw().spaced || raw().opens();
    if (!(numbers && apart) && attempt_.decide(!numbers && !apart, {above.span.start, raw().span.end})) {
      std::vector<Term> factors = factorsInARow();
      factors.insert(factors.begin(), std::move(below));
      below = productOf(std::move(factors));
    }
  }
  product.add("/", std::move(below));
}

void Grammar::juxtapose(Term& product) {
  Term& last = product.parts.back();
  const Lexeme next = look();
  const Span place{last.span.start, next.span.end};
  const bool afterNumber = last.is(Term::Kind::number) && !last.bracketed;
  if (next.onNewLine) attempt_.fail(next.span, "no operator joins this to what stands before it");
  if (afterNumber && next.kind == Lexeme::Kind::number && !is_.mathematica)
    attempt_.fail(place, "two numbers stand side by side: a fraction may have lost its line");
  if (afterNumber && next.kind == Lexeme::Kind::name && next.upright && next.text.size() == 1 &&
      next.text != "e")
    attempt_.fail(next.span, "a formula holds no units: give them with the parameters");

  Term following = factor();
  const bool bare = following.is(Term::Kind::number) && !following.bracketed;
  const auto isWhole = [](const Term& term) {
    return term.is(Term::Kind::number) && isWholeNumber(term.text);
  };
  if (bare && isWhole(following) && !is_.tex && !is_.mathematica &&
      attempt_.decide(true, place, "lost power")) {
    // Copied text loses the height of its exponents.
    const std::string link = last.link;
    last = powerOf(std::move(last), std::move(following));
    last.link = link;
  } else if (afterNumber && isWhole(last) && following.stacked && !following.bracketed &&
             isWhole(following.parts[0]) && isWhole(following.parts[1]) && attempt_.decide(false, place)) {
    const std::string link = last.link;
    last = joined(Term::Kind::sum, std::move(last), "+", std::move(following));
    last.link = link;
  } else {
    product.add("*", std::move(following));
  }
}

std::vector<Term> Grammar::factorsInARow() {
  std::vector<Term> factors;
  do {
    factors.push_back(signedFactor());
  } while (atFactor() && !raw().onNewLine);
  return factors;
}

Term Grammar::signedFactor() {
  bool negative = false;
  while (at("+ -")) negative = negative != take().is("-");
  return negative ? prefixed(Term::Kind::sum, "-", factor()) : factor();
}

}  // namespace la::notation
