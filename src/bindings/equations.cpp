#include <algorithm>

#include "bindings/bind.hpp"
#include "bindings/bridge.hpp"
#include "bindings/equations_described.hpp"
#include "language/families.hpp"
#include "language/names.hpp"
#include "language/tex.hpp"
#include "mechanics/exposition.hpp"
#include "notation/translate_scenario.hpp"
#include "scenario/document.hpp"
#include "scenario/json.hpp"

namespace la {
namespace {

using emscripten::val;

val typeset(const std::string& formula, const val& names, bool equation) {
  const std::vector<std::string> keys = fromTexts(names);
  const bool isKey = hasIndex(formula) && std::find(keys.begin(), keys.end(), formula) != keys.end();
  const Grammar grammar = equation ? Grammar::equation : Grammar::formula;
  return val(toTex(formula, syntaxFor(keys, isKey ? Grammar::key : grammar)));
}

TypesetSection typesetPassage(const Passage& passage, const SyntaxOptions& syntax) {
  TypesetSection section{passage.title, {}, passage.note, passage.abbreviations};
  section.lines.reserve(passage.equations.size());
  for (std::size_t i = 0; i < passage.equations.size(); ++i) {
    const std::string& text = passage.equations[i];
    SyntaxOptions own = syntax;
    if (text.find(" <= ") != std::string::npos) own.grammar = Grammar::formula;  // a bound is a condition
    std::string tex = toBreakableTex(text, own);
    const bool isFunction = i == 0 && (passage.title == "Lagrangian" || passage.title == "Hamiltonian");
    if (isFunction && syntax.isDeclared(text.substr(0, 1)))
      tex = "\\mathcal{" + text.substr(0, 1) + "}" + tex.substr(1);
    section.lines.push_back({tex, text, passage.ranges.empty() ? "" : passage.ranges[i]});
  }
  return section;
}

bool readsBestAsTyped(const Model& model, const Field& source) {
  const auto& [vectors, families, functions] = model.compounds;
  return source.isObject() &&
         !(model.equations.empty() && vectors.empty() && families.empty() && functions.empty());
}

bool usesDefinitions(const Field& source) {
  if (!source.isObject()) return false;
  const Field function = source[source["hamiltonian"] ? "hamiltonian" : "lagrangian"];
  if (!function.isText()) return false;
  const std::vector<Field> definitions = source["definitions"].members();
  return std::ranges::any_of(namesIn(function.text()), [&](const std::string& name) {
    return std::ranges::any_of(
        definitions, [&](const Field& own) { return canonicalName(own.key()) == splitDots(name).base; });
  });
}

bool isOfBodiesAlone(const Model& model, const Field& source) {
  return !model.bodies.empty() && model.bodies[0].isSpatial() && source.isObject() && !source["lagrangian"] &&
         !model.function.uses(role::kTime);
}

// Puts a model's sections in order.
class Outline {
 public:
  explicit Outline(const std::string& text)
      : document_(parseDocument(text)),
        model_(caches().reader.read(text).model),
        source_(Field(document_, "")["model"]),
        syntax_(syntaxFor(*model_)),
        expositor_(*model_, isOfBodiesAlone(*model_, source_)) {}

  val equations() {
    addGiven(true);
    add({expositor_.motion()});
    add(expositor_.friction());
    // The equations of motion stay last.
    const std::vector<TypesetSection> interventions = sectionsOfInterventions({document_, ""}, syntax_);
    sections_.insert(sections_.end() - 1, interventions.begin(), interventions.end());
    return describeSections(*model_, sections_);
  }

  val derivation(const val& wanted) {
    const std::vector<Coordinate> coordinates =
        model_->hasFunction ? model_->coordinates : std::vector<Coordinate>{};
    const Expr position = wanted.isNull() ? Expr{} : inField("coordinate", [&] {
      return parseColumn(*model_, wanted.as<std::string>());
    });
    const auto chosen =
        position ? std::ranges::find(coordinates, position, &Coordinate::position) : coordinates.begin();
    if (position && chosen == coordinates.end())
      throw ScenarioError("coordinate", "this is no coordinate of a Lagrangian or a Hamiltonian");
    val result = val::object();
    result.set("coordinates",
               arrayOf(coordinates, [](const Coordinate& own) { return val(own.quantity.name); }));
    result.set("coordinate", textOrNull(coordinates.empty() ? "" : chosen->quantity.name));
    if (!coordinates.empty()) addGiven(false);
    result.set("given", describeSections(*model_, sections_));
    sections_.clear();
    if (!coordinates.empty())
      add(expositor_.derivation(static_cast<std::size_t>(chosen - coordinates.begin())));
    result.set("steps", describeSections(*model_, sections_));
    return result;
  }

 private:
  void add(const std::vector<Passage>& passages) {
    for (const Passage& passage : passages) sections_.push_back(typesetPassage(passage, syntax_));
  }

  // L or H, the constraints and the contacts. `inBothForms` adds the typed form to a short derived one.
  void addGiven(bool inBothForms) {
    const bool defined = usesDefinitions(source_);
    if (!readsBestAsTyped(*model_, source_) && (!defined || expositor_.functionIsShort())) {
      if (model_->hasFunction) add({expositor_.function()});
      if (defined && inBothForms) addTypedForm();
      add(expositor_.restrictions());
      return;
    }
    if (!model_->bodies.empty() && !source_["lagrangian"] && model_->hasFunction)
      add({expositor_.function()});
    const std::vector<TypesetSection> typed = sectionsAsTyped(source_, syntax_);
    sections_.insert(sections_.end(), typed.begin(), typed.end());
    if (!model_->bodies.empty() && source_["lagrangian"])
      sections_[0].note = "The bodies add their own kinetic and potential energy to this.";
  }

  // The function, and then the definitions.
  void addTypedForm() {
    const std::vector<TypesetSection> typed = sectionsAsTyped(source_, syntax_);
    TypesetSection section{"In the model's own names", typed[0].lines, "", typed[1].lines.size()};
    section.lines.insert(section.lines.end(), typed[1].lines.begin(), typed[1].lines.end());
    sections_.push_back(std::move(section));
  }

  Json document_;
  std::shared_ptr<const Model> model_;
  Field source_;
  SyntaxOptions syntax_;
  Expositor expositor_;
  std::vector<TypesetSection> sections_;
};

val equations(const std::string& text) { return Outline(text).equations(); }

val derivation(const std::string& text, const val& coordinate) {
  return Outline(text).derivation(coordinate);
}

std::string translate(const std::string& text) { return translateScenario(text, caches().reader); }

EMSCRIPTEN_BINDINGS(equations) {
  bindFunction<&translate>("translate");
  bindFunction<&typeset>("typeset");
  bindFunction<&equations>("equations");
  bindFunction<&derivation>("derivation");
}

}  // namespace
}  // namespace la
