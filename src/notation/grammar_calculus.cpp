#include <algorithm>
#include <set>
#include <utility>

#include "notation/grammar.hpp"

namespace la::notation {

// \frac{d^2 x}{dt^2} and d²x/dt², also with ∂, and with the operand after them.
Term Grammar::leibniz(bool stacked) {
  if (stacked) take();
  const Lexeme sign = take();
  const bool partial = sign.is("∂");
  const bool lowered = partial && !stacked && accept("_");
  if (lowered) return derivedFactor(argument(), 1, true);
  const auto readOrder = [&] { return accept("^") ? orderOf(argument(), attempt_) : 1; };
  const int order = readOrder();
  std::optional<Term> operand;
  if (!at(stacked ? "}" : "/")) operand = stacked ? sum() : factor();
  expect(stacked ? "}" : "/");
  if (stacked) expect("{");
  expect(sign.text);
  Term variable = raw().isWord("t") && !raw(1).is("_ ^") ? atom() : factor();
  int orderBelow = 1;
  if (variable.is(Term::Kind::power)) {
    orderBelow = orderOf(variable.parts[1], attempt_);
    variable = Term(std::move(variable.parts[0]));
  }
  if (stacked) expect("}");
  if (order != orderBelow || !variable.is(Term::Kind::name))
    attempt_.fail(since(sign.span.start),
                  "this is not a derivative that can be read: write dx/dt, (dx/dt)^2 or d^2x/dt^2");
  return operand ? derived(std::move(*operand), variable, order, partial)
                 : derivedFactor(variable, order, partial);
}

// \dv{x}{t}, \dv[2]{x}{t} and \dv{t}, of the package physics.
Term Grammar::physicsDerivative() {
  const bool partial = take().is("\\pdv");
  const int order = at("[") ? orderOf(group(), attempt_) : 1;
  Term first = argument();
  if (!raw().is("{")) return derivedFactor(first, order, partial);
  return derived(std::move(first), argument(), order, partial);
}

// What d/dt acts on: a bracket, or else one factor or all that follow.
Term Grammar::derivedFactor(const Term& variable, int order, bool partial) {
  const std::size_t start = previous_.span.start;
  const bool bracketed = look().opens();
  std::vector<Term> factors;
  factors.push_back(factor());
  const auto atAnother = [&] { return raw().is("\\d \\dv") || (raw().is("\\frac") && raw(2).is("\\d ∂")); };
  if (!bracketed && atFactor() && !atAnother() && attempt_.decide(false, {start, raw().span.end})) {
    while (atFactor()) factors.push_back(factor());
  }
  Term operand = productOf(std::move(factors));
  const bool raisedOutside = operand.is(Term::Kind::power) && !operand.bracketed && !operand.braced;
  if (raisedOutside && attempt_.decide(false, since(start)))
    return powerOf(derived(std::move(operand.parts[0]), variable, order, partial),
                   std::move(operand.parts[1]));
  return derived(std::move(operand), variable, order, partial);
}

Term Grammar::derived(Term operand, const Term& variable, int order, bool partial) {
  operand.bracketed = operand.braced = false;
  const DeclaredName* declared =
      operand.is(Term::Kind::name) ? lexicon_.declarationOf(operand.text) : nullptr;
  // ∂x/∂t of a coordinate, or of anything written with x(t), can only be the motion.
  const bool moves = (operand.is(Term::Kind::name) && (declared == nullptr || declared->isCoordinate)) ||
                     operand.holds([](const Term& part) { return part.ofTime; });
  if (!partial || moves || !variable.isName("t")) return derivativeOf(std::move(operand), variable, order);
  for (int i = 0; i < order; ++i) {
    operand = callOf("diff", std::move(operand));
    operand.add("", variable);
  }
  return operand;
}

// \sum_{i=1}^{N}, \sum_i and \sum_{i<j}, over the product that follows.
Term Grammar::sigma() {
  const Lexeme sign = take();
  std::optional<Term> first;
  std::optional<Term> last;
  if (accept("^")) last = argument();
  if (!accept("_")) attempt_.fail(sign.span, "a sum needs its index and range, as in \\sum_{i=1}^{N}");
  const bool braced = raw().is("{") && accept("{");
  const auto takeIndex = [&] {
    splitOffFirst(lexemes_, 0);
    if (raw().kind != Lexeme::Kind::word) refuseNext();
    indices_.push_back(raw().text);
    return nameTerm(take().text, sign.span);
  };
  const std::size_t outerIndices = indices_.size();
  const Term index = takeIndex();
  std::optional<Term> second;
  if (braced && accept("=")) first = sum();
  if (braced && !first && accept("<")) second = takeIndex();
  if (braced) expect("}");
  if (!last && accept("^")) last = raw().isWhole() ? atom() : argument();
  Term body = product();
  indices_.resize(outerIndices);
  if (!first) first = boundOfFamily(body, index, &DeclaredName::first);
  if (!last) last = boundOfFamily(body, index, &DeclaredName::last);
  if (second)
    body = sumOf(std::move(body), *second, joined(Term::Kind::sum, index, "+", numberTerm("1")), *last);
  return sumOf(std::move(body), index, std::move(*first), std::move(*last));
}

// A sum with no range runs over the families that it indexes, if they agree and none is shifted.
Term Grammar::boundOfFamily(const Term& body, const Term& index, std::string DeclaredName::* bound) const {
  std::set<std::string> bounds;
  const auto isIndex = [&](const Term& part) { return part.isName(index.text); };
  const bool unbounded = body.holds([&](const Term& part) {
    if (!part.is(Term::Kind::name) || part.parts.empty() || !part.parts[0].holds(isIndex)) return false;
    const DeclaredName* family = lexicon_.declarationOf(part.text);
    if (family == nullptr || (family->*bound).empty() || !isIndex(part.parts[0])) return true;
    bounds.insert(family->*bound);
    return false;
  });
  if (unbounded || bounds.size() != 1)
    attempt_.fail(index.span, "this sum needs its range, as in \\sum_{i=1}^{N}");
  // It is in our language already, and is written as it stands.
  return numberTerm(*bounds.begin());
}

// A program names the index after the formula that uses it: f, {i, 1, N} or f, i=1..N or f for i in.
void Grammar::bindIndicesOfCall() {
  const std::size_t closing = closingOf(lexemes_, 0);
  const std::size_t inner = raw(1).is("[") && closingOf(lexemes_, 1) + 1 == closing ? 2 : 1;
  bool spread = false;  // as in symsum(f, i, a, b), where a is no index
  for (std::size_t i = inner; i < closing && !spread; i = closingOf(lexemes_, i) + 1) {
    if (!raw(i).is(",") && !raw(i).isWord("for")) continue;
    spread = raw(i).is(",") && !raw(i + 1).opens();
    const Lexeme& index = raw(raw(i + 1).opens() ? i + 2 : i + 1);
    if (index.kind == Lexeme::Kind::word) indices_.push_back(index.text);
  }
}

// f for i in range(a, b), which leaves b out.
Term Grammar::comprehension(Term body) {
  take();
  Term index = nameTerm(take().text);
  if (previous_.kind != Lexeme::Kind::word || !accept("in") || !raw().isWord("range")) refuseNext();
  take();
  expect("(");
  std::vector<Term> range = items(")");
  if (range.size() == 1) range.insert(range.begin(), numberTerm("0"));
  if (range.size() != 2) attempt_.fail(previous_.span, "a sum goes in steps of 1");
  Term last = joined(Term::Kind::sum, std::move(range[1]), "-", numberTerm("1"));
  Term sum = sumOf(std::move(body), std::move(index), std::move(range[0]), std::move(last));
  sum.text = "for";
  return sum;
}

}  // namespace la::notation
