#include "notation/translate_scenario.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "language/lexer.hpp"
#include "language/names.hpp"
#include "notation/dialect.hpp"
#include "notation/vocabulary.hpp"
#include "scenario/document.hpp"
#include "scenario/json.hpp"

// The reader itself says which formula to translate next. So a valid formula is never touched, and the keys
// that hold formulas are not listed a second time.

namespace la {
namespace {

// The scenario is read once more for each.
constexpr std::size_t kMostTranslated = 500;
constexpr int kMostUnlistedNames = 20;

struct FormulaPlace {
  Json* value = nullptr;
  std::string path;
  std::vector<std::string> keys;    // that lead to it
  std::vector<std::string> ranges;  // the `for` of each item that it is in
  std::string variable;             // of the curve that it is in
};

// The text that an error is about. A family's member or a vector's part may be blamed under a longer path.
void findBlamed(Json& value, FormulaPlace here, const ScenarioError& error, FormulaPlace& best) {
  if (value.is_string() && value.get_ref<const std::string&>() == error.formula) {
    const auto shared = [&](const std::string& path) {
      return std::ranges::mismatch(path, error.field).in1 - path.begin();
    };
    here.value = &value;
    if (best.value == nullptr || here.path == error.field || shared(here.path) > shared(best.path))
      best = std::move(here);
    return;
  }
  if (!value.is_structured()) return;
  if (value.contains("for") && value["for"].is_string()) here.ranges.push_back(value["for"]);
  if (value.contains("variable") && value["variable"].is_string()) here.variable = value["variable"];
  if (value.contains("type") && value["type"] == "curve" && here.variable.empty()) here.variable = "s";
  for (const auto& [key, inner] : value.items()) {
    if (!inner.is_structured() && inner != Json(error.formula)) continue;
    FormulaPlace next = here;
    next.path += value.is_array() ? "[" + key + "]" : (here.path.empty() ? "" : ".") + key;
    if (value.is_object()) next.keys.push_back(key);
    findBlamed(inner, std::move(next), error, best);
  }
}

bool holdsEquation(const FormulaPlace& place) {
  const std::string& key = place.keys.back();
  const bool isName =
      place.keys.size() > 1 && notation::isOneOf(place.keys[place.keys.size() - 2],
                                                 "parameters definitions forces initial set answers");
  return !isName && notation::isOneOf(key, "constraints velocity_constraints equations equation when");
}

// "3 kg" is a value with a unit, whatever is wrong with it, and no product of k and g.
bool mayEndInUnit(const FormulaPlace& place, const std::string& text) {
  const std::size_t end = text.find_first_not_of("0123456789.+-eE");
  const bool isValue = std::ranges::any_of(place.keys, [](const std::string& key) {
    return notation::isOneOf(key, "parameters initial duration");
  });
  return isValue && end > 0 && end != text.npos && text[end] == ' ' && !looksForeign(text) &&
         !notation::containsAny(text, "Pi Degree");
}

// The name before the = must be that of the place, or else the text is an equation, or some other formula.
void checkLeftSide(const std::string& left, const FormulaPlace& place, const Vocabulary& vocabulary,
                   const ScenarioError& refusal) {
  if (left.empty()) return;
  const std::string& key = place.keys.back();
  const auto isOwn = [&](const std::string& written) {
    const std::string name = canonicalName(written.substr(0, written.find_first_of("([")));
    return !name.empty() && (left == name || left.starts_with(name + "_"));
  };
  bool fits = !vocabulary.names.contains(left) && splitDots(left).order == 0;
  if (place.path == "model.lagrangian") {
    fits = left == "L" || (fits && !notation::isOneOf(left, "H T V U K E F"));
  } else if (place.path == "model.hamiltonian") {
    fits = left == "H" || (fits && !notation::isOneOf(left, "L T V U K F"));
  } else if (std::ranges::count(place.keys, "forces") == 0) {
    fits = fits || std::ranges::any_of(place.keys, isOwn);
  }
  if (fits) return;
  ScenarioError error =
      formulaError(refusal.formula, {0, 1}, "this gives " + left + ", which is not the " + key);
  error.fixes = refusal.fixes;
  throw ScenarioError(error);
}

class ScenarioTranslator {
 public:
  ScenarioTranslator(std::string_view bytes, ScenarioReader& reader)
      : document_(parseDocument(bytes)), reader_(reader) {}

  std::string run() {
    for (;;) {
      try {
        reader_.readParsed(document_);
        return document_.dump();
      } catch (const ScenarioError& refusal) {
        inField(refusal.field, [&] { translateBlamed(refusal); });
      }
    }
  }

 private:
  void translateBlamed(const ScenarioError& refusal) {
    FormulaPlace place;
    if (refusal.span && document_.is_object()) findBlamed(document_, {}, refusal, place);
    if (place.value == nullptr || mayEndInUnit(place, refusal.formula) || !done_.insert(place.path).second)
      throw ScenarioError(refusal);
    if (done_.size() > kMostTranslated)
      throw ScenarioError(
          "", "there are more formulas to translate than the limit of " + std::to_string(kMostTranslated));
    if (!declared_) declared_ = vocabularyOf(document_, reader_);
    Vocabulary vocabulary = *declared_;
    for (const std::string& key : place.keys) addLocalNames(vocabulary, key);
    for (const std::string& range : place.ranges) addLocalNames(vocabulary, range);
    if (!place.variable.empty()) vocabulary.names[canonicalName(place.variable)] = {};

    const Reading reading = readingAt(place, vocabulary, refusal);
    checkLeftSide(reading.left, place, vocabulary, refusal);
    *place.value = reading.formula;
    if (!looksForeign(refusal.formula)) checkMended(place, refusal);
  }

  // The reader knows more names than are declared, such as the columns, and is left to judge those.
  static Reading readingAt(const FormulaPlace& place, Vocabulary vocabulary, const ScenarioError& refusal) {
    const Statement statement = holdsEquation(place) ? Statement::equation : Statement::formula;
    for (int unlisted = 0;; ++unlisted) {
      try {
        return soleReadingOf(refusal.formula, vocabulary, statement);
      } catch (const ScenarioError& error) {
        if (error.unknownName.empty() && error.fixes.empty() && !looksForeign(refusal.formula))
          throw ScenarioError(refusal);
        if (error.unknownName.empty() || unlisted == kMostUnlistedNames) throw;
        vocabulary.names[error.unknownName] = {};
      }
    }
  }

  // A slip in our own language is best shown in the text as it was written.
  void checkMended(const FormulaPlace& place, const ScenarioError& refusal) {
    try {
      reader_.readParsed(document_);
    } catch (const ScenarioError& error) {
      if (error.field == refusal.field && *place.value == Json(error.formula) &&
          std::string_view(error.what()) == refusal.what())
        throw ScenarioError(refusal);
    }
  }

  Json document_;
  ScenarioReader& reader_;
  std::optional<Vocabulary> declared_;
  std::set<std::string> done_;
};

}  // namespace

std::string translateScenario(std::string_view bytes, ScenarioReader& reader) {
  return ScenarioTranslator(bytes, reader).run();
}

}  // namespace la
