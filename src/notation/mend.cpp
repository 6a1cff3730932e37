#include "notation/mend.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "expr/functions.hpp"
#include "language/names.hpp"
#include "language/parser.hpp"
#include "language/unicode.hpp"
#include "language/warnings.hpp"
#include "notation/mend_fields.hpp"
#include "notation/mend_names.hpp"
#include "notation/mend_slips.hpp"
#include "notation/vocabulary.hpp"
#include "scenario/field.hpp"
#include "scenario/json.hpp"

namespace la {
namespace {

constexpr std::size_t kMostNamesToMend = 5000;

constexpr std::size_t kMostFixes = 4;

std::vector<Reading> readingsIfAny(const std::string& text, const Vocabulary& vocabulary,
                                   Statement statement) {
  try {
    return readingsOf(text, vocabulary, statement);
  } catch (const ScenarioError&) {
    return {};
  }
}

// A formula's value with an arbitrary number for each name, by which two spellings of it are known. NaN if it
// has none.
double fingerprint(const std::string& formula) {
  constexpr double kNone = std::numeric_limits<double>::quiet_NaN();
  if (Words(formula).has('\'')) return kNone;
  const FormulaWarnings unheard;
  Graph scratch;
  const auto find = [&](const std::string& name) {
    if (findFunction(name) != nullptr) return Meaning{};
    const double share = static_cast<double>(std::hash<std::string>{}(name) % 9973) / 9973;
    return Meaning{scratch.constant(0.2 + share / 2), NameKind::parameter};
  };
  try {
    return parseEquation(formula, {&scratch, find, [] { return std::vector<std::string>{}; }})->value;
  } catch (const ScenarioError&) {
    return kNone;
  }
}

bool meanTheSame(const std::string& one, const std::string& other) {
  const double value = fingerprint(one);
  return one == other || std::abs(value - fingerprint(other)) <= 1e-12 * std::abs(value);
}

// The translator may cut any unknown name into letters, but for those that are judged here to be whole.
Vocabulary openedFor(const std::string& formula, Vocabulary vocabulary, Statement statement) {
  vocabulary.open = true;
  const bool wellFormed = !syntaxFault(formula, vocabulary, statement);
  const Words words(formula);
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string base(splitDots(words[i].name).base);
    if (base.size() < 2 || words.isFunction(i) || isKnownName(base, vocabulary)) continue;
    if (isOneOf(base, kWordNames) || (wellFormed && base[0] != 'd' && !words.opens(i + 1)))
      vocabulary.names[base] = {splitDots(words[i].name).order > 0 ? NameRole::varying : NameRole::constant};
  }
  return vocabulary;
}

// A formula of ours that at most lacks declarations has no translation.
bool restates(const Reading& reading, const std::string& formula, const Vocabulary& vocabulary,
              Statement statement) {
  return !syntaxFault(formula, vocabulary, statement) &&
         (meanTheSame(reading.formula, formula) || namesIn(reading.formula) == namesIn(formula));
}

std::vector<Reading> openReadings(const std::string& formula, const Vocabulary& vocabulary,
                                  Statement statement) {
  std::vector<Reading> readings =
      readingsIfAny(formula, openedFor(formula, vocabulary, statement), statement);
  std::erase_if(readings,
                [&](const Reading& reading) { return restates(reading, formula, vocabulary, statement); });
  return readings;
}

Mend translated(const Reading& reading) {
  constexpr std::size_t kLongestShown = 48;
  const bool brief = utf16Length(reading.formula) <= kLongestShown;
  return {{brief ? "Write " + reading.formula : "Use this reading", reading.formula},
          reading.varying,
          reading.vectors};
}

bool knowsEveryName(const Reading& reading, const Vocabulary& vocabulary) {
  return std::ranges::all_of(reading.names,
                             [&](const std::string& name) { return isKnownName(name, vocabulary); });
}

// "3 kg" is a value with a unit, whatever is wrong with it, and no product of k and g.
bool mayEndInUnit(const ScenarioError& error) {
  const Words words(error.formula);
  const bool value = notation::containsAny(error.field, "parameters. initial. duration");
  return value && words[0].kind == TokenKind::number && words[1].afterSpace && words[1].name.size() > 1 &&
         !words.opens(2);
}

// The reader guesses from the declared names alone. Its guess must not contradict the fixes.
void fitReason(ScenarioError& error, const Vocabulary& vocabulary) {
  const Words words(error.formula);
  const std::size_t at = words.indexAt(*error.span);
  if (error.code != ErrorCode::unknownName || words[at].name.empty()) return;
  const std::string reason = error.what();
  const std::string problem = inQuotes(words[at].name) + " is not defined";
  if (!reason.starts_with(problem)) return;
  const bool guessed = reason.find("did you mean") != std::string::npos;
  const std::vector<Fix> local = nameMends(words, at, vocabulary);
  if (local.empty() && guessed && !error.unknownName.empty()) reword(error, problem);
  if (local.empty() || error.fixes.empty() || guessed || words[at].name == "e") return;
  reword(error, problem + "; did you mean " + local[0].label + "?");
}

std::size_t countOfNames(const Json& document) {
  const Field model = Field(document, "")["model"];
  std::size_t count = 0;
  for (const char* key : {"parameters", "definitions"})
    count += model.isObject() && model[key].isObject() ? model[key].json().size() : 0;
  return count;
}

}  // namespace

std::vector<Mend> mendsOf(const std::string& formula, const Vocabulary& vocabulary, Statement statement) {
  if (formula.size() > kLongestMended) return {};
  std::vector<Mend> mends;
  for (const Reading& reading :
       readingsIfAny(formula, {vocabulary.names, false, vocabulary.indices}, statement)) {
    if (!restates(reading, formula, vocabulary, statement) && knowsEveryName(reading, vocabulary))
      mends.push_back(translated(reading));
  }
  for (const auto& [pieces, mended] : withoutSlips(formula, vocabulary, statement)) {
    const auto further = openReadings(mended, vocabulary, statement);
    const Mend slip = further.empty() ? Mend{{"Write " + pieces, mended}} : translated(further[0]);
    const auto twin = std::ranges::find_if(
        mends, [&](const Mend& other) { return meanTheSame(other.fix.formula, slip.fix.formula); });
    // Of two spellings, the one that keeps the user's own text.
    if (twin == mends.end())
      mends.push_back(slip);
    else if (further.empty())
      twin->fix = slip.fix;
  }
  if (mends.empty()) {
    for (const Reading& reading : openReadings(formula, vocabulary, statement))
      mends.push_back(translated(reading));
  }
  mends.resize(std::min(mends.size(), kMostFixes));
  return mends;
}

void mend(ScenarioError& error, const Json& document, ScenarioReader& reader) {
  if (error.code == ErrorCode::json || error.code == ErrorCode::name || !error.fixes.empty()) return;
  if (error.formula.size() > kLongestMended || countOfNames(document) > kMostNamesToMend) return;
  Vocabulary vocabulary = vocabularyOf(document, reader);
  constexpr std::string_view kDefinitions = "model.definitions.";
  if (error.field.starts_with(kDefinitions))
    addLocalNames(vocabulary, error.field.substr(kDefinitions.size()));
  if (mendField(error, document, vocabulary) || !error.span) return;
  for (Mend& found : mendsOf(error.formula, vocabulary, statementAt(error.field)))
    error.fixes.push_back(std::move(found.fix));
  if (mayEndInUnit(error))
    std::erase_if(error.fixes, [](const Fix& fix) { return !fix.formula.ends_with(" deg"); });
  fitReason(error, vocabulary);
}

}  // namespace la
