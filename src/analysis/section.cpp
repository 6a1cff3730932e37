#include "analysis/section.hpp"

#include <algorithm>
#include <cmath>

#include "expr/error.hpp"
#include "expr/operators.hpp"
#include "mechanics/turning.hpp"
#include "simulation/run.hpp"

namespace la {
namespace {

// Whether a formula is a sum of periodic angles, each taken once, and of what stays constant.
bool turnsWithAngles(const Model& model, Expr formula) {
  // A built-in's angles may be found from other coordinates.
  for (const StartName& start : model.startNames) {
    const Expr angle = model.find(start.quantity.name);
    if (start.quantity.unit != "rad" || !angle || angle->op == Op::symbol) continue;
    if (!(formula - angle).uses(role::kVarying) || !(formula + angle).uses(role::kVarying)) return true;
  }
  const Turning turning(model);
  const auto keepsTurns = [&](const Operand& term) {
    if (!term.expr.uses(role::kVarying)) return true;
    return std::abs(term.weight) == 1 &&
           std::any_of(model.coordinates.begin(), model.coordinates.end(), [&](const Coordinate& coordinate) {
             return coordinate.position == term.expr && turning.isPeriodic(coordinate);
           });
  };
  if (formula->op != Op::sum) return keepsTurns({formula});
  return std::all_of(formula->operands.begin(), formula->operands.end(), keepsTurns);
}

}  // namespace

// tan(f/2) is zero at each whole turn of f, and rises there when f does. Its poles are no crossings.
Scenario watchingSection(Scenario scenario, const Section& section) {
  if (section.period) return scenario;
  NamedEvent& event = scenario.events.emplace_back(section.event);
  if (section.everyTurn && event.kind == EventKind::crossing && turnsWithAngles(*scenario.model, event.when))
    event.when = tan(event.when / 2);
  return scenario;
}

Crossings::Crossings(const Scenario& scenario, SystemCache& systems, const Section& section,
                     const std::vector<Expr>& formulas, double from)
    : walk_(watchingSection(scenario, section), systems, formulas), from_(from), columns_(formulas.size()) {
  if (!section.period) return;
  period_ = evaluate(section.period, scenario.parameters);
  if (!(period_ > 0) || !std::isfinite(period_))
    throw ScenarioError("period", "this must be a positive time, but is " + roughly(period_));
  const double rows = std::min(scenario.duration / period_, 2.0 * kMaxValues);
  checkRowCount("period", static_cast<std::size_t>(rows), formulas.size());
}

// A duration of a whole number of periods includes the last, however the two were rounded.
double Crossings::nextStrobe() const {
  const double t = (strobes_ + 1) * period_;
  return t <= walk_.duration() * (1 + 8 * kEpsilon) ? std::min(t, walk_.duration()) : t;
}

void Crossings::record(double t) {
  if (t < from_) return;
  const Vector& row = walk_.read(t);
  for (std::size_t i = 0; i < row.size(); ++i) columns_[i].push_back(row[i]);
}

void Crossings::work() {
  walk_.step();
  if (period_ > 0) {
    for (; walk_.passed(nextStrobe()); ++strobes_) record(nextStrobe());
    return;
  }
  for (const double t : walk_.timesOf(walk_.simulation().scenario().events.size() - 1)) record(t);
  if (columns_[0].size() * columns_.size() > kMaxValues)
    walk_.simulation().stop("its crossings reached the limit of " + std::to_string(kMaxValues) + " values");
}

}  // namespace la
