// Sums, products, powers and conditions, of numbers and vectors.

#include <algorithm>
#include <cmath>

#include "expr/conditions.hpp"
#include "expr/operators.hpp"
#include "language/binder.hpp"
#include "language/unicode.hpp"

namespace la {
namespace {

Expr compared(Expr a, Link link, Expr b) {
  switch (link) {
    case Link::below: return below(a, b);
    case Link::atMost: return atMost(a, b);
    case Link::above: return below(b, a);
    default: return atMost(b, a);
  }
}

bool isEvenNumber(Expr exponent) { return exponent.isConstant() && std::fmod(exponent->value, 2) == 0; }

}  // namespace

Tuple Binder::bindSum(const SyntaxNode& node) const {
  const std::size_t size = commonSize(node);
  std::vector<Operand> terms(node.children.size());
  Tuple sum;
  for (std::size_t part = 0; part < size; ++part) {
    for (std::size_t i = 0; i < terms.size(); ++i)
      terms[i] = {operand(node, i)[part], node.children[i].link == Link::minus ? -1.0 : 1.0};
    sum.append(graph_.sum(terms));
  }
  return sum;
}

Tuple Binder::bindProduct(const SyntaxNode& node) {
  std::vector<Operand> factors(node.children.size());
  bool ofNumbers = true;
  for (std::size_t i = 0; i < factors.size(); ++i) {
    const Link link = node.children[i].link;
    if (link == Link::over && number(node, i).is(0)) fail(child(node, i).span, "this divides by zero");
    if (link == Link::juxtaposed) checkFunctionNotation(child(node, i - 1), child(node, i));
    factors[i] = {operand(node, i)[0], link == Link::over ? -1.0 : 1.0};
    ofNumbers = ofNumbers && !operand(node, i).isVector();
  }
  return ofNumbers ? graph_.product(factors) : multiplyVectors(node);
}

// From left to right. That would misread a·b × c, and guess at a × b × c.
Tuple Binder::multiplyVectors(const SyntaxNode& node) const {
  Tuple product = operand(node);
  bool paired = false;
  for (std::size_t i = 1; i < node.children.size(); ++i) {
    const bool vector = operand(node, i).isVector();
    if (vector && paired && node.children[i].link == Link::cross)
      fail(node.span, "this has two readings: put brackets around the two vectors that × joins");
    paired = paired || (vector && product.isVector());
    product = multiply(product, node, i);
  }
  return product;
}

Tuple Binder::multiply(const Tuple& left, const SyntaxNode& node, std::size_t index) const {
  const Tuple& right = operand(node, index);
  const Link link = node.children[index].link;
  const Span before{node.span.start, child(node, index - 1).span.end};
  const Span span{node.span.start, child(node, index).span.end};
  if (!left.isVector() || !right.isVector()) {
    const Expr factor = (right.isVector() ? left : right)[0];
    if (link == Link::cross && left.size() != right.size() && !factor.isConstant()) {
      fail(span,
           "× between a number and a vector has two readings: write * to scale the vector, or "
           "rotate(a, 90°) to turn it in the plane");
    }
    return scaled(right.isVector() ? right : left, link == Link::over ? 1 / factor : factor);
  }
  if (link != Link::dot && link != Link::cross) {
    fail(span, text(before) + " and " + text(child(node, index).span) +
                   " are both vectors: join them by · or ×, or write dot(a, b) or cross(a, b)");
  }
  const Tuple other = sized(node, index, left.size());
  return link == Link::dot ? dot(left, other) : cross(left, other);
}

Tuple Binder::bindPower(const SyntaxNode& node) const {
  const Tuple& base = operand(node);
  const Expr exponent = number(node, 1);
  if (!base.isVector()) {
    // With no vector about, a root is the user's own, and keeps the rounding that it has always had.
    return hasVectors_ && isEvenNumber(exponent) ? evenPowerOfLength(base[0], exponent->value)
                                                 : pow(base[0], exponent);
  }
  if (!isEvenNumber(exponent)) {
    const std::string vector = text(child(node).span);
    fail(node.span,
         vector + " is a vector, which has only even powers: write |" + vector + "| for its length");
  }
  return pow(dot(base, base), exponent->value / 2);
}

Tuple Binder::bindTimeDerivative(const SyntaxNode& node) const {
  for (const Expr part : operand(node).parts()) {
    if (part.uses(role::kAuxiliary))
      fail(node.span, "a bracket has no time derivative here: use names with _dot");
  }
  return rateOf(operand(node));
}

Tuple Binder::bindComponent(const SyntaxNode& node) const {
  const std::size_t part = componentIn(node.name);
  return sized(node, 0, std::max({operand(node).size(), part + 1, std::size_t{2}}))[part];
}

Tuple Binder::bindComparison(const SyntaxNode& node) const {
  Expr holds;
  for (std::size_t i = 1; i < node.children.size(); ++i) {
    const Expr next = compared(number(node, i - 1), node.children[i].link, number(node, i));
    holds = holds ? both(holds, next) : next;
  }
  return holds;
}

// What follows a constant that decides it need not exist, as in i > 1 and x[i-1] > 0.
Tuple Binder::bindJunction(const SyntaxNode& node) {
  const bool any = node.kind == SyntaxKind::either;
  Expr holds;
  for (std::size_t i = 0; i < node.children.size(); ++i) {
    if (!bindTree(node.children[i].node).isKnown()) return {};
    const Expr next = number(node, i);
    holds = !holds ? next : any ? either(holds, next) : both(holds, next);
    if (holds.isConstant() && holds.is(0) != any) return graph_.constant(any ? 1 : 0);
  }
  return holds;
}

// So would V(x, y), of a number and a vector.
void Binder::checkArgumentList(const SyntaxNode& before, const SyntaxNode& bracket) {
  const auto isName = [&](const SyntaxChild& part) { return tree_[part.node].kind == SyntaxKind::name; };
  if (before.kind != SyntaxKind::name || before.span.end < bracket.span.start ||
      lookUp(before.name).kind != NameKind::varying ||
      !std::all_of(bracket.children.begin(), bracket.children.end(), isName))
    return;
  const Span span{before.span.start, bracket.span.end};
  fail(span, inQuotes(before.name) + " is not a function: use the name on its own, define it as " +
                 text(span) + ", or write * for the product with a vector");
}

// theta(t), U(r), x^2(t), x(0), F(t) and k[2] would silently be products.
void Binder::checkFunctionNotation(const SyntaxNode& before, const SyntaxNode& bracket) {
  if (bracket.kind == SyntaxKind::power) return checkFunctionNotation(before, child(bracket));
  if (bracket.kind == SyntaxKind::vector) return checkArgumentList(before, bracket);
  if (bracket.kind != SyntaxKind::group) return;
  const SyntaxNode& inside = child(bracket);
  const bool named = inside.kind == SyntaxKind::name;
  const bool ofTime = named && inside.name == "t";
  if (before.kind == SyntaxKind::sum || (before.kind == SyntaxKind::power && ofTime))
    return checkFunctionNotation(child(before), bracket);
  const bool member = before.kind == SyntaxKind::member;
  if (!member && (before.kind != SyntaxKind::name || before.name == "pi" || before.name == "deg")) return;
  const bool whole = inside.kind == SyntaxKind::number && inside.value == std::floor(inside.value);
  if (!named && !whole) return;
  const Span span{before.span.start, bracket.span.end};
  const std::string name = text(before.span);
  const std::string product = name + "*" + text(inside.span);

  if (member || lookUp(before.name).kind == NameKind::varying) {
    if (whole && inside.value == 0)
      fail(span, name + " is not a function: write initial(" + name + ") for its value at the start");
    if (named) {
      fail(span, text(span) + " has two readings: write just " + name + " for its value, or " + product +
                     " for the product");
    }
  }
  if (ofTime) {
    warn(text(span) + " is read as a product, since " + name + " is a parameter. Make " + name +
         " a definition if it varies in time, or write " + product + " if the product is meant.");
  } else if (whole || (named && text(bracket.span).starts_with('['))) {
    warn(text(span) + " is read as a product, since " + name +
         " is no family or function. Declare it as one, or write " + product + " if the product is meant.");
  }
}

}  // namespace la
