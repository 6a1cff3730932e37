#include "scenario/typed_model.hpp"

#include <unordered_map>
#include <unordered_set>

#include "language/names.hpp"
#include "language/suggest.hpp"
#include "language/unicode.hpp"
#include "scenario/definitions.hpp"
#include "scenario/keys.hpp"
#include "scenario/limits.hpp"
#include "scenario/numbers.hpp"
#include "scenario/scene.hpp"

namespace la {
namespace {

Formalism formalismOf(const Field& source) {
  const Field hamiltonian = source["hamiltonian"];
  if (!hamiltonian && !source["lagrangian"]) source.fail("a model needs a lagrangian or a hamiltonian");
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

void checkLimits(const Field& source) {
  const Field coordinates = source["coordinates"];
  const std::size_t count = coordinates.items().size();
  if (count == 0) coordinates.fail(R"(a model needs at least one coordinate, as in "coordinates": ["x"])");
  if (count > kMaxCoordinates) {
    coordinates.fail("there are " + std::to_string(count) + " coordinates, and the limit is " +
                     std::to_string(kMaxCoordinates));
  }
  std::size_t ties = 0;
  for (const char* key : {"constraints", "velocity_constraints", "contacts"}) {
    ties += source[key].items().size();
    if (ties <= kMaxConstraints) continue;
    source[key].fail("there are too many constraints and contacts: the limit is " +
                     std::to_string(kMaxConstraints));
  }
}

Quantity readQuantity(const std::string& name, const Field& field, const Numbers& defaults) {
  Quantity quantity{name, field["unit"].text(), field["label"].text()};
  if (field["min"]) quantity.min = defaults.read(field["min"]);
  if (field["max"]) quantity.max = defaults.read(field["max"]);
  if (quantity.min && quantity.max && *quantity.min > *quantity.max) {
    field["min"].fail("min (" + roughly(*quantity.min) + ") is above max (" + roughly(*quantity.max) + ")");
  }
  return quantity;
}

// A constraint's or contact's name is not used in formulas on its own, so it may be any text.
std::string labelOf(const Field& item) {
  const std::string written = item["name"].text();
  const std::string name = canonicalName(written);
  return name.empty() ? written : name;
}

class TypedModelReader {
 public:
  TypedModelReader(const Field& source, Model& model) : source_(source), model_(model) {}

  void read() {
    readCoordinates(readParameters());
    std::vector<NamedField> written = namedMembers(source_["definitions"]);
    for (const auto& [name, field] : written) declare(name, field, "a definition");
    DefinitionReader definitions(model_, std::move(written), outputNames());
    definitions.addBeforeDynamics();
    readDynamics(definitions.dynamicsScope());
    inField(source_.path(), [&] { model_.completeDynamics(); });
    definitions.addAfterDynamics();
    readScene(source_["scene"], model_);
  }

 private:
  void declare(const std::string& name, const Field& place, const std::string& kind) {
    if (splitDots(name).order > 0)
      place.failName(name +
                     " cannot be declared: names ending in _dot or _ddot are reserved for time derivatives");
    if (name == "t" || name == "pi" || name == "deg") {
      place.failName(name + " is reserved for " + (name == "t" ? "the time" : "a constant") +
                     ": choose another name");
    }
    const auto [first, fresh] = declared_.emplace(name, kind);
    if (fresh) return;
    place.failName(name + (first->second == kind ? " is declared twice"
                                                 : " cannot be both " + first->second + " and " + kind));
  }

  Numbers readParameters() {
    const std::vector<NamedField> parameters = namedMembers(source_["parameters"]);
    std::vector<ParameterSource> sources;
    for (const auto& [name, field] : parameters) {
      declare(name, field, "a parameter");
      if (field.isObject()) field.allowKeys(format::kNames<format::kParameterKeys>);
      const Field value = field.isObject() ? field["value"] : field;
      sources.push_back({name, value.path(), value.amount()});
    }
    Numbers defaults(sources);
    for (std::size_t i = 0; i < sources.size(); ++i) {
      const Amount standard{defaults.valueOf(sources[i].name), sources[i].amount.formula};
      model_.addParameter(readQuantity(sources[i].name, parameters[i].field, defaults), standard);
    }
    return defaults;
  }

  void readCoordinates(const Numbers& defaults) {
    for (const Field& item : source_["coordinates"].items()) {
      if (item.isObject()) item.allowKeys(format::kNames<format::kCoordinateKeys>);
      const Field written = item.isObject() ? item["name"] : item;
      if (!written.isText()) written.expected("a name in quotes");
      const std::string name = readName(written.text(), written);
      declare(name, written, "a coordinate");
      if (model_.formalism == Formalism::hamiltonian)
        declare("p_" + name, written, "the reserved momentum of " + name);
      model_.addCoordinate(readQuantity(name, item, defaults));
    }
  }

  [[nodiscard]] std::vector<std::string> outputNames() const {
    std::vector<std::string> names{"energy",     "kinetic", "potential",
                                   "lagrangian", "action",  "constraint_error"};
    for (const Coordinate& coordinate : model_.coordinates) {
      names.push_back("p_" + coordinate.quantity.name);
      names.push_back(coordinate.quantity.name + "_reaction");
    }
    std::size_t count = 0;
    for (const char* key : {"constraints", "velocity_constraints"}) {
      for (const Field& constraint : source_[key].items()) {
        names.push_back("lambda" + std::to_string(++count));
        if (constraint["name"]) names.push_back(labelOf(constraint) + "_lambda");
      }
    }
    for (const Field& contact : source_["contacts"].items()) names.push_back(labelOf(contact) + "_force");
    std::erase_if(names, [&](const std::string& name) { return declared_.contains(name); });
    return names;
  }

  void readDynamics(const Scope& scope) {
    model_.function =
        source_[model_.formalism == Formalism::lagrangian ? "lagrangian" : "hamiltonian"].formula(scope);
    if (source_["dissipation"]) model_.dissipation = source_["dissipation"].formula(scope);
    for (const auto& [name, field] : namedMembers(source_["forces"]))
      coordinateNamed(name, field).force = field.formula(scope);
    for (const Field& item : source_["constraints"].items()) {
      const Expr residual = readEquation(item, scope);
      model_.addConstraint(uniqueLabel(item), residual);
    }
    for (const Field& item : source_["velocity_constraints"].items()) {
      const Expr residual = readEquation(item, scope);
      model_.addVelocityConstraint(uniqueLabel(item), residual);
    }
    for (const Field& item : source_["contacts"].items()) readContact(item, scope);
  }

  Coordinate& coordinateNamed(const std::string& name, const Field& place) {
    std::vector<std::string> names;
    for (Coordinate& coordinate : model_.coordinates) {
      if (coordinate.quantity.name == name) return coordinate;
      names.push_back(coordinate.quantity.name);
    }
    place.failName(inQuotes(name) + " is not a coordinate" + suggestion(name, names, "coordinates"));
  }

  static Expr readEquation(const Field& item, const Scope& scope) {
    if (!item.isObject()) return item.equation(scope);
    item.allowKeys(format::kNames<format::kEquationKeys>);
    return item["equation"].equation(scope);
  }

  void readContact(const Field& item, const Scope& scope) {
    item.allowKeys(format::kNames<format::kContactKeys>);
    const std::string name = uniqueLabel(item);
    if (name.empty()) item["name"].expected("a name in quotes");
    const Expr gap = item["gap"].formula(scope);
    const Field restitution = item["restitution"];
    model_.addContact(name, gap, restitution.exists() ? restitution.formula(scope) : model_.constant(1));
  }

  std::string uniqueLabel(const Field& item) {
    std::string name = labelOf(item);
    if (!name.empty() && !labels_.insert(name).second)
      item["name"].failName(inQuotes(name) + " already names a constraint or contact");
    return name;
  }

  const Field& source_;
  Model& model_;
  std::unordered_map<std::string, std::string> declared_;  // each name's kind, in words
  std::unordered_set<std::string> labels_;
};

}  // namespace

std::shared_ptr<const Model> readTypedModel(const Field& source) {
  checkKeys(source);
  checkLimits(source);
  auto model = std::make_shared<Model>(formalismOf(source));
  TypedModelReader(source, *model).read();
  return model;
}

}  // namespace la
