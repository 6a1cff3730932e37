#include <cmath>

#include "analysis/registry/family.hpp"
#include "analysis/registry/registry.hpp"
#include "analysis/solving.hpp"
#include "expr/operators.hpp"
#include "integrate/methods.hpp"
#include "language/names.hpp"
#include "scenario/json.hpp"
#include "scenario/measured.hpp"
#include "scenario/questions.hpp"

namespace la {
namespace {

constexpr std::size_t kMostSolvedValues = 20;
// Shares of the values' scales within which several equations must be met: at least, and for each unit of the
// solver's tolerance.
constexpr double kSolvedAccuracy = 1e-9;
constexpr double kAccuracyPerTolerance = 100;

constexpr std::array kSolveKeys{
    format::name("vary", "Parameters or start values, each as NAME or NAME=FROM:TO").oneOrList().required(),
    format::formula("want", "Equations of questions, or one condition, whose change is then found")
        .oneOrList(),
    format::formula("maximize", "Instead, a question to be made greatest"),
    format::formula("minimize", "Instead, a question to be made least"),
};

Field goalOf(const Options& options) {
  std::vector<Field> given{options["want"], options["maximize"], options["minimize"]};
  std::erase_if(given, [](const Field& field) { return !field; });
  if (given.size() != 1) options["want"].fail("give one of want, maximize and minimize");
  return given[0];
}

// Its right side may be a value with a unit, as in range = 30 m.
Question readWanted(const Field& item, const Scenario& scenario) {
  const std::string text = item.text();
  const std::size_t equals = text.rfind('=');
  if (isCondition(item, scenario)) return readQuestion(item, scenario);
  const bool plainRight =
      equals != std::string::npos && text.find_first_of("()", equals) == std::string::npos;
  if (plainRight) {
    const Json left = text.substr(0, text.find_last_not_of("= ", equals) + 1);
    Question question = readQuestion({left, item.path()}, scenario);
    const std::optional<Amount> right = readMeasured(
        {0, text.substr(equals + 1)}, {item.path(), question.unit}, unitsOfConstants(*scenario.model));
    if (right && right->formula.empty()) {
      question.formula = question.formula - right->value;
      return question;
    }
  }
  return readQuestion(item, scenario, Grammar::equation);
}

std::vector<Question> readGoal(const Field& goal, const Scenario& scenario) {
  if (goal.key() != "want") return {readQuestion(goal, scenario)};
  std::vector<Question> equations;
  for (const Field& item : oneOrMore(goal)) equations.push_back(readWanted(item, scenario));
  if (equations.empty() || equations.size() > kMostSolvedValues)
    goal.fail("give from 1 to " + std::to_string(kMostSolvedValues) + " equations");
  return equations;
}

Aim readAim(const Field& goal, const Scenario& scenario) {
  Aim aim{goal.key() == "maximize"   ? Aim::Kind::maximum
          : goal.key() == "minimize" ? Aim::Kind::minimum
                                     : Aim::Kind::equations,
          goal.path(), "", readGoal(goal, scenario).size()};
  for (const Field& item : oneOrMore(goal)) {
    aim.text += (aim.text.empty() ? "" : " and ") + item.text();
    if (goal.key() == "want" && isCondition(item, scenario)) aim.kind = Aim::Kind::condition;
  }
  aim.accuracy =
      std::max(kSolvedAccuracy,
               hasFixedStep(scenario.solver.method) ? 0 : kAccuracyPerTolerance * scenario.solver.tolerance);
  return aim;
}

// A value of 0 has no size of its own. A start value then has the run's, and a parameter is searched from 1.
double sizeOfValue(const std::string& name, double value, const AnalysisRequest& request) {
  if (value != 0) return std::abs(value);
  const Model& model = *request.scenario.model;
  const std::vector<Expr> state = model.state();
  const auto place = static_cast<std::size_t>(std::ranges::find(state, model.find(name)) - state.begin());
  if (place == state.size()) return 1;
  return Walk(request.scenario, request.systems, {}).simulation().cursor().mode->scales->state[place];
}

Leeway readLeeway(const Field& item, const std::string& name, double own, const AnalysisRequest& request) {
  const std::string text = item.text();
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos) return {own, sizeOfValue(name, own, request)};
  const std::size_t colon = text.find(':', equals);
  if (colon == std::string::npos) item.fail("a range is written NAME=FROM:TO");
  const std::string unit = unitsOfNames(*request.scenario.model)(name).value_or("");
  const auto end = [&](const Json& written) {
    return readNumber({written, item.path()}, request.scenario, unit);
  };
  const auto [from, to] =
      std::minmax({end(text.substr(equals + 1, colon - equals - 1)), end(text.substr(colon + 1))});
  if (from == to) item.fail("the ends of a range must differ");
  return {std::clamp(own, from, to), to - from, from, to};
}

Begun beginSolving(const AnalysisRequest& request) {
  const auto& [text, scenario, options, reader, systems] = request;
  Aim aim = readAim(goalOf(options), scenario);
  const std::vector<Field> items = oneOrMore(options["vary"]);
  if (items.empty() || items.size() > kMostSolvedValues)
    options["vary"].fail("give from 1 to " + std::to_string(kMostSolvedValues) + " names");
  if (aim.kind == Aim::Kind::condition && (items.size() > 1 || aim.count > 1))
    options["want"].fail("a condition stands alone, and is solved for one value: join conditions by and");

  Json names = Json::array();
  for (const Field& item : items) {
    if (!item.isText()) item.expected("a name in quotes");
    names.push_back(item.text().substr(0, item.text().find('=')));
  }
  ScenarioFamily family(reader, text, Field(names, "vary").items());
  const Vector own = family.ownValues(scenario, systems);
  for (std::size_t j = 0; j < items.size(); ++j) {
    aim.names.push_back(family.nameOf(j));
    aim.leeways.push_back(readLeeway(items[j], aim.names[j], own[j], request));
  }

  const auto begin = [family, options = request.options,
                      systems = &request.systems](const Vector& values) mutable {
    Scenario tried = family.at(values);
    std::vector<Question> questions = readGoal(goalOf(options), tried);
    return std::make_unique<Inquiry>(std::move(tried), std::move(questions), *systems);
  };
  const auto job = std::make_shared<Solving>(aim, begin);
  const auto result = [job, varied = aim.names] {
    const Solution solution = job->result() != nullptr ? *job->result() : Solution{{}, "solution", ""};
    Datum values = Datum::object();
    for (std::size_t j = 0; j < solution.values.size(); ++j) values.add(varied[j], solution.values[j]);
    return Datum::object()
        .with("values", std::move(values))
        .with("kind", solution.kind)
        .with("summary", solution.summary)
        .with("warnings", Datum::list(solution.warnings));
  };
  return {job, result};
}

}  // namespace

constexpr Analysis kSolveAnalysis{"solve",
                                  "Find the values that meet a target, or give the best result",
                                  {kSolveKeys, "SolveOptions"},
                                  beginSolving};

}  // namespace la
