#include "analysis/check/wording.hpp"
#include "bindings/bind.hpp"
#include "bindings/equations_described.hpp"
#include "expr/effort.hpp"
#include "language/tex.hpp"
#include "language/warnings.hpp"
#include "notation/vocabulary.hpp"
#include "scenario/document.hpp"
#include "scenario/json.hpp"

namespace la {
namespace {

using emscripten::val;

// An equation as it was understood, in our language.
struct StudentEquation {
  std::string formula;
  Tuple residuals;
};

std::string translatedEquation(const std::string& scenarioText, const Model& model,
                               const std::string& typed) {
  Vocabulary vocabulary = vocabularyOf(parseDocument(scenarioText), caches().reader);
  for (const std::string& name : model.names()) vocabulary.names.try_emplace(name);
  return soleReadingOf(typed, vocabulary, Statement::equation).formula;
}

StudentEquation readStudentEquation(const std::string& scenarioText, const Scenario& scenario,
                                    const std::string& typed) {
  const Scope scope = check::equationScope(scenario);
  const auto bind = [&](const std::string& formula) {
    const EffortLimit limit;
    const FormulaWarnings ignored;
    return StudentEquation{formula, parseVectorEquation(formula, scope)};
  };
  const auto translate = [&] { return bind(translatedEquation(scenarioText, *scenario.model, typed)); };
  // A book's x(t) is no product with t.
  const bool foreign = looksForeign(typed) || typed.find("(t)") != std::string::npos;
  try {
    return foreign ? translate() : bind(typed);
  } catch (const ScenarioError& first) {
    try {
      return foreign ? bind(typed) : translate();
    } catch (const ScenarioError& second) {
      throw ScenarioError(first.fixes.empty() && !second.fixes.empty() ? second : first);
    }
  }
}

val describeEquation(const Model& model, const std::string& formula) {
  val described = val::object();
  described.set("text", formula);
  described.set("tex", toBreakableTex(formula, syntaxFor(model)));
  return described;
}

val readEquation(const std::string& scenarioText, const std::string& typed) {
  const Scenario scenario = caches().reader.read(scenarioText);
  return inField("equation", [&] {
    return describeEquation(*scenario.model, readStudentEquation(scenarioText, scenario, typed).formula);
  });
}

// Of a vector equation, every component that says anything must be right.
check::Judgement judgeAll(const Scenario& scenario, const Tuple& residuals) {
  check::Judgement all{check::Verdict::trivial};
  for (const Expr residual : residuals.parts()) {
    check::Judgement own = check::judge(scenario, residual);
    if (own.verdict > check::Verdict::constraint) return own;
    if (residuals.isVector()) own.owner = {};
    if (all.verdict != check::Verdict::right && own.verdict != check::Verdict::trivial) all = own;
  }
  return all;
}

val describeFault(const Model& model, const check::Fault& fault) {
  val described = val::object();
  described.set("kind", std::string(nameOf(fault.kind)));
  described.set("term", check::termText(model, fault.term));
  described.set("mended", textOrNull(fault.mended ? check::termText(model, fault.mended) : ""));
  return described;
}

val checkEquation(const std::string& scenarioText, const std::string& typed) {
  const Scenario scenario = caches().reader.read(scenarioText);
  const Model& model = *scenario.model;
  return inField("equation", [&] {
    const StudentEquation equation = readStudentEquation(scenarioText, scenario, typed);
    const check::Judgement judgement = judgeAll(scenario, equation.residuals);
    SyntaxOptions syntax = syntaxFor(model);
    syntax.grammar = Grammar::formula;
    val result = val::object();
    result.set("equation", describeEquation(model, equation.formula));
    result.set("verdict", std::string(nameOf(judgement.verdict)));
    result.set("message", check::messageOf(model, judgement, [](const std::string& text) { return text; }));
    result.set("messageWithTex", check::messageOf(model, judgement, [&](const std::string& text) {
                 return "$" + toBreakableTex(text, syntax) + "$";
               }));
    result.set("faults", arrayOf(judgement.faults,
                                 [&](const check::Fault& fault) { return describeFault(model, fault); }));
    return result;
  });
}

EMSCRIPTEN_BINDINGS(equationsCheck) {
  bindFunction<&readEquation>("readEquation");
  bindFunction<&checkEquation>("checkEquation");
}

}  // namespace
}  // namespace la
