#include "analysis/inquiry.hpp"

#include <algorithm>
#include <cmath>

#include "expr/error.hpp"

namespace la {

// The run from which terms are read as it passes.
class Inquiry::Passage {
 public:
  Passage(const Scenario& scenario, std::span<RunTerm> terms, std::span<Answer> found, SystemCache& systems)
      : terms_(terms),
        found_(found),
        tallies_(terms.size()),
        walk_(withEvents(scenario, terms), systems, formulasOf(scenario, terms)) {
    edge_ = walk_.read(0);
    for (std::size_t i = 0; i < terms.size(); ++i) {
      const MeasureUse& use = terms[i].use;
      Tally& tally = tallies_[i];
      if (use.ordinal) tally.wanted = evaluate(use.ordinal, scenario.parameters);
      if (use.kind == MeasureKind::initial) settle(i, {edge_[i]});
      if (!(tally.wanted >= 1) || tally.wanted != std::floor(tally.wanted))
        settle(i, {kNoValue, "the n of " + use.text + " must be a whole number from 1"});
      looksBack_ = looksBack_ || use.kind == MeasureKind::before;
    }
  }

  [[nodiscard]] bool done() const { return std::ranges::all_of(tallies_, &Tally::settled); }
  [[nodiscard]] const Walk& walk() const { return walk_; }

  void step() {
    const double from = walk_.reached();
    walk_.step();
    if (looksBack_ && walk_.reached() > from) edge_ = walk_.read(std::nextafter(walk_.reached(), from));
    for (std::size_t i = 0; i < terms_.size(); ++i) {
      if (!tallies_[i].settled) follow(i);
      if (!tallies_[i].settled && walk_.done()) settle(i, atEnd(i));
    }
  }

 private:
  struct Tally {
    double wanted = 1;
    double count = 0;
    double time = kNever;  // of the occurrence that is wanted
    bool settled = false;
  };

  static Scenario withEvents(Scenario scenario, std::span<RunTerm> terms) {
    for (RunTerm& term : terms) {
      if (!term.own) continue;
      term.events = {static_cast<std::size_t>(
          std::ranges::find(scenario.events, term.own->name, &NamedEvent::name) - scenario.events.begin())};
      if (!term.use.indices.empty()) term.events = {scenario.events.size()};
      if (term.events[0] == scenario.events.size()) scenario.events.push_back(*term.own);
    }
    return scenario;
  }

  static std::vector<Expr> formulasOf(const Scenario& scenario, std::span<const RunTerm> terms) {
    std::vector<Expr> formulas;
    formulas.reserve(terms.size());
    for (const RunTerm& term : terms) formulas.push_back(term.use.of ? term.use.of : scenario.model->time);
    return formulas;
  }

  void settle(std::size_t index, Answer answer) {
    found_[index] = std::move(answer);
    tallies_[index].settled = true;
  }

  void follow(std::size_t index) {
    const RunTerm& term = terms_[index];
    Tally& tally = tallies_[index];
    for (const Event& event : walk_.simulation().events) {
      const bool meant =
          event.kind == EventKind::crossing && std::ranges::count(term.events, event.index) > 0;
      if (meant && event.t <= walk_.duration() && ++tally.count == tally.wanted) tally.time = event.t;
    }
    if (term.use.kind == MeasureKind::count || tally.time == kNever) return;
    if (term.use.kind == MeasureKind::before && tally.time == walk_.reached())
      return settle(index, {edge_[index]});
    if (walk_.passed(tally.time)) settle(index, {walk_.read(tally.time)[index]});
  }

  Answer atEnd(std::size_t index) {
    const MeasureUse& use = terms_[index].use;
    const double count = tallies_[index].count;
    if (const std::string stopped = walk_.outcome().stopped; !stopped.empty()) return {kNoValue, stopped};
    if (use.kind == MeasureKind::final) return {walk_.read(walk_.reached())[index]};
    if (use.kind == MeasureKind::count) return {count};
    const std::string often = count == 0   ? " does not happen"
                              : count == 1 ? " happens only once"
                                           : " happens only " + roughly(count, 9) + " times";
    return {kNoValue, use.event + often + " before the run ends, at t = " + roughly(walk_.reached())};
  }

  std::span<RunTerm> terms_;
  std::span<Answer> found_;
  std::vector<Tally> tallies_;
  Walk walk_;
  bool looksBack_ = false;
  Vector edge_;  // the formulas just before the time that has been reached
};

Inquiry::Inquiry(Scenario scenario, std::vector<Question> questions, SystemCache& systems)
    : scenario_(std::move(scenario)),
      questions_(std::move(questions)),
      systems_(systems),
      outcome_{scenario_.warnings, ""} {
  for (const bool watched : {false, true}) {
    firstWatched_ = next_ = terms_.size();
    for (const Question& question : questions_) {
      for (const RunTerm& term : question.terms) {
        if ((term.use.kind >= MeasureKind::highest) == watched &&
            std::ranges::count(terms_, term.symbol, &RunTerm::symbol) == 0)
          terms_.push_back(term);
      }
    }
  }
  found_.resize(terms_.size());
  if (next_ > 0)
    passage_ = std::make_unique<Passage>(scenario_, std::span(terms_).first(next_),
                                         std::span(found_).first(next_), systems);
}

Inquiry::~Inquiry() = default;

void Inquiry::doubt(const std::string& text) {
  doubts_.push_back(text);
  outcome_.merge({{text}, ""});
}

void Inquiry::work() {
  if (passage_) {
    if (!passage_->done()) return passage_->step();
    outcome_.merge(passage_->walk().outcome());
    const std::string missed = passage_->walk().missedStops();
    if (!missed.empty() && std::ranges::any_of(terms_, [](const RunTerm& term) {
          return term.use.kind == MeasureKind::final;
        })) {
      doubt("The stopping event " + missed +
            " did not come, so final is the value at the end of the duration, t = " +
            roughly(scenario_.duration) + ".");
    }
    return passage_.reset();
  }
  if (watching_) return watching_->done() ? finishWatching() : watching_->work();
  const MeasureUse& use = terms_[next_].use;
  constexpr std::array kKinds{Measure::Kind::max, Measure::Kind::min, Measure::Kind::mean,
                              Measure::Kind::period};
  Measure measure;
  measure.kind =
      kKinds.at(static_cast<std::size_t>(use.kind) - static_cast<std::size_t>(MeasureKind::highest));
  measure.of = use.of;
  watching_ = beginWatching(measure, scenario_, systems_);
}

void Inquiry::finishWatching() {
  const Measured measured = watching_->reading();
  const MeasureUse& use = terms_[next_].use;
  outcome_.merge({measured.warnings, measured.failure});
  if (!measured.doubt.empty()) doubt(use.text + ": " + measured.doubt);
  found_[next_] = {measured.value, measured.failure};
  if (use.kind == MeasureKind::period && std::isnan(measured.value) && measured.failure.empty())
    found_[next_].reason = "there is no full swing for " + use.text + " before the run ends";
  watching_.reset();
  ++next_;
}

double Inquiry::progress() const {
  const double first = firstWatched_ == 0 ? 0 : 1;
  const double within =
      passage_ ? passage_->walk().progress() : first + (watching_ ? watching_->progress() : 0);
  return done() ? 1
                : (static_cast<double>(next_ - firstWatched_) + within) /
                      (static_cast<double>(terms_.size() - firstWatched_) + first);
}

// A term with no value does no harm in a branch that is not taken.
std::vector<Answer> Inquiry::answers() const {
  std::vector<Answer> all(questions_.size());
  if (!done()) return all;
  Snapshot snapshot = scenario_.parameters;
  snapshot.extendTo(scenario_.model->graph->symbols().size());
  for (std::size_t i = 0; i < terms_.size(); ++i) snapshot[terms_[i].symbol] = found_[i].value;
  for (std::size_t k = 0; k < all.size(); ++k) {
    all[k].value = evaluate(questions_[k].formula, snapshot) + 0.0;
    if (std::isfinite(all[k].value)) continue;
    all[k] = {kNoValue, "it is not a finite number"};
    for (std::size_t i = terms_.size(); i-- > 0;) {
      if (!found_[i].reason.empty() &&
          std::ranges::count(questions_[k].terms, terms_[i].symbol, &RunTerm::symbol) > 0)
        all[k].reason = found_[i].reason;
    }
  }
  return all;
}

Measured Inquiry::reading() {
  Measured measured{.doubt = doubts_.empty() ? "" : doubts_[0]};
  for (const Answer& answer : answers()) {
    if (measured.doubt.empty() && !answer.reason.empty())
      measured.doubt = questions_[measured.points.size()].name + " has no value: " + answer.reason;
    measured.points.push_back(answer.value);
  }
  measured.value = measured.points[0];
  if (!outcome_.stopped.empty() && !allFinite(measured.points))
    measured = {measured.value, measured.points, outcome_.stopped};
  return measured;
}

}  // namespace la
