// Calls: of the language's functions, the model's own, `if` and `sum`.

#include "expr/calculus.hpp"
#include "expr/functions.hpp"
#include "expr/operators.hpp"
#include "language/binder.hpp"
#include "language/names.hpp"

namespace la {

Tuple Binder::bindCall(const SyntaxNode& node) const {
  const NamedFunction* function = findFunction(node.name);
  if (function == nullptr) return bindVectorCall(node);
  if (function->name == "diff") return bindPartial(node);
  const Tuple& first = operand(node);
  if (first.isVector() && function->name == "abs") return lengthOf(first);
  if (function->name == "initial" || function->name == "integral") {
    Tuple each;
    for (const Expr part : first.parts()) each.append(function->apply({&part, 1}));
    return each;
  }
  std::vector<Expr> arguments(node.children.size());
  for (std::size_t i = 0; i < arguments.size(); ++i) arguments[i] = number(node, i);
  return function->apply(arguments);
}

Tuple Binder::bindVectorCall(const SyntaxNode& node) const {
  if (node.name == "rotate") {
    if (node.children.size() == 2) return rotated(sized(node, 0, 2), number(node, 1));
    return rotated(sized(node, 0, 3), sized(node, 1, 3), number(node, 2));
  }
  const std::size_t size = commonSize(node);
  const Tuple a = sized(node, 0, size);
  const Tuple b = sized(node, 1, size);
  if (node.name == "dot") return dot(a, b);
  if (size == 1) fail(node.span, "cross takes two vectors, but these are numbers");
  return cross(a, b);
}

Tuple Binder::bindMeasure(const SyntaxNode& node) const {
  const MeasureWord& word = *findMeasure(node.name);
  MeasureUse use{word.kind, text(node.span), word.takesEvent ? child(node).name : ""};
  for (const Local& index : locals_) {
    if (index.isIndex) use.indices.push_back({index.name, index.value[0]->value});
  }
  if (word.kind == MeasureKind::count) return scope_.measure(use);
  if (node.children.size() == 3) use.ordinal = number(node, 2);
  const bool ordered = word.kind >= MeasureKind::highest && word.kind != MeasureKind::mean;
  const Tuple of = ordered ? number(node) : operand(node, word.takesEvent ? 1 : 0);
  Tuple each;
  for (const Expr part : of.parts()) {
    use.of = part;
    each.append(scope_.measure(use));
  }
  return each;
}

// In a vector of coordinates, it is the gradient.
Tuple Binder::bindPartial(const SyntaxNode& node) const {
  const Tuple& variables = operand(node, 1);
  const Tuple of = variables.isVector() ? Tuple(number(node)) : operand(node);
  Tuple partial;
  for (const Expr variable : variables.parts()) {
    if (variable->op != Op::symbol) {
      const Span span = child(node, 1).span;
      fail(span, "diff differentiates in a coordinate, a velocity, a parameter or t; " + text(span) +
                     " is none of them, so it is not clear what is held fixed");
    }
    for (const Expr part : of.parts()) partial.append(derivative(part, variable));
  }
  // SymPy and MATLAB write the total derivative like this.
  bool moves = false;
  for (const Expr part : of.parts()) moves = moves || part.uses(role::kVarying & ~role::kTime);
  if (!variables[0].uses(role::kTime) || !moves) return partial;
  const SyntaxNode& written = child(node);
  const bool bare = written.kind == SyntaxKind::name || written.kind == SyntaxKind::group;
  const std::string advice =
      "write " + (bare ? text(written.span) : "(" + text(written.span) + ")") + "' for the time derivative";
  if (dot(partial, partial).is(0))
    fail(node.span, "diff is a partial derivative, so this would be 0: " + advice);
  warn(text(node.span) +
       " is a partial derivative, which leaves out the motion of the coordinates: " + advice + ".");
  return partial;
}

Tuple Binder::expand(const OwnFunction& function, const std::vector<Tuple>& arguments, const Scope& scope,
                     const Binder* caller) {
  Binder body(function.body, scope);
  body.caller_ = caller;
  body.depth_ = caller != nullptr ? caller->depth_ : 0;
  body.locals_.clear();
  for (std::size_t i = 0; i < arguments.size(); ++i)
    body.locals_.push_back({function.arguments[i], arguments[i]});
  return inField(function.body.field, [&] { return body.bind(); });
}

Tuple Binder::bindOwnCall(const SyntaxNode& node) {
  std::string name = node.name;
  const std::size_t first = name.empty() ? 1 : 0;
  const auto choose = [&](const std::vector<double>& indices) { name = memberName(child(node), indices); };
  if (first == 1 && !forEachIndex(child(node), 1, choose)) return {};
  if (scope_.compounds->function(name) == nullptr) fail(node.span, name + " is not a body");
  const OwnFunction& function = *scope_.compounds->function(name);
  const std::size_t count = node.children.size() - first;
  for (const Binder* outer = this; outer != nullptr; outer = outer->caller_) {
    if (&outer->formula_ == &function.body)
      fail(node.span, function.name + " calls itself, and a function cannot be recursive");
  }
  if (count != function.arguments.size()) {
    const std::size_t wanted = function.arguments.size();
    fail(node.span, function.name + " takes " + std::to_string(wanted) +
                        (wanted == 1 ? " argument" : " arguments") + ", but has " + std::to_string(count) +
                        " here");
  }
  if (splitDots(node.name).order > 0) return bindSlope(node, function);
  std::vector<Tuple> arguments(count);
  for (std::size_t i = 0; i < count; ++i) arguments[i] = operand(node, first + i);
  return expand(function, arguments, scope_, this);
}

Tuple Binder::bindSlope(const SyntaxNode& node, const OwnFunction& function) {
  if (node.children.size() > 1)
    fail(node.span, "a prime is the slope of a function of one argument: write diff(f, x) for a partial one");
  if (!operand(node).isKnown()) return {};
  const bool own = &function.variable.graph() == &graph_;
  const Replacement at{own ? function.variable : graph_.addSymbol("", role::kAuxiliary), number(node)};
  const Tuple body = expand(function, {at.from}, scope_, this);
  Tuple slope;
  for (Expr part : body.parts()) {
    for (int order = splitDots(node.name).order; order > 0; --order) part = derivative(part, at.from);
    slope.append(substitute(part, {&at, 1}));
  }
  return slope;
}

// A branch that is never taken need not exist, as in if(i < N, x[i+1], 0).
Tuple Binder::bindChoice(const SyntaxNode& node) {
  const auto branch = [&](bool holds) { return bindTree(node.children[holds ? 1 : 2].node); };
  if (!bindTree(node.children[0].node).isKnown()) return {};
  const Expr condition = number(node);
  if (condition.isConstant()) return branch(!condition.is(0));
  try {
    const bool known = branch(true).isKnown();
    if (!branch(false).isKnown() || !known) return {};
  } catch (const MissingMember&) {
    if (condition->roles != role::kParameter) throw;
    return branch(valueNow(condition, child(node).span) != 0);
  }
  Tuple chosen;
  for (std::size_t part = 0, size = commonSize(node, 1); part < size; ++part)
    chosen.append(
        findFunction("if")->apply(std::array{condition, operand(node, 1)[part], operand(node, 2)[part]}));
  return chosen;
}

Tuple Binder::bindSeries(const SyntaxNode& node) {
  std::array<std::vector<Operand>, 3> terms;
  std::size_t size = 0;
  bool known = true;
  const bool counted = forEachIndex(node, 1, [&](const std::vector<double>& /*indices*/) {
    const Tuple term = bindTree(node.children[0].node);
    known = known && term.isKnown();
    if (!term.isKnown() || term.isZero()) return;
    if (size != 0 && term.size() != size) {
      fail(child(node).span,
           "one term of this sum is " + describeSize(size) + ", and another " + describeSize(term.size()));
    }
    size = term.size();
    for (std::size_t part = 0; part < size; ++part) terms.at(part).push_back({term[part]});
  });
  if (!counted || !known) return {};
  Tuple sum = graph_.sum(terms[0]);
  while (sum.size() < size) sum.append(graph_.sum(terms.at(sum.size())));
  return sum;
}

}  // namespace la
