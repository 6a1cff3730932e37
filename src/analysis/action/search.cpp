#include "analysis/action/search.hpp"

#include <algorithm>

#include "expr/calculus.hpp"
#include "linear/eigenvalues.hpp"

namespace la::action {
namespace {

constexpr int kLooks = 24;
constexpr double kPlainShare = 0.3;  // of the motion's extent
constexpr double kStill = 1e-9;      // a motion of less than this share of the model's reach has no extent
constexpr int kHalvings = 30;
// How far from its parabola the action of an example may be, and how much of its fall a lower path must keep.
constexpr double kExampleDistortion = 0.3;
constexpr double kKeptFall = 0.7;
constexpr int kLowerSizes = 16;
constexpr int kPullRounds = 8;
constexpr int kPullHalvings = 6;
constexpr double kPulledHome = 1e-10;
constexpr int kMaxRelaxations = 80;
constexpr int kBacktracks = 12;
constexpr double kRelaxed = 1e-6;
constexpr double kSamePath = 1e-4;
constexpr double kFlatDirection = 1e-9;

// A row for each of some even times.
Matrix positionsOver(TruePath& truth, double end) {
  Matrix positions(0, truth.lagrangian().size());
  for (int i = 0; i <= kLooks; ++i) positions.appendRow(truth.stationAt(end * i / kLooks).position);
  return positions;
}

Matrix secondVariation(TruePath& truth, const Path& like) {
  return Trial(truth, like.scaled(0)).derivatives().curvature;
}

Path plainToSee(TruePath& truth, const Path& path) {
  return path.scaled(kPlainShare * extentOf(truth, path.end) / norm(path.amplitudes.values));
}

Path smaller(const Path& path) { return path.scaled(std::numbers::sqrt2 / 2); }

// The excess of a path's action, as a share of what the second variation makes of it.
double shareOfParabola(TruePath& truth, const Path& path, const Matrix& curvature) {
  return 2 * Trial(truth, path).excess() / dot(path.amplitudes.values, curvature * path.amplitudes.values);
}

// As far as is plain to see, either way, while the action still falls and Newton's method still leads back.
std::optional<Path> downhill(TruePath& truth, const Path& direction, const Matrix& curvature) {
  Path path = plainToSee(truth, direction);
  for (int round = 0; round < kLowerSizes; ++round, path = smaller(path)) {
    for (const Path& tried : {path, path.scaled(-1)}) {
      if (shareOfParabola(truth, tried, curvature) > kKeptFall &&
          relax(truth, tried).arrival == Relaxation::Arrival::truePath)
        return tried;
    }
  }
  return {};
}

Path stepped(Path path, double share, const Vector& step) {
  addScaled(path.amplitudes.values, share, step);
  return path;
}

// How far a station is from some goals once it has gone along its frame, and how that changes as it goes on.
struct Aim {
  Vector misses;
  Matrix slopes;
};

Aim aimAt(TruePath& truth, const Station& station, const Vector& along, const std::vector<Condition>& goals) {
  const Lagrangian& lagrangian = truth.lagrangian();
  const std::optional<Foothold> found = lagrangian.foothold(station, along);
  if (!found) return {{std::nan("")}, {}};
  const Snapshot at = lagrangian.displaced(station, found->offset, Vector(lagrangian.size()));
  Aim aim{Vector(goals.size()), Matrix(goals.size(), lagrangian.size())};
  for (std::size_t row = 0; row < goals.size(); ++row) {
    aim.misses[row] = goals[row].target - evaluate(goals[row].formula, at);
    const std::vector<Expr> slopes = gradient(goals[row].formula, truth.scenario().model->positions());
    for (std::size_t i = 0; i < slopes.size(); ++i)
      aim.slopes(row, i) = lagrangian.units()[i] * evaluate(slopes[i], at);
  }
  aim.slopes = aim.slopes * found->tangent;
  return aim;
}

// An implicit step of the flow down the gradient, over the time 1/drag. The wiggles die first, as on a string
// in honey, and as the drag falls the steps become Newton's.
std::optional<Trial> descend(TruePath& truth, const Trial& from, const Jet& jet, double& drag) {
  for (int round = 0; round < kHalvings; ++round, drag *= 4) {
    Matrix stiffness = jet.curvature;
    for (std::size_t i = 0; i < stiffness.rows; ++i) stiffness(i, i) += drag;
    if (!whitening(stiffness)) continue;
    Trial next(truth, stepped(from.path(), -1, inverse(std::move(stiffness)) * jet.slope));
    if (!(next.excess() <= from.excess() + from.error())) continue;
    drag /= 2;
    return next;
  }
  return {};
}

std::optional<Trial> flatten(TruePath& truth, const Trial& from, const Jet& jet, const Vector& newton) {
  double share = std::min(1.0, norm(from.path().amplitudes.values) / norm(newton));
  for (int round = 0; round < kBacktracks; ++round, share /= 2) {
    Trial next(truth, stepped(from.path(), -share, newton));
    const Vector slope = next.derivatives().slope;
    if (allFinite(slope) && norm(slope) < norm(jet.slope)) return next;
  }
  return {};
}

}  // namespace

double extentOf(TruePath& truth, double end) {
  const Matrix paths = transposed(positionsOver(truth, end));
  double extent = 0;
  for (std::size_t i = 0; i < paths.rows; ++i)
    extent = std::max(extent, std::ranges::max(paths.row(i)) - std::ranges::min(paths.row(i)));
  const double reach = truth.lagrangian().reach();
  return extent > kStill * reach ? extent : reach;
}

std::size_t mostCurved(TruePath& truth, double end) {
  const Matrix positions = positionsOver(truth, end);
  Vector bends(positions.columns);
  for (std::size_t i = 0; i < bends.size(); ++i) {
    const double rise = positions(kLooks, i) - positions(0, i);
    for (int j = 0; j <= kLooks; ++j)
      bends[i] = std::max(bends[i], std::abs(positions(j, i) - positions(0, i) - rise * j / kLooks));
  }
  return static_cast<std::size_t>(std::ranges::max_element(bends) - bends.begin());
}

Path examplePath(TruePath& truth, double end) {
  const Vector parts = [&] {
    const Matrix frame = truth.stationAt(end / 2).frame;
    const std::span<const double> row = frame.row(mostCurved(truth, end));
    return magnitudesOf({row.begin(), row.end()});
  }();
  const auto direction = static_cast<std::size_t>(std::ranges::max_element(parts) - parts.begin());
  Path path{end, Matrix(truth.freedoms(), kUsualHandles)};
  path.amplitudes(direction, 0) = 1;
  path.amplitudes(direction, 1) = -0.4;
  path.amplitudes(direction, 2) = 0.25;
  const Matrix curvature = secondVariation(truth, path);
  path = plainToSee(truth, path);
  for (int round = 0; round < kHalvings; ++round, path = smaller(path)) {
    if (std::abs(shareOfParabola(truth, path, curvature) - 1) < kExampleDistortion) return path;
  }
  return path.scaled(0);
}

std::optional<Path> lowerPath(TruePath& truth, double end) {
  if (truth.foci().empty() || end <= truth.foci().front()) return {};
  for (std::size_t handles = kUsualHandles; handles <= kMaxHandles; handles = 2 * handles + 1) {
    Path path{end, Matrix(truth.freedoms(), handles)};
    const Matrix curvature = secondVariation(truth, path);
    const std::vector<Eigenpair> pairs = symmetricEigenpairs(curvature);
    const auto lowest =
        std::ranges::min_element(pairs, {}, [](const Eigenpair& pair) { return pair.value.real(); });
    if (lowest == pairs.end() || lowest->value.real() >= 0) continue;
    std::ranges::transform(lowest->vector, path.amplitudes.values.begin(),
                           [](Complex part) { return part.real(); });
    if (std::optional<Path> found = downhill(truth, path, curvature)) return found;
  }
  return {};
}

Path pulled(TruePath& truth, Path path, std::size_t handle, const std::vector<Condition>& goals) {
  const double t = path.timeOf(handle);
  const Station station = truth.stationAt(t);
  const double extent = extentOf(truth, path.end);
  // Where a goal barely moves with the coordinates, they must not fly off.
  const bool isLinear = !truth.lagrangian().isConstrained() && goals[0].formula->op == Op::symbol;
  const double furthest = isLinear ? kInfinity : kPlainShare * extent;
  for (int round = 0; round < kPullRounds; ++round) {
    const Aim aim = aimAt(truth, station, path.along(t), goals);
    if (!allFinite(aim.misses) || !allFinite(aim.slopes.values)) break;
    const Vector way = leastSquares(aim.slopes, aim.misses, kFlatDirection);
    if (norm(way) <= kPulledHome * extent) break;
    double share = std::min(1.0, furthest / norm(way));
    int halvings = 0;
    for (; halvings < kPullHalvings; ++halvings, share /= 2) {
      Vector by(way.size());
      addScaled(by, share, way);
      const Path next = path.moved(handle, by);
      const Vector misses = aimAt(truth, station, next.along(t), goals).misses;
      if (!allFinite(misses) || norm(misses) >= norm(aim.misses) || std::isnan(Trial(truth, next).excess()))
        continue;
      path = next;
      break;
    }
    if (halvings == kPullHalvings) break;
  }
  return path;
}

Relaxation relax(TruePath& truth, const Path& path) {
  Relaxation result{.descends = truth.foci().empty() || path.end < truth.foci().front(), .steps = {path}};
  const double size = std::max(norm(path.amplitudes.values), kPlainShare * extentOf(truth, path.end));
  std::optional<Trial> trial(std::in_place, truth, path);
  double drag = 0;
  for (int round = 0; round < kMaxRelaxations && !std::isnan(trial->excess()); ++round) {
    const Jet jet = trial->derivatives();
    if (!allFinite(jet.slope) || !allFinite(jet.curvature.values)) break;
    const double stiffest = largestMagnitude(jet.curvature.values);
    const Vector newton = leastSquares(jet.curvature, jet.slope, kFlatDirection);
    if (norm(newton) <= kRelaxed * size && norm(jet.slope) <= kRelaxed * size * stiffest) {
      const bool home = norm(trial->path().amplitudes.values) <= kSamePath * size;
      result.arrival = home ? Relaxation::Arrival::truePath : Relaxation::Arrival::otherPath;
      if (home) result.steps.push_back(path.scaled(0));
      break;
    }
    if (round == 0) drag = stiffest;
    trial = result.descends ? descend(truth, *trial, jet, drag) : flatten(truth, *trial, jet, newton);
    if (!trial) break;
    result.steps.push_back(trial->path());
  }
  return result;
}

}  // namespace la::action
