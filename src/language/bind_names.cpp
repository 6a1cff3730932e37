// Names, the members of families, and their indices.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>

#include "language/binder.hpp"
#include "language/lexer.hpp"
#include "language/names.hpp"
#include "language/parser.hpp"
#include "language/suggest.hpp"

namespace la {
namespace {

constexpr double kLargestIndex = 1e9;
// Lets 0.3/0.1 be an index.
constexpr double kIndexRounding = 1e-12;

std::string joinedIndices(const std::vector<double>& indices, std::string_view between,
                          std::string_view minus) {
  std::string joined;
  for (const double index : indices) {
    if (!joined.empty()) joined += between;
    if (index < 0) joined += minus;
    joined += std::to_string(static_cast<int>(std::abs(index)));
  }
  return joined;
}

}  // namespace

const Binder::Local* Binder::local(std::string_view name) const {
  for (const Local& next : std::views::reverse(locals_)) {
    if (next.name == name) return &next;
  }
  return nullptr;
}

// A derivative or an energy is costly to derive, and may be named many times.
Meaning Binder::meaningOf(const std::string& name) {
  if (name == "pi") return {graph_.constant(std::numbers::pi), NameKind::parameter};
  if (name == "deg") return {graph_.constant(std::numbers::pi / 180), NameKind::parameter};
  const auto known = meanings_.find(name);
  return known != meanings_.end() ? known->second : meanings_[name] = scope_.find(name);
}

Binder::Found Binder::lookUp(const std::string& name) {
  const auto [base, order] = splitDots(name);
  if (const Local* own = local(base)) {
    Tuple value = own->value;
    for (int i = 0; i < order; ++i) value = rateOf(value);
    return {value};
  }
  const Local* whole = componentIn(base) < 3 ? local(wholeOf(base)) : nullptr;
  if (whole != nullptr && whole->value.size() != 1) {
    if (const Found found = lookUpComponent(name); found.value) return found;
  }
  std::vector<std::string> parts = scope_.compounds->componentsOf(name);
  if (parts.empty()) parts.push_back(name);
  Found found;
  Tuple value;
  for (const std::string& part : parts) {
    const Meaning meaning = meaningOf(part);
    if (meaning.kind == NameKind::pending) found.value = Tuple();
    if (meaning.expr) value.append(meaning.expr);
    found.kind = meaning.kind;
  }
  if (value.size() == parts.size()) found.value = value;
  return found.value || componentIn(base) == 3 ? found : lookUpComponent(name);
}

// The r_x of an argument r, or of a vector whose components have other names.
Binder::Found Binder::lookUpComponent(const std::string& name) {
  const auto [base, order] = splitDots(name);
  const std::string whole = wholeOf(base);
  if (local(whole) == nullptr && !scope_.compounds->vectors.contains(whole)) return {};
  const std::optional<Tuple> vector = lookUp(withDots(whole, order)).value;
  if (!vector || !vector->isKnown()) return {vector};
  if (!vector->isZero() && (!vector->isVector() || componentIn(base) >= vector->size())) return {};
  return {(*vector)[componentIn(base)]};
}

Tuple Binder::bindName(const SyntaxNode& node) {
  if (const std::optional<Tuple> value = lookUp(node.name).value) return *value;
  refuseUnknown(node);
}

void Binder::refuseUnknown(const SyntaxNode& node) {
  const auto [view, order] = splitDots(node.name);
  const std::string base(view);
  const Compounds& compounds = *scope_.compounds;
  if (const OwnFunction* function = compounds.function(base))
    fail(node.span,
         base + " is a function: give its argument, as in " + base + "(" + function->arguments[0] + ")");
  if (compounds.families.contains(base))
    fail(node.span, base + " is a family: name a member, as in " + base + "[1], or add them up with sum");
  if (componentIn(base) < 3 && compounds.vectors.contains(wholeOf(base)))
    fail(node.span, wholeOf(base) + " is a vector in the plane, so it has no component " + base);
  const std::vector<std::string> known = scope_.names();
  const auto [problem, list] = explainUnknownName(node.name, known, node.beforeBracket);
  ScenarioError error = formulaError(formula_.text, node.span, problem + list);
  error.code = ErrorCode::unknownName;
  if (!list.empty()) error.brief = problem;
  if (!syntaxIn(scope_, Grammar::formula).isDeclared(base)) {
    error.unknownName = base;
    error.unknownOrder = order;
  }
  throw ScenarioError(error);
}

// The r of r[i], r'[i] and r_x[i].
std::string Binder::familyOf(const SyntaxNode& member) const {
  std::string base(splitDots(child(member).name).base);
  const Compounds::Parts& families = scope_.compounds->families;
  const bool component =
      !families.contains(base) && componentIn(base) < 3 && families.contains(wholeOf(base));
  return component ? wholeOf(base) : base;
}

std::string Binder::memberName(const SyntaxNode& member, const std::vector<double>& indices) const {
  const auto [before, dotsBefore] = splitDots(child(member).name);
  const auto [after, dotsAfter] = splitDots(member.name);
  std::string name(before);
  name.insert(familyOf(member).size(), joinedIndices(indices, "_", "_m"));
  return withDots(name.append(after), dotsBefore + dotsAfter);
}

Tuple Binder::bindMember(const SyntaxNode& node) {
  std::vector<double> indices;
  try {
    if (!forEachIndex(node, 1, [&](const std::vector<double>& values) { indices = values; })) return {};
  } catch (const ScenarioError&) {
    // As in l[1 - cos(x)], which is a product once l is declared.
    if (!scope_.compounds->families.contains(familyOf(node)) && !lookUp(memberName(node, {1})).value)
      refuseUnknown(child(node));
    throw;
  }
  if (const std::optional<Tuple> value = lookUp(memberName(node, indices)).value) return *value;
  refuseMember(node, indices);
}

void Binder::refuseMember(const SyntaxNode& node, const std::vector<double>& indices) {
  const std::string family = familyOf(node);
  const auto declared = scope_.compounds->families.find(family);
  const bool known = declared != scope_.compounds->families.end();
  if (!known && !lookUp(memberName(node, {1})).value) refuseUnknown(child(node));
  const std::string suffix(splitDots(node.name).base);
  std::string reason =
      child(node).name + "[" + joinedIndices(indices, ", ", "-") + "]" + suffix + " does not exist";
  for (const Local& index : locals_) {
    if (index.isIndex) reason += ", for " + index.name + " = " + roughly(index.value[0]->value, 10);
  }
  if (known)
    reason += ": " + family + " has " + (declared->second.empty() ? "no members" : listOf(declared->second));
  throw MissingMember(formulaError(formula_.text, node.span, reason));
}

double Binder::valueNow(Expr formula, Span span) const {
  if (formula.isConstant()) return formula->value;
  if (formula->roles != role::kParameter || !scope_.indexValue)
    fail(span, text(span) + " cannot be an index, which may use only parameters and other indices");
  return scope_.indexValue(formula);
}

std::optional<double> Binder::wholeNumber(Index node) {
  const Tuple value = bindTree(node);
  if (!value.isKnown()) return {};
  const Span span = tree_[node].span;
  if (value.isVector()) fail(span, text(span) + " is a vector, so it cannot be an index");
  const double index = valueNow(value[0], span);
  const double whole = std::round(index);
  if (!(std::abs(index - whole) <= kIndexRounding * std::abs(whole)))
    fail(span, "an index must be a whole number, but " + text(span) + " is " + roughly(index, 15));
  if (std::abs(whole) > kLargestIndex)
    fail(span,
         text(span) + " is " + roughly(whole) + ", past the limit on an index of " + roughly(kLargestIndex));
  return whole;
}

bool Binder::forEachIndex(const SyntaxNode& node, std::size_t first, const Visit& visit) {
  std::vector<double> indices;
  const std::size_t outer = locals_.size();
  try {
    return forEachIndex(node, first, indices, visit);
  } catch (const ScenarioError&) {
    locals_.resize(outer);
    throw;
  }
}

bool Binder::forEachIndex(const SyntaxNode& node, std::size_t next, std::vector<double>& indices,
                          const Visit& visit) {
  if (next == node.children.size()) {
    visit(indices);
    return true;
  }
  const SyntaxNode& range = child(node, next);
  const bool lone = range.kind != SyntaxKind::range;
  const std::optional<double> from = wholeNumber(lone ? node.children[next].node : range.children[0].node);
  const std::optional<double> to = lone ? from : wholeNumber(range.children[1].node);
  if (!from || !to) return false;
  const double count = *to - *from + 1;
  if (count > kMaxRange) {
    fail(range.span, "the range " + text(range.span) + " has " + roughly(count, 10) +
                         " members, and the limit is " + roughly(kMaxRange, 10));
  }
  const bool named = !lone && !range.name.empty();
  bool known = true;
  for (int i = 0; i < count && known; ++i) {
    spendEffort(1);
    indices.push_back(*from + i);
    if (named) locals_.push_back({range.name, graph_.constant(indices.back()), true});
    known = forEachIndex(node, next + 1, indices, visit);
    if (named) locals_.pop_back();
    indices.pop_back();
  }
  return known;
}

}  // namespace la
