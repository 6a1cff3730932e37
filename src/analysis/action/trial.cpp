#include "analysis/action/trial.hpp"

#include <algorithm>

#include "analysis/action/chebyshev.hpp"

namespace la::action {
namespace {

constexpr int kMaxSplits = 60;
constexpr double kWantedOfExcess = 1e-11;
constexpr double kWantedOfAction = 1e-14;
// An integral that is still this uncertain after all the splits diverges.
constexpr double kDivergent = 1e-6;

double waveNumber(std::size_t k, double end) { return static_cast<double>(k + 1) * std::numbers::pi / end; }

// The sines are orthogonal over the handles, so this times their values at one is that handle's share of
// each.
double handleShare(const Path& path) { return 2 / static_cast<double>(path.handles() + 1); }

// Adds one point of the quadrature. Amplitude (i, k) moves u_i by sin(w_k t), and its rate by w_k cos(w_k t).
void addPoint(Jet& sum, const Jet& local, const Path& path, double t, double weight) {
  const std::size_t f = path.amplitudes.rows;
  const std::size_t count = path.handles();
  const Vector sines = path.sinesAt(t);
  Vector rates(count);
  for (std::size_t k = 0; k < count; ++k)
    rates[k] = waveNumber(k, path.end) * std::cos(waveNumber(k, path.end) * t);
  for (std::size_t a = 0; a < f * count; ++a) {
    const std::size_t i = a / count;
    const double moved = weight * sines[a % count];
    const double sped = weight * rates[a % count];
    sum.slope[a] += moved * local.slope[i] + sped * local.slope[f + i];
    for (std::size_t j = 0; j < f; ++j) {
      const std::span row(&sum.curvature(a, j * count), count);
      addScaled(row, moved * local.curvature(i, j) + sped * local.curvature(f + i, j), sines);
      addScaled(row, moved * local.curvature(i, f + j) + sped * local.curvature(f + i, f + j), rates);
    }
  }
}

}  // namespace

double Path::timeOf(std::size_t handle) const {
  return end * static_cast<double>(handle + 1) / static_cast<double>(handles() + 1);
}

Vector Path::sinesAt(double t) const {
  Vector sines(handles());
  for (std::size_t k = 0; k < sines.size() && t < end; ++k) sines[k] = std::sin(waveNumber(k, end) * t);
  return sines;
}

Path Path::scaled(double factor) const {
  Path path = *this;
  for (double& amplitude : path.amplitudes.values) amplitude *= factor;
  return path;
}

Path Path::moved(std::size_t handle, std::span<const double> by) const {
  Path path = *this;
  const Matrix change = reshaped(by, by.size()) * reshaped(sinesAt(timeOf(handle)), 1);
  addScaled(path.amplitudes.values, handleShare(path), change.values);
  return path;
}

Path pathThrough(TruePath& truth, double end, const Matrix& offsets) {
  Path path{end, Matrix(truth.freedoms(), offsets.columns)};
  for (std::size_t handle = 0; handle < path.handles(); ++handle) {
    Vector offset(offsets.rows);
    for (std::size_t i = 0; i < offset.size(); ++i)
      offset[i] = offsets(i, handle) / truth.lagrangian().units()[i];
    path = path.moved(handle, transposed(truth.stationAt(path.timeOf(handle)).frame) * offset);
  }
  return path;
}

Vector offsetAt(TruePath& truth, const Path& path, double t) {
  const std::optional<Foothold> found = truth.lagrangian().foothold(truth.stationAt(t), path.along(t));
  Vector offset = truth.lagrangian().units();
  for (std::size_t i = 0; i < offset.size(); ++i) offset[i] *= found ? found->offset[i] : std::nan("");
  return offset;
}

Matrix offsetsOf(TruePath& truth, const Path& path) {
  Matrix offsets(0, truth.lagrangian().size());
  for (std::size_t handle = 0; handle < path.handles(); ++handle)
    offsets.appendRow(offsetAt(truth, path, path.timeOf(handle)));
  return transposed(offsets);
}

Matrix gradientInOffsets(TruePath& truth, const Path& path, const Vector& gradient) {
  const Vector& units = truth.lagrangian().units();
  Matrix slopes(units.size(), path.handles());
  for (std::size_t handle = 0; handle < path.handles(); ++handle) {
    const double t = path.timeOf(handle);
    const Vector slope = truth.stationAt(t).frame * (reshaped(gradient, truth.freedoms()) * path.sinesAt(t));
    for (std::size_t i = 0; i < units.size(); ++i)
      slopes(i, handle) = handleShare(path) * slope[i] / units[i];
  }
  return slopes;
}

Trial::Trial(TruePath& truth, Path path) : truth_(&truth), path_(std::move(path)) {
  for (const Interval stretch : truth.stretches()) {
    if (stretch.from < path_.end) cover({stretch.from, std::min(stretch.to, path_.end)});
  }
  for (int split = 0; split < kMaxSplits && error() > total(&Piece::allowance) && error() < kInfinity;
       ++split) {
    const auto worst = std::ranges::max_element(pieces_, {}, &Piece::error);
    const Interval whole = *worst->panel;
    *worst = pieceOver({whole.at(0.5), whole.to});
    pieces_.insert(worst, pieceOver({whole.from, whole.at(0.5)}));
  }
}

// With pieces no longer than half a wave of the last sine.
void Trial::cover(Interval interval) {
  const double count = std::ceil(interval.length() / path_.timeOf(0));
  for (int i = 0; i < count; ++i)
    pieces_.push_back(pieceOver({interval.at(i / count), interval.at((i + 1) / count)}));
}

Trial::Piece Trial::pieceOver(Interval interval) const {
  const Lagrangian& lagrangian = truth_->lagrangian();
  Piece piece{truth_->panel(interval), Matrix(0, lagrangian.size() * truth_->freedoms())};
  const std::vector<Station>& stations = piece.panel->stations;
  Matrix offsets(0, lagrangian.size());
  for (std::size_t j = 0; j < kPoints; ++j) {
    const std::optional<Foothold> found =
        lagrangian.foothold(stations[j], path_.along(interval.at(rule().points[j])));
    if (!found) return {.panel = piece.panel, .error = kInfinity};
    offsets.appendRow(found->offset);
    piece.tangents.appendRow(found->tangent.values);
  }
  Matrix rates = rule().derivative * offsets;
  for (double& rate : rates.values) rate /= interval.length();
  Matrix integrands(kPoints, 2);
  piece.states.reserve(kPoints);
  for (std::size_t j = 0; j < kPoints; ++j) {
    piece.states.push_back(lagrangian.displaced(stations[j], offsets.row(j), rates.row(j)));
    const double own = integrands(j, 0) = stations[j].lagrangian;
    const double gain = integrands(j, 1) = lagrangian.value(piece.states[j]) - own;
    const double weight = interval.length() * rule().weights()[j];
    const double size = std::abs(own) + dot(stations[j].velocity, stations[j].velocity);
    piece.trueAction += weight * own;
    piece.excess += weight * gain;
    piece.allowance += weight * (kWantedOfExcess * std::abs(gain) + kWantedOfAction * size);
    piece.size += weight * (std::abs(gain) + size);
  }
  piece.error = interval.length() * unresolved(integrands) + kEpsilon * piece.size;
  return piece;
}

double Trial::total(double Piece::* part) const {
  double sum = 0;
  for (const Piece& piece : pieces_) sum += piece.*part;
  return sum;
}

double Trial::excess() const {
  return error() <= kDivergent * total(&Piece::size) && error() < kInfinity ? total(&Piece::excess)
                                                                            : std::nan("");
}

Jet Trial::derivatives() const {
  const std::size_t count = path_.amplitudes.values.size();
  if (std::isnan(excess())) return {Vector(count, std::nan("")), Matrix(count, count)};
  Jet sum{Vector(count), Matrix(count, count)};
  for (const Piece& piece : pieces_) {
    const Panel& panel = *piece.panel;
    std::vector<Jet> jets;
    jets.reserve(kPoints);
    for (const Snapshot& state : piece.states) jets.push_back(truth_->lagrangian().jet(state));
    jets = alongFrames(std::move(jets), piece.tangents, panel.length());
    for (std::size_t j = 0; j < kPoints; ++j)
      addPoint(sum, jets[j], path_, panel.at(rule().points[j]), panel.length() * rule().weights()[j]);
  }
  return sum;
}

std::function<void(double, Snapshot&)> Trial::bend() const {
  std::vector<Expr> state = truth_->scenario().model->state();
  state.resize(2 * truth_->lagrangian().size());
  std::vector<std::pair<Interval, Matrix>> changes;
  changes.reserve(pieces_.size());
  for (const Piece& piece : pieces_) {
    Matrix& change = changes.emplace_back(*piece.panel, Matrix(kPoints, state.size())).second;
    for (std::size_t j = 0; j < kPoints; ++j) {
      for (std::size_t i = 0; i < state.size(); ++i) {
        change(j, i) = piece.states.empty()
                           ? std::nan("")
                           : piece.states[j][state[i]] - piece.panel->stations[j].at[state[i]];
      }
    }
  }
  return [state, changes](double t, Snapshot& snapshot) {
    const auto found =
        std::ranges::partition_point(changes, [&](const auto& each) { return each.first.to < t; });
    if (found == changes.end()) return;
    const Vector change = interpolate(found->second, found->first.shareOf(t));
    for (std::size_t i = 0; i < state.size(); ++i) snapshot[state[i]] += change[i];
  };
}

}  // namespace la::action
