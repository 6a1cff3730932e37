#include "scenario/typed_model.hpp"

#include <algorithm>

#include "mechanics/body_scene.hpp"
#include "scenario/bodies.hpp"
#include "scenario/declarations.hpp"
#include "scenario/definitions.hpp"
#include "scenario/formula.hpp"
#include "scenario/keys.hpp"
#include "scenario/limits.hpp"
#include "scenario/scene.hpp"
#include "scenario/typed_dynamics.hpp"
#include "scenario/unit_check.hpp"

namespace la {
namespace {

Formalism formalismOf(const Field& source) {
  const Field hamiltonian = source["hamiltonian"];
  if (!hamiltonian && !source["lagrangian"] && !source["equations"] && !source["states"] && !source["bodies"])
    source.fail("a model needs a lagrangian or a hamiltonian, or else equations or bodies");
  if (hamiltonian && source["lagrangian"]) hamiltonian.fail("give a lagrangian or a hamiltonian, not both");
  return hamiltonian ? Formalism::hamiltonian : Formalism::lagrangian;
}

void checkKeys(const Field& source) {
  for (const std::string_view key : format::kNames<format::kScenarioKeys>) {
    if (source[key] && key != "model" && !format::hasKey<format::kModelKeys>(key))
      source[key].fail(std::string(key) + " belongs next to model, not inside it");
  }
  source.allowKeys(format::kNames<format::kModelKeys>);
}

std::size_t sizeOfCoordinate(const Field& size) {
  if (!size) return 1;
  const double value = size.amount().value;
  if (value != 1 && value != 2 && value != 3) size.expected("2 or 3");
  return static_cast<std::size_t>(value);
}

class TypedModelReader {
 public:
  TypedModelReader(const Field& source, const std::vector<StructuralValue>& structure, Model& model)
      : source_(source),
        model_(model),
        declared_(model),
        defaults_(declareParameters(source["parameters"], structure, model, declared_)),
        scope_(scopeOf(model)) {
    defaults_.attach(model);
    scope_.indexValue = [this](Expr index) { return fixIndex(index); };
  }

  void read() {
    model_.hasFunction = source_["lagrangian"] || source_["hamiltonian"] || source_["bodies"];
    readVariables();
    BodyReader bodies(source_, model_, declared_, scope_, defaults_.snapshot());
    if (model_.coordinates.empty() && (model_.hasFunction || model_.declaredStates.empty()))
      source_["coordinates"].fail(R"(a model needs at least one coordinate, as in "coordinates": ["x"])");
    const TermLog terms(checkedGraph(model_));
    DynamicsReader dynamics(source_, model_, declared_, scope_);
    DefinitionReader definitions(source_["definitions"], model_, declared_, scope_);
    bodies.join(definitions);
    nameDerivedVectors();
    definitions.addBeforeDynamics(dynamics.outputs(), dynamics.possibleOutputs());
    const Scope scope = definitions.dynamicsScope();
    dynamics.read(scope, source_["bodies"] ? bodies.lagrangian(scope) : Expr{});
    inField(source_.path(), [&] { model_.completeDynamics(); });
    definitions.addAfterDynamics();
    checkModelUnits(terms, model_);
    drawBodies(model_);
    readScene(source_["scene"], model_, scope_);
  }

 private:
  double fixIndex(Expr index) {
    const Snapshot& values = defaults_.snapshot();
    for (const Expr node : reachable(index)) {
      if (node->op != Op::symbol) continue;
      const bool counts =
          node == index ||
          (index->op == Op::sum && std::any_of(index->operands.begin(), index->operands.end(),
                                               [&](const Operand& term) { return term.expr == node; }));
      declared_.fix({model_.graph->symbolOf(node).name, values[node], counts});
    }
    return evaluate(index, values);
  }

  void readVariables() {
    for (const auto& [member, item] : membersOf("coordinates")) addCoordinate(member, item);
    for (const auto& [member, item] : membersOf("states")) {
      for (const std::string& name : declareParts(member, item, "a state"))
        model_.addState(readQuantity(name, item, defaults_));
    }
  }

  std::vector<std::pair<KeyedField, Field>> membersOf(const std::string& key) {
    const Field list = source_[key];
    std::vector<std::pair<KeyedField, Field>> members;
    std::size_t count = 0;
    for (const Field& item : list.items()) {
      if (item.isObject()) item.allowKeys(format::kNames<format::kCoordinateKeys>);
      const Field written = item.isObject() ? item["name"] : item;
      if (!written.isText()) written.expected("a name in quotes");
      declared_.declareFamily(written.text());
      for (const KeyedField& member : namesOfKey(written.text(), written, scope_)) {
        count += sizeOfCoordinate(item["size"]);
        if (count <= kMaxCoordinates) members.emplace_back(member, item.withIndices(member.field.indices()));
      }
    }
    if (count > kMaxCoordinates) {
      list.fail("there are " + std::to_string(count) + " " + key + ", and the limit is " +
                std::to_string(kMaxCoordinates));
    }
    return members;
  }

  // Its own name, or those of its components.
  std::vector<std::string> declareParts(const KeyedField& member, const Field& item,
                                        const std::string& kind) {
    declared_.declare(member, kind);
    std::vector<std::string> names{member.name};
    if (const std::size_t size = sizeOfCoordinate(item["size"]); size > 1) {
      names = model_.compounds.addVector(member.name, size);
      for (const std::string& name : names)
        declared_.declare(name, member.field, "a component of " + member.name);
    }
    return names;
  }

  void addCoordinate(const KeyedField& member, const Field& item) {
    const std::vector<std::string> names = declareParts(member, item, "a coordinate");
    if (names.size() > 1 && model_.hasFunction) vectors_.push_back(member.name);
    for (const std::string& name : names) {
      if (model_.formalism == Formalism::hamiltonian)
        declared_.declare("p_" + name, member.field, "the reserved momentum of " + name);
      model_.addCoordinate(readQuantity(name, item, defaults_));
    }
  }

  // A vector of coordinates has a vector of momenta, and one of reactions.
  void nameDerivedVectors() {
    Compounds& compounds = model_.compounds;
    for (const std::string& name : vectors_) {
      std::vector<std::string> parts = compounds.componentsOf(name);
      if (!declared_.has("p_" + name)) compounds.addVector("p_" + name, parts.size());
      for (std::string& part : parts) part += "_reaction";
      if (!declared_.has(name + "_reaction")) compounds.vectors[name + "_reaction"] = parts;
    }
  }

  const Field& source_;
  Model& model_;
  Declarations declared_;
  Numbers defaults_;
  Scope scope_;
  std::vector<std::string> vectors_;  // of coordinates
};

}  // namespace

std::shared_ptr<const Model> readTypedModel(const Field& source,
                                            const std::vector<StructuralValue>& structure, Roles settable) {
  checkKeys(source);
  auto model = std::make_shared<Model>(formalismOf(source));
  model->graph->settable = settable;
  TypedModelReader(source, structure, *model).read();
  return model;
}

}  // namespace la
