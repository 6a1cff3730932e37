#include "mechanics/passage.hpp"

#include <algorithm>
#include <ranges>

#include "expr/operators.hpp"
#include "expr/simplify.hpp"
#include "language/names.hpp"
#include "mechanics/motion_formulas.hpp"

namespace la {
namespace {

// In symbols and operations: the least part that gets a name, what that must save, and the most that may
// stand in one pair of brackets.
constexpr double kLeastNamed = 5;
constexpr double kLeastSaving = 10;
constexpr double kLongestBracket = 60;
// A formula past the first size gets new names, and one past the second uses those that there are.
constexpr double kLongestPlain = 140;
constexpr double kLongestBesideNames = 30;
constexpr std::size_t kMostNames = 32;  // in one passage

// The size of a formula in which each part is written once.
double sharedSize(Expr formula) {
  double size = 0;
  for (const Expr node : reachable(formula)) size += static_cast<double>(node->operands.size());
  return size;
}

std::vector<Expr> formulasIn(const std::vector<Line>& lines) {
  std::vector<Expr> formulas;
  for (const Line& line : lines) {
    if (line.left) formulas.push_back(line.left);
    formulas.push_back(line.right);
    for (const NamedForce& force : line.forces) formulas.push_back(force.factor);
  }
  return formulas;
}

// Whether a formula is a mere multiple of it.
bool isAllOfOne(Expr node, const std::vector<Expr>& formulas) {
  return std::ranges::any_of(formulas, [&](Expr formula) {
    return formula->op == Op::sum && formula->operands.size() == 1 && formula.operand() == node;
  });
}

// How often each node is written, by id, if nothing is written of what has a name already.
std::vector<double> usesIn(const std::vector<Expr>& formulas, const std::vector<Expr>& nodes,
                           const Abbreviations& names) {
  std::vector<double> uses(nodes.back().graph().size());
  for (const Expr formula : formulas) ++uses[formula->id];
  for (const Expr node : std::views::reverse(nodes)) {
    const bool whole = std::ranges::find(formulas, node) != formulas.end();
    if (uses[node->id] == 0 || (names.contains(node->id) && !whole)) continue;
    for (const Operand& operand : node->operands) ++uses[operand.expr->id];
  }
  return uses;
}

std::string sideText(Expr side, const Abbreviations& names) {
  return side->op == Op::symbol && names.contains(side->id) ? names.at(side->id) : toText(side, names);
}

std::string rightText(const Line& line, const Abbreviations& names) {
  std::string text = line.right.is(0) && !line.forces.empty() ? "" : sideText(line.right, names);
  for (const auto& [name, factor] : line.forces) {
    const bool negative =
        sideText(factor, names).starts_with('-') && !sideText(-factor, names).starts_with('-');
    const Expr size = negative ? -factor : factor;
    const bool bracketed = size->op == Op::sum && (size->operands.size() > 1 || size->value != 0);
    text += text.empty() ? (negative ? "-" : "") : (negative ? " - " : " + ");
    if (!size.is(1)) text += (bracketed ? "(" + sideText(size, names) + ")" : sideText(size, names)) + "*";
    text += name;
  }
  return text;
}

}  // namespace

Expr mostReadable(std::initializer_list<Expr> forms) {
  if (writtenSize(*forms.begin()) <= kReadableLine) return *forms.begin();
  return std::ranges::min(forms, {}, sharedSize);
}

Expr tidy(Expr formula) {
  const Expr grouped = groupLikeTerms(formula);
  // Grouping is what shows sin^2 + cos^2 to be 1, so it may cost a little length.
  return writtenSize(grouped) <= 1.5 * writtenSize(formula) ? mostReadable({grouped, formula}) : formula;
}

PassageWriter::PassageWriter(const Model& model) : model_(model), names_(frictionForceNames(model)) {
  for (const auto& [quantity, formula] : model.definitions) {
    if (!formula->operands.empty()) own_.emplace(formula->id, quantity.name);
  }
}

PassageWriter::Plan PassageWriter::planFor(const std::vector<Line>& lines) const {
  const std::vector<Expr> formulas = formulasIn(lines);
  Plan plan;
  for (const Expr formula : formulas) {
    const double size = writtenSize(formula);
    plan.abbreviates = plan.abbreviates || size > kLongestPlain ||
                       (size > kLongestBesideNames && count_ > 0 && writtenSize(formula, names_) < size);
    plan.size += size;
  }
  if (!plan.abbreviates) return plan;

  plan.size = 0;
  const std::vector<Expr> nodes = reachable(formulas);
  const std::vector<double> uses = usesIn(formulas, nodes, names_);
  std::vector<double> sizes(uses.size(), 1);
  for (const Expr node : nodes) {
    if (uses[node->id] == 0) continue;
    const bool whole = std::ranges::find(formulas, node) != formulas.end();
    if (names_.contains(node->id) && !whole) continue;
    double size = node->op == Op::symbol && node.graph().symbolOf(node).source ? writtenSize(node) : 1;
    for (const Operand& operand : node->operands) size += sizes[operand.expr->id];
    const bool saves = size >= kLeastNamed && (uses[node->id] - 1) * (size - 1) >= kLeastSaving;
    const bool crowds = node->op == Op::sum && size > kLongestBracket && !isAllOfOne(node, formulas);
    const bool named = !whole && node->op != Op::symbol && (saves || crowds || own_.contains(node->id));
    if (named) plan.named.push_back(node);
    if (named || whole) plan.size += size;
    if (!named) sizes[node->id] = size;
  }
  return plan;
}

bool PassageWriter::fits(const std::vector<Line>& lines) const {
  const Plan plan = planFor(lines);
  return plan.size <= kReadablePassage && plan.named.size() <= kMostNames;
}

std::string PassageWriter::nameFor(Expr part) {
  if (own_.contains(part->id)) return own_.at(part->id);
  for (;;) {
    std::string name = "w" + std::to_string(++count_);
    if (!model_.find(name) && model_.compounds.componentsOf(name).empty()) return name;
  }
}

Passage PassageWriter::write(std::string title, const std::vector<Line>& lines, std::string note) {
  const Plan plan = planFor(lines);
  for (const Expr part : plan.named) names_[part->id] = nameFor(part);
  const Abbreviations names = plan.abbreviates ? names_ : frictionForceNames(model_);
  Passage passage{std::move(title), {}, std::move(note), {}, plan.named.size()};
  passage.equations.reserve(lines.size() + plan.named.size());
  for (const Line& line : lines)
    passage.equations.push_back((line.left ? toText(line.left, names) : line.name) + " = " +
                                rightText(line, names));
  for (const Expr part : plan.named)
    passage.equations.push_back(names.at(part->id) + " = " + toText(part, names));
  return passage;
}

Passage PassageWriter::writeIfFits(std::string title, const std::vector<Line>& lines, std::string note) {
  if (fits(lines)) return write(std::move(title), lines, std::move(note));
  return {std::move(title), {}, "Written out, this would fill pages."};
}

}  // namespace la
