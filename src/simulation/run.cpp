#include "simulation/run.hpp"

#include <algorithm>

#include "expr/error.hpp"

namespace la {
namespace {

void checkRequest(const RunRequest& request, double duration) {
  if (!request.times) return checkRowCount("samples", request.samples, request.columns.size());
  checkRowCount("times", request.times->size(), request.columns.size());
  for (const double t : *request.times) {
    if (t >= 0 && t <= duration) continue;
    throw ScenarioError("times",
                        roughly(t, 17) + " is not within the duration, from 0 to " + roughly(duration, 17));
  }
}

Vector evenlySpaced(std::size_t count, double end) {
  Vector times(count);
  for (std::size_t i = 1; i < count; ++i) {
    times[i] = i + 1 == count ? end : end * static_cast<double>(i) / static_cast<double>(count - 1);
  }
  return times;
}

void takeOutcome(Simulation& simulation, RunResult& result) {
  const double duration = simulation.scenario().duration;
  result.end = std::min(duration, simulation.time());
  result.steps = simulation.cursor().steps;
  if (simulation.time() < duration) result.stopped = simulation.stopped();
  result.events = std::move(simulation.events);
  std::erase_if(result.events, [&](const Event& event) { return event.t > result.end; });
  for (Warning& warning : simulation.warnings) {
    if (warning.t <= result.end) result.warnings.push_back(std::move(warning.text));
  }
}

RunResult runTo(const Scenario& scenario, SystemCache& systems, const std::vector<Expr>& columns,
                const Vector& times, bool endsWithRow) {
  Simulation simulation(scenario, systems.dynamicsFor(scenario));
  const std::shared_ptr<const Probe> probe = simulation.dynamics()->probe(columns);
  std::vector<std::size_t> order = firstIndices(times.size());
  std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return times[a] < times[b]; });

  RunResult result;
  result.columns.assign(columns.size(), Vector(times.size()));
  Vector row(columns.size());
  std::size_t next = 0;
  for (bool going = true; going;) {
    if (!simulation.ended())
      advanceWithinLimits(simulation, next < order.size() ? times[order[next]] : scenario.duration);
    going = !simulation.ended() && simulation.time() <= scenario.duration;
    // A row at the step's end waits for the events there.
    for (; next < order.size(); ++next) {
      const double t = times[order[next]];
      if (going ? t >= simulation.time() : t > simulation.time()) break;
      probe->evaluate(simulation.snapshotAt(t, *probe), row.data());
      for (std::size_t i = 0; i < row.size(); ++i) result.columns[i][order[next]] = row[i];
    }
  }

  takeOutcome(simulation, result);
  for (Vector& column : result.columns) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < times.size(); ++i) {
      if (times[i] <= result.end) column[kept++] = column[i];
    }
    column.resize(kept);
  }
  const bool hasRow = next > 0 && times[order[next - 1]] == result.end;
  if (endsWithRow && !result.stopped.empty() && !hasRow) {
    probe->evaluate(simulation.snapshotAt(result.end, *probe), row.data());
    for (std::size_t i = 0; i < row.size(); ++i) result.columns[i].push_back(row[i]);
  }
  return result;
}

RunResult runAt(const Scenario& scenario, SystemCache& systems, const RunRequest& request) {
  Simulation simulation(scenario, systems.dynamicsFor(scenario));
  const std::shared_ptr<const Probe> probe = simulation.dynamics()->probe(request.columns);
  RunResult result;
  result.columns.resize(request.columns.size());
  Vector row(request.columns.size());
  std::size_t next = 0;
  std::size_t rows = 0;
  for (bool going = true; going;) {
    if (!simulation.ended()) advanceWithinLimits(simulation, scenario.duration);
    going = !simulation.ended() && simulation.time() <= scenario.duration;
    for (; next < simulation.events.size(); ++next) {
      const Event& event = simulation.events[next];
      // A row at the step's end waits for all that happens there.
      if (event.t > std::min(scenario.duration, simulation.time()) || (going && event.t == simulation.time()))
        break;
      if (event.kind != EventKind::crossing || std::ranges::find(request.at, event.index) == request.at.end())
        continue;
      checkRowCount("at", ++rows, row.size());
      probe->evaluate(simulation.snapshotAt(event.t, *probe), row.data());
      for (std::size_t i = 0; i < row.size(); ++i) result.columns[i].push_back(row[i]);
    }
  }
  takeOutcome(simulation, result);
  return result;
}

}  // namespace

void checkRowCount(const std::string& field, std::size_t rows, std::size_t columns) {
  if (rows <= kMaxValues / std::max<std::size_t>(1, columns)) return;
  throw ScenarioError(
      field, "too many rows: the limit is " + std::to_string(kMaxValues) + " values in all columns together");
}

void advanceWithinLimits(Simulation& simulation, double unseenUntil) {
  if (simulation.cursor().steps >= kMaxSteps) {
    simulation.stop("it reached the limit of " + std::to_string(kMaxSteps) +
                    " steps. Shorten the duration, or try the method radau if the model is stiff");
  } else if (simulation.events.size() >= kMaxEvents) {
    simulation.stop("it reached the limit of " + std::to_string(kMaxEvents) + " events");
  } else {
    if (simulation.time() < unseenUntil) simulation.glideUntil(unseenUntil);
    simulation.advance();
  }
}

RunResult run(const Scenario& scenario, SystemCache& systems, const RunRequest& request) {
  if (!request.at.empty()) return runAt(scenario, systems, request);
  checkRequest(request, scenario.duration);
  if (request.times) return runTo(scenario, systems, request.columns, *request.times, false);
  RunResult result =
      runTo(scenario, systems, request.columns, evenlySpaced(request.samples, scenario.duration), true);
  if (result.end == scenario.duration || !result.stopped.empty()) return result;
  // Only now is the end known, and the rows are to include it.
  return runTo(scenario, systems, request.columns,
               evenlySpaced(result.end > 0 ? request.samples : 1, result.end), true);
}

}  // namespace la
