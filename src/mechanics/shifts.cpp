#include "mechanics/shifts.hpp"

#include "expr/calculus.hpp"
#include "expr/operators.hpp"
#include "language/membership.hpp"
#include "language/names.hpp"

namespace la {
namespace {

// A symbol of a family with one index, such as r[3]_x_dot.
struct IndexedSymbol {
  Expr expr;
  std::string family;
  std::string ending;
  long long index = 0;

  [[nodiscard]] std::string at(const std::string& place) const { return family + "[" + place + "]" + ending; }
};

using IndexedSymbols = std::unordered_map<std::uint32_t, IndexedSymbol>;

IndexedSymbols indexedSymbols(const Model& model) {
  const auto memberships = membershipsIn(model.compounds);
  IndexedSymbols all;
  for (const Symbol& symbol : model.graph->symbols()) {
    const auto [base, order] = splitDots(symbol.name);
    const bool momentum = model.formalism == Formalism::hamiltonian && base.starts_with("p_") &&
                          symbol.expr.uses(role::kVelocity | role::kUnknown);
    const auto found = memberships.find(std::string(base.substr(momentum ? 2 : 0)));
    if (found == memberships.end() || symbol.expr.uses(role::kAuxiliary)) continue;
    const auto& [whole, index, component] = found->second;
    if (index.empty() || index.find(',') != std::string::npos) continue;
    all[symbol.expr->id] = {symbol.expr, (momentum ? "p_" : "") + whole,
                            withDots(component.empty() ? "" : "_" + component, order), std::stoll(index)};
  }
  return all;
}

// A last member has no next. It becomes something that no equation holds, so that nothing with it matches.
std::vector<Replacement> shiftByOne(const Model& model, const IndexedSymbols& symbols) {
  std::unordered_map<std::string, Expr> byName;
  for (const auto& [id, symbol] : symbols) byName[symbol.at(std::to_string(symbol.index))] = symbol.expr;
  std::vector<Replacement> shift;
  shift.reserve(symbols.size());
  for (const auto& [id, symbol] : symbols) {
    const auto next = byName.find(symbol.at(std::to_string(symbol.index + 1)));
    shift.push_back({symbol.expr, next != byName.end()
                                      ? next->second
                                      : model.graph->apply(Op::atan2, model.curveVariable, symbol.expr)});
  }
  return shift;
}

// For each formula, the place of the one that it becomes under the shift; past the end if there is none.
std::vector<std::size_t> successors(const std::vector<OwnedFormula>& formulas,
                                    const std::vector<Replacement>& shift) {
  std::unordered_map<std::uint32_t, std::size_t> placeOf;
  std::vector<Expr> pairs;
  for (std::size_t i = 0; i < formulas.size(); ++i) {
    placeOf[formulas[i].owner->id] = i;
    pairs.insert(pairs.end(), {formulas[i].owner, formulas[i].formula});
  }
  const std::vector<Expr> shifted = substitute(pairs, shift);
  std::vector<std::size_t> next(formulas.size(), formulas.size());
  for (std::size_t i = 0; i < formulas.size(); ++i) {
    const auto found = placeOf.find(shifted[2 * i]->id);
    if (found != placeOf.end() && found->second != i && formulas[found->second].formula == shifted[2 * i + 1])
      next[i] = found->second;
  }
  return next;
}

std::string freeIndexName(const Model& model) {
  std::string name = "i";
  for (int count = 1; model.find(name) || model.compounds.families.contains(name); ++count)
    name = count == 1 ? "j" : "i" + std::to_string(count);
  return name;
}

Abbreviations relativeNames(const IndexedSymbols& symbols, const std::string& index, long long origin) {
  Abbreviations names;
  for (const auto& [id, symbol] : symbols) {
    const long long offset = symbol.index - origin;
    names[id] = symbol.at(offset == 0 ? index : index + (offset > 0 ? "+" : "") + std::to_string(offset));
  }
  return names;
}

}  // namespace

std::vector<ShiftedRun> shiftedRuns(const Model& model, const std::vector<OwnedFormula>& formulas) {
  const IndexedSymbols symbols = indexedSymbols(model);
  const std::vector<std::size_t> next = successors(formulas, shiftByOne(model, symbols));
  std::vector<bool> follows(formulas.size() + 1);
  for (const std::size_t place : next) follows[place] = true;
  const std::string index = freeIndexName(model);
  std::vector<ShiftedRun> runs;
  for (std::size_t first = 0; first < formulas.size(); ++first) {
    if (follows[first]) continue;
    runs.push_back({first});
    long long more = 0;
    for (std::size_t place = next[first]; place < formulas.size(); place = next[place]) ++more;
    if (more == 0) continue;
    const long long from = symbols.at(formulas[first].owner->id).index;
    runs.back().range = index + "=" + std::to_string(from) + ".." + std::to_string(from + more);
    runs.back().members = relativeNames(symbols, index, from);
  }
  return runs;
}

}  // namespace la
