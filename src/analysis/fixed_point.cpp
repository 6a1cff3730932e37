// Newton's method within a trust region. The derivatives are differences of whole shots, and so pass through
// any impact, switch or `set`. Where the fixed points are a family, the step is the shortest.

#include "analysis/fixed_point.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "expr/error.hpp"
#include "linear/eigenvalues.hpp"
#include "simulation/intervention.hpp"

namespace la {
namespace {

constexpr int kShootingRounds = 60;
constexpr int kShootingRetreats = 10;
constexpr int kSlowRounds = 6;
constexpr double kSlowGain = 0.97;
constexpr std::size_t kMostDescribed = 6;
// All of these are shares of the readings' sizes. What a fixed point may miss, and what is plainly rounding:
constexpr double kFixedMiss = 1e-10;
constexpr double kRoundedMiss = 4 * kEpsilon;
constexpr double kFirstRadius = 0.5;
// A slope below this is the error of its differences.
constexpr double kLeastSlope = 1e-8;
constexpr double kLeastPolishedSlope = 1e-5;
// The first nudge of Richardson's rule, which shrinks until its two quotients agree; and the disagreement
// past which there is no derivative.
constexpr double kWideNudge = 1e-3;
constexpr int kNudgeShrinks = 5;
constexpr double kQuotientsAgree = 1e-6;
constexpr double kQuotientsDiffer = 1e-4;

// Levenberg's step: the x, no longer than `radius`, that best meets a x = b.
Vector stepWithin(const Matrix& a, Vector b, double radius, bool polishing) {
  b.resize(a.rows + a.columns);
  double damping = polishing ? kLeastPolishedSlope : kLeastSlope;
  while (true) {
    Matrix damped = a;
    for (std::size_t j = 0; j < a.columns; ++j) {
      Vector row(a.columns);
      row[j] = damping;
      damped.appendRow(row);
    }
    Vector step = leastSquares(damped, b, kEpsilon);
    if (!(norm(step) > radius)) return step;
    damping *= norm(step) > 100 * radius ? 8 : 2;
  }
}

}  // namespace

FixedPointSearch::FixedPointSearch(const Scenario& scenario, SystemCache& systems)
    : simulation_(scenario, systems.dynamicsFor(scenario)),
      reduction_(reduce(simulation_)),
      readings_(simulation_.dynamics()->probe(reduction_.formulas())),
      rates_(simulation_.dynamics()->probe(timeDerivatives(reduction_.formulas()))),
      sizes_(spans()),
      evaluators_(*simulation_.dynamics()),
      consistency_(*simulation_.dynamics(), evaluators_, simulation_.scenario().solver) {}

Vector FixedPointSearch::spans() const {
  Vector all;
  all.reserve(reduction_.readings.size());
  for (const auto& reading : reduction_.readings) all.push_back(reading.span);
  return all;
}

Vector FixedPointSearch::apart(const Vector& a, const Vector& b) const {
  Vector change(sizes_.size());
  for (std::size_t i = 0; i < change.size(); ++i) {
    const double way = a[i] - b[i];
    change[i] = (reduction_.readings[i].wraps ? std::remainder(way, 2 * std::numbers::pi) : way) / sizes_[i];
  }
  return change;
}

Snapshot FixedPointSearch::startAt(const Cursor& at) {
  const Vector values = read(*simulation_.dynamics()->probe(reduction_.starts), at);
  Snapshot start = simulation_.start();
  for (std::size_t i = 0; i < values.size(); ++i)
    start[simulation_.scenario().model->startNames[i].symbol] = values[i];
  return start;
}

std::string FixedPointSearch::describe(const Cursor& at) {
  const Snapshot start = startAt(at);
  std::string text;
  for (std::size_t i = 0; i < reduction_.readings.size(); ++i) {
    if (i == kMostDescribed) return text + ", ...";
    const StartName& name = simulation_.scenario().model->startNames[reduction_.readings[i].name];
    const double value = std::abs(start[name.symbol]) < kProbeShare * sizes_[i] ? 0 : start[name.symbol];
    text += (i > 0 ? ", " : "") + name.quantity.name + " = " + roughly(value, 6);
  }
  return text;
}

Cursor FixedPointSearch::projected(Cursor cursor, std::span<const double> change, double factor) {
  addScaled(std::span(cursor.point.state).first(change.size()), factor, change);
  projectCursor(*simulation_.dynamics(), evaluators_, cursor);
  return cursor;
}

Cursor FixedPointSearch::moved(const Cursor& from, std::span<const double> change, double factor) {
  const Dynamics& dynamics = *simulation_.dynamics();
  Cursor cursor = projected(from, change, factor);
  cursor.sides.assign(cursor.sides.size(), {});
  if (dynamics.switches().empty() && !consistency_.hasChoices() && dynamics.model().surveys.empty())
    return cursor;
  const Vector values = std::exchange(cursor.point.state, from.point.state);
  NamedEvent jump{.name = "the search"};
  for (const Expr symbol : dynamics.model().state()) jump.set.push_back({symbol, {}});
  Vector magnitudes = magnitudesOf(values);
  addScaled(magnitudes, 1, cursor.mode->scales->state);
  Intervention intervention(dynamics, evaluators_, consistency_, cursor, magnitudes);
  intervention.assign(jump, values);
  intervention.finish();
  consistency_.restore(cursor, nullptr, magnitudes);
  return cursor;
}

// Changes of the state that keep to the rows, and change the readings at right angles by their sizes.
Matrix FixedPointSearch::freeMoves(const Cursor& at) {
  const StateLayout layout = simulation_.scenario().model->layout();
  const std::size_t count = layout.driven().end();
  const Vector& scales = simulation_.scales().state;
  const Vector units = spans();
  Matrix seen(units.size(), count);
  for (std::size_t j = 0; j < count; ++j) {
    Vector change(count);
    change[j] = scales[j];
    const Vector way = apart(read(*readings_, projected(at, change, kProbeShare)),
                             read(*readings_, projected(at, change, -kProbeShare)));
    for (std::size_t i = 0; i < way.size(); ++i)
      seen(i, j) = way[i] * sizes_[i] / units[i] / (2 * kProbeShare);
  }
  if (!allFinite(seen.values)) throw Breakdown("the coordinates are singular there");
  const Matrix back = pseudoInverse(seen, kProbeShare);
  Matrix reached(0, units.size());
  for (const Eigenpair& pair : symmetricEigenpairs(seen * back)) {
    if (pair.value.real() < 0.5) continue;
    Vector direction(units.size());
    std::ranges::transform(pair.vector, direction.begin(), [](Complex part) { return part.real(); });
    reached.appendRow(direction);
  }
  if (reached.rows == 0) return {0, count};
  Matrix sized = reached;
  for (std::size_t k = 0; k < sized.values.size(); ++k)
    sized.values[k] *= units[k % units.size()] / sizes_[k % units.size()];
  const Matrix white = whitening(sized * transposed(sized)).value_or(Matrix::identity(sized.rows));
  Matrix moves = transposed(back * transposed(reached) * white);
  for (std::size_t k = 0; k < moves.values.size(); ++k) moves.values[k] *= scales[k % count];
  return moves;
}

Vector FixedPointSearch::missOf(const Shot& shot) const {
  Vector miss = apart(shot.to, shot.from);
  miss.push_back(shot.excess);
  return miss;
}

bool FixedPointSearch::isFixed(const Shot& shot) const {
  return norm(missOf(shot)) <= kFixedMiss * std::clamp(gain_ / 100, 1.0, 1000.0);
}

FixedPointSearch::Quotient FixedPointSearch::quotientOf(const Shot& ahead, const Shot& behind,
                                                        double way) const {
  Quotient quotient{apart(ahead.from, behind.from), apart(ahead.to, behind.to),
                    (ahead.excess - behind.excess) / way};
  for (double& part : quotient.from) part /= way;
  for (double& part : quotient.to) part /= way;
  return quotient;
}

Task<std::optional<Shot>> FixedPointSearch::tryShot(const Cursor& at, std::span<const double> change,
                                                    double factor) {
  try {
    Shot shot = co_await shoot(moved(at, change, factor));
    if (allFinite(missOf(shot))) co_return shot;
  } catch (const Breakdown&) {
    co_return std::nullopt;
  }
  co_return std::nullopt;
}

Task<Matrix> FixedPointSearch::slopesOfMiss(const Cursor& at, const Shot& centre, const Matrix& moves) {
  Matrix slopes(0, sizes_.size() + 1);
  const double nudge = kProbeShare / std::sqrt(gain_);
  for (std::size_t j = 0; j < moves.rows; ++j) {
    const std::optional<Shot> ahead = co_await tryShot(at, moves.row(j), nudge);
    const std::optional<Shot> behind = co_await tryShot(at, moves.row(j), -nudge);
    Quotient slope =
        quotientOf(ahead.value_or(centre), behind.value_or(centre), ahead && behind ? 2 * nudge : nudge);
    addScaled(slope.to, -1, slope.from);
    slope.to.push_back(slope.excess);
    slopes.appendRow(slope.to);
  }
  gain_ = std::clamp(largestMagnitude(slopes.values), 1.0, 1 / kProbeShare);
  co_return transposed(slopes);
}

Task<Shot> FixedPointSearch::converge(Cursor& at) {
  gain_ = 1;
  Shot shot = co_await shoot(at);
  if (!allFinite(missOf(shot))) throw Breakdown("the coordinates are singular there");
  double radius = kFirstRadius;
  int slow = 0;
  for (int round = 0; round < kShootingRounds && slow < kSlowRounds && !isAstray(shot); ++round) {
    const Vector miss = missOf(shot);
    if (norm(miss) <= kRoundedMiss) break;
    const Matrix moves = freeMoves(at);
    if (moves.rows == 0) break;
    const Matrix slopes = co_await slopesOfMiss(at, shot, moves);
    // What is left may be rounding, which a long step along a family would only shuffle.
    const bool polishing = isFixed(shot);
    std::optional<Shot> better;
    for (int retreat = 0; !better && retreat < (polishing ? 1 : kShootingRetreats); ++retreat) {
      const Vector step = stepWithin(slopes, miss, radius, polishing);
      const Vector change = transposed(moves) * step;
      better = co_await tryShot(at, change, -1);
      if (better && !(norm(missOf(*better)) < norm(miss) * (polishing ? 0.5 : 1))) better.reset();
      if (better) at = moved(at, change, -1);
      radius = better ? std::max(radius, 4 * norm(step)) : norm(step) / 4;
    }
    if (!better) break;
    shot = std::move(*better);
    slow = norm(missOf(shot)) > kSlowGain * norm(miss) ? slow + 1 : 0;
  }
  co_return shot;
}

Task<std::optional<FixedPointSearch::Quotient>> FixedPointSearch::centralQuotient(
    const Cursor& at, std::span<const double> move, double nudge) {
  const std::optional<Shot> ahead = co_await tryShot(at, move, nudge);
  const std::optional<Shot> behind = co_await tryShot(at, move, -nudge);
  if (!ahead || !behind) co_return std::nullopt;
  co_return quotientOf(*ahead, *behind, 2 * nudge);
}

// A central quotient errs by c h^2, so 4/3 of that at h/2 less 1/3 of that at h errs by h^4.
Task<FixedPointSearch::Quotient> FixedPointSearch::fineQuotient(const Cursor& at,
                                                                std::span<const double> move, bool& smooth) {
  Quotient best;
  double least = kInfinity;
  for (int shrink = 0; shrink <= kNudgeShrinks && least > kQuotientsAgree; ++shrink) {
    const double nudge = std::ldexp(kWideNudge, -3 * shrink);
    std::optional<Quotient> wide = co_await centralQuotient(at, move, nudge);
    std::optional<Quotient> narrow = co_await centralQuotient(at, move, nudge / 2);
    if (!wide || !narrow) continue;
    addScaled(wide->from, -1, narrow->from);
    addScaled(wide->to, -1, narrow->to);
    const double doubt = norm(wide->to) / std::max(1.0, norm(narrow->to));
    if (doubt >= least) continue;
    least = doubt;
    best = std::move(*narrow);
    addScaled(best.from, -1.0 / 3, wide->from);
    addScaled(best.to, -1.0 / 3, wide->to);
  }
  if (least == kInfinity) throw Breakdown("the motions right beside it cannot be followed");
  smooth = smooth && least <= kQuotientsDiffer;
  co_return best;
}

Task<MapSlopes> FixedPointSearch::slopesAt(const Cursor& at) {
  MapSlopes slopes{freeMoves(at), {}, {}};
  Matrix from(0, sizes_.size());
  Matrix to(0, sizes_.size());
  for (std::size_t j = 0; j < slopes.moves.rows; ++j) {
    const Quotient quotient = co_await fineQuotient(at, slopes.moves.row(j), slopes.smooth);
    from.appendRow(quotient.from);
    to.appendRow(quotient.to);
  }
  slopes.readings = transposed(from);
  if (from.rows > 0) slopes.map = pseudoInverse(slopes.readings, kProbeShare) * transposed(to);
  co_return slopes;
}

}  // namespace la
