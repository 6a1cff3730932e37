#include "scenario/questions.hpp"

#include <algorithm>

#include "expr/calculus.hpp"
#include "language/names.hpp"
#include "language/warnings.hpp"
#include "mechanics/model_units.hpp"
#include "scenario/events.hpp"
#include "scenario/formula.hpp"
#include "scenario/keys.hpp"
#include "scenario/numbers.hpp"

namespace la {
namespace {

// Equal measures get one symbol, so that reading a scenario again adds nothing to its graph.
Expr symbolOfMeasure(Graph& graph, const MeasureUse& use) {
  std::string name = "measure " + std::to_string(static_cast<int>(use.kind)) + " " + use.event;
  for (const Expr part : {use.of, use.ordinal}) name += " " + (part ? std::to_string(part->id) : "");
  for (const IndexValue& index : use.indices) name += " " + std::to_string(static_cast<int>(index.value));
  const auto known = std::ranges::find(graph.symbols(), name, &Symbol::name);
  return known != graph.symbols().end() ? known->expr : graph.addSymbol(name, role::kAuxiliary);
}

class QuestionReader {
 public:
  explicit QuestionReader(const Scenario& scenario)
      : scenario_(scenario), model_(*scenario.model), scope_(scopeOf(model_, scenario.parameters)) {
    scope_.measure = [this](const MeasureUse& use) { return addTerm(use); };
    scope_.find = [this, find = scope_.find](const std::string& name) {
      const auto named = [&](const Question& answer) { return canonicalName(answer.name) == name; };
      const auto answer = std::ranges::find_if(scenario_.answers, named);
      // An answer may well be called period, and does not hide that word.
      if (answer == scenario_.answers.end() || model_.find(name) || findMeasure(name) != nullptr)
        return find(name);
      terms_.insert(terms_.end(), answer->terms.begin(), answer->terms.end());
      return Meaning{answer->formula};
    };
  }

  [[nodiscard]] const Scope& scope() const { return scope_; }

  Question read(const Field& field, Grammar grammar) {
    Question question{field.text(), field.text(),
                      grammar == Grammar::equation ? field.equation(scope_) : field.formula(scope_)};
    for (const Expr node : reachable(question.formula)) {
      if (node->op != Op::symbol || usesOnlyParameters(node)) continue;
      const Symbol& symbol = model_.graph->symbolOf(node);
      if (node.uses(role::kInitial)) terms_.push_back({{MeasureKind::initial, symbol.name, "", node}, node});
      const auto term = std::ranges::find(terms_, node, &RunTerm::symbol);
      if (term == terms_.end())
        field.fail(
            symbol.name +
            " changes during the run: say when it is wanted, as in final(f), highest(f) or at(EVENT, f)");
      question.terms.push_back(*term);
    }
    return question;
  }

 private:
  Expr addTerm(const MeasureUse& use) {
    if (use.of && use.of.uses(role::kAuxiliary))
      throw ScenarioError("", "one measure of the run cannot stand inside another, though initial(f) can");
    if (use.ordinal && !usesOnlyParameters(use.ordinal))
      throw ScenarioError("", "which time the event happens may use only parameters");
    RunTerm term{use, symbolOfMeasure(*model_.graph, use)};
    if (!use.event.empty()) {
      Scope plain = scopeOf(model_, scenario_.parameters);
      plain.indices = use.indices;
      std::vector<NamedEvent> events = scenario_.events;
      try {
        term.events = eventsMeantBy(use.event, model_, plain, events);
      } catch (ScenarioError& error) {
        error.span.reset();  // it is one in the event's own text
        throw;
      }
      if (events.size() > scenario_.events.size()) term.own = std::move(events.back());
    }
    return terms_.emplace_back(std::move(term)).symbol;
  }

  const Scenario& scenario_;
  const Model& model_;
  Scope scope_;
  std::vector<RunTerm> terms_;
};

// Each term has the unit of what it measures.
std::optional<InferredUnit> unitOf(const Question& question, const Model& model) {
  ModelUnits units(model);
  for (const RunTerm& term : question.terms) {
    const std::optional<InferredUnit> own = term.use.kind == MeasureKind::count    ? InferredUnit{}
                                            : term.use.kind == MeasureKind::period ? InferredUnit{kSecond}
                                                                                   : units.of(term.use.of);
    if (own) units.declare(term.symbol, own->unit);
  }
  return units.of(question.formula);
}

void settleUnit(Question& question, const Field& written, const Model& model) {
  const std::optional<InferredUnit> inferred = unitOf(question, model);
  question.unit = written.text();
  if (!inferred) return;
  const std::string name = unitName(inferred->unit);
  if (question.unit.empty()) question.unit = name;
  const std::optional<Unit> declared = readUnit(question.unit);
  if (declared && !inferred->hasNumber && !sameUnit(*declared, inferred->unit)) {
    FormulaWarnings::add(written.path() + ": the formula's value is " +
                         (name.empty() ? "a pure number" : "in " + name) + ", and is not converted to " +
                         question.unit + ".");
  }
}

}  // namespace

Question readQuestion(const Field& field, const Scenario& scenario, Grammar grammar) {
  if (!field.isText()) field.expected("a question in quotes");
  const auto named = std::ranges::find(scenario.answers, field.text(), &Question::name);
  if (named != scenario.answers.end()) return *named;
  Question question = QuestionReader(scenario).read(field, grammar);
  if (const std::optional<InferredUnit> unit = unitOf(question, *scenario.model))
    question.unit = unitName(unit->unit);
  return question;
}

bool isCondition(const Field& field, const Scenario& scenario) {
  const QuestionReader reader(scenario);
  SyntaxTree tree;
  try {
    tree = parseSyntax(field.text(), syntaxIn(reader.scope(), Grammar::formula));
  } catch (const ScenarioError&) {
    return false;  // an equation, or a mistake that reading it will name
  }
  const SyntaxNode* root = &tree.back();
  while (root->kind == SyntaxKind::group) root = &tree[root->children[0].node];
  return root->kind >= SyntaxKind::comparison && root->kind <= SyntaxKind::negation;
}

void readAnswers(const Field& answers, Scenario& scenario) {
  const std::vector<Field> members = answers.members();
  if (members.size() > kMaxQuestions)
    answers.fail("there are too many: the limit is " + std::to_string(kMaxQuestions));
  for (const Field& member : members) {
    if (member.key().empty()) member.failName("an answer needs a name");
    const bool whole = member.isObject();
    if (whole) member.allowKeys(format::kNames<format::kAnswerKeys>);
    const Field formula = whole ? member["formula"] : member;
    if (!formula.isText()) formula.expected("a question in quotes");
    Question question = QuestionReader(scenario).read(formula, Grammar::formula);
    question.name = member.key();
    const Field nothing = answers[""];
    question.label = (whole ? member["label"] : nothing).text();
    settleUnit(question, whole ? member["unit"] : nothing, *scenario.model);
    scenario.answers.push_back(std::move(question));
  }
}

}  // namespace la
