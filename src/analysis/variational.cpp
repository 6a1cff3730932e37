#include "analysis/variational.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "expr/error.hpp"
#include "expr/over_time.hpp"
#include "integrate/taylor.hpp"
#include "simulation/diagnosis.hpp"
#include "simulation/run.hpp"

namespace la {
namespace {

constexpr double kLargestSize = 256;
constexpr std::size_t kMaxStalls = 1000;

// The last one is kept, so that the cells of a sweep compile it once.
std::shared_ptr<const System> variationalSystem(const std::shared_ptr<const Dynamics>& dynamics) {
  static std::shared_ptr<const Dynamics> source;
  static std::shared_ptr<const System> system;
  if (source == dynamics) return system;
  Equations equations = inField("model", [&] {
    const Equations& plain = dynamics->system(false).equations;
    return withVariations(plain, std::array{variationsOf(plain, 0)});
  });
  system = std::make_shared<const System>(std::move(equations), std::vector<Watched>{}, std::vector<Expr>{});
  source = dynamics;
  return system;
}

class Variation final : public Disturbance {
 public:
  Variation(const Scenario& scenario, SystemCache& systems, double from)
      : Disturbance(from, scenario.duration),
        plain_(scenario, systems, {}),
        system_(variationalSystem(plain_.simulation().dynamics())),
        evaluator_(*system_),
        taylor_(evaluator_, scenario.solver.tolerance),
        layout_(scenario.model->layout()),
        size_(scenario.model->layout().size()),
        point_{0, Vector(2 * size_)},
        state_(2 * size_),
        change_(size_) {
    // The variations are newer symbols than the scenario's snapshot has room for.
    Mode mode = *plain_.simulation().cursor().mode;
    Snapshot snapshot(*scenario.model->graph);
    std::copy_n(mode.snapshot.data(), mode.snapshot.size(), snapshot.data());
    mode.snapshot = std::move(snapshot);
    // A variation is kept at about the size of its value's scale.
    Scales scales = *mode.scales;
    scales.state.resize(2 * size_);
    for (std::size_t i = 0; i < size_; ++i)
      scales.state[placeOf(i)] = scales.state[placeOfVariation(i)] = mode.scales->state[i];
    mode.scales = std::make_shared<const Scales>(std::move(scales));
    evaluator_.bind(std::make_shared<const Mode>(std::move(mode)));

    const Vector start = plain_.simulation().cursor().point.state;
    plain_.step();
    outcome_ = plain_.outcome();
    if (!outcome_.stopped.empty()) return;
    const Vector change = norm_.emplace(plain_.simulation()).arbitraryChange();
    for (std::size_t i = 0; i < size_; ++i) {
      point_.state[placeOf(i)] = start[i];
      point_.state[placeOfVariation(i)] = change[i];
    }
  }

  [[nodiscard]] bool done() const override {
    return point_.t >= plain_.duration() || !outcome_.stopped.empty();
  }
  [[nodiscard]] double reached() const override { return std::min(point_.t, plain_.duration()); }
  [[nodiscard]] double progress() const override { return reached() / plain_.duration(); }
  [[nodiscard]] Outcome outcome() const override { return outcome_; }

  void work() override {
    if (++steps_ > kMaxSteps) return stop("it reached the limit of " + std::to_string(kMaxSteps) + " steps");
    if (!takeStep()) return stop(cause());
    while (log_.nextMark() <= point_.t) {
      step_.valuesAt(step_.tauOf(log_.nextMark()), state_);
      log_.record(log_.nextMark(), doublings_ * std::numbers::ln2 + std::log(sizeIn(state_)));
    }
    const double size = sizeIn(point_.state);
    if (size < kLargestSize && size > 1 / kLargestSize) return;
    // A power of two rounds nothing.
    const int exponent = std::ilogb(size);
    for (std::size_t i = 0; i < size_; ++i)
      point_.state[placeOfVariation(i)] = std::ldexp(change_[i], -exponent);
    doublings_ += exponent;
  }

 private:
  [[nodiscard]] std::size_t placeOf(std::size_t index) const {
    return placeAmongVariations(layout_, 1, index, 0);
  }
  [[nodiscard]] std::size_t placeOfVariation(std::size_t index) const {
    return placeAmongVariations(layout_, 1, index, 1);
  }

  double sizeIn(const Vector& state) {
    for (std::size_t i = 0; i < size_; ++i) change_[i] = state[placeOfVariation(i)];
    return (*norm_)(change_);
  }

  bool takeStep() {
    if (!takeConfirmedStep(taylor_, point_, step_, state_)) return false;
    stalls_ = step_.end - step_.start <= 8 * shortestStep(step_.start) ? stalls_ + 1 : 0;
    return stalls_ <= kMaxStalls;
  }

  std::string cause() {
    const Simulation& simulation = plain_.simulation();
    Instant point{point_.t, Vector(size_), point_.stepSize};
    for (std::size_t i = 0; i < size_; ++i) point.state[i] = point_.state[placeOf(i)];
    Evaluators evaluators(*simulation.dynamics());
    return diagnose(*simulation.dynamics(), evaluators.in(simulation.cursor().mode), point);
  }

  void stop(const std::string& cause) {
    outcome_.stopped = "The run stopped at t = " + roughly(point_.t) + ": " + cause + ".";
  }

  Walk plain_;  // checks the start, and gives the scales
  std::shared_ptr<const System> system_;
  Evaluator evaluator_;
  Taylor taylor_;
  StateLayout layout_;
  std::size_t size_;  // of the plain state
  std::optional<StateNorm> norm_;
  Instant point_;
  Step step_;
  Vector state_;
  Vector change_;
  double doublings_ = 0;
  std::size_t steps_ = 0;
  std::size_t stalls_ = 0;
  Outcome outcome_;
};

}  // namespace

Expr variationOf(Expr symbol, std::size_t direction) {
  Graph& graph = symbol.graph();
  const std::string name = "variation " + std::to_string(symbol->symbol) + " " + std::to_string(direction);
  for (const Symbol& known : graph.symbols()) {
    if (known.name == name) return known.expr;
  }
  return graph.addSymbol(name, symbol->roles);
}

std::vector<Replacement> variationsOf(const Equations& plain, std::size_t direction) {
  std::vector<Replacement> variations;
  variations.reserve(plain.state.size() + plain.unknowns.size());
  for (const Expr symbol : plain.state) variations.push_back({symbol, variationOf(symbol, direction)});
  for (const Expr symbol : plain.unknowns) variations.push_back({symbol, variationOf(symbol, direction)});
  return variations;
}

std::size_t placeAmongVariations(const StateLayout& plain, std::size_t directions, std::size_t index,
                                 std::size_t copy) {
  const StateRange group = plain.groups()[index < plain.coordinates      ? 0
                                          : index < plain.others().first ? 1
                                                                         : 2];
  return index + directions * group.first + copy * group.count;
}

// The variations are further coordinates, so with one direction the state is q, dq, v, dv, s, ds. The
// unknowns z are followed by dz, and the matrix K becomes [[K, 0], [dK, K]].
Equations withVariations(const Equations& plain, std::span<const std::vector<Replacement>> directions) {
  const auto extended = [&](const std::vector<Expr>& formulas) {
    std::vector<Expr> all = formulas;
    for (const std::vector<Replacement>& direction : directions) {
      for (const Expr varied : directionalDerivatives(formulas, direction)) all.push_back(varied);
    }
    return all;
  };
  const auto interleaved = [&](const std::vector<Expr>& formulas) {
    const std::vector<Expr> all = extended(formulas);
    std::vector<Expr> placed(all.size());
    for (std::size_t i = 0; i < all.size(); ++i)
      placed[placeAmongVariations(plain.layout, directions.size(), i % formulas.size(),
                                  i / formulas.size())] = all[i];
    return placed;
  };
  const std::size_t copies = directions.size() + 1;
  Equations equations;
  equations.time = plain.time;
  equations.layout = plain.layout;
  equations.layout.coordinates *= copies;
  equations.layout.otherStates *= copies;
  equations.layout.declaredStates *= copies;
  equations.state = interleaved(plain.state);
  equations.rates = interleaved(plain.rates);
  equations.unknowns = extended(plain.unknowns);
  equations.residuals = extended(plain.residuals);
  equations.solutions = extended(plain.solutions);
  equations.shape.inertial = equations.unknowns.size();

  const std::vector<Expr> entries = extended(plain.entries);
  for (std::size_t e = 0; e < plain.entries.size(); ++e) {
    const auto [row, column] = plain.shape.places[e];
    equations.addEntry(row, column, entries[e]);
    for (std::size_t copy = 1; copy < copies; ++copy) {
      const std::size_t offset = copy * plain.unknowns.size();
      equations.addEntry(offset + row, offset + column, entries[e]);
      equations.addEntry(offset + row, column, entries[copy * plain.entries.size() + e]);
    }
  }
  return equations;
}

bool takeConfirmedStep(Stepper& stepper, Instant& point, Step& step, Vector& scratch) {
  if (!stepper.advance(point, kNever, step)) return false;
  while (!stepper.confirm(step, step.length(), scratch)) {
    if (step.end - step.start < 3 * shortestStep(point.t)) return false;
    step.nextSize = (step.end - step.start) / 2;
    step.end = step.start + step.nextSize;
  }
  point.t = step.end;
  point.stepSize = step.nextSize;
  point.state.swap(scratch);
  return true;
}

std::string obstacleToVariations(const Scenario& scenario, const Dynamics& dynamics) {
  const Model& model = *scenario.model;
  if (!model.contacts.empty()) return "it has contacts";
  if (!model.frictions.empty()) return "it has friction";
  if (!model.constraints.empty()) return "it has constraints";
  if (!model.transitions.empty()) return "it changes chart";
  if (!dynamics.switches().empty()) return "it has switches (conditions, abs, sign, min or max)";
  if (!symbolsBehind(dynamics.sources(), role::kInitial).empty()) return "it uses initial values";
  if (std::ranges::any_of(scenario.events, &NamedEvent::acts)) return "an event sets new values";
  if (!scenario.events.empty()) return "an event may stop it";
  return scenario.solver.method == Method::taylor ? "" : "its method is not taylor";
}

std::unique_ptr<Disturbance> followVariation(const Scenario& scenario, SystemCache& systems, double from) {
  return std::make_unique<Variation>(scenario, systems, from);
}

}  // namespace la
