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

// A symbol's variation. No formula can name it, and a graph gets it only once.
Expr variationOf(Expr symbol) {
  Graph& graph = symbol.graph();
  const std::string name = "variation " + std::to_string(symbol->symbol);
  for (const Symbol& known : graph.symbols()) {
    if (known.name == name) return known.expr;
  }
  return graph.addSymbol(name, symbol->roles);
}

// The variations are further coordinates, so the state is q, dq, v, dv, s, ds. The unknowns z are
// followed by dz, and the matrix K becomes [[K, 0], [dK, K]].
Equations withVariations(const Equations& plain) {
  std::vector<Replacement> direction;
  direction.reserve(plain.state.size() + plain.unknowns.size());
  for (const Expr symbol : plain.state) direction.push_back({symbol, variationOf(symbol)});
  for (const Expr symbol : plain.unknowns) direction.push_back({symbol, variationOf(symbol)});
  const auto extended = [&](std::vector<Expr> formulas) {
    for (const Expr varied : directionalDerivatives(formulas, direction)) formulas.push_back(varied);
    return formulas;
  };
  const auto interleaved = [&](const std::vector<Expr>& formulas) {
    std::vector<Expr> all = extended(formulas);
    const auto n = static_cast<std::ptrdiff_t>(plain.layout.coordinates);
    const auto m = static_cast<std::ptrdiff_t>(plain.layout.otherStates);
    std::rotate(all.begin() + 2 * n, all.begin() + 2 * n + m, all.end() - m);
    std::swap_ranges(all.begin() + n, all.begin() + 2 * n, all.begin() + 2 * n);
    return all;
  };
  Equations equations;
  equations.time = plain.time;
  equations.layout = plain.layout;
  equations.layout.coordinates *= 2;
  equations.layout.otherStates *= 2;
  equations.layout.declaredStates *= 2;
  equations.state = interleaved(plain.state);
  equations.rates = interleaved(plain.rates);
  equations.unknowns = extended(plain.unknowns);
  equations.residuals = extended(plain.residuals);
  equations.solutions = extended(plain.solutions);
  equations.shape.inertial = equations.unknowns.size();

  const std::size_t n = plain.unknowns.size();
  const std::vector<Expr> varied = directionalDerivatives(plain.entries, direction);
  for (std::size_t e = 0; e < varied.size(); ++e) {
    const auto [row, column] = plain.shape.places[e];
    equations.addEntry(row, column, plain.entries[e]);
    equations.addEntry(n + row, n + column, plain.entries[e]);
    equations.addEntry(n + row, column, varied[e]);
  }
  return equations;
}

// The last one is kept, so that the cells of a sweep compile it once.
std::shared_ptr<const System> variationalSystem(const std::shared_ptr<const Dynamics>& dynamics) {
  static std::shared_ptr<const Dynamics> source;
  static std::shared_ptr<const System> system;
  if (source == dynamics) return system;
  Equations equations = inField("model", [&] { return withVariations(dynamics->system(false).equations); });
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
        n_(scenario.model->coordinates.size()),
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
    return index + (index < n_ ? 0 : index < 2 * n_ ? n_ : 2 * n_);
  }
  [[nodiscard]] std::size_t placeOfVariation(std::size_t index) const {
    return placeOf(index) + (index < 2 * n_ ? n_ : size_ - 2 * n_);
  }

  double sizeIn(const Vector& state) {
    for (std::size_t i = 0; i < size_; ++i) change_[i] = state[placeOfVariation(i)];
    return (*norm_)(change_);
  }

  bool takeStep() {
    if (!taylor_.advance(point_, kNever, step_)) return false;
    const double shortest = shortestStep(point_.t);
    while (!taylor_.confirm(step_, step_.length(), state_)) {
      if (step_.end - step_.start < 3 * shortest) return false;
      step_.nextSize = (step_.end - step_.start) / 2;
      step_.end = step_.start + step_.nextSize;
    }
    stalls_ = step_.end - step_.start <= 8 * shortest ? stalls_ + 1 : 0;
    point_.t = step_.end;
    point_.stepSize = step_.nextSize;
    point_.state.swap(state_);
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
  std::size_t n_;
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
