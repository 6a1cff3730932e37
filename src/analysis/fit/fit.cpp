#include "analysis/fit/fit.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/fit/sensitivities.hpp"
#include "analysis/fit/sizes.hpp"
#include "analysis/walk.hpp"
#include "expr/error.hpp"
#include "language/suggest.hpp"

namespace la {
namespace {

// Patterns in the residuals, as shares of the spread. Past the first, other guesses are tried and the fit
// warns. Past the second, the motion does not follow the readings at all.
constexpr double kDoubtfulPattern = 0.1;
constexpr double kLostPattern = 0.6;
// The same for the whole rms.
constexpr double kDoubtfulRms = 0.5;
constexpr double kLostRms = 0.97;
// Minima are compared over about this many rows at most, and only the best is fitted to all.
constexpr std::size_t kSearchedRows = 10000;
// Noise of rms s has a pattern of about s / count^(1/4) by chance.
constexpr double kChancePattern = 1.7;
constexpr std::size_t kOtherGuesses = 8;
constexpr std::size_t kGuessesWhileLost = 32;  // impacts make false minima even in a short span
constexpr double kScatter = 0.4;               // of each value's size
constexpr std::size_t kReadingsInPart = 10;    // for each value
constexpr double kRepeatedRms = 1.05;
constexpr double kSameMinimum = 1e-6;
constexpr double kCloseCorrelation = 0.99;
// The share of the progress that is left which one attempt takes.
constexpr double kAttemptShare = 0.7;

bool showsPattern(const Misfit& misfit, double share) {
  const double chance =
      kChancePattern * misfit.rms() / std::sqrt(std::sqrt(static_cast<double>(misfit.count)));
  return misfit.pattern() > std::max(share, std::min(chance, 1.0));
}

// Readings that are few to a swing show no pattern, however far off the motion is.
bool isLost(const Misfit& misfit) { return showsPattern(misfit, kLostPattern) || misfit.rms() > kLostRms; }

bool isFollowed(const Misfit& misfit) {
  return misfit.rms() < kDoubtfulRms && !showsPattern(misfit, kDoubtfulPattern);
}

RowSpan searchedRows(const Misfit& grown) { return {grown.span.rows, 1 + grown.span.rows / kSearchedRows}; }

bool isConvincing(const Minimum& minimum) { return minimum.converged && isFollowed(minimum.misfit); }

Vector guessesOf(const FitProblem& problem) {
  Vector guesses;
  guesses.reserve(problem.varied.size());
  for (const VariedValue& value : problem.varied) guesses.push_back(value.guess);
  return guesses;
}

void warnOfCertainty(const std::vector<VariedValue>& varied, FitResult& found) {
  const auto& [errors, correlations, inseparable] = found.certainty;
  for (const std::vector<std::size_t>& group : inseparable) {
    std::vector<std::string> names;
    names.reserve(group.size());
    for (const std::size_t j : group) names.push_back(varied[j].name);
    found.warnings.push_back(
        group.size() == 1
            ? "The data cannot tell " + names[0] + ": it has no effect on what is matched."
            : "The data cannot tell " + listOf(names) +
                  " apart: other values of them fit just as well. Hold one of them at a known value.");
  }
  const auto isVague = [&](std::size_t j) {
    return std::isfinite(found.certainty.errors[j]) &&
           2 * found.certainty.errors[j] > std::abs(found.values[j]);
  };
  for (std::size_t i = 0; i < varied.size(); ++i) {
    for (std::size_t j = i + 1; j < varied.size(); ++j) {
      if (!found.converged || !isVague(i) || !isVague(j) || std::abs(correlations(i, j)) < kCloseCorrelation)
        continue;
      found.warnings.push_back("The data can hardly tell " + varied[i].name + " and " + varied[j].name +
                               " apart: their correlation is " + roughly(correlations(i, j)) + ".");
    }
  }
}

}  // namespace

Fit::Fit(FitProblem problem, SystemCache& systems)
    : problem_(std::move(problem)),
      trials_(problem_, systems),
      spread_(spreadOf(problem_.readings)),
      guess_(guessesOf(problem_)),
      swingTime_(swingTimeOf(trials_.at(guess_), systems)) {
  const std::size_t n = guess_.size();
  found_.values = guess_;
  found_.certainty = {Vector(n, kNoValue), Matrix(n, n), {}};
  std::ranges::fill(found_.certainty.correlations.values, kNoValue);
  found_.residuals.assign(problem_.readings.columns.size(), Vector(problem_.readings.times.size(), kNoValue));
}

std::size_t Fit::rowsInFirstSwing() const {
  const Vector& times = problem_.readings.times;
  const auto rows = std::ranges::upper_bound(times, times[0] + swingTime_ / 2) - times.begin();
  return std::min(times.size(), std::max<std::size_t>(static_cast<std::size_t>(rows), 4));
}

bool Fit::isPartial(const Misfit& misfit) const { return misfit.span.rows < problem_.readings.times.size(); }

Task<Minimum> Fit::attempt(Tracer& tracer, Vector guess, bool forgives) {
  const std::size_t rows = problem_.readings.times.size();
  const double left = std::pow(1 - kAttemptShare, static_cast<double>(attempts_++));
  Descent descent(trials_, tracer, sizes_, spread_);
  descent.forgives = forgives;
  descent.onSpan = [&](const Misfit& misfit) {
    const double share = static_cast<double>(misfit.span.rows) / static_cast<double>(rows);
    progress_ = 1 - left * (1 - kAttemptShare * share);
    if (!best_) found_.values = misfit.values;
    if (!forgives && isFollowed(misfit)) followed_ = std::max(followed_, misfit.span.rows);
  };
  Misfit grown = co_await descent.grow(std::move(guess), rowsInFirstSwing());
  // Only a part that the motion follows well may stand for the whole.
  const bool stands = !forgives && isFollowed(grown) && grown.count >= kReadingsInPart * guess_.size();
  if (!grown.failure.empty() || (isPartial(grown) && !stands)) co_return Minimum{std::move(grown)};
  co_return co_await descent.polish(grown.values, searchedRows(grown));
}

// Where the readings begin many swings after the start, no span of them is short. So the motion is first shot
// from the first reading, with its whole state there left open, and then followed back.
Task<Vector> Fit::guessFromFirstReading() {
  const double first = problem_.readings.times[0];
  const Scenario scenario = trials_.at(guess_);
  Walk walk(scenario, trials_.systems(), scenario.model->state());
  while (!walk.passed(first) && !walk.done()) {
    walk.step();
    co_await kPause;
  }
  Vector values = guess_;
  Vector sizes = sizes_;
  const Vector& state = walk.read(std::min(first, walk.reached()));
  for (std::size_t i = 0; i < state.size(); ++i) {
    values.push_back(state[i]);
    sizes.push_back(2 * std::max(std::abs(state[i]), walk.simulation().scales().state[i]));
  }
  SensitivityTracer tracer(trials_, first);
  Descent descent(trials_, tracer, sizes, spread_);

  const Misfit grown = co_await descent.grow(values, rowsInFirstSwing());
  if (!grown.failure.empty()) co_return guess_;
  const Minimum anchored = co_await descent.polish(grown.values, searchedRows(grown));
  try {
    co_return co_await tracer.rewind(anchored.misfit.values, sizes);
  } catch (const Breakdown&) {
    co_return guess_;
  }
}

// Opposite guesses come in pairs.
Vector Fit::scatteredGuess(std::size_t number) const {
  Vector guess = guess_;
  const double scatter = number % 2 == 0 ? kScatter : -kScatter;
  for (std::size_t j = 0; j < guess.size(); ++j)
    guess[j] += scatter * sizes_[j] * scattered(number / 2 * guess.size() + j + 1);
  return guess;
}

// True if it is the best one found again.
bool Fit::keepIfBetter(Minimum minimum, const Tracer& tracer) {
  const auto rmsOf = [&](const Minimum& one) {
    if (!one.misfit.failure.empty()) return kInfinity;
    return isPartial(one.misfit) && !one.converged ? kEnormous : one.misfit.rms();
  };
  const double rms = rmsOf(minimum);
  const double least = best_ ? rmsOf(*best_) : kInfinity;
  const bool same = best_ && best_->converged && std::abs(rms - least) <= kSameMinimum * least;
  if (same || (best_ && rms >= least)) return same;
  found_.values = minimum.misfit.values;
  best_ = std::move(minimum);
  blur_ = tracer.blur();
  return false;
}

Task<bool> Fit::search(Tracer& tracer, bool exact) {
  keepIfBetter(co_await attempt(tracer, guess_), tracer);
  if (exact && problem_.readings.times[0] > swingTime_ / 2) {
    Vector guess = co_await guessFromFirstReading();
    keepIfBetter(co_await attempt(tracer, std::move(guess)), tracer);
  }
  if (!isConvincing(*best_)) keepIfBetter(co_await attempt(tracer, guess_, true), tracer);
  const auto guesses = [&] { return !exact && isLost(best_->misfit) ? kGuessesWhileLost : kOtherGuesses; };
  for (std::size_t number = 0; number < guesses() && !isConvincing(*best_); ++number) {
    const bool again =
        keepIfBetter(co_await attempt(tracer, scatteredGuess(number), !exact && number % 4 > 1), tracer);
    if (again && !isLost(best_->misfit)) break;
  }
  if (best_->converged && best_->misfit.span.stride > 1 && !isLost(best_->misfit)) {
    Descent descent(trials_, tracer, sizes_, spread_);
    best_ = co_await descent.polish(best_->misfit.values, {best_->misfit.span.rows});
    found_.values = best_->misfit.values;
  }
  const bool covered = best_->misfit.failure.empty();
  co_return covered;
}

Task<bool> Fit::findResiduals(std::size_t rows) {
  const Readings& readings = problem_.readings;
  const Scenario scenario = trials_.at(found_.values);
  Walk walk(scenario, trials_.systems(), trials_.formulasOf(scenario));
  double squares = 0;
  double count = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    while (!walk.passed(readings.times[row])) {
      if (walk.done()) co_return false;
      walk.step();
      co_await kPause;
    }
    if (row % 256 == 0) co_await kPause;
    const Vector& formulas = walk.read(readings.times[row]);
    for (std::size_t i = 0; i < formulas.size(); ++i) {
      if (std::isnan(readings.columns[i][row])) continue;
      const double residual = found_.residuals[i][row] = readings.columns[i][row] - formulas[i];
      squares += residual * residual;
      ++count;
    }
  }
  found_.rms = std::sqrt(squares / count);
  for (const std::string& warning : walk.outcome().warnings) found_.warnings.push_back(warning);
  co_return true;
}

Task<bool> Fit::warnOfStop() {
  Scenario scenario = problem_.scenarioAt(found_.values);
  if (std::ranges::none_of(scenario.events, &NamedEvent::stop)) co_return false;
  scenario.duration = problem_.readings.times.back();
  Walk walk(scenario, trials_.systems(), {});
  while (!walk.done()) {
    walk.step();
    co_await kPause;
  }
  if (walk.reached() == scenario.duration) co_return false;
  found_.warnings.push_back("An event stops the scenario at t = " + roughly(walk.reached()) +
                            ". The readings after that were fitted as if the motion went on.");
  co_return true;
}

void Fit::judge() {
  Misfit& misfit = best_->misfit;
  std::vector<std::string>& warnings = found_.warnings;
  const Vector& times = problem_.readings.times;
  const std::string advice =
      followed_ > 2 * rowsInFirstSwing() && followed_ < times.size()
          ? " The model follows the data until about t = " + roughly(times[followed_ - 1], 3) +
                ": try a fit until then."
          : " Check the model and the columns, or try a nearer guess.";
  if (!misfit.failure.empty()) return warnings.push_back("The fit did not converge. " + misfit.failure);
  const bool lost = isLost(misfit);
  // Chaos may magnify rounding so far that a plain run of the values is another motion.
  const bool repeats = found_.rms / spread_ <= kRepeatedRms * misfit.rms() + std::sqrt(blur_);
  found_.converged = best_->converged && !lost && repeats;
  if (!found_.converged) {
    return warnings.push_back(std::string("The fit did not converge: ") +
                              (lost ? "the best motion that it found explains little of the data."
                                    : "its values did not settle at a minimum.") +
                              advice);
  }
  if (isPartial(misfit)) {
    warnings.push_back(
        "Only the readings until t = " + roughly(times[misfit.span.rows - 1], 4) +
        " were fitted: after that, chaos has magnified rounding too far for one run to follow them.");
  }
  found_.certainty = certaintyOf(misfit, blur_);
  warnOfCertainty(problem_.varied, found_);
  if (showsPattern(misfit, kDoubtfulPattern)) {
    warnings.push_back("The residuals follow a pattern, of " + roughly(100 * misfit.pattern(), 2) +
                       "% of the data's spread, so the uncertainties are too small. The model may lack "
                       "something, or a better fit may lie further from the guess.");
  }
  for (std::size_t j = 0; j < best_->atLimit.size(); ++j) {
    if (best_->atLimit[j])
      warnings.push_back(problem_.varied[j].name +
                         " is at a limit of what the model allows, and the data ask for more.");
  }
}

Task<bool> Fit::run() {
  trials_.mostSteps = co_await findStepBudget(trials_.at(guess_), trials_.systems());
  sizes_ = co_await findSizes(trials_, guess_, spread_);
  bool covered = false;
  if (hasExactSensitivities(trials_, trials_.at(guess_))) {
    SensitivityTracer tracer(trials_);
    covered = co_await search(tracer, true);
  }
  // A plain run gets past more than its variations do, such as the drag of a body at rest.
  if (!covered) {
    best_.reset();
    const std::unique_ptr<Tracer> tracer = traceByDifferences(trials_);
    co_await search(*tracer, false);
  }
  const bool whole =
      co_await findResiduals(best_->converged ? best_->misfit.span.rows : problem_.readings.times.size());
  judge();
  if (whole) co_await warnOfStop();
  co_return found_.converged;
}

}  // namespace la
