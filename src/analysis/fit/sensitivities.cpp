#include "analysis/fit/sensitivities.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/variational.hpp"
#include "expr/error.hpp"
#include "simulation/simulation.hpp"
#include "simulation/start.hpp"

namespace la {
namespace {

// Past this many state values in all, compiling the variations costs more than they save.
constexpr std::size_t kMostVariedStates = 400;

}  // namespace

bool hasExactSensitivities(Trials& trials, const Scenario& scenario) {
  const std::shared_ptr<const Dynamics> dynamics = trials.systems().dynamicsFor(scenario);
  const std::shared_ptr<const Probe> probe = dynamics->probe(trials.formulasOf(scenario));
  return obstacleToVariations(scenario, *dynamics).empty() && scenario.model->discretes.empty() &&
         probe->remembered().empty() && probe->unknownOrder().value_or(0) == 0 &&
         dynamics->stateSize() * trials.problem().varied.size() <= kMostVariedStates;
}

Vector SensitivityTracer::inputsOf(const Scenario& scenario, const Vector& values) const {
  const Model& model = *scenario.model;
  Vector inputs(values.begin() + static_cast<std::ptrdiff_t>(trials_.problem().varied.size()), values.end());
  inputs.reserve(model.layout().size() + model.parameters.size());
  if (!anchor_) {
    std::vector<std::string> warnings;
    const Snapshot start = completeStart(scenario, warnings);
    for (const Expr symbol : model.state()) inputs.push_back(start[symbol]);
  }
  for (const Parameter& parameter : model.parameters) inputs.push_back(scenario.parameters[parameter.symbol]);
  return inputs;
}

// Parameters may be formulas of each other, and a start may be solved for. Differences of the reader's and
// the start's own results follow all of that, and have no run in them to magnify their error.
void SensitivityTracer::findSeeds(const Vector& values, const Vector& sizes, const Vector& inputs) {
  std::vector<Vector> seeds;
  seeds.reserve(values.size());
  for (std::size_t j = 0; j < values.size(); ++j) {
    const auto nudged = [&](double share) {
      Vector moved = values;
      moved[j] += share * sizes[j];
      try {
        return std::pair(moved[j], inputsOf(trials_.at(moved), moved));
      } catch (const ScenarioError&) {
        return std::pair(values[j], inputs);
      }
    };
    auto [high, seed] = nudged(kProbeShare);
    const auto [low, below] = nudged(-kProbeShare);
    if (high == low || seed.size() != below.size()) throw Breakdown("The model allows no values near these.");
    for (std::size_t i = 0; i < seed.size(); ++i) seed[i] = (seed[i] - below[i]) / (high - low);
    seeds.push_back(std::move(seed));
  }
  seeds_ = std::move(seeds);
  seededValues_ = values;
  seededInputs_ = inputs;
}

// Most inputs are the values themselves, and their seeds never change.
bool SensitivityTracer::seedsPredict(const Vector& values, const Vector& sizes, const Vector& inputs) const {
  if (seededInputs_.size() != inputs.size()) return false;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    double miss = inputs[i] - seededInputs_[i];
    double size = std::abs(inputs[i]);
    for (std::size_t j = 0; j < values.size(); ++j) {
      miss -= seeds_[j][i] * (values[j] - seededValues_[j]);
      size += std::abs(seeds_[j][i]) * sizes[j];
    }
    if (std::abs(miss) > kNoiseMargin * kEpsilon * size) return false;
  }
  return true;
}

void SensitivityTracer::compile(const Scenario& scenario) {
  const Model& model = *scenario.model;
  const std::shared_ptr<const Dynamics> dynamics = trials_.systems().dynamicsFor(scenario);
  std::vector<std::vector<std::size_t>> moved(seeds_.size());
  bool serves = dynamics == dynamics_;
  for (std::size_t j = 0; j < seeds_.size(); ++j) {
    for (std::size_t k = 0; k < model.parameters.size(); ++k) {
      if (seeds_[j][dynamics->stateSize() + k] != 0) moved[j].push_back(k);
    }
    serves = serves && std::ranges::includes(moved_[j], moved[j]);
  }
  if (serves) return;

  const Equations& plain = dynamics->system(false).equations;
  const std::vector<Expr>& formulas = trials_.formulasOf(scenario);
  std::vector<std::vector<Replacement>> directions;
  std::vector<Expr> outputs = formulas;
  directions.reserve(moved.size());
  variations_.assign(moved.size(), {});
  for (std::size_t j = 0; j < moved.size(); ++j) {
    std::vector<Replacement>& direction = directions.emplace_back(variationsOf(plain, j));
    for (const std::size_t k : moved[j]) {
      const Expr parameter = model.parameters[k].symbol;
      direction.push_back({parameter, variations_[j].emplace_back(variationOf(parameter, j))});
    }
    for (const Expr slope : directionalDerivatives(formulas, direction)) outputs.push_back(slope);
  }
  taylor_.reset();
  evaluator_.reset();
  dynamics_.reset();
  system_.emplace(withVariations(plain, directions), std::vector<Watched>{}, std::vector<Expr>{});
  probe_.emplace(outputs);
  evaluator_.emplace(*system_);
  row_.resize(outputs.size());
  moved_ = std::move(moved);
  plainMode_ = Simulation(scenario, dynamics).cursor().mode;
  dynamics_ = dynamics;
}

// Copy 0 is the motion itself.
std::size_t SensitivityTracer::placeOf(std::size_t index, std::size_t copy) const {
  return placeAmongVariations(dynamics_->model().layout(), seeds_.size(), index, copy);
}

void SensitivityTracer::bindMode(const Scenario& scenario, const Vector& sizes) {
  const Model& model = *scenario.model;
  const std::size_t size = dynamics_->stateSize();
  Mode mode = *plainMode_;
  mode.snapshot = Snapshot(*model.graph);
  for (const Parameter& parameter : model.parameters)
    mode.snapshot[parameter.symbol] = scenario.parameters[parameter.symbol];
  for (std::size_t j = 0; j < moved_.size(); ++j) {
    for (std::size_t k = 0; k < moved_[j].size(); ++k)
      mode.snapshot[variations_[j][k]] = seeds_[j][size + moved_[j][k]] * sizes[j];
  }
  Scales scales = *mode.scales;
  scales.state.resize(system_->stateSize());
  for (std::size_t copy = 0; copy <= seeds_.size(); ++copy) {
    for (std::size_t i = 0; i < size; ++i) scales.state[placeOf(i, copy)] = mode.scales->state[i];
  }
  mode.scales = std::make_shared<const Scales>(std::move(scales));
  evaluator_->bind(std::make_shared<const Mode>(std::move(mode)));
  if (!taylor_) taylor_.emplace(*evaluator_, scenario.solver.tolerance);
}

void SensitivityTracer::start(const Vector& values, const Vector& sizes) {
  const Scenario scenario = trials_.at(values);
  const Vector inputs = inputsOf(scenario, values);
  if (!seedsPredict(values, sizes, inputs)) findSeeds(values, sizes, inputs);
  compile(scenario);
  bindMode(scenario, sizes);
  state_.resize(system_->stateSize());
  point_ = {anchor_.value_or(0), state_};
  for (std::size_t i = 0; i < dynamics_->stateSize(); ++i) {
    point_.state[placeOf(i, 0)] = inputs[i];
    for (std::size_t j = 0; j < seeds_.size(); ++j) point_.state[placeOf(i, j + 1)] = seeds_[j][i] * sizes[j];
  }
  steps_ = 0;
}

bool SensitivityTracer::reach(double t) {
  if (steps_ > 0 && t <= point_.t) return true;
  if (++steps_ > trials_.mostSteps) throw Breakdown(kTooManySteps);
  if (!takeConfirmedStep(*taylor_, point_, step_, state_))
    throw Breakdown("The run stopped at t = " + roughly(point_.t) + ": its equations allow no further step.");
  return false;
}

void SensitivityTracer::read(double t, Vector& formulas, Matrix& slopes) {
  step_.valuesAt(step_.tauOf(t), state_);
  evaluator_->place(t, state_);
  if (probe_->unknownOrder()) evaluator_->solve();
  probe_->evaluate(evaluator_->snapshot(), row_.data());
  for (std::size_t i = 0; i < formulas.size(); ++i) {
    formulas[i] = row_[i];
    for (std::size_t j = 0; j < slopes.columns; ++j) slopes(i, j) = row_[(j + 1) * formulas.size() + i];
  }
}

// A series converges as far back as forwards.
Task<Vector> SensitivityTracer::rewind(Vector values, Vector sizes) {
  start(values, sizes);
  while (point_.t > 0) {
    if (++steps_ > trials_.mostSteps || !taylor_->advance(point_, kNever, step_))
      throw Breakdown("The motion cannot be followed back to its start.");
    point_.t = std::max(point_.t - step_.nextSize, 0.0);
    point_.stepSize = step_.nextSize;
    step_.valuesAt(step_.tauOf(point_.t), point_.state);
    co_await kPause;
  }
  evaluator_->place(0, point_.state);
  evaluator_->solve();
  const std::vector<VariedValue>& varied = trials_.problem().varied;
  values.resize(varied.size());
  for (std::size_t j = 0; j < varied.size(); ++j) {
    const Expr formula = dynamics_->model().find(varied[j].name);
    if (!varied[j].isParameter && formula) values[j] = evaluate(formula, evaluator_->snapshot());
  }
  co_return values;
}

}  // namespace la
