#include "analysis/fit/descent.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "expr/error.hpp"

namespace la {
namespace {

// A span grows by a factor between these, as far as the motion stays within a share of the spread.
constexpr double kLeastGrowth = 1.15;

constexpr double kMostGrowth = 2;
constexpr double kStraying = 0.3;
// Once the slopes are this steep, a motion that strays as far may be on another branch, past a near miss.
constexpr double kSteep = 100;
constexpr double kLeastSteepGrowth = 1.02;
constexpr double kSteepStraying = 0.01;
constexpr double kStrayingMemory = 6;       // readings, so that one outlier ends no span
constexpr std::size_t kGrowingRows = 1000;  // no more are read of a span that is still growing

// A change of one size weighs as much as a misfit of every reading by this share of the rms.
constexpr double kTetherShare = 0.2;
constexpr double kLeastTetheredRms = 0.02;

constexpr int kRoughRounds = 12;
constexpr int kFineRounds = 200;
constexpr double kRoughGain = 0.02;    // of the cost
constexpr double kSettledGain = 1e-8;  // of one reading's variance: a step of 1e-4 standard errors
constexpr double kLongestMove = 1;     // in sizes
// A motion whose slopes are this steep is taken for chaotic. A step is then corrected, by a share of its
// length.
constexpr double kChaoticSteepness = 1e3;
constexpr int kCorrections = 6;
constexpr double kCorrectionShare = 0.05;
constexpr double kHopelessRms = 0.5;
// Values are within their errors of a minimum that is lower by this many variances for each.
constexpr double kVariancesWithinErrors = 3;
constexpr double kHeavyWeight = 1e6;
constexpr int kLimitHalvings = 30;
constexpr std::size_t kRowsInSlice = 64;

std::size_t rankAbove(const Matrix& factor, std::size_t count, double blur) {
  const std::vector<SingularDirection> directions = singularDirections(factor);
  const double least = blur * std::max(directions[0].value, std::sqrt(static_cast<double>(count)));
  return static_cast<std::size_t>(
      std::ranges::count_if(directions, [&](const SingularDirection& one) { return one.value > least; }));
}

// One of the rows from `first` on, in no rhythm that a swing or a column's empty cells could share.
std::size_t rowFrom(std::size_t first, const RowSpan& span) {
  if (span.stride == 1) return first;
  const double offset = std::abs(scattered(first / span.stride)) * static_cast<double>(span.stride - 1);
  return std::min(first + static_cast<std::size_t>(std::round(offset)), span.rows - 1);
}

// Levels a residual off at `kStraying`, and scales its slopes to match.
double forgiven(double residual, std::span<double> slopes) {
  const double share = 1 / std::hypot(1.0, residual / kStraying);
  for (double& slope : slopes) slope *= share * share * share;
  return share * residual;
}

Vector movedBy(const Misfit& misfit, const Vector& step) {
  Vector values = misfit.values;
  for (std::size_t j = 0; j < values.size(); ++j) values[j] += step[j] * misfit.sizes[j];
  return values;
}

Triangle damped(Triangle problem, double damping) {
  for (std::size_t j = 0; j < problem.unknowns(); ++j) problem.pull(j, std::sqrt(damping), 0);
  return problem;
}

// The least damping at which no value moves further than `reach`.
double dampingFor(const Triangle& problem, double reach) {
  double damping = 0;
  while (largestMagnitude(damped(problem, damping).solve()) > reach)
    damping = std::max(2 * damping, kEpsilon);
  return damping;
}

}  // namespace

std::size_t rankOf(Misfit& misfit, double blur) {
  std::size_t rank = rankAbove(misfit.linear.factor(), misfit.count, blur);
  for (const auto& [count, factor] : misfit.earlier) {
    if (rank < misfit.values.size()) rank = std::max(rank, rankAbove(factor, count, blur));
  }
  return rank;
}

Task<bool> Descent::follow(Misfit& misfit, Extent extent) {
  const Readings& readings = trials_.problem().readings;
  Vector formulas(readings.columns.size());
  Vector last(formulas.size());
  Matrix slopes(formulas.size(), sizes_.size());
  double straying = 0;
  for (std::size_t first = 0; first < extent.most.rows; first += extent.most.stride) {
    const auto [least, within] = misfit.steepest > kSteep ? extent.steep : extent.calm;
    if (first >= least && straying > within * within) break;
    if (within < kInfinity && misfit.steepest > tracer_.steepest()) break;
    const std::size_t row = rowFrom(first, extent.most);
    const double t = readings.times[row];
    while (!tracer_.reach(t)) co_await kPause;
    if (first / extent.most.stride % kRowsInSlice == 0) co_await kPause;
    tracer_.read(t, formulas, slopes);
    for (double& slope : slopes.values) slope /= spread_;
    for (std::size_t i = 0; i < formulas.size(); ++i) {
      if (std::isnan(readings.columns[i][row])) continue;
      double residual = (readings.columns[i][row] - formulas[i]) / spread_;
      misfit.steepest = std::max(misfit.steepest, largestMagnitude(slopes.row(i)));
      if (!(std::abs(residual) + misfit.steepest < kEnormous) || !allFinite(slopes.row(i)))
        throw Breakdown("A matched formula has no finite value or slope at t = " + roughly(t) + ".");
      straying += (residual * residual - straying) / kStrayingMemory;
      if (forgives) residual = forgiven(residual, {&slopes(i, 0), slopes.columns});
      misfit.linear.add(slopes.row(i), residual);
      misfit.squares += residual * residual;
      misfit.roughness += (residual - last[i]) * (residual - last[i]) / 2;
      last[i] = residual;

      if (std::has_single_bit(++misfit.count))
        misfit.earlier.emplace_back(misfit.count, misfit.linear.factor());
    }
    misfit.span.rows = std::min(first + extent.most.stride, extent.most.rows);
    if (misfit.squares > extent.mostSquares) break;
  }
  co_return true;
}

Task<Misfit> Descent::trace(Vector values, Extent extent) {
  Misfit misfit(std::move(values));
  misfit.sizes = sizes_;
  misfit.span.stride = extent.most.stride;
  try {
    tracer_.start(misfit.values, sizes_);
    co_await follow(misfit, extent);
  } catch (const ScenarioError& error) {
    misfit.failure = "The model refuses the values: " + std::string(error.what()) + ".";
  } catch (const Breakdown& breakdown) {
    misfit.failure = breakdown.what();
  }
  co_return misfit;
}

double Descent::costOf(const Tether& tether, const Vector& values) const {
  double cost = 0;
  for (std::size_t j = 0; j < tether.guess.size(); ++j) {
    const double pull = tether.weight * (values[j] - tether.guess[j]) / sizes_[j];
    cost += pull * pull;
  }
  return cost;
}

// With no tether, the combinations that the readings do not tell are held where they are.
Triangle Descent::problemAt(Misfit& misfit, const Tether& tether) const {
  Triangle problem = misfit.linear;
  for (std::size_t j = 0; j < tether.guess.size(); ++j)
    problem.pull(j, tether.weight, (tether.guess[j] - misfit.values[j]) / sizes_[j]);
  if (!tether.guess.empty()) return problem;
  const std::size_t rank = rankOf(misfit, tracer_.blur());
  std::vector<SingularDirection> directions = singularDirections(misfit.linear.factor());
  const double weight = std::max(directions[0].value, std::sqrt(static_cast<double>(misfit.count)));
  for (SingularDirection& open : std::span(directions).subspan(rank)) {
    for (double& part : open.vector) part *= weight;
    problem.add(open.vector, 0);
  }
  return problem;
}

// A value that the step would take past a limit of the model goes as far as that, and the others make up for
// it.
Vector Descent::allowedStep(const Misfit& misfit, Triangle problem, std::vector<bool>& atLimit) const {
  Vector step = problem.solve();
  const double weight = kHeavyWeight * largestMagnitude(problem.factor().values);
  Vector limits(step.size());
  for (std::size_t j = 0; j < step.size(); ++j) {
    Vector alone(step.size());
    alone[j] = step[j];
    atLimit[j] = !trials_.allows(movedBy(misfit, alone));
    if (!atLimit[j]) continue;
    double refused = step[j];
    for (int round = 0; round < kLimitHalvings; ++round) {
      alone[j] = (limits[j] + refused) / 2;
      (trials_.allows(movedBy(misfit, alone)) ? limits[j] : refused) = alone[j];
    }
    problem.pull(j, weight, limits[j]);
  }
  step = problem.solve();
  for (std::size_t j = 0; j < step.size(); ++j) step[j] = atLimit[j] ? limits[j] : step[j];
  return step;
}

// Gives the greatest steepness.
double Descent::learnFrom(Misfit& misfit) {
  const Matrix columns = transposed(misfit.linear.factor());
  Vector steepness(sizes_.size());
  for (std::size_t j = 0; j < steepness.size(); ++j)
    steepness[j] = norm(columns.row(j)) / std::sqrt(static_cast<double>(misfit.count));
  tracer_.expect(steepness);
  return largestMagnitude(steepness);
}

// In chaos the minimum lies in a narrow, curved valley, which any useful step leaves. Short steps from there,
// each over the rows that the motion still follows, lead back down its wall.
Task<Misfit> Descent::tryStep(const Misfit& from, Vector step, const Tether& tether, double steepness) {
  const double cost = from.squares + costOf(tether, from.values);
  const Extent extent{from.span, cost};
  Misfit trial = co_await trace(movedBy(from, step), extent);
  for (int round = 0; round < kCorrections && steepness > kChaoticSteepness; ++round) {
    if (!trial.failure.empty() || trial.squares + costOf(tether, trial.values) < cost) break;
    const double damping = dampingFor(trial.linear, kCorrectionShare * largestMagnitude(step));
    const double stiff = kChaoticSteepness * static_cast<double>(trial.count);
    trial = co_await trace(movedBy(trial, damped(trial.linear, std::max(damping, stiff)).solve()), extent);
  }
  co_return trial;
}

// The damping is chosen to keep each step within a reach, which follows how well the last was predicted.
Task<Minimum> Descent::minimize(Misfit misfit, Tether tether) {
  const bool rough = !tether.guess.empty();
  const auto count = static_cast<double>(misfit.count);
  std::vector<bool> atLimit(sizes_.size());
  bool nearLimit = false;
  double reach = kLongestMove;
  for (int round = 0; round < (rough ? kRoughRounds : kFineRounds); ++round) {
    const double steepness = learnFrom(misfit);
    Triangle problem = problemAt(misfit, tether);
    const auto stepOf = [&](Triangle chosen) {
      return nearLimit ? allowedStep(misfit, std::move(chosen), atLimit) : chosen.solve();
    };
    const double cost = misfit.squares + costOf(tether, misfit.values);
    const Vector whole = stepOf(problem);
    const double promise = problem.gainOf(whole);
    if (!allFinite(whole)) break;
    const double enough = rough ? kRoughGain * cost : std::max(kSettledGain / count, kConverged) * cost;
    if (promise <= enough || promise <= count * kConverged * kConverged)
      co_return Minimum{std::move(misfit), true, atLimit};
    // Rounding, or a kink or jump that an impact makes, ends the descent. Within the errors that is no loss.
    const bool withinErrors =
        promise <= kVariancesWithinErrors * static_cast<double>(whole.size()) * cost / count;
    if (reach < kConverged || (reach < tracer_.blur() && withinErrors)) {
      const bool near = withinErrors || largestMagnitude(whole) < tracer_.blur();
      co_return Minimum{std::move(misfit), near, atLimit};
    }

    const Vector step = stepOf(damped(problem, dampingFor(problem, reach)));
    Misfit trial = co_await tryStep(misfit, step, tether, steepness);
    if (!nearLimit && trial.count == 0 && !trials_.allows(trial.values)) {
      nearLimit = true;
      continue;
    }
    const double gain = trial.failure.empty() ? cost - trial.squares - costOf(tether, trial.values) : 0;
    const double share = gain / problem.gainOf(step);
    if (gain <= 0 || share < 0.25) reach = largestMagnitude(step) / (gain > 0 ? 2 : 4);
    if (gain <= 0) continue;
    if (share > 0.75) reach = std::max(reach, 2 * largestMagnitude(step));
    misfit = std::move(trial);
  }
  co_return Minimum{std::move(misfit), false, atLimit};
}

// Over many swings, or in chaos, the sum of squares has countless minima. Over a span in which the motion
// stays near the readings it has one, and the values there carry the motion somewhat further.
Task<Misfit> Descent::grow(Vector guess, std::size_t firstRows) {
  const std::size_t rows = trials_.problem().readings.times.size();
  Misfit reached(guess);
  const Leash first{std::min<std::size_t>(firstRows, 4), kStraying};
  Extent extent{{firstRows}, kInfinity, first, first};
  while (reached.span.rows < rows) {
    extent.most.stride = 1 + extent.most.rows / kGrowingRows;
    Misfit longer = co_await trace(reached.values, extent);
    if (longer.span.rows <= reached.span.rows || longer.count == 0) {
      reached.failure = longer.failure;
      break;
    }
    longer.failure.clear();
    const bool blurred = longer.steepest > tracer_.steepest();
    const double rms = std::max(reached.count > 0 ? reached.rms() : 0, kLeastTetheredRms);
    const Tether tether{guess, kTetherShare * rms * std::sqrt(static_cast<double>(longer.count))};
    reached = (co_await minimize(std::move(longer), tether)).misfit;
    if (onSpan) onSpan(reached);
    const bool chaotic = reached.steepest > kChaoticSteepness && !forgives;
    if (blurred || (chaotic && reached.rms() > kHopelessRms)) break;
    const auto grown = [&](double factor) {
      return std::min(rows, static_cast<std::size_t>(factor * static_cast<double>(reached.span.rows)) + 1);
    };
    extent.most.rows = grown(kMostGrowth);
    extent.calm = {grown(kLeastGrowth), std::hypot(kStraying, 2 * reached.rms())};
    extent.steep = forgives ? extent.calm
                            : Leash{grown(kLeastSteepGrowth), std::hypot(kSteepStraying, 4 * reached.rms())};
  }
  co_return reached;
}

Task<Minimum> Descent::polish(Vector values, RowSpan span) {
  forgives = false;
  for (std::size_t j = 0; j < values.size(); ++j) sizes_[j] = std::max(sizes_[j], std::abs(values[j]));
  Misfit misfit = co_await trace(std::move(values), {span});
  if (!misfit.failure.empty()) co_return Minimum{std::move(misfit)};
  co_return co_await minimize(std::move(misfit), {});
}

}  // namespace la
