#include "analysis/forces/trials.hpp"

#include <algorithm>
#include <cmath>

#include "expr/calculus.hpp"
#include "expr/operators.hpp"
#include "kernel/function.hpp"
#include "mechanics/scales.hpp"

namespace la::forces {
namespace {

constexpr std::size_t kTrialCount = 6;
constexpr std::size_t kTrialAttempts = 40;
constexpr double kTrialSpread = 0.4;
constexpr double kParameterSpread = 0.02;
constexpr std::size_t kMostTerms = 20'000;

// The place of the factor over which a product is multiplied out.
std::optional<std::size_t> openFactor(Expr product, std::span<const Expr> masses) {
  const std::vector<Operand>& factors = product->operands;
  const auto varying =
      std::ranges::count_if(factors, [](const Operand& factor) { return factor.expr.uses(role::kVarying); });
  for (std::size_t i = 0; i < factors.size(); ++i) {
    const Expr factor = factors[i].expr;
    if (factor->op != Op::sum || factors[i].weight != 1) continue;
    const bool ofState = factor.uses(role::kVarying & ~role::kTime);
    if ((ofState ? varying == 1 : factor.uses(role::kTime)) || dependsOnAny(factor, masses)) return i;
  }
  return {};
}

}  // namespace

TrialStates::TrialStates(const Model& model, const Snapshot& start) : positions_(model.positions()) {
  const Scales scales = scalesOf(model, start);
  const std::vector<Expr> state = model.state();
  const std::vector<Expr> rates = model.formalism == Formalism::hamiltonian
                                      ? gradient(model.function, model.momenta())
                                      : std::vector<Expr>{};
  reach_ = scales.state;
  std::size_t draw = 0;
  Snapshot moved = start;
  for (const Parameter& own : model.parameters) {
    const double change = kParameterSpread * (1 + scattered(draw++) / 2);
    moved[own.symbol] = start[own.symbol] == 0 ? change : start[own.symbol] * (1 + change);
  }
  // Formulas may exist only near the start, so each failure draws the states in.
  double spread = kTrialSpread;
  for (std::size_t attempt = 0; attempt < kTrialAttempts && size() < kTrialCount; ++attempt) {
    Snapshot actual = start;
    Snapshot generic = moved;
    for (std::size_t i = 0; i < state.size(); ++i)
      generic[state[i]] = actual[state[i]] += spread * scales.state[i] * scattered(draw++);
    generic[model.time] = actual[model.time] += spread * scales.time * (1 + scattered(draw++));
    if (!std::isfinite(evaluate(model.function, actual) + evaluate(model.function, generic))) {
      spread *= 0.8;
      continue;
    }
    for (std::size_t j = 0; j < rates.size(); ++j) {
      actual[model.coordinates[j].velocity] = evaluate(rates[j], actual);
      generic[model.coordinates[j].velocity] = evaluate(rates[j], generic);
    }
    actual_.push_back(std::move(actual));
    generic_.push_back(std::move(generic));
  }
}

double TrialStates::parameter(Expr formula, Values values) const {
  return evaluate(formula, (values == Values::generic ? generic_ : actual_).at(0));
}

Matrix TrialStates::of(std::span<const Expr> formulas, Values values) const {
  Matrix table(size(), formulas.size());
  if (std::ranges::all_of(formulas, [](Expr formula) { return formula.is(0); })) return table;
  const Function function(formulas);
  for (std::size_t k = 0; k < size(); ++k)
    function.evaluate((values == Values::generic ? generic_ : actual_)[k], &table(k, 0));
  return table;
}

Vector TrialStates::weighed(std::span<const Expr> parts, Values values) const {
  Vector all = of(parts, values).values;
  for (std::size_t i = 0; i < all.size(); ++i) all[i] *= reach_[i % parts.size()];
  return all;
}

Vector TrialStates::slopes(Expr formula, Values values) const {
  return weighed(gradient(formula, positions_), values);
}

// To rounding, as a start that is all but at rest may have a reach far below the lengths in the scene.
bool TrialStates::isFixed(std::span<const Expr> formulas) const {
  if (formulas.empty() || size() == 0) return true;
  const Function function(formulas);
  const Snapshot exact(formulas[0].graph());
  const Vector first = function(generic_[0]);
  const double firstNoise = norm(function.errors(generic_[0], exact));
  return std::ranges::all_of(generic_, [&](const Snapshot& state) {
    Vector change = function(state);
    addScaled(change, -1, first);
    return norm(change) <= kIdentityNoiseMargin * (firstNoise + norm(function.errors(state, exact)));
  });
}

bool agree(std::span<const double> a, std::span<const double> b) {
  Vector difference(a.begin(), a.end());
  addScaled(difference, -1, b);
  return allFinite(difference) && norm(difference) <= kSameShare * std::max(norm(a), norm(b));
}

bool agree(double a, double b) { return agree({&a, 1}, {&b, 1}); }

std::optional<double> proportion(std::span<const double> a, std::span<const double> b) {
  const double factor = dot(a, b) / dot(b, b);
  Vector multiple(b.size());
  addScaled(multiple, factor, b);
  return agree(a, multiple) ? std::optional(factor) : std::nullopt;
}

std::vector<Expr> termsOf(Expr formula, std::span<const Expr> masses) {
  Graph& graph = formula.graph();
  std::vector<Expr> terms;
  std::vector<Operand> pending{{formula}};
  while (!pending.empty()) {
    const auto [next, weight] = pending.back();
    pending.pop_back();
    const bool room = terms.size() + pending.size() < kMostTerms;
    const auto open = room && next->op == Op::product ? openFactor(next, masses) : std::nullopt;
    if (next->op == Op::sum) {
      for (const Operand& term : next->operands) pending.push_back({term.expr, weight * term.weight});
      if (next->value != 0) terms.push_back(graph.constant(weight * next->value));
    } else if (open) {
      const Expr sum = next.operand(*open);
      std::vector<Operand> others = next->operands;
      others.erase(others.begin() + static_cast<std::ptrdiff_t>(*open));
      const Expr rest = graph.product(others);
      for (const Operand& term : sum->operands) pending.push_back({rest * term.expr, weight * term.weight});
      if (sum->value != 0) pending.push_back({rest, weight * sum->value});
    } else if (!next.is(0)) {
      terms.push_back(weight * next);
    }
  }
  std::ranges::reverse(terms);
  return terms;
}

Expr sumOf(const Model& model, std::span<const Expr> terms) {
  std::vector<Operand> operands;
  operands.reserve(terms.size());
  for (const Expr term : terms) operands.push_back({term});
  return model.graph->sum(operands);
}

bool dependsOnAny(Expr formula, std::span<const Expr> symbols) {
  return std::ranges::any_of(symbols, [&](Expr symbol) { return dependsOn(formula, symbol); });
}

}  // namespace la::forces
