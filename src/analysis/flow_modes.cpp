// The equations are K(y) y' + F(y) = 0 in the whole state y. At an equilibrium F = 0, and small motions
// follow y' = J y with J = -K^-1 dF/dy. All of it is reckoned in the run's scales, in which J has no unit.

#include "analysis/flow_modes.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/starts.hpp"
#include "expr/error.hpp"
#include "linear/eigenvalues.hpp"
#include "mechanics/slopes.hpp"
#include "simulation/simulation.hpp"

namespace la {
namespace {

constexpr std::size_t kMaxFlowSize = 200;
constexpr int kFlowRounds = 200;
constexpr int kFlowHalvings = 30;
constexpr std::size_t kFlowSeeds = 24;
// Of the scales: Newton's last step, the way between two equilibria that are one, and a played mode.
constexpr double kFlowSettled = 1e-13;
constexpr double kFlowSame = 1e-6;
constexpr double kFlowPlayed = 0.1;

// F, and then dF/dy and K row by row.
std::vector<Expr> flowFormulas(const Equations& equations) {
  std::vector<Expr> formulas = atZero(equations.residuals, equations.unknowns);
  const std::size_t count = formulas.size();
  for (std::size_t i = 0; i < count; ++i) {
    for (const Expr slope : gradient(formulas[i], equations.state)) formulas.push_back(slope);
  }
  formulas.insert(formulas.end(), equations.entries.begin(), equations.entries.end());
  return formulas;
}

class LinearFlow {
 public:
  explicit LinearFlow(const Simulation& simulation)
      : simulation_(simulation),
        model_(*simulation.scenario().model),
        equations_(simulation.dynamics()->system(false).equations),
        sizes_(simulation.scales().state),
        formulas_(flowFormulas(equations_)) {}

  // Newton's method, with each step halved until the next would be shorter.
  [[nodiscard]] std::optional<Snapshot> settle(Snapshot at) const {
    for (int round = 0; round < kFlowRounds; ++round) {
      const Local here = about(at);
      if (!allFinite(here.rates) || !allFinite(here.slopes.values)) return {};
      const Vector step = leastSquares(here.slopes, here.rates, kEigenvalueRounding);
      const double reach = kFlowSettled * (1 + distance(at, nullptr));
      if (norm(step) <= reach) {
        if (!(norm(here.rates) <= kNoiseMargin * reach * (1 + norm(here.slopes.values)))) return {};
        return moved(at, step, -1);
      }
      double share = 1;
      for (int halving = 0; halving < kFlowHalvings; ++halving, share /= 2) {
        const Vector rates = about(moved(at, step, -share)).rates;
        if (allFinite(rates) && norm(leastSquares(here.slopes, rates, kEigenvalueRounding)) < norm(step))
          break;
      }
      at = moved(at, step, -share);
    }
    return {};
  }

  // In pairs on opposite sides of the start, ever further from it.
  [[nodiscard]] Snapshot seed(std::size_t trial) const {
    const std::size_t pair = trial / 2;
    Vector shift(sizes_.size());
    for (std::size_t i = 0; i < shift.size(); ++i) shift[i] = arbitrary(pair, i);
    return moved(simulation_.start(), shift,
                 std::ldexp(trial % 2 == 0 ? 1 : -1, static_cast<int>(pair / 2) + 1));
  }

  // From `other`, or without one from the origin.
  [[nodiscard]] double distance(const Snapshot& at, const Snapshot* other) const {
    Vector parts(sizes_.size());
    for (std::size_t i = 0; i < parts.size(); ++i)
      parts[i] =
          (at[equations_.state[i]] - (other != nullptr ? (*other)[equations_.state[i]] : 0)) / sizes_[i];
    return norm(parts);
  }

  [[nodiscard]] bool isOnSwitch(const Snapshot& at) const {
    return std::ranges::any_of(simulation_.dynamics()->switches(), [&](Expr picker) {
      const Expr argument = picker.operand();
      const double value = evaluate(argument, at);
      const double miss = picker->op == Op::sign ? value : value - std::round(value);
      return std::abs(miss) <= kFlowSame * spanOf(argument, at, equations_.state, sizes_);
    });
  }

  [[nodiscard]] Modes modesAt(const Snapshot& rest, std::optional<double> amplitude) const {
    const Expr energy = model_.hasFunction ? model_.energy() : model_.find("energy");
    const bool known =
        energy && !energy.uses(role::kUnknown | role::kUnknownRate | role::kIntegral | role::kInitial);
    Modes modes{{}, rest, known ? evaluate(energy, rest) : 0, {}, {}, {}};
    for (const std::size_t i : shown()) modes.coordinates.push_back(model_.startNames[i].quantity.name);
    const std::vector<Eigenpair> pairs = eigenpairs(about(rest).slopes);
    if (pairs.empty()) throw ScenarioError("model.equations", "the eigenvalues could not be found");
    double fastest = 1;
    for (const Eigenpair& pair : pairs) fastest = std::max(fastest, std::abs(pair.value));
    for (Eigenpair pair : pairs) {
      const double size = std::abs(pair.value);
      if (size <= kDoubleEigenvalueRounding + kEigenvalueRounding * fastest) pair.value = 0;
      if (std::abs(pair.value.imag()) <= kDoubleEigenvalueRounding * size) pair.value.imag(0);
      if (std::abs(pair.value.real()) <= kNegligiblePart * size) pair.value.real(0);
      modes.eigenvalues.push_back(pair.value / simulation_.scales().time);
      if (pair.value.imag() >= 0) modes.modes.push_back(modeOf(pair, rest, amplitude));
    }
    std::ranges::stable_sort(modes.modes, [](const NormalMode& a, const NormalMode& b) {
      return a.frequency() != b.frequency() ? a.frequency() < b.frequency() : a.growth > b.growth;
    });
    for (const Warning& warning : simulation_.warnings) modes.warnings.push_back(warning.text);
    return modes;
  }

 private:
  struct Local {
    Vector rates;
    Matrix slopes;
  };

  // The places of the positions and the states.
  [[nodiscard]] std::vector<std::size_t> shown() const {
    std::vector<std::size_t> places = firstIndices(sizes_.size());
    const StateRange velocities = equations_.layout.velocities();
    std::erase_if(places, [&](std::size_t i) { return i >= velocities.first && i < velocities.end(); });
    return places;
  }

  [[nodiscard]] Snapshot moved(Snapshot at, const Vector& shift, double factor) const {
    for (std::size_t i = 0; i < shift.size(); ++i) at[equations_.state[i]] += factor * shift[i] * sizes_[i];
    return at;
  }

  // The unknowns are the rates of the last values. The rate of any position before them is its velocity.
  [[nodiscard]] Local about(const Snapshot& at) const {
    const Vector values = formulas_(at);
    const std::size_t size = sizes_.size();
    const std::size_t count = equations_.unknowns.size();
    const std::size_t first = size - count;
    const double time = simulation_.scales().time;
    SaddleSolver solver(equations_.shape);
    solver.factor(std::span(values).subspan(count + count * size), {});
    Local local{Vector(size), Matrix(size, size)};
    for (std::size_t i = 0; i < first; ++i) {
      local.rates[i] = at[equations_.state[first + i]] * time / sizes_[i];
      local.slopes(i, first + i) = sizes_[first + i] * time / sizes_[i];
    }
    Vector load(count);
    Vector solution(count);
    solver.solve(std::span(values).first(count), solution);
    for (std::size_t i = 0; i < count; ++i) local.rates[first + i] = -solution[i] * time / sizes_[first + i];
    for (std::size_t j = 0; j < size; ++j) {
      for (std::size_t i = 0; i < count; ++i) load[i] = values[count + i * size + j];
      solver.solve(load, solution);
      for (std::size_t i = 0; i < count; ++i)
        local.slopes(first + i, j) = -solution[i] * time * sizes_[j] / sizes_[first + i];
    }
    return local;
  }

  // The shape is 1, and in phase, in the value that moves most.
  [[nodiscard]] NormalMode modeOf(const Eigenpair& pair, const Snapshot& rest,
                                  std::optional<double> amplitude) const {
    const std::vector<std::size_t> places = shown();
    const auto partOf = [&](std::size_t i) { return pair.vector[i] * sizes_[i]; };
    std::size_t largest = places.front();
    for (const std::size_t i : places)
      largest = std::abs(partOf(i)) > std::abs(partOf(largest)) ? i : largest;
    const Complex rate = pair.value / simulation_.scales().time;
    NormalMode mode{rate.real(), rate.imag(), {}, {}, {}};
    for (const std::size_t i : places) {
      const Complex part = partOf(i) / partOf(largest);
      const bool real = std::abs(part.imag()) <= kDoubleEigenvalueRounding * std::abs(part);
      mode.shape.push_back(real ? part.real() : std::abs(part));
      mode.phase.push_back(real ? 0 : std::arg(part));
    }
    Vector shift(sizes_.size());
    for (std::size_t i = 0; i < shift.size(); ++i) shift[i] = (pair.vector[i] / partOf(largest)).real();
    mode.start = moved(rest, shift, amplitude.value_or(kFlowPlayed * std::abs(partOf(largest))));
    return mode;
  }

  const Simulation& simulation_;
  const Model& model_;
  const Equations& equations_;
  Vector sizes_;
  Function formulas_;
};

void requireFreeFlow(const Model& model) {
  if (!model.constraints.empty() || !model.contacts.empty())
    throw ScenarioError("model.states",
                        "modes with states are found only where there are no constraints or contacts");
  if (model.layout().size() > kMaxFlowSize) {
    throw ScenarioError("model.states", "the limit for modes is " + std::to_string(kMaxFlowSize) +
                                            " positions, velocities and states");
  }
  if (std::ranges::any_of(model.dynamicsFormulas(), [](Expr formula) { return formula.uses(role::kTime); }))
    throw ScenarioError("model.equations",
                        "the dynamics depend on t, so there is no equilibrium to have modes");
}

}  // namespace

Task<std::vector<Modes>> findFlowModes(const Scenario& scenario, SystemCache& systems,
                                       std::optional<double> amplitude, bool withOthers) {
  requireFreeFlow(*scenario.model);
  const Simulation simulation(scenario, systems.dynamicsFor(scenario));
  const LinearFlow flow = inField("model", [&] { return LinearFlow(simulation); });
  std::vector<Snapshot> found;
  for (std::size_t trial = 0; trial <= kFlowSeeds; ++trial) {
    const std::optional<Snapshot> rest = flow.settle(trial == 0 ? simulation.start() : flow.seed(trial - 1));
    const auto same = [&](const Snapshot& known) { return flow.distance(*rest, &known) <= kFlowSame; };
    if (rest && std::ranges::none_of(found, same)) found.push_back(*rest);
    co_await kPause;
  }
  if (found.empty()) {
    throw ScenarioError("initial",
                        "no equilibrium was found, where every velocity and every state's rate is 0");
  }
  std::ranges::stable_sort(found, {},
                           [&](const Snapshot& rest) { return flow.distance(rest, &simulation.start()); });
  if (flow.isOnSwitch(found.front())) {
    throw ScenarioError("model.equations",
                        "the equilibrium lies on a switch (a condition, sign, abs, min or max), so small "
                        "motions are not linear");
  }
  std::vector<Modes> all{flow.modesAt(found.front(), amplitude)};
  const auto drifts = [](const Modes& modes) {
    return std::ranges::any_of(modes.modes, [](const NormalMode& mode) { return mode.kind() == "zero"; });
  };
  for (std::size_t i = 1; withOthers && i < found.size() && all.size() < kMaxEquilibria; ++i) {
    co_await kPause;
    if (flow.isOnSwitch(found[i])) continue;
    Modes modes = flow.modesAt(found[i], amplitude);
    // A line of equilibria is listed once.
    const auto alike = [&](const Modes& known) {
      return drifts(known) && known.stability() == modes.stability();
    };
    if (!drifts(modes) || std::ranges::none_of(all, alike)) all.push_back(std::move(modes));
  }
  std::ranges::stable_sort(all.begin() + 1, all.end(), {}, &Modes::energy);
  co_return all;
}

}  // namespace la
