#include "analysis/registry/registry.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <numbers>

#include "analysis/registry/description.hpp"
#include "models/catalogue.hpp"
#include "scenario/refusal.hpp"

namespace la {
namespace {

constexpr double kHalfTurn = std::numbers::pi;

// x = cos(2 t), y = cos(3 t)/2
constexpr std::string_view kOscillators = R"({
  "model": {"coordinates": ["x", "y"], "parameters": {"k": 4}, "lagrangian": "(x'^2 + y'^2 - k x^2 - 9 y^2)/2"},
  "initial": {"x": 1, "y": 0.5}, "duration": "8 pi"})";

const Datum& memberOf(const Datum& datum, const std::string& key) {
  const auto& [keys, values] = std::get<Datum::Object>(datum.content());
  return values.at(static_cast<std::size_t>(std::find(keys.begin(), keys.end(), key) - keys.begin()));
}

// By a path of keys and places in lists.
double numberAt(const Datum& datum, std::span<const std::string> path) {
  const Datum::Content& content = datum.content();
  if (path.empty()) return std::get<double>(content);
  if (const auto* column = std::get_if<Datum::Column>(&content)) return column->at(std::stoul(path[0]));
  if (const auto* column = std::get_if<Datum::Borrowed>(&content)) return (*column)[std::stoul(path[0])];
  const auto* list = std::get_if<Datum::List>(&content);
  return numberAt(list != nullptr ? list->at(std::stoul(path[0])) : memberOf(datum, path[0]),
                  path.subspan(1));
}

struct KnownAnswer {
  std::string options;
  std::vector<std::string> path;
  double value;
  double tolerance = 1e-9;
};

const std::multimap<std::string_view, KnownAnswer>& knownAnswers() {
  const std::string overK = R"({"x": {"name": "k", "from": 1, "to": 4, "count": 2}, "measure": )";
  static const std::multimap<std::string_view, KnownAnswer> answers{
      {"swings", {R"({"count": 2})", {"time"}, 2 * kHalfTurn}},
      {"answers", {R"j({"ask": "at(x = 0, t, 2)"})j", {"answers", "at(x = 0, t, 2)"}, 0.75 * kHalfTurn}},
      {"solve", {R"j({"vary": "k=1:12", "want": "period(x) = period(y)"})j", {"values", "k"}, 9}},
      // These are cos(3 t/2), to four places.
      {"fit",
       {R"({"times": [3, 1, 2, 0.5, 4], "vary": ["k"],
            "match": [{"formula": "x", "values": [-0.2108, 0.0707, -0.99, 0.7317, null]}]})",
        {"values", "k"},
        2.25,
        1e-3}},
      {"modes", {"{}", {"modes", "1", "frequency"}, 3}},
      {"modes", {R"({"steady": true})", {"eigenvalues", "0", "0"}, 0}},
      {"modes", {R"({"steady": true})", {"modes", "1", "frequency"}, 3}},
      {"periodic", {R"({"section": "x"})", {"period"}, 2 * kHalfTurn}},
      {"periodic", {R"({"period": "2 pi"})", {"multipliers", "0", "0"}, 1}},
      {"sweep", {overK + R"({"kind": "periodic", "period": "2 pi"}})", {"values", "0"}, 1}},
      {"sweep", {overK + R"({"kind": "eigenvalues"}})", {"points", "1", "3"}, 0}},
      {"poincare",
       {R"({"section": "x", "orbits": 2, "columns": ["t"]})", {"values", "0", "0"}, 0.75 * kHalfTurn}},
      // The energy is 25/8, of which y = 1/2 takes 9/8.
      {"sectionStart", {R"({"section": "x", "point": [0.5, 0]})", {"x_dot"}, 2}},
      {"potential", {"{}", {"energy", "value"}, 25.0 / 8}},
      {"potentialStart", {R"({"x": 0.5, "y": 0.25})", {"y"}, 0.25}},
      {"lyapunov", {"{}", {"exponent"}, 0, 0.05}},
      {"lyapunov", {R"({"method": "neighbours"})", {"exponent"}, 0, 0.05}},
      {"twins", {R"({"count": 2, "offset": 0.25, "samples": 3})", {"separations", "0", "2"}, 0.25}},
      {"conserved", {R"({"samples": 3})", {"quantities", "0", "value"}, 25.0 / 8}},
      {"spectrum", {R"({"column": "y", "samples": 128})", {"peaks", "0", "frequency"}, 3, 1e-2}},
      {"sweep", {overK + R"({"kind": "period"}})", {"values", "0"}, 2 * kHalfTurn}},
      {"sweep", {overK + R"({"kind": "min", "of": "y"}})", {"values", "1"}, -0.5}},
      {"sweep", {overK + R"({"kind": "event", "when": "x"}})", {"values", "0"}, kHalfTurn / 2}},
      {"sweep", {overK + R"({"kind": "section", "section": "x", "of": "x_dot"}})", {"points", "1", "0"}, 2}},
  };
  return answers;
}

class Registry : public testing::Test {
 protected:
  Begun begin(std::string_view kind, std::string_view options) {
    return beginAnalysis(kind, kOscillators, options, reader_, systems_);
  }

  testing::AssertionResult refusesOptions(std::string_view kind, const std::string& options,
                                          const std::string& field, const std::string& part) {
    return refuses([&] { begin(kind, options); }, field, part);
  }

 private:
  ScenarioReader reader_{builtInCatalogue()};
  SystemCache systems_;
};

TEST_F(Registry, EveryAnalysisGivesItsKnownAnswer) {
  for (const Analysis* analysis : kAnalyses)
    EXPECT_TRUE(knownAnswers().contains(analysis->name)) << analysis->name << " needs a known answer here";
  for (const auto& [kind, known] : knownAnswers()) {
    const Begun begun = begin(kind, known.options);
    while (!begun.done()) begun.job->work();
    EXPECT_NEAR(numberAt(begun.result(), known.path), known.value, known.tolerance) << kind << known.options;
  }
}

TEST_F(Registry, AnUnknownKindIsRefused) {
  EXPECT_TRUE(refusesOptions("twin", "{}", "kind", "did you mean twins?"));
  EXPECT_TRUE(refusesOptions("", "{}", "kind", "is not an analysis"));
}

TEST_F(Registry, OptionsAreCheckedByTheirTable) {
  for (const Analysis* analysis : kAnalyses)
    EXPECT_TRUE(refusesOptions(analysis->name, R"({"colour": 1})", "colour", "not a key")) << analysis->name;
  EXPECT_TRUE(refusesOptions("swings", "{}", "count", "missing"));
  EXPECT_TRUE(refusesOptions("twins", R"({"count": 101})", "count", "from 2 to the limit of 100"));
  EXPECT_TRUE(refusesOptions("lyapunov", R"({"method": "neighbors"})", "method", "did you mean neighbours?"));
  EXPECT_TRUE(refusesOptions("sweep", "{}", "x", "an object with name, from, to and count"));
  const std::string overK = R"({"x": {"name": "k", "from": 1, "to": 4, "count": 2}, "measure": )";
  EXPECT_TRUE(refusesOptions("sweep", overK + "{}}", "measure", "needs a kind"));
  EXPECT_TRUE(
      refusesOptions("sweep", overK + R"({"kind": "final", "skip": 1}})", "measure.skip", "not a key"));
}

TEST_F(Registry, TheDescribedDefaultIsTheOneInForce) {
  const auto place = std::find(kAnalyses.begin(), kAnalyses.end(), &kTwinsAnalysis) - kAnalyses.begin();
  const std::vector<std::string> path{"analyses", std::to_string(place), "options", "keys", "count",
                                      "standard"};
  const Begun begun = begin("twins", "{}");
  const Datum result = begun.result();
  EXPECT_EQ(numberAt(describeFormat(), path),
            std::get<Datum::List>(memberOf(result, "starts").content()).size());
}

}  // namespace
}  // namespace la
