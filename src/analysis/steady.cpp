// A steady motion is a fixed point of y -> y + T y' in the readings y, where T is the run's time. That map's
// derivative is 1 + T J, and small motions follow y' = J y.

#include "analysis/steady.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/fixed_point.hpp"
#include "analysis/starts.hpp"
#include "expr/error.hpp"

namespace la {
namespace {

// Of the fastest rate: what the differences leave of a zero, and of a double one with one eigenvector.
constexpr double kSteadyRounding = 1e-9;
constexpr double kSteadyDoubleRounding = 1e-5;
// Of the spans.
constexpr double kSteadyPlayed = 0.05;
constexpr int kSteadyHalvings = 12;

std::vector<Eigenpair> withoutNoise(const std::vector<Eigenpair>& pairs) {
  double fastest = 1;
  for (const Eigenpair& pair : pairs) fastest = std::max(fastest, std::abs(pair.value));
  const double noise = kSteadyRounding * fastest;
  std::vector<Eigenpair> clean = pairs;
  for (auto& [value, vector] : clean) {
    const auto mirrors = [&, own = value](const Eigenpair& other) {
      return std::abs(other.value + own) <= noise;
    };
    if (std::abs(value) <= kSteadyDoubleRounding * fastest && std::ranges::any_of(pairs, mirrors)) value = 0;
    if (std::abs(value.real()) <= noise) value.real(0);
    if (std::abs(value.imag()) <= noise) value.imag(0);
  }
  return clean;
}

Vector realPartsOf(const std::vector<Complex>& values, Complex factor) {
  Vector parts(values.size());
  std::ranges::transform(values, parts.begin(), [&](Complex value) { return (factor * value).real(); });
  return parts;
}

class SteadySearch final : FixedPointSearch {
 public:
  SteadySearch(const Scenario& scenario, SystemCache& systems)
      : FixedPointSearch(scenario, systems), model_(*scenario.model), time_(simulation_.scales().time) {
    for (std::size_t i = 0; i < reduction_.readings.size(); ++i) {
      if (!isRate(model_.startNames[reduction_.readings[i].name])) shown_.push_back(i);
    }
  }

  Task<Modes> find(std::optional<double> amplitude) {
    Cursor steady = stilled();
    const Shot shot = co_await converge(steady);
    if (!isFixed(shot)) throw Breakdown("the forces do not balance. " + idleNames());
    const MapSlopes slopes = co_await slopesAt(steady);
    requireSmooth(steady, slopes);
    Modes modes = about(steady);
    Matrix rates = slopes.map;
    for (std::size_t i = 0; i < rates.rows; ++i) rates(i, i) -= 1;
    const std::vector<Eigenpair> pairs = eigenpairs(rates);
    if (pairs.size() != rates.rows) throw ScenarioError("model", "the modes could not be computed");
    for (const Eigenpair& pair : withoutNoise(pairs)) {
      modes.eigenvalues.push_back(pair.value / time_);
      if (pair.value.imag() >= 0) modes.modes.push_back(modeOf(pair, steady, slopes, amplitude));
      co_await kPause;
    }
    std::ranges::stable_sort(modes.modes, [](const NormalMode& a, const NormalMode& b) {
      return a.frequency() != b.frequency() ? a.frequency() < b.frequency() : a.growth > b.growth;
    });
    co_return modes;
  }

 private:
  Task<Shot> shoot(const Cursor& from) override {
    Shot shot{read(*readings_, from), {}};
    shot.to = shot.from;
    const Vector rates = read(*rates_, from);
    for (std::size_t i = 0; i < rates.size(); ++i) shot.to[i] += time_ * rates[i];
    co_await kPause;
    co_return shot;
  }

  // A push that the start gives to a coordinate that matters is no part of the steady motion. Taking it away
  // first keeps the search from trading it for speed.
  Cursor stilled() {
    // The map's image is no angle.
    for (auto& reading : reduction_.readings) reading.wraps = false;
    const Cursor& start = simulation_.cursor();
    const StateLayout layout = model_.layout();
    Vector change(layout.driven().end());
    for (const auto& reading : reduction_.readings) {
      if (model_.begin || layout.holdsMomenta || reading.name >= layout.coordinates) continue;
      change[layout.velocityOf(reading.name)] = start.point.state[layout.velocityOf(reading.name)];
    }
    return moved(start, change, -1);
  }

  [[nodiscard]] std::string idleNames() const {
    std::string names;
    for (const std::size_t name : reduction_.idle)
      names += (names.empty() ? "" : ", ") + model_.startNames[name].quantity.name;
    return names.empty() ? "Every coordinate matters to them, so none may advance. For a spin, use its angle "
                           "as a coordinate"
                         : "Only " + names + " may advance";
  }

  void requireSmooth(const Cursor& steady, const MapSlopes& slopes) {
    bool smooth = slopes.smooth;
    for (std::size_t j = 0; j < slopes.moves.rows; ++j) {
      smooth = smooth && moved(steady, slopes.moves.row(j), kProbeShare).mode->branches ==
                             moved(steady, slopes.moves.row(j), -kProbeShare).mode->branches;
    }
    const std::vector<Row>& rows = simulation_.dynamics()->rows();
    for (const std::size_t i : holdingRows(steady.mode->status)) smooth = smooth && !rows[i].isSwitch();
    if (smooth) return;
    throw ScenarioError(
        "model",
        "the steady motion lies on a switch (a condition, sign, abs, min or max) or a pole, so "
        "small motions are not linear");
  }

  Modes about(const Cursor& steady) {
    const Dynamics& dynamics = *simulation_.dynamics();
    const Expr energy = model_.hasFunction ? model_.energy() : model_.constant(0);
    Modes modes{{}, startAt(steady), read(*dynamics.probe({energy}), steady)[0], {}, {}, {}};
    for (const std::size_t i : shown_)
      modes.coordinates.push_back(model_.startNames[reduction_.readings[i].name].quantity.name);
    for (const std::size_t i : holdingRows(steady.mode->status)) {
      if (dynamics.rows()[i].kind != RowKind::contact) continue;
      const std::string& name = model_.contacts[dynamics.rows()[i].owner].name;
      if (modes.resting.empty() || modes.resting.back() != name) modes.resting.push_back(name);
    }
    for (const Warning& warning : simulation_.warnings) modes.warnings.push_back(warning.text);
    if (norm(apart(read(*readings_, steady), read(*readings_, simulation_.cursor()))) > kProbeShare) {
      modes.warnings.push_back(
          "The start is not steady. These are the modes about the steady motion nearest to it: " +
          describe(steady) + ".");
    }
    return modes;
  }

  // The shape is 1, and in phase, in the value that moves most. A change of speed alone has none.
  NormalMode modeOf(const Eigenpair& pair, const Cursor& steady, const MapSlopes& slopes,
                    std::optional<double> amplitude) {
    const Vector real = slopes.readings * realPartsOf(pair.vector, 1);
    const Vector imaginary = slopes.readings * realPartsOf(pair.vector, {0, -1});
    std::vector<Complex> parts;
    parts.reserve(shown_.size());
    Complex largest = 0;
    for (const std::size_t i : shown_) {
      const Complex part{real[i], imaginary[i]};
      parts.push_back(std::abs(part) > kSteadyRounding ? part * sizes_[i] : 0);
      if (std::abs(parts.back()) > (1 + kProbeShare) * std::abs(largest)) largest = parts.back();
    }
    NormalMode mode{pair.value.real() / time_, pair.value.imag() / time_, {}, {}, startAt(steady)};
    for (const Complex part : parts) {
      const Complex share = largest == 0.0 ? 0 : part / largest;
      const double sign = share.real() < -kSteadyRounding ? -1 : 1;
      mode.shape.push_back(sign * std::abs(share));
      mode.phase.push_back(std::abs(share.imag()) < kSteadyRounding ? 0 : std::arg(sign * share));
    }
    Complex factor = kSteadyPlayed;
    if (largest != 0.0) factor = amplitude.value_or(kSteadyPlayed * std::abs(largest)) / largest;
    const Vector change = transposed(slopes.moves) * realPartsOf(pair.vector, factor);
    for (int halving = 0; halving < kSteadyHalvings; ++halving) {
      try {
        mode.start = startAt(moved(steady, change, std::ldexp(mode.growth > 0 ? 0.1 : 1, -halving)));
        break;
      } catch (const Breakdown&) {
        continue;  // it reaches into a wall
      }
    }
    return mode;
  }

  const Model& model_;
  double time_;
  std::vector<std::size_t> shown_;  // the readings that are positions or states
};

}  // namespace

Task<Modes> findSteadyModes(Scenario scenario, SystemCache& systems, std::optional<double> amplitude) {
  if (scenario.model->coordinates.size() > kMaxModesCoordinates)
    throw ScenarioError("model.coordinates",
                        "the limit for modes is " + std::to_string(kMaxModesCoordinates));
  requireModes(scenario);
  const std::vector<Expr> formulas = scenario.model->dynamicsFormulas();
  if (std::ranges::any_of(formulas, [](Expr formula) { return formula && formula.uses(role::kTime); }))
    throw ScenarioError("model", "the dynamics depend on t, so no motion is steady. Seek a periodic orbit");
  scenario.events.clear();
  SteadySearch search(scenario, systems);
  try {
    co_return co_await search.find(amplitude);
  } catch (const Breakdown& breakdown) {
    throw ScenarioError("initial",
                        std::string("no steady motion was found near the start: ") + breakdown.what());
  }
}

}  // namespace la
