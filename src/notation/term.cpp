#include "notation/term.hpp"

#include <algorithm>
#include <utility>

namespace la::notation {

bool Term::holds(const std::function<bool(const Term&)>& test) const {
  return test(*this) || std::ranges::any_of(parts, [&](const Term& part) { return part.holds(test); });
}

Term& Term::add(std::string_view joint, Term part) {
  part.link = joint;
  span = {span.end == 0 ? part.span.start : span.start, std::max(span.end, part.span.end)};
  parts.push_back(std::move(part));
  return *this;
}

Term numberTerm(std::string digits) { return {Term::Kind::number, std::move(digits)}; }

Term nameTerm(std::string name, Span span) {
  return {.kind = Term::Kind::name, .text = std::move(name), .span = span};
}

Term prefixed(Term::Kind kind, std::string_view link, Term operand) {
  Term term{kind};
  term.add(link, std::move(operand));
  return term;
}

Term joined(Term::Kind kind, Term left, std::string_view link, Term right) {
  Term term = prefixed(kind, "", std::move(left));
  term.add(link, std::move(right));
  return term;
}

Term callOf(std::string function, std::vector<Term> arguments) {
  Term call{Term::Kind::call, std::move(function)};
  for (Term& argument : arguments) call.add("", std::move(argument));
  return call;
}

Term callOf(std::string function, Term argument) {
  Term call = prefixed(Term::Kind::call, "", std::move(argument));
  call.text = std::move(function);
  return call;
}

Term productOf(std::vector<Term> factors) {
  Term product{Term::Kind::product};
  for (Term& factor : factors) product.add(product.parts.empty() ? "" : "*", std::move(factor));
  return unwrapped(std::move(product));
}

Term quotientOf(Term above, Term below) {
  return joined(Term::Kind::product, std::move(above), "/", std::move(below));
}

Term powerOf(Term base, Term exponent) {
  return joined(Term::Kind::power, std::move(base), "^", std::move(exponent));
}

Term rateOf(Term operand, int order) {
  if (order == 0) return operand;
  const bool dotted = operand.is(Term::Kind::name) || operand.is(Term::Kind::rate);
  Term rate = dotted ? std::move(operand) : prefixed(Term::Kind::rate, "", std::move(operand));
  rate.dots += order;
  return rate;
}

Term unwrapped(Term chain) {
  if (chain.parts.size() != 1 || !chain.parts[0].link.empty()) return chain;
  return std::move(chain.parts[0]);
}

}  // namespace la::notation
