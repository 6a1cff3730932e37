#include "analysis/solving.hpp"

#include <algorithm>
#include <cmath>

#include "expr/error.hpp"

namespace la {
namespace {

constexpr std::size_t kMostStepsOfTrial = 1'000'000;
constexpr double kUsualTrials = 80;
constexpr int kShownDigits = 9;
// Shares of a value's scale: this near to an end of its range it is at that end, and this far beside it the
// runs are looked at.
constexpr double kAtEnd = 1e-7;
constexpr double kBeside = 1e-6;
// A step this large beside the best value, as a share of all values that were seen, is a jump.
constexpr double kCliff = 1e-2;

}  // namespace

// How many trials it takes is not known beforehand.
double Solving::progress() const {
  const auto trials = static_cast<double>(trials_);
  return done() ? 1 : trials / (trials + kUsualTrials * static_cast<double>(aim_.names.size()));
}

Trial Solving::trial() {
  return [this](Vector values) { return attempt(std::move(values)); };
}

// Gives what is to vanish or to be least.
Task<Vector> Solving::attempt(Vector values) {
  ++trials_;
  Vector found(aim_.count, kNoValue);
  std::string lack;
  try {
    const std::unique_ptr<Inquiry> inquiry = begin_(values);
    for (std::size_t steps = 0; !inquiry->done(); ++steps) {
      if (steps == kMostStepsOfTrial)
        throw ScenarioError("", "a run needs more than " + std::to_string(steps) + " steps");
      inquiry->work();
      co_await kPause;
    }
    const std::vector<Answer> answers = inquiry->answers();
    for (std::size_t i = 0; i < found.size(); ++i) {
      found[i] = answers[i].value;
      if (lack.empty()) lack = answers[i].reason;
    }
    warnings_ = inquiry->outcome().warnings;
  } catch (const ScenarioError& error) {
    lack = (error.field.empty() ? "" : error.field + ": ") + error.what();
  }
  if (lack.ends_with('.')) lack.pop_back();
  if (lack_.empty() && !lack.empty()) lack_ = "At " + describe(values) + " it has no value: " + lack;
  lowest_ = std::fmin(lowest_, found[0]);
  highest_ = std::fmax(highest_, found[0]);
  if (aim_.kind == Aim::Kind::condition) found[0] -= 0.5;
  if (aim_.kind == Aim::Kind::maximum) found[0] = -found[0];
  co_return found;
}

std::string Solving::describe(const Vector& values) const {
  std::string text;
  for (std::size_t j = 0; j < values.size(); ++j)
    text += (j == 0 ? "" : ", ") + aim_.names[j] + " = " + roughly(values[j], kShownDigits);
  return text;
}

std::string Solving::searched(const std::vector<Sample>& samples) const {
  return aim_.names[0] + " from " + roughly(samples.front().at) + " to " + roughly(samples.back().at);
}

void Solving::giveUp(const std::string& reason) const {
  throw ScenarioError(aim_.field, reason + (lack_.empty() ? "" : ". " + lack_));
}

Task<Solution> Solving::solveForOne() {
  const bool condition = aim_.kind == Aim::Kind::condition;
  const LineSearch search = co_await seekSignChanges(trial(), aim_.leeways[0], !condition);
  Vector places;
  bool rises = false;
  for (const auto& [low, high, jumps, placed] : search.changes) {
    if (jumps && !condition) continue;
    if (places.empty()) rises = high.value > 0;
    // A condition holds at the value that is given for it.
    places.push_back((condition ? high.value > 0 : std::abs(high.value) < std::abs(low.value)) ? high.at
                                                                                               : low.at);
  }
  if (places.empty() && !search.changes.empty()) {
    const SignChange& jump = search.changes[0];
    giveUp("there is no solution of " + aim_.text + (jump.placed ? ": at " : ": past ") +
           describe({jump.low.at}) + " it jumps across the target, missing it by " + roughly(jump.low.value) +
           " and then by " + roughly(jump.high.value));
  }
  if (places.empty()) {
    const std::string none = "no solution of " + aim_.text + " was found for " + searched(search.samples);
    if (lowest_ > highest_) giveUp(none);
    if (condition && lowest_ == highest_)
      giveUp(aim_.text + (lowest_ > 0 ? " always" : " never") + " holds for " + searched(search.samples));
    const Sample nearest = std::ranges::min(search.samples, {}, [](Sample sample) {
      return std::isfinite(sample.value) ? std::abs(sample.value) : kInfinity;
    });
    giveUp(condition ? none
                     : none + ". It comes nearest at " + describe({nearest.at}) + ", and misses by " +
                           roughly(nearest.value));
  }

  Solution solution{{places[0]}, condition ? "change" : "solution", aim_.text};
  solution.summary += (!condition ? " at "
                       : rises    ? " begins to hold at "
                                  : " ceases to hold past ") +
                      describe({places[0]}) + ".";
  for (std::size_t k = 1; k < places.size(); ++k)
    solution.summary += (k > 1       ? " And at "
                         : condition ? " It also changes at "
                                     : " There is also a solution at ") +
                        describe({places[k]}) + ".";
  co_return solution;
}

Task<Solution> Solving::solveForMany() {
  const std::optional<Vector> values = co_await seekZero(trial(), aim_.leeways, aim_.accuracy);
  if (!values)
    giveUp("no solution of " + aim_.text +
           " was found, from the scenario's values or from others about them");
  Solution solution{*values, "solution", aim_.text + " at " + describe(*values) + "."};
  if (aim_.count < values->size())
    solution.warnings.emplace_back(
        "More values vary than there are equations, so this is one solution of many.");
  co_return solution;
}

// Why the best values are no smooth peak; empty if they are one.
Task<std::string> Solving::edgeAt(const Least& least) {
  for (std::size_t j = 0; j < least.at.size(); ++j) {
    const Leeway& leeway = aim_.leeways[j];
    if (std::min(least.at[j] - leeway.from, leeway.to - least.at[j]) <= kAtEnd * leeway.scale)
      co_return "at the end of the range of " + aim_.names[j] + ", and may be bettered beyond it";
    for (const double side : {-kBeside, kBeside}) {
      Vector moved = least.at;
      moved[j] = std::clamp(moved[j] + side * leeway.scale, leeway.from, leeway.to);
      const Vector there = co_await attempt(moved);
      if (!std::isfinite(there[0])) co_return "at the end of where it has a value, in " + aim_.names[j];
      if (there[0] - least.value > kCliff * (highest_ - lowest_)) co_return "at a jump, in " + aim_.names[j];
    }
  }
  co_return "";
}

Task<Solution> Solving::optimize() {
  const bool greatest = aim_.kind == Aim::Kind::maximum;
  const std::string best = greatest ? "greatest" : "least";
  Task<Least> search =
      aim_.leeways.size() == 1 ? seekLeastOnLine(trial(), aim_.leeways[0]) : seekLeast(trial(), aim_.leeways);
  const Least least = co_await std::move(search);
  if (least.at.empty()) giveUp("no run gives " + aim_.text + " a value");
  if (highest_ - lowest_ <= kConverged * std::abs(lowest_))
    giveUp(aim_.text + " is " + roughly(lowest_) + " for all values that were tried");
  if (!least.settled)
    giveUp("no " + best + " " + aim_.text + " was found, as it still improves at " + describe(least.at) +
           ". Give a range, as NAME=FROM:TO");
  Solution solution{least.at, "best",
                    "The " + best + " " + aim_.text + " is " +
                        roughly(greatest ? -least.value : least.value, kShownDigits) + ", at " +
                        describe(least.at) + "."};
  const std::string edge = co_await edgeAt(least);
  if (edge.empty()) co_return solution;
  solution.kind = "end";
  solution.warnings.push_back("The " + best + " value is " + edge + ".");
  solution.summary += " That is " + edge + ".";
  co_return solution;
}

Task<Solution> Solving::run() {
  const bool single = aim_.count == 1 && aim_.leeways.size() == 1;
  Task<Solution> search = aim_.kind >= Aim::Kind::maximum ? optimize()
                          : single                        ? solveForOne()
                                                          : solveForMany();
  Solution solution = co_await std::move(search);
  co_await attempt(solution.values);
  solution.warnings.insert(solution.warnings.end(), warnings_.begin(), warnings_.end());
  co_return solution;
}

}  // namespace la
