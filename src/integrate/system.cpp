#include "integrate/system.hpp"

#include "integrate/viewed.hpp"

namespace la {
namespace {

std::vector<Expr> formulasOf(const std::vector<Watched>& watches) {
  std::vector<Expr> formulas;
  formulas.reserve(watches.size());
  for (const Watched& watch : watches) formulas.push_back(watch.formula);
  return formulas;
}

std::vector<Expr> joined(std::vector<Expr> first, const std::vector<Expr>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::vector<Expr> followedIn(const Equations& equations, const std::vector<Watched>& watches) {
  std::vector<Expr> formulas = joined(formulasOf(watches), equations.residuals);
  for (const Expr rate : equations.layout.others().of(equations.rates)) formulas.push_back(rate);
  return formulas;
}

}  // namespace

System::System(Equations derived, std::vector<Watched> watched, std::vector<Expr> switches)
    : equations(std::move(derived)),
      watches(std::move(watched)),
      bindings{std::move(switches), {}},
      steepArguments(steepArgumentsIn(followedIn(equations, watches))),
      divisors(divisorsIn(followedIn(equations, watches))) {}

std::shared_ptr<const SeriesKernel> System::series(const Zeros& zeros) const {
  if (zeros) return prunedSeries_.find(zeros, [&] { return writeSeries(*zeros); });
  if (!series_) series_ = writeSeries({});
  return series_;
}

std::shared_ptr<const SeriesKernel> System::writeSeries(std::vector<Expr> zeros) const {
  const std::vector<Expr> outputs = joined(formulasOf(watches), steepArguments);
  SeriesRequest request{equations.time, equations.state, equations.rates, {}, {}, {},
                        outputs,        equations.gauges};
  Bindings resolved = bindings;
  const std::vector<Expr>& unknowns = equations.unknowns;
  for (const Expr absent : joined(std::move(zeros), equations.absentUnknowns))
    resolved.aliases.push_back({absent, absent.graph().constant(0)});
  if (isExplicit()) {
    for (std::size_t i = 0; i < unknowns.size(); ++i)
      resolved.aliases.push_back({unknowns[i], equations.solutions[i]});
  } else {
    request.unknowns = unknowns;
    request.residuals = equations.residuals;
    request.entries = equations.entries;
    request.shape = &equations.shape;
  }
  return std::make_shared<const SeriesKernel>(writeSeriesPrograms(request, resolved));
}

const Function& System::solutions() const {
  return solutions_ ? *solutions_ : solutions_.emplace(equations.solutions, bindings);
}

const Function& System::entries() const {
  return entries_ ? *entries_ : entries_.emplace(equations.entries, bindings);
}

const Function& System::otherRates() const {
  return otherRates_ ? *otherRates_ : otherRates_.emplace(layout().others().of(equations.rates), bindings);
}

const Function& System::residuals(std::size_t order) const {
  std::optional<Function>& compiled = residuals_.at(order);
  if (compiled) return *compiled;
  std::vector<Expr> formulas = equations.residuals;
  std::vector<Expr> unknowns = equations.unknowns;
  for (std::size_t i = 0; i < order; ++i) {
    formulas = timeDerivatives(formulas);
    unknowns = timeDerivatives(unknowns);
  }
  Bindings zeroed = bindings;
  for (const Expr unknown : unknowns) zeroed.aliases.push_back({unknown, unknown.graph().constant(0)});
  return compiled.emplace(formulas, zeroed);
}

const Function& System::watchValues() const {
  return watchValues_ ? *watchValues_ : watchValues_.emplace(formulasOf(watches), bindings);
}

const Function& System::viewedValues() const {
  return viewedValues_ ? *viewedValues_ : viewedValues_.emplace(joined(steepArguments, divisors), bindings);
}

const Function& System::canonical() const {
  if (canonical_) return *canonical_;
  std::vector<Expr> formulas = equations.canonical;
  for (const Expr rate : timeDerivatives(formulas)) formulas.push_back(rate);
  for (std::size_t i = layout().others().first; i < stateSize(); ++i)
    formulas[stateSize() + i] = equations.rates[i];
  return canonical_.emplace(formulas, bindings);
}

}  // namespace la
