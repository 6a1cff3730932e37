#include "scenario/bodies.hpp"

#include <algorithm>

#include "expr/operators.hpp"
#include "language/unicode.hpp"
#include "mechanics/attitude.hpp"
#include "mechanics/body_terms.hpp"
#include "mechanics/inertia.hpp"
#include "scenario/keys.hpp"
#include "scenario/limits.hpp"

namespace la {
namespace {

constexpr std::size_t kMaxBodies = 300;
constexpr std::array<std::string_view, 3> kAxisWords{"x", "y", "z"};

// Ends a reading that has met a pending name. It is made again once that is settled.
struct Postponed : std::exception {};

// No formula of a user's would have this name. It is a component of a body's axis.
std::string axisName(const std::string& body, std::size_t axis, std::size_t part) {
  return body + "__" + std::to_string(axis) + std::to_string(part);
}

// The function NAME(a, b), as text.
OwnFunction pointFunction(const std::string& name, std::size_t size) {
  OwnFunction function{name, {}, {}, {}};
  std::string text = name;
  for (std::size_t axis = 0; axis < size; ++axis) {
    function.arguments.push_back("_" + std::to_string(axis));
    text += " + " + function.arguments.back() + "*(";
    for (std::size_t part = 0; part < size; ++part)
      text += axisName(name, axis, part) + (part + 1 < size ? ", " : ")");
  }
  function.body = {text, "", parseSyntax(text, {[](const std::string& /*name*/) { return true; }})};
  return function;
}

// Whether a value shows itself to be of three components, before it can be worked out.
bool hasThreeComponents(const Field& value, const Scope& scope) {
  if (!value.isText()) return value.isList() && value.items().size() == 3;
  const Scope own = value.within(scope);
  const SyntaxTree tree =
      inField(value.path(), [&] { return parseSyntax(value.text(), syntaxIn(own, Grammar::formula)); });
  return std::ranges::any_of(tree,
                             [](const SyntaxNode& node) {
                               return node.kind == SyntaxKind::vector && node.children.size() == 3;
                             }) ||
         scope.compounds->componentsOf(tree.back().name).size() == 3;
}

Inertia readInertia(const Field& field, const Scope& scope, bool spatial) {
  if (!spatial || !field.isList() || field.items().empty() || !field.item(0).isList()) {
    const Tuple values = field.isList() && spatial ? field.value(scope, 3) : Tuple(field.formula(scope));
    return principalInertia(values[0], values[1], values[2]);
  }
  if (field.items().size() != 3) field.fail("a matrix of inertia has three rows");
  Inertia inertia;
  for (std::size_t i = 0; i < 3; ++i) {
    const Tuple row = field.item(i).value(scope, 3);
    inertia.at(i) = {row[0], row[1], row[2]};
    for (std::size_t j = 0; j < i; ++j) {
      if (row[j] != inertia.at(j).at(i)) field.item(i).item(j).fail("a matrix of inertia is symmetric");
    }
  }
  return inertia;
}

void requirePose(const Field& field, const Tuple& value) {
  for (const Expr part : value.parts()) {
    if (part.uses(role::kVelocity | role::kUnknown | role::kUnknownRate))
      field.fail("a body's place may use coordinates and t");
  }
}

void checkValue(const Requirement& requirement, double value) {
  if (!(value > 0) && !(requirement.mayBeZero && value == 0))
    throw ScenarioError(requirement.field, requirement.rule);
}

}  // namespace

BodyReader::BodyReader(const Field& source, Model& model, Declarations& declared, const Scope& scope,
                       const Snapshot& defaults)
    : source_(source), model_(model), declared_(declared), defaults_(defaults) {
  const Field list = source["bodies"];
  const std::vector<Field> items = repeatedItems(list, scope, kMaxBodies);
  if (items.size() > kMaxBodies)
    list.fail("there are too many bodies: the limit is " + std::to_string(kMaxBodies));
  if (!list && source["gravity"])
    source["gravity"].fail("gravity acts on bodies, and this model has none: make it a parameter");
  if (list && source["hamiltonian"])
    list.fail("bodies cannot be combined with a hamiltonian: they add to a lagrangian");
  for (const Field& item : items) item.allowKeys(format::kNames<format::kBodyKeys>);
  spatial_ = isSpatial(items, scope);
  for (const Field& item : items) declare(item, scope);
  if (model.coordinates.size() > kMaxCoordinates)
    list.fail("these bodies bring more coordinates than the limit of " + std::to_string(kMaxCoordinates));
}

bool BodyReader::isSpatial(const std::vector<Field>& items, const Scope& scope) const {
  return hasThreeComponents(source_["gravity"], scope) || std::ranges::any_of(items, [&](const Field& item) {
           return item["turns"] || item["inertia"].isList() || hasThreeComponents(item["at"], scope) ||
                  std::ranges::any_of(shapesOf(item), isSpatialShape);
         });
}

Tuple BodyReader::addCoordinates(const Field& item, const std::vector<std::string>& names, const char* unit) {
  Tuple symbols;
  for (const std::string& name : names) {
    declared_.declare(name, item["name"], "a coordinate");
    symbols.append(model_.addCoordinate({name, unit}).position);
  }
  return symbols;
}

void BodyReader::declare(const Field& item, const Scope& scope) {
  const Field written = item["name"];
  if (!written.isText()) written.expected("a name in quotes");
  declared_.declareFamily(written.text());
  const std::vector<KeyedField> members = namesOfKey(written.text(), written, scope);
  if (members.size() != 1)
    written.failName("a body's name is one member, as in ball[i]: its range belongs in for");
  const std::string& name = members[0].name;
  declared_.declare(members[0], "a body");
  Entry entry{item, item["mass"].exists() && !item["at"]};
  const std::vector<std::string> parts = model_.compounds.addVector(name, spatial_ ? 3 : 2);
  if (entry.free) {
    for (const char* key : {"angle", "turns", "on"}) {
      if (item[key])
        item[key].fail(
            "a body with a mass and no at is free, and starts from initial: give at too, to place it");
    }
    entry.position = addCoordinates(item, parts, "");
    // A lone point has nothing to turn.
    const std::vector<Field> shapes = shapesOf(item);
    const bool turns = item["inertia"] || shapes.size() > 1 ||
                       (shapes.size() == 1 && (shapes[0]["type"].text() != "point" || shapes[0]["at"]));
    if (turns && spatial_)
      entry.attitude = addCoordinates(item, model_.compounds.addVector(name + "_rotation", 3), "");
    if (turns && !spatial_) entry.attitude = addCoordinates(item, {name + "_theta"}, "rad");
  }
  for (const char* ending : {"_omega", "_spin"}) {
    if (spatial_) model_.compounds.addVector(name + ending, 3);
  }
  entries_.push_back(std::move(entry));
  model_.bodies.push_back({name, item.path()});
}

// Those that placing it gives a meaning.
std::vector<std::string> BodyReader::namesOf(const std::string& name) const {
  const std::size_t size = spatial_ ? 3 : 2;
  std::vector<std::string> names = model_.compounds.componentsOf(name);
  names.push_back(name + "_theta");
  names.push_back(name + "_omega");
  for (std::size_t axis = 0; axis < size; ++axis) {
    names.push_back((name + "_omega").append(kComponentSuffixes.at(axis)));
    for (std::size_t part = 0; part < size; ++part) names.push_back(axisName(name, axis, part));
  }
  std::erase_if(names, [&](const std::string& own) { return declared_.has(own); });
  return names;
}

void BodyReader::join(DefinitionReader& definitions) {
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const std::string& name = model_.bodies[i].name;
    model_.compounds.functions.push_back(pointFunction(name, spatial_ ? 3 : 2));
    definitions.addSource(name, entries_[i].field.path(), namesOf(name),
                          [this, i](const Scope& scope) { place(i, scope); });
    std::vector<std::string> spins = model_.compounds.componentsOf(name + "_spin");
    if (spins.empty()) spins = {name + "_spin"};
    std::erase_if(spins, [&](const std::string& own) { return declared_.has(own); });
    definitions.addSource("the mass of " + name, entries_[i].field.path(), spins,
                          [this, i](const Scope& scope) { weigh(i, scope); });
  }
}

bool BodyReader::takePose(const Entry& entry, RigidBody& body, const Scope& scope) {
  const Field& item = entry.field;
  placeAtOrigin(body, *model_.graph, spatial_);
  if (const Field on = item["on"]) {
    const std::vector<KeyedField> named = namesOfKey(on.text(), on, scope);
    const auto carrier =
        std::ranges::find(model_.bodies, named.size() == 1 ? named[0].name : "", &RigidBody::name);
    if (carrier == model_.bodies.end()) on.fail(inQuotes(on.text()) + " is not a body");
    if (!scope.find(axisName(carrier->name, 0, 0)).expr) return false;
    body = {body.name, body.field, {}, carrier->centre, carrier->axes, carrier->angle, carrier->omega};
  }
  if (item["at"]) {
    const Tuple at = item["at"].value(scope, body.centre.size());
    if (!at.isKnown()) return false;
    requirePose(item["at"], at);
    body.centre = body.placeOf(at);
  }
  const auto turn = [&](std::size_t axis, const Field& field) {
    const Expr angle = field.formula(scope);
    if (angle) requirePose(field, angle);
    if (angle) turnAbout(body, axis, angle);
    return static_cast<bool>(angle);
  };
  if (item["angle"] && spatial_) item["angle"].fail(R"(in space, give turns, such as [["z", "phi"]])");
  if (item["angle"]) return turn(2, item["angle"]);
  return std::ranges::all_of(item["turns"].items(), [&](const Field& one) {
    if (!one.isList() || one.items().size() != 2)
      one.expected(R"(an axis and an angle, such as ["z", "phi"])");
    return turn(one.item(0).choice(kAxisWords), one.item(1));
  });
}

// A model's own name hides it.
void BodyReader::define(const std::string& name, const Tuple& value, const Field& place) {
  for (std::size_t i = 0; i < value.size(); ++i) {
    const std::string part = value.isVector() ? std::string(name).append(kComponentSuffixes.at(i)) : name;
    if (declared_.has(part)) continue;
    declared_.declare(part, place, "a column of a body");
    model_.addDefinition({part, name.ends_with("_theta") ? "rad" : ""}, value[i]);
  }
}

void BodyReader::place(std::size_t index, const Scope& scope) {
  Entry& entry = entries_[index];
  RigidBody& body = model_.bodies[index];
  if (!takePose(entry, body, scope)) return;
  if (entry.free) body.centre = entry.position;
  if (entry.attitude.size() == 1) turnAbout(body, 2, entry.attitude[0]);
  if (entry.attitude.size() == 3) turnFreely(body, entry.attitude, model_);
  for (std::size_t i = 0; i < body.centre.size(); ++i) {
    const std::string part = std::string(body.name).append(kComponentSuffixes.at(i));
    if (declared_.has(part) && model_.find(part) != body.centre[i])
      entry.field["name"].failName(part +
                                   " is a component of this body's place, so it cannot be anything else");
    for (std::size_t axis = 0; axis < body.centre.size(); ++axis)
      model_.declare(axisName(body.name, axis, i), body.axes.at(axis)[i]);
  }
  define(body.name, body.centre, entry.field["name"]);
  if (!spatial_) define(body.name + "_theta", body.angle, entry.field["name"]);
  define(body.name + "_omega", body.omega, entry.field["name"]);
}

void BodyReader::weigh(std::size_t index, const Scope& scope) {
  Entry& entry = entries_[index];
  RigidBody& body = model_.bodies[index];
  const Field& item = entry.field;
  if (!scope.find(axisName(body.name, 0, 0)).expr) return;
  Scope patient = scope;
  patient.find = [&](const std::string& name) {
    const Meaning meaning = scope.find(name);
    if (meaning.kind == NameKind::pending) throw Postponed();
    return meaning;
  };

  std::vector<Requirement> requirements;
  Inertia inertia;
  try {
    body.solids.clear();
    for (const Field& shape : shapesOf(item))
      body.solids.push_back(readSolid(shape, model_, patient, defaults_, spatial_, requirements));
    if (item["mass"].exists()) body.mass = item["mass"].formula(patient);
    if (item["inertia"]) inertia = readInertia(item["inertia"], patient, spatial_);
  } catch (const Postponed&) {
    return;
  }
  // A size that is plainly wrong is named before it spoils the energy.
  for (Requirement& requirement : requirements) {
    if (requirement.formula.isConstant()) checkValue(requirement, requirement.formula->value);
    if (!requirement.formula.isConstant()) requirements_.push_back(std::move(requirement));
  }
  if (!body.mass && item["inertia"])
    item["mass"].fail("a body with an inertia needs a mass too, if only of 0");
  if (!body.mass) return;
  if (!item["inertia"]) {
    inertia = inField(item["inertia"].path(), [&] { return uniformInertia(body.solids, *model_.graph); });
    for (auto& row : inertia) {
      for (Expr& entryOfRow : row) entryOfRow = body.mass * entryOfRow;
    }
  }
  requirements_.push_back({body.mass, item["mass"].path(), "a mass must not be negative", true});
  for (std::size_t i = 0; i < 3 && item["inertia"]; ++i)
    requirements_.push_back(
        {inertia.at(i).at(i), item["inertia"].path(), "an inertia must not be negative", true});
  entry.energy = kineticEnergy(body, inertia);
  model_.declare(kineticName(body.name), entry.energy);
  define(body.name + "_spin", spinOf(body, inertia), item["name"]);
}

Expr BodyReader::lagrangian(const Scope& scope) {
  const Expr zero = model_.constant(0);
  Tuple gravity = source_["gravity"] ? source_["gravity"].value(scope) : zero;
  if (gravity.isVector()) gravity = source_["gravity"].value(scope, spatial_ ? 3 : 2);
  if (!gravity.isVector()) gravity = spatial_ ? Tuple(zero, zero, -gravity[0]) : Tuple(zero, -gravity[0]);
  for (std::size_t axis = 0; axis < gravity.size(); ++axis) model_.declare(gravityName(axis), gravity[axis]);
  std::vector<Operand> terms;
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const RigidBody& body = model_.bodies[i];
    if (body.mass) terms.push_back({entries_[i].energy + body.mass * dot(gravity, body.centre)});
  }
  for (const Requirement& requirement : requirements_) {
    if (!usesOnlyParameters(requirement.formula))
      throw ScenarioError(requirement.field, "in a rigid body this may use only parameters");
  }
  model_.check = [requirements = std::move(requirements_)](const Snapshot& values) {
    for (const Requirement& requirement : requirements)
      checkValue(requirement, evaluate(requirement.formula, values));
  };
  return model_.graph->sum(terms);
}

}  // namespace la
