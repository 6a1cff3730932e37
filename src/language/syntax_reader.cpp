#include "language/syntax_reader.hpp"

#include <algorithm>
#include <array>

#include "expr/functions.hpp"
#include "language/unicode.hpp"

namespace la {
namespace {

// The functions that end in elaboration, and so are not in the graph's table.
struct LanguageFunction {
  std::string_view name;
  std::size_t least;
  std::size_t most;
  std::string_view arguments;
};

constexpr auto kLanguageFunctions = std::to_array<LanguageFunction>({
    {"dot", 2, 2, "two vectors (a time derivative is written x')"},
    {"cross", 2, 2, "two vectors"},
    {"rotate", 2, 3, "a vector, an axis if it is in space, and an angle"},
    {"if", 3, 3, "a condition and two values"},
    {"sum", 2, 9, "a term and its range, as in sum(x[i], i=1..N)"},
});

const LanguageFunction* findLanguageFunction(std::string_view name) {
  for (const LanguageFunction& function : kLanguageFunctions) {
    if (function.name == name) return &function;
  }
  return nullptr;
}

}  // namespace

bool isFunctionWord(const std::string& name) {
  return findFunction(name) != nullptr || findLanguageFunction(name) != nullptr;
}

std::string SyntaxReader::text(Span span) const { return excerpt(formula_, span); }

bool SyntaxReader::isNumber(Index index) const {
  const SyntaxNode& node = tree_[index];
  const bool negated = node.kind == SyntaxKind::sum && node.children.size() == 1;
  return (negated ? tree_[node.children[0].node] : node).kind == SyntaxKind::number;
}

Compound SyntaxReader::compoundHere() const {
  return options_.compound ? options_.compound(token_.name) : Compound::none;
}

bool SyntaxReader::accept(char32_t mark) {
  if (!at(mark)) return false;
  advance();
  return true;
}

SyntaxReader::Index SyntaxReader::add(SyntaxKind kind, std::size_t start, Children children,
                                      std::string name) {
  const auto index = static_cast<Index>(tree_.size());
  Index first = index;
  for (const SyntaxChild& child : children) first = std::min(first, tree_[child.node].first);
  tree_.push_back({kind, false, since(start), 0, std::move(name), std::move(children), first});
  return index;
}

SyntaxReader::Index SyntaxReader::join(SyntaxKind kind, Children children) {
  const std::size_t start = tree_[children[0].node].span.start;
  return add(kind, start, std::move(children));
}

void SyntaxReader::deepen(int& depth, int limit, const char* what) const {
  if (++depth > limit)
    fail(token_.span, std::string(what) + " nested too deep: the limit is " + std::to_string(limit));
}

void SyntaxReader::fail(Span span, const std::string& reason) const {
  throw formulaError(formula_, span, reason);
}

void SyntaxReader::refuseStray() {
  const Span span = token_.span;
  if (atDecimalComma()) {
    const Span whole = previous_.span;
    advance();
    if (token_.kind == TokenKind::number && !token_.afterSpace) {
      const std::string fraction = text(token_.span);
      const std::string thousands =
          fraction.size() == 3 ? ", or " + text(whole) + fraction + " for thousands" : "";
      fail({whole.start, token_.span.end},
           "a number has no comma: write " + text(whole) + "." + fraction + thousands);
    }
    fail(span, "a comma only separates a function's arguments");
  }
  if (at(',')) fail(span, "a comma only separates a function's arguments");
  if (at('=') && options_.grammar == Grammar::equation)
    fail(span, "an equation has one =, outside all brackets");
  if (at('=') && depth_ > 0) fail(span, "a condition compares by <, <=, > or >=, and only sum takes a range");
  if (at(U'…')) fail(span, "a range belongs in a sum, as in sum(x[i], i=1..N), in a key, or in a for");
  if (at('='))
    fail(span, "this is a formula, not an equation: give only the right-hand side, or a - b for a = b");
  if (at(kClosing)) fail(span, "this bracket " + text(span) + " was never opened");
  if (at(U"^'°") || token_.kind == TokenKind::superscript) {
    fail(span, "put brackets around what " + inQuotes(text(span)) + " applies to");
  }
  fail(span, inQuotes(text(span)) + " is not expected here");
}

void SyntaxReader::refuseMissingOperand() const {
  const std::string missing = "a number, name or bracket is missing ";
  if (token_.kind == TokenKind::end)
    fail(previous_.span, missing + "after " + inQuotes(text(previous_.span)));
  fail(token_.span, missing + "before " + inQuotes(text(token_.span)));
}

void SyntaxReader::refuseTwoNumbers() const {
  fail({previous_.span.start, token_.span.end}, "two numbers stand side by side: write " +
                                                    text(previous_.span) + "*" + text(token_.span) +
                                                    " to multiply them, or make them one number");
}

void SyntaxReader::refuseAfterDivisor(Index above, Index below, Index next) const {
  fail(since(tree_[below].span.start), "this has two readings: write " + text(above) + "/(" + text(below) +
                                           "*" + text(next) + ") or (" + text(above) + "/" + text(below) +
                                           ")*" + text(next));
}

void SyntaxReader::refuseBareFunction(const std::string& function, Span head) const {
  const bool followed = token_.kind == TokenKind::name || token_.kind == TokenKind::number;
  ScenarioError error = formulaError(
      formula_, since(head.start),
      function + " is a function, and needs brackets around its argument: " + text(since(head.start)) + "(" +
          (followed ? text(token_.span) : "x") + ")");
  if (!followed) error.unknownName = function;
  throw ScenarioError(error);
}

void SyntaxReader::refuseUnclosed(Span opening, char32_t closing) {
  const std::string needed(1, static_cast<char>(closing));
  if (token_.kind == TokenKind::end)
    fail(opening, "this bracket is never closed: a " + needed + " is missing");
  if (at(kClosing)) {
    fail(token_.span, "the bracket " + text(opening) + " at character " + std::to_string(opening.start + 1) +
                          " must be closed by " + needed + " first");
  }
  refuseStray();
}

void SyntaxReader::refuseComma(Span whole, Span fraction) const {
  fail({whole.start, fraction.end}, "this comma has two readings: write " + text(whole) + "." +
                                        text(fraction) + " for one number, or put a space after it");
}

void SyntaxReader::checkDegreesBelow(const Children& factors) const {
  const Index above = factors[factors.size() - 2].node;
  const SyntaxNode& below = tree_[factors.back().node];
  if (!isNumber(above) || below.kind != SyntaxKind::degrees) return;
  fail(since(tree_[above].span.start), "this has two readings: write (" + text(above) + "/" +
                                           text(below.children[0].node) + ")° or " + text(above) + "/(" +
                                           text(below.span) + ")");
}

void SyntaxReader::checkArgumentCount(Index call) const {
  const SyntaxNode& called = tree_[call];
  const std::size_t count = called.children.size();
  const LanguageFunction* own = findLanguageFunction(called.name);
  if (own != nullptr ? count >= own->least && count <= own->most : findFunction(called.name)->accepts(count))
    return;
  fail(called.span, called.name + " takes " +
                        std::string(own != nullptr ? own->arguments : findFunction(called.name)->arity()) +
                        ", but has " + std::to_string(count) + " here");
}

}  // namespace la
