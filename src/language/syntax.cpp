#include "language/syntax.hpp"

#include <utility>

#include "expr/functions.hpp"
#include "language/measures.hpp"
#include "language/names.hpp"
#include "language/syntax_reader.hpp"
#include "language/tuple.hpp"

namespace la {
namespace {

constexpr int kMaxChain = 200;  // signs in a row, and powers or roots inside one another
constexpr std::size_t kMaxIndices = 8;

// Recursive descent, bounded by kMaxBracketDepth and kMaxChain:
//
//   formula = both { "or" both }
//   both    = test { "and" test }
//   test    = { "not" } sum { ("<" | "<=" | ">" | ">=") sum }
//   sum     = product { ("+" | "-") product }
//   product = signed { ("*" | "·" | "×" | "/") signed | power }
//   signed  = { "+" | "-" } power
//   power   = atom { "'" | "_x" } [ "°" ] [ "^" signed | superscript ]
//   atom    = number | name [ "[" list "]" ] | function [ power ] "(" list ")" | "(" list ")"
//           | "|" formula "|" | "√" atom
//   range   = [ name "=" ] sum ".." sum
class SyntaxParser : SyntaxReader {
 public:
  SyntaxParser(std::string_view formula, const SyntaxOptions& options) : SyntaxReader(formula, options) {}

  SyntaxTree parse() {
    if (token_.kind == TokenKind::end) fail(token_.span, "this formula is empty");
    switch (options_.grammar) {
      case Grammar::formula: formula(); break;
      case Grammar::equation: equation(); break;
      case Grammar::key: key(); break;
      case Grammar::ranges: join(SyntaxKind::ranges, indices({}, Ranges::named)); break;
    }
    if (token_.kind != TokenKind::end) refuseStray();
    return std::move(tree_);
  }

 private:
  enum class Ranges : std::uint8_t { none, allowed, named };

  struct Bracket {
    Span opening;
    char32_t closing = 0;
    bool outerBars = false;
  };

  [[nodiscard]] bool atFactor() const {
    if (token_.kind == TokenKind::name) return !atWord("and") && !atWord("or") && !atWord("not");
    return token_.kind == TokenKind::number || at(kOpening) || at(U'√') || (at('|') && !insideBars_);
  }
  [[nodiscard]] bool atSuffix() const { return !token_.afterSpace && token_.name.starts_with('_'); }

  void equation() {
    const Index left = formula();
    if (tree_[left].kind >= SyntaxKind::comparison) {
      fail(tree_[left].span, "this is a condition, but an equation is needed: write = for its boundary");
    }
    if (accept('=')) join(SyntaxKind::equation, {{left}, {sum(), Link::minus}});
  }

  void key() {
    if (token_.kind != TokenKind::name) fail(token_.span, "a family's name comes first, as in q[1..N]");
    const Index family = name();
    if (!at('[')) refuseStray();
    member(family, Ranges::allowed);
  }

  // Both levels in one function, which keeps deep brackets within the stack.
  Index formula() {
    Children alternatives;
    do {
      if (!alternatives.empty()) advance();
      Children tests{{test()}};
      while (atWord("and")) {
        advance();
        tests.push_back({test()});
      }
      alternatives.push_back({chain(SyntaxKind::both, std::move(tests))});
    } while (atWord("or"));
    return chain(SyntaxKind::either, std::move(alternatives));
  }

  Index chain(SyntaxKind kind, Children children) {
    return children.size() == 1 ? children[0].node : join(kind, std::move(children));
  }

  Index test() {
    const std::size_t start = token_.span.start;
    int negations = 0;
    for (; atWord("not"); advance()) deepen(negations, kMaxChain, "negations are");
    Children sides{{sum()}};
    while (at(U"<≤>≥")) {
      const Link link = at('<')    ? Link::below
                        : at('>')  ? Link::above
                        : at(U'≤') ? Link::atMost
                                   : Link::atLeast;
      advance();
      sides.push_back({sum(), link});
    }
    Index node = chain(SyntaxKind::comparison, std::move(sides));
    while (negations-- > 0) node = add(SyntaxKind::negation, start, {{node}});
    return node;
  }

  Index sum() {
    Children terms{{product()}};
    while (at(U"+-")) {
      const Link link = at('-') ? Link::minus : Link::plain;
      advance();
      terms.push_back({product(), link});
    }
    return chain(SyntaxKind::sum, std::move(terms));
  }

  Index product() {
    Children factors{{signedPower()}};
    while (at(U"*·×/") || atFactor()) {
      if (atFactor()) {
        juxtapose(factors);
        continue;
      }
      const Link link = at('/') ? Link::over : at(U'·') ? Link::dot : at(U'×') ? Link::cross : Link::plain;
      advance();
      factors.push_back({signedPower(), link});
      if (link == Link::over) checkDegreesBelow(factors);
    }
    return chain(SyntaxKind::product, std::move(factors));
  }

  void juxtapose(Children& factors) {
    if (token_.kind == TokenKind::number && previous_.kind == TokenKind::number) refuseTwoNumbers();
    const bool setApart = token_.afterSpace || at(kOpening);
    const Index next = power();
    if (factors.back().link == Link::over) {
      const SyntaxChild above = factors[factors.size() - 2];
      const Index below = factors.back().node;
      const bool fraction = above.link != Link::over && isNumber(above.node) && isNumber(below);
      if (!fraction || !setApart) refuseAfterDivisor(above.node, below, next);
    }
    factors.push_back({next, Link::juxtaposed});
  }

  Index signedPower() {
    const std::size_t start = token_.span.start;
    bool negative = false;
    for (int signs = 0; at(U"+-"); advance()) {
      deepen(signs, kMaxChain, "signs are");
      negative = negative != at('-');
    }
    const Index operand = power();
    return negative ? add(SyntaxKind::sum, start, {{operand, Link::minus}}) : operand;
  }

  Index power() {
    Index base = suffixed(atom());
    if (accept(U'°')) base = join(SyntaxKind::degrees, {{base}});
    if (token_.kind == TokenKind::superscript) return join(SyntaxKind::power, {{base}, {number()}});
    if (!accept('^')) return base;
    deepen(chain_, kMaxChain, "powers are");
    const Index exponent = signedPower();
    --chain_;
    return join(SyntaxKind::power, {{base}, {exponent}});
  }

  Index suffixed(Index base) {
    for (int primes = 0; at('\''); base = join(SyntaxKind::timeDerivative, {{base}})) {
      if (isNumber(base))
        fail(token_.span, "a prime is a time derivative, and goes right after a name or bracket: x'^2");
      deepen(primes, kMaxDots, "time derivatives are");
      advance();
    }
    const bool component = atSuffix() && token_.name.size() == 2 && componentIn(token_.name) < 3;
    if (!component || previous_.kind != TokenKind::mark || options_.isDeclared(token_.name)) return base;
    advance();
    return add(SyntaxKind::component, tree_[base].span.start, {{base}}, previous_.name);
  }

  Index atom() {
    if (token_.kind == TokenKind::number) return number();
    if (token_.kind == TokenKind::name) return named();
    if (at(U'√')) return root();
    if (!at(kOpening) && !at('|')) refuseMissingOperand();
    const std::size_t start = token_.span.start;
    const bool bars = at('|');
    const Bracket bracket = open();
    Children inside{{formula()}};
    const Span comma = bars ? Span{} : more(inside, nullptr);
    close(bracket);
    if (bars) return add(SyntaxKind::call, start, std::move(inside), "abs");
    if (inside.size() == 1) return add(SyntaxKind::group, start, std::move(inside));
    return vector(start, std::move(inside), comma);
  }

  // (1,0) and (0,0,2x) are vectors. (x - 0,5) and (0,5)^2 were written with a decimal comma.
  Index vector(std::size_t start, Children parts, Span comma) {
    const bool raised = at('^') || token_.kind == TokenKind::superscript;
    const bool plain = isNumber(parts[0].node) && isNumber(parts[1].node) && !raised;
    const bool unevenlySpaced = parts.size() == 3 && text(since(start)).find(", ") != std::string::npos;
    if (comma.end > 0 && (unevenlySpaced || (parts.size() == 2 && !plain)))
      refuseComma({comma.start, tree_[parts[0].node].span.end}, {tree_[parts[1].node].span.start, comma.end});
    if (parts.size() > 3)
      fail(since(start),
           "a vector has two or three components, but this has " + std::to_string(parts.size()));
    return add(SyntaxKind::vector, start, std::move(parts));
  }

  Index number() {
    advance();
    const Index node = add(SyntaxKind::number, previous_.span.start);
    tree_[node].value = previous_.value;
    return node;
  }

  Index name() {
    advance();
    const Index node = add(SyntaxKind::name, previous_.span.start, {}, previous_.name);
    tree_[node].beforeBracket = at(kOpening);
    return node;
  }

  Index named() {
    const Compound compound = compoundHere();
    const MeasureWord* word =
        options_.measures && compound == Compound::none ? findMeasure(token_.name) : nullptr;
    if (word != nullptr && !options_.isDeclared(token_.name)) return measure(*word);
    if (compound == Compound::none && isFunctionWord(token_.name) && !options_.isDeclared(token_.name))
      return call();
    const Index head = name();
    if (compound == Compound::function && at(kOpening)) return ownCall();
    const bool ofBodies = compound == Compound::familyOfBodies;
    // k[2] is a product for a parameter k.
    const bool indexed = at('[') && !token_.afterSpace &&
                         (compound == Compound::family || ofBodies || !options_.isDeclared(previous_.name));
    if (!indexed) return head;
    const Index chosen = member(head, Ranges::none);
    if (!ofBodies || !at(kOpening) || !tree_[chosen].name.empty()) return chosen;
    return add(SyntaxKind::ownCall, tree_[head].span.start, ownArguments({{chosen}}));
  }

  Index member(Index family, Ranges ranges) {
    const Bracket bracket = open();
    Children children = indices({{family}}, ranges);
    close(bracket);
    std::string suffix;
    int dots = 0;
    for (; at('\'') || atSuffix(); advance()) {
      const Dotted written = splitDots(token_.name);
      suffix += written.base;
      for (int i = at('\'') ? 1 : written.order; i > 0; --i) deepen(dots, kMaxDots, "time derivatives are");
    }
    return add(SyntaxKind::member, tree_[family].span.start, std::move(children), withDots(suffix, dots));
  }

  Children indices(Children children, Ranges ranges) {
    do {
      if (children.size() > kMaxIndices) fail(token_.span, "there are too many indices: the limit is 8");
      children.push_back({ranges == Ranges::none ? sum() : range(ranges == Ranges::named)});
    } while (accept(','));
    return children;
  }

  // Or a lone index.
  Index range(bool needsName) {
    const std::size_t start = token_.span.start;
    std::string index;
    Index from = sum();
    if (tree_[from].kind == SyntaxKind::name && accept('=')) {
      index = tree_[from].name;
      tree_.pop_back();
      from = sum();
    }
    const bool isRange = accept(U'…');
    if (!isRange && index.empty() && !needsName) return from;
    if (!isRange || (needsName && index.empty())) fail(since(start), "write a range as in i=1..N");
    return add(SyntaxKind::range, start, {{from}, {sum()}}, index);
  }

  Index root() {
    const std::size_t start = token_.span.start;
    deepen(chain_, kMaxChain, "roots are");
    advance();
    const Index radicand = atom();
    --chain_;
    const bool open = previous_.kind != TokenKind::mark;
    const bool setApart = isNumber(radicand) && (token_.afterSpace || at(kOpening));
    if (open && ((atFactor() && !setApart) || at('^') || token_.kind == TokenKind::superscript)) {
      fail({start, token_.span.end},
           "it is not clear where this root ends: put brackets around what is under it, as in √(" +
               text(radicand) + ")");
    }
    return add(SyntaxKind::call, start, {{radicand}}, "sqrt");
  }

  Index call() {
    const Span head = token_.span;
    const std::string function = token_.name;
    advance();
    Children raised;
    if (token_.kind == TokenKind::superscript || at('^')) raised.push_back({functionPower(function, head)});
    if (!at(kOpening)) refuseBareFunction(function, head);
    const bool series = function == "sum";
    const Bracket bracket = open();
    Children arguments{{formula()}};
    if (series && accept(',')) arguments = indices(std::move(arguments), Ranges::named);
    more(arguments, findFunction(function));
    close(bracket);
    const SyntaxKind kind = series             ? SyntaxKind::series
                            : function == "if" ? SyntaxKind::choice
                                               : SyntaxKind::call;
    const Index node = add(kind, head.start, std::move(arguments), function);
    checkArgumentCount(node);
    return raised.empty() ? node : join(SyntaxKind::power, {{node}, raised[0]});
  }

  Index measure(const MeasureWord& word) {
    const Span head = token_.span;
    const std::string usage = "write this as " + std::string(word.usage);
    advance();
    if (!at(kOpening)) fail(head, usage);
    const Token event = word.takesEvent ? lexer_.wholeArgument() : Token{};
    const Bracket bracket = open();
    Children arguments;
    if (word.takesEvent) {
      if (event.name.empty()) fail(since(head.start), usage);
      previous_ = event;
      arguments.push_back({add(SyntaxKind::occasion, event.span.start, {}, event.name)});
    } else {
      arguments.push_back({formula()});
    }
    while (accept(',')) arguments.push_back({formula()});
    close(bracket);
    if (arguments.size() < word.least || arguments.size() > word.most) fail(since(head.start), usage);
    return add(SyntaxKind::measure, head.start, std::move(arguments), std::string(word.name));
  }

  // It takes the place of its name, the last node.
  Index ownCall() {
    const SyntaxNode head = std::move(tree_.back());
    tree_.pop_back();
    return add(SyntaxKind::ownCall, head.span.start, ownArguments({}), head.name);
  }

  Children ownArguments(Children arguments) {
    const Bracket bracket = open();
    arguments.push_back({formula()});
    more(arguments, nullptr);
    close(bracket);
    return arguments;
  }

  // The 2 of sin^2(x).
  Index functionPower(const std::string& function, Span head) {
    const bool caret = accept('^');
    bool negative = caret && accept('-');
    deepen(chain_, kMaxChain, "powers are");
    const Index exponent = caret ? atom() : number();
    --chain_;
    const SyntaxNode& node = tree_[exponent];
    const SyntaxNode& inner = node.kind == SyntaxKind::group ? tree_[node.children[0].node] : node;
    negative = negative || inner.value < 0 || (inner.kind == SyntaxKind::sum && inner.children.size() == 1);
    if (!negative) return exponent;
    const std::string inverse =
        findFunction("a" + function) != nullptr ? "a" + function + "(x)" : "its own name";
    fail(since(head.start), "a negative power on " + function + " has two readings: write " + inverse +
                                " for the inverse function, or 1/" + function + "(x) for the reciprocal");
  }

  Bracket open() {
    const Bracket bracket{token_.span, at('|') ? U'|' : kClosing[kOpening.find(token_.mark)],
                          std::exchange(insideBars_, at('|'))};
    deepen(depth_, kMaxBracketDepth, "brackets are");
    advance();
    return bracket;
  }

  void close(const Bracket& bracket) {
    if (!at(bracket.closing)) refuseUnclosed(bracket.opening, bracket.closing);
    insideBars_ = bracket.outerBars;
    --depth_;
    advance();
  }

  // Reads the rest of a list. In max(1,2) the comma separates. In sin(0,5), and in max(x, 0,5), it was meant
  // as a decimal point. Returns the digits around a comma that may be one.
  Span more(Children& list, const NamedFunction* function) {
    bool spaced = false;
    Span doubt;
    while (at(',')) {
      const bool tooMany =
          function != nullptr && function->accepts(list.size()) && !function->accepts(list.size() + 1);
      const bool decimal = atDecimalComma();
      const Span whole = previous_.span;
      advance();
      if (decimal && token_.kind == TokenKind::number && !token_.afterSpace) {
        if (tooMany || spaced) refuseComma(whole, token_.span);
        const Span both{whole.start, token_.span.end};
        if (text(both).find('.') == std::string::npos) doubt = both;
      }
      spaced = spaced || token_.afterSpace;
      list.push_back({formula()});
    }
    return doubt;
  }

  int chain_ = 0;
  bool insideBars_ = false;  // then a bar after a factor closes
};

}  // namespace

SyntaxTree parseSyntax(std::string_view formula, const SyntaxOptions& options) {
  return SyntaxParser(formula, options).parse();
}

}  // namespace la
