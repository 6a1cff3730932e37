#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "expr/error.hpp"

namespace la::notation {

// A formula as it was understood, in no notation.
struct Term {
  // From the loosest binding to the tightest.
  enum class Kind : std::uint8_t {
    relation,  // parts joined by comparisons, =, .., and, or; also `not`, as the link of a lone part
    sum,
    product,
    power,
    rate,  // the time derivative of its part
    call,
    list,
    name,  // its part, if it has one, is an index
    number,
  };

  Kind kind = Kind::number;
  std::string text = {};  // a number's digits; the name of a name or a function
  std::vector<Term> parts = {};
  std::string link = {};  // the operator that joins it to the part before
  Span span = {};
  int dots = 0;  // of a name or a rate

  std::string component = {};  // the _x of r[i]_x, or of (a + b)_x, which is a rate with no dots

  // How it was written.
  bool bracketed = false;
  bool braced = false;   // in TeX's unseen braces
  bool stacked = false;  // as a \frac, or an angle in degrees
  bool lowered = false;  // a name with a subscript
  bool bold = false;     // a name
  bool upright = false;  // a name; or a call of the model's own function
  bool ofTime = false;   // a name, as x(t)

  [[nodiscard]] bool is(Kind wanted) const { return kind == wanted; }
  [[nodiscard]] bool isName(std::string_view name) const {
    return kind == Kind::name && text == name && dots == 0 && parts.empty();
  }
  [[nodiscard]] bool isNumber(std::string_view digits) const {
    return kind == Kind::number && text == digits;
  }
  [[nodiscard]] bool isSum() const { return kind == Kind::call && text == "sum" && !upright; }
  // Whether it, or anything in it, passes the test.
  [[nodiscard]] bool holds(const std::function<bool(const Term&)>& test) const;
  Term& add(std::string_view joint, Term part);
};

Term numberTerm(std::string digits);
Term nameTerm(std::string name, Span span = {});
Term joined(Term::Kind kind, Term left, std::string_view link, Term right);
Term prefixed(Term::Kind kind, std::string_view link, Term operand);
Term callOf(std::string function, std::vector<Term> arguments);
Term callOf(std::string function, Term argument);
Term productOf(std::vector<Term> factors);
Term quotientOf(Term above, Term below);
Term powerOf(Term base, Term exponent);
Term rateOf(Term operand, int order);
// A chain of one part with no sign is that part.
Term unwrapped(Term chain);

// In our language.
std::string written(const Term& term);

}  // namespace la::notation
