#include "language/families.hpp"

#include <algorithm>

#include "language/binder.hpp"
#include "language/lexer.hpp"
#include "language/names.hpp"
#include "language/parser.hpp"
#include "language/unicode.hpp"

namespace la {
namespace {

Members enumerate(std::string_view text, const Scope& scope, Grammar grammar) {
  const ParsedFormula parsed{std::string(text), "", parseSyntax(text, syntaxIn(scope, grammar))};
  const SyntaxNode& root = parsed.tree.back();
  const std::size_t first = grammar == Grammar::key ? 1 : 0;
  Binder binder(parsed, scope);
  Members members;
  if (first == 1) members.family = splitDots(parsed.tree[root.children[0].node].name).base;
  for (const SyntaxChild& next : root.children)
    members.isRange = members.isRange || parsed.tree[next.node].kind == SyntaxKind::range;
  binder.forEachIndex(root, first, [&](const std::vector<double>& values) {
    if (members.list.size() == kMaxMembers) {
      throw formulaError(
          text, root.span,
          inQuotes(text) + " has more members than the limit of " + std::to_string(kMaxMembers));
    }
    Member member{first == 1 ? binder.memberName(root, values) : "", scope.indices};
    for (std::size_t i = 0; i < values.size(); ++i) {
      const SyntaxNode& range = parsed.tree[root.children[first + i].node];
      if (range.kind == SyntaxKind::range && !range.name.empty())
        member.indices.push_back({range.name, values[i]});
    }
    members.list.push_back(std::move(member));
  });
  return members;
}

}  // namespace

Members membersOf(std::string_view key, const Scope& scope) { return enumerate(key, scope, Grammar::key); }

Members combinationsOf(std::string_view ranges, const Scope& scope) {
  return enumerate(ranges, scope, Grammar::ranges);
}

bool isSignature(std::string_view key) { return key.find('(') < key.find('['); }

OwnFunction readSignature(std::string_view key) {
  Lexer lexer(key);
  const auto refuse = [&](const std::string& reason) {
    throw ScenarioError("", inQuotes(key) + " is not a function's name and arguments: " + reason);
  };
  const auto nextName = [&] {
    const Token token = lexer.next();
    if (token.kind != TokenKind::name || splitDots(token.name).order > 0)
      refuse("write them as in U(r) or V(x, y)");
    return token.name;
  };
  OwnFunction function;
  function.name = nextName();
  char32_t mark = lexer.next().mark;
  for (char32_t opening = '('; mark == opening; opening = ',', mark = lexer.next().mark) {
    const std::string argument = nextName();
    if (std::count(function.arguments.begin(), function.arguments.end(), argument) > 0)
      refuse(argument + " is there twice");
    function.arguments.push_back(argument);
  }
  if (mark != ')' || function.arguments.empty() || lexer.next().kind != TokenKind::end)
    refuse("write them as in U(r) or V(x, y)");
  return function;
}

}  // namespace la
