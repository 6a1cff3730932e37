#include "analysis/walk.hpp"

#include "expr/error.hpp"
#include "simulation/run.hpp"

namespace la {

Walk::Walk(const Scenario& scenario, SystemCache& systems, const std::vector<Expr>& formulas)
    : simulation_(scenario, systems.dynamicsFor(scenario)),
      probe_(simulation_.dynamics()->probe(formulas)),
      row_(formulas.size()) {}

void Walk::step() {
  // Those of the very start are kept, to be seen with the first step's.
  if (simulation_.cursor().steps > 0) simulation_.events.clear();
  advanceWithinLimits(simulation_);
}

const Vector& Walk::read(double t) {
  probe_->evaluate(simulation_.snapshotAt(t, *probe_), row_.data());
  return row_;
}

Vector Walk::timesOf(std::size_t event) const {
  Vector times;
  for (const Event& happened : simulation_.events) {
    if (happened.kind == EventKind::crossing && happened.index == event && happened.t <= duration())
      times.push_back(happened.t);
  }
  return times;
}

Outcome Walk::outcome() const {
  Outcome outcome;
  if (simulation_.time() < duration()) outcome.stopped = simulation_.stopped();
  for (const Warning& warning : simulation_.warnings) {
    if (warning.t <= duration()) outcome.warnings.push_back(warning.text);
  }
  return outcome;
}

std::string Walk::missedStops() const {
  std::string names;
  if (simulation_.ended() && simulation_.time() <= duration()) return names;
  for (const NamedEvent& event : simulation_.scenario().events) {
    if (event.stop) names += (names.empty() ? "" : " or ") + event.name;
  }
  return names;
}

Recording::Recording(const Scenario& scenario, SystemCache& systems, const std::vector<Expr>& formulas,
                     std::size_t samples, double from)
    : walk_(scenario, systems, formulas), samples_(samples), from_(from), columns_(formulas.size()) {
  checkRowCount("samples", samples, formulas.size());
}

double Recording::timeOf(std::size_t row) const {
  if (row + 1 == samples_) return walk_.duration();
  return from_ + (walk_.duration() - from_) * static_cast<double>(row) / static_cast<double>(samples_ - 1);
}

void Recording::work() {
  walk_.step();
  while (times_.size() < samples_ && walk_.passed(timeOf(times_.size()))) {
    times_.push_back(timeOf(times_.size()));
    const Vector& row = walk_.read(times_.back());
    for (std::size_t i = 0; i < row.size(); ++i) columns_[i].push_back(row[i]);
  }
}

double transientOf(Expr skip, const Scenario& scenario) {
  const double length = skip ? evaluate(skip, scenario.parameters) : 0;
  if (length >= 0 && length < scenario.duration) return length;
  throw ScenarioError("skip", "this must be from 0 to below the duration of " + roughly(scenario.duration) +
                                  ", but is " + roughly(length));
}

}  // namespace la
