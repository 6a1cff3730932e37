#include "mechanics/typed_equations.hpp"

#include <algorithm>
#include <limits>

#include "expr/calculus.hpp"
#include "expr/error.hpp"
#include "mechanics/model.hpp"

namespace la {
namespace {

constexpr auto kUnmatched = std::numeric_limits<std::size_t>::max();
constexpr std::size_t kMostListed = 6;
constexpr const char* kEquationsField = "model.equations";

const std::string& symbolName(Expr symbol) { return symbol.graph().symbolOf(symbol).name; }

std::string listedNames(std::span<const Expr> symbols) {
  std::string names;
  for (const Expr symbol : symbols.first(std::min(symbols.size(), kMostListed)))
    names += (names.empty() ? "" : ", ") + symbolName(symbol);
  return symbols.size() > kMostListed ? names + ", ..." : names;
}

void checkCount(const Model& model, const std::vector<Expr>& unknowns) {
  const std::size_t given = model.equations.size();
  if (given == unknowns.size()) return;
  if (unknowns.empty()) {
    throw ScenarioError(kEquationsField,
                        "the coordinates already follow from the Lagrangian or Hamiltonian, and there are no "
                        "states. Declare the states, or keep only one of the two");
  }
  throw ScenarioError(kEquationsField,
                      std::string("there are too ") + (given < unknowns.size() ? "few" : "many") +
                          " equations: " + std::to_string(given) + " for the " +
                          std::to_string(unknowns.size()) + " to be found (" + listedNames(unknowns) +
                          "). A vector counts once for each component");
}

// Whether a node is linear in the unknowns, given that its operands are.
bool keepsLinear(Expr node) {
  if (node->op == Op::symbol || node->op == Op::sum) return true;
  if (node->op == Op::gate) return !node.operand().uses(role::kUnknown);
  if (node->op != Op::product) return false;
  double degree = 0;
  for (const auto [factor, exponent] : node->operands) {
    if (factor.uses(role::kUnknown)) degree += exponent > 0 ? exponent : 2;
  }
  return degree == 1;
}

// Kuhn's method: each equation takes a free unknown, or one whose equation can take another. If that fails,
// the matrix is singular whatever its values.
class Matching {
 public:
  explicit Matching(std::vector<std::vector<std::size_t>> contents)
      : contents_(std::move(contents)), equationOf_(contents_.size(), kUnmatched) {
    for (std::size_t equation = 0; equation < contents_.size(); ++equation) {
      tried_.assign(contents_.size(), false);
      place(equation);
    }
  }

  [[nodiscard]] std::size_t equationOf(std::size_t unknown) const { return equationOf_[unknown]; }

 private:
  bool place(std::size_t equation) {
    for (const bool displacing : {false, true}) {
      for (const std::size_t unknown : contents_[equation]) {
        if (equationOf_[unknown] != kUnmatched) {
          if (!displacing || tried_[unknown]) continue;
          tried_[unknown] = true;
          if (!place(equationOf_[unknown])) continue;
        }
        equationOf_[unknown] = equation;
        return true;
      }
    }
    return false;
  }

  std::vector<std::vector<std::size_t>> contents_;
  std::vector<std::size_t> equationOf_;
  std::vector<bool> tried_;
};

std::vector<std::size_t> contentsOf(const TypedEquation& equation, const std::vector<Expr>& unknowns) {
  const std::vector<Expr> coefficients = gradient(equation.residual, unknowns);
  std::vector<std::size_t> contents;
  for (std::size_t i = 0; i < coefficients.size(); ++i) {
    if (!coefficients[i].is(0)) contents.push_back(i);
  }
  if (!contents.empty()) return contents;
  throw ScenarioError(equation.field, "this has none of the highest derivatives (" + listedNames(unknowns) +
                                          "). A quantity that is given outright belongs in definitions, and "
                                          "one of first order in states");
}

// A state that follows an acceleration jumps in an impact, by its coefficient times the velocity's jump.
void checkJumps(const Model& model, const std::vector<Expr>& all) {
  const std::vector<Expr> accelerations = timeDerivatives(model.velocities());
  const auto any = [](Expr formula, const std::vector<Expr>& symbols, auto test) {
    return std::ranges::any_of(gradient(formula, symbols), test);
  };
  const auto jumps = [&](const TypedEquation& equation) {
    return any(equation.residual, accelerations, [](Expr slope) { return !slope.is(0); });
  };
  if (std::ranges::none_of(model.equations, jumps)) return;
  for (const auto& [residual, field] : model.equations) {
    if (!any(residual, all, [](Expr slope) { return slope.uses(role::kVelocity | role::kState); })) continue;
    throw ScenarioError(field,
                        "a state that follows an acceleration jumps in an impact, so with contacts the "
                        "coefficients of the highest derivatives may use only positions and t");
  }
}

}  // namespace

std::vector<Expr> highestDerivatives(const Model& model) {
  const std::vector<Expr> driven = model.driven();
  return timeDerivatives(std::span(driven).subspan(model.hasFunction ? model.coordinates.size() : 0));
}

void requireLinearIn(Expr formula, std::span<const Expr> unknowns, const std::string& field) {
  for (const Expr node : reachable(formula)) {
    if (!node.uses(role::kUnknown | role::kUnknownRate)) continue;
    if (node->op == Op::symbol && std::ranges::find(unknowns, node) == unknowns.end()) {
      throw ScenarioError(field, symbolName(node) + " is past the highest derivatives (" +
                                     listedNames(unknowns) +
                                     "). For a higher order, make the lower derivative a state");
    }
    if (keepsLinear(node)) continue;
    std::vector<Expr> inside = reachable(node);
    std::erase_if(inside, [](Expr part) { return part->op != Op::symbol || !part.uses(role::kUnknown); });
    throw ScenarioError(field, "this must be linear in the highest derivatives, and is not in " +
                                   listedNames(inside) + ": solve it for them");
  }
}

void arrangeEquations(Model& model) {
  const std::vector<Expr> unknowns = highestDerivatives(model);
  checkCount(model, unknowns);
  if (unknowns.empty()) return;
  // A Hamiltonian's velocities are formulas of its momenta, so an equation may use them as it likes.
  std::vector<Replacement> velocities;
  if (model.formalism == Formalism::hamiltonian) {
    const std::vector<Expr> rates = gradient(model.function, model.momenta());
    for (std::size_t i = 0; i < rates.size(); ++i)
      velocities.push_back({model.coordinates[i].velocity, rates[i]});
  }
  const std::vector<Expr> all = timeDerivatives(model.driven());
  std::vector<std::vector<std::size_t>> contents;
  contents.reserve(unknowns.size());
  for (TypedEquation& equation : model.equations) {
    equation.residual = substitute(equation.residual, velocities);
    requireLinearIn(equation.residual, all, equation.field);
    contents.push_back(contentsOf(equation, unknowns));
  }
  if (!model.contacts.empty()) checkJumps(model, all);

  const Matching matching(std::move(contents));
  std::vector<TypedEquation> arranged;
  arranged.reserve(unknowns.size());
  for (std::size_t i = 0; i < unknowns.size(); ++i) {
    if (matching.equationOf(i) == kUnmatched) {
      throw ScenarioError(kEquationsField,
                          "the equations are singular: none is left to determine " + symbolName(unknowns[i]));
    }
    arranged.push_back(model.equations[matching.equationOf(i)]);
  }
  model.equations = std::move(arranged);
}

}  // namespace la
