#include "notation/translate.hpp"

#include <algorithm>
#include <deque>
#include <optional>
#include <utility>

#include "language/unicode.hpp"
#include "notation/grammar.hpp"
#include "notation/outline.hpp"
#include "notation/resolve.hpp"
#include "notation/rewrite.hpp"
#include "notation/scanner.hpp"

namespace la::notation {
namespace {

constexpr std::size_t kLongestText = 20'000;  // bytes
constexpr std::size_t kMostReadings = 6;
constexpr std::size_t kMostAttempts = 16;

Reading readOnce(Attempt& attempt, const Lexicon& lexicon, Statement statement) {
  Lexemes lexemes = scan(attempt);
  const std::string left = trimStatement(lexemes, statement, attempt);
  rewriteLexemes(lexemes, lexicon, attempt);
  Reading reading = resolve(Grammar(std::move(lexemes), lexicon, attempt).read(statement), lexicon, attempt);
  if (left.empty()) return reading;
  const std::vector<DottedName> declared = lexicon.find(left);
  reading.left = declared.size() == 1 && declared[0].dots == 0 ? declared[0].name : newName(left);
  return reading;
}

// Tries the answers to a text's doubts, those that differ least from the likeliest first.
class Search {
 public:
  Search(std::string_view text, const Vocabulary& vocabulary, Statement statement) {
    if (text.size() > kLongestText)
      throw formulaError(
          text, {}, "this is too long to translate: the limit is " + std::to_string(kLongestText) + " bytes");
    const Lexicon lexicon(vocabulary);
    for (std::size_t count = 0; !waiting_.empty() && count < kMostAttempts && readings.size() < kMostReadings;
         ++count) {
      Attempt attempt(text, waiting_.front());
      try {
        keep(readOnce(attempt, lexicon, statement));
      } catch (const ScenarioError& error) {
        if (!refusal_) refusal_ = error;
      }
      branch(attempt.forks());
    }
    if (readings.empty()) throw ScenarioError(*refusal_);
    if (readings.size() == 1 && !waiting_.empty())
      throw formulaError(text, doubt, "this can be read in too many ways: add brackets and spaces");
  }

  std::vector<Reading> readings;
  Span doubt;  // where the second reading parts from the first

 private:
  void keep(Reading reading) {
    const auto same = [&](const Reading& other) { return other.formula == reading.formula; };
    if (std::ranges::none_of(readings, same)) readings.push_back(std::move(reading));
  }

  void branch(const std::vector<Attempt::Fork>& forks) {
    const std::size_t given = waiting_.front().size();
    waiting_.pop_front();
    if (given > 0 && given <= forks.size() && !located_) doubt = forks[given - 1].place;
    located_ = readings.size() > 1;
    std::vector<std::size_t> answers;
    for (const Attempt::Fork& fork : forks) {
      for (std::size_t way = 1;
           answers.size() >= given && way < fork.ways && waiting_.size() <= kMostAttempts; ++way) {
        waiting_.push_back(answers);
        waiting_.back().push_back(way);
      }
      answers.push_back(fork.taken);
    }
  }

  std::deque<std::vector<std::size_t>> waiting_{std::vector<std::size_t>{}};
  std::optional<ScenarioError> refusal_;
  bool located_ = false;
};

}  // namespace
}  // namespace la::notation

namespace la {

std::vector<Reading> readingsOf(std::string_view text, const Vocabulary& vocabulary, Statement statement) {
  return notation::Search(text, vocabulary, statement).readings;
}

Reading soleReadingOf(std::string_view text, const Vocabulary& vocabulary, Statement statement) {
  const notation::Search search(text, vocabulary, statement);
  const std::vector<Reading>& readings = search.readings;
  if (readings.size() == 1) return readings[0];
  ScenarioError error = formulaError(text, search.doubt,
                                     inQuotes(excerpt(text, search.doubt)) + " has two readings: write " +
                                         readings[0].formula + " or " + readings[1].formula);
  error.fixes.reserve(readings.size());
  for (const Reading& reading : readings)
    error.fixes.push_back({"Read as " + reading.formula, reading.formula});
  throw ScenarioError(error);
}

bool looksForeign(std::string_view text) {
  const notation::Dialect is = notation::dialectOf(text);
  return is.tex || is.isProgram();
}

}  // namespace la
