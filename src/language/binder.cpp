#include "language/binder.hpp"

#include <cmath>
#include <ranges>

#include "expr/conditions.hpp"
#include "expr/operators.hpp"
#include "language/lexer.hpp"
#include "language/parser.hpp"
#include "language/term_log.hpp"
#include "language/unicode.hpp"
#include "language/warnings.hpp"

namespace la {
namespace {

// Of sums, members, choices and calls inside one another, each of which takes stack.
constexpr int kMaxBindingDepth = 250;
// A text's length bounds the work of binding it once, but not that of ranges and calls.
constexpr std::size_t kEffortPerRepeatedNode = 4;

// These bind their children themselves: many times, or not at all.
bool isLazy(SyntaxKind kind) {
  return kind == SyntaxKind::member || kind == SyntaxKind::series || kind == SyntaxKind::choice ||
         kind == SyntaxKind::both || kind == SyntaxKind::either;
}

}  // namespace

Binder::Binder(const ParsedFormula& formula, const Scope& scope)
    : formula_(formula),
      tree_(formula.tree),
      scope_(scope),
      graph_(*scope.graph),
      hasVectors_(!scope.compounds->vectors.empty()),
      bound_(tree_.size()) {
  for (const auto& [name, value] : scope.indices) locals_.push_back({name, graph_.constant(value), true});
}

// A subtree is a stretch of the tree that ends in its root, so brackets need no recursion.
Tuple Binder::bindTree(Index root) {
  std::vector<Index> eager;
  for (Index end = root + 1; end > tree_[root].first;) {
    eager.push_back(--end);
    if (isLazy(tree_[end].kind)) end = tree_[end].first;
  }
  if (depth_ > kMaxBindingDepth) {
    fail(tree_[root].span,
         "functions and sums are nested too deep: the limit is " + std::to_string(kMaxBindingDepth));
  }
  const int outerDepth = depth_++;
  for (const Index index : std::views::reverse(eager)) {
    const SyntaxNode& node = tree_[index];
    try {
      if (outerDepth > 0 || !locals_.empty()) spendEffort(kEffortPerRepeatedNode);
      bound_[index] = bindNode(node);
      if (TermLog::wants(graph_)) logTerms(node, bound_[index]);
      for (const Expr part : bound_[index].parts()) {
        if (part.isConstant() && !std::isfinite(part->value))
          fail(node.span, text(node.span) + " is not a finite real number");
      }
    } catch (ScenarioError& error) {
      depth_ = outerDepth;
      if (error.code == ErrorCode::invalid) error.code = ErrorCode::formula;
      if (error.span) throw;
      error.span = node.span;
      error.formula = formula_.text;
      throw;
    }
    hasVectors_ = hasVectors_ || bound_[index].isVector();
  }
  depth_ = outerDepth;
  return bound_[root];
}

Tuple Binder::bindNode(const SyntaxNode& node) {
  switch (node.kind) {
    case SyntaxKind::occasion:
    case SyntaxKind::number: return graph_.constant(node.value);
    case SyntaxKind::name: return bindName(node);
    case SyntaxKind::member: return bindMember(node);
    case SyntaxKind::series: return bindSeries(node);
    case SyntaxKind::choice: return bindChoice(node);
    case SyntaxKind::both:
    case SyntaxKind::either: return bindJunction(node);
    case SyntaxKind::ownCall: return bindOwnCall(node);
    default: break;
  }
  for (const SyntaxChild& next : node.children) {
    if (!bound_[next.node].isKnown()) return {};
  }
  switch (node.kind) {
    case SyntaxKind::group: return operand(node);
    case SyntaxKind::vector:
      return node.children.size() == 2 ? Tuple(number(node), number(node, 1))
                                       : Tuple(number(node), number(node, 1), number(node, 2));
    case SyntaxKind::component: return bindComponent(node);
    case SyntaxKind::call: return bindCall(node);
    case SyntaxKind::measure: return bindMeasure(node);
    case SyntaxKind::product: return bindProduct(node);
    case SyntaxKind::power: return bindPower(node);
    case SyntaxKind::timeDerivative: return bindTimeDerivative(node);
    case SyntaxKind::degrees: return scaled(operand(node), meaningOf("deg").expr);
    case SyntaxKind::sum:
    case SyntaxKind::equation: return bindSum(node);
    case SyntaxKind::negation: return negation(number(node));
    default: return bindComparison(node);
  }
}

void Binder::fail(Span span, const std::string& reason) const {
  throw formulaError(formula_.text, span, reason);
}

void Binder::warn(const std::string& reason) const {
  FormulaWarnings::add(formula_.field.empty() ? reason : formula_.field + ": " + reason);
}

std::string Binder::text(Span span) const { return excerpt(formula_.text, span); }

Tuple Binder::sized(const SyntaxNode& node, std::size_t index, std::size_t size) const {
  const Tuple& value = operand(node, index);
  const Span span = child(node, index).span;
  if (!value.fits(size)) {
    fail(span, text(span) + " is " + describeSize(value.size()) + ", but " + describeSize(size) +
                   " is needed here");
  }
  Tuple whole;
  while (whole.size() < size) whole.append(value[whole.size()]);
  return whole;
}

std::size_t Binder::commonSize(const SyntaxNode& node, std::size_t first) const {
  for (std::size_t i = first + 1; i < node.children.size(); ++i) {
    if (operand(node, first).isZero()) first = i;
    const std::size_t size = operand(node, first).size();
    if (operand(node, i).fits(size)) continue;
    if (size + operand(node, i).size() == 3) suspectDecimalComma(formula_.text);
    fail(child(node, i).span, text(child(node, first).span) + " is " + describeSize(size) + ", but " +
                                  text(child(node, i).span) + " is " + describeSize(operand(node, i).size()));
  }
  return operand(node, first).size();
}

}  // namespace la
