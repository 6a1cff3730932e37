#include "analysis/registry/answering.hpp"
#include "analysis/registry/registry.hpp"

namespace la {
namespace {

constexpr std::array kAnswersKeys{
    format::formula("ask", "Questions, or names of answers; by default all of the scenario's answers")
        .oneOrList(),
};

Begun beginAnswers(const AnalysisRequest& request) {
  const Field ask = request.options["ask"];
  const Scenario& scenario = request.scenario;
  return beginAnswering(scenario, ask ? readQuestions(ask, scenario) : scenario.answers, request.systems);
}

}  // namespace

constexpr Analysis kAnswersAnalysis{
    "answers", "Answer the scenario's questions", {kAnswersKeys, "AnswersOptions"}, beginAnswers};

}  // namespace la
