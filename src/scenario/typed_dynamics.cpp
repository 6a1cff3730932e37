#include "scenario/typed_dynamics.hpp"

#include <algorithm>

#include "expr/calculus.hpp"
#include "expr/operators.hpp"
#include "language/names.hpp"
#include "language/suggest.hpp"
#include "language/unicode.hpp"
#include "mechanics/body_terms.hpp"
#include "scenario/equations.hpp"
#include "scenario/friction.hpp"
#include "scenario/keys.hpp"
#include "scenario/limits.hpp"

namespace la {
namespace {

// What a force acts along: a coordinate, or a definition that moves with them.
Tuple placeOfForce(const KeyedField& force, const Model& model, const Scope& scope) {
  std::vector<std::string> parts = model.compounds.componentsOf(force.name);
  if (parts.empty()) parts.push_back(force.name);
  Tuple place;
  Roles roles = 0;
  for (const std::string& part : parts) {
    const Expr found = inField(force.field.path(), [&] { return scope.find(part).expr; });
    if (found) roles |= found->roles;
    place.append(found);
  }
  const bool solved = (roles & (role::kUnknown | role::kUnknownRate)) != 0;
  if ((roles & role::kCoordinate) != 0 && (roles & role::kVelocity) == 0 && !solved) return place;
  std::vector<std::string> names;
  names.reserve(model.coordinates.size());
  for (const Coordinate& coordinate : model.coordinates) names.push_back(coordinate.quantity.name);
  force.field.failName(
      inQuotes(force.name) + " is not a coordinate" +
      (place[0] ? ", or a position that moves with them" : suggestion(force.name, names, "coordinates")));
}

}  // namespace

DynamicsReader::DynamicsReader(const Field& source, Model& model, const Declarations& declared,
                               const Scope& scope)
    : source_(source),
      model_(model),
      declared_(declared),
      constraints_(itemsOf("constraints", scope)),
      velocityConstraints_(itemsOf("velocity_constraints", scope)),
      contacts_(itemsOf("contacts", scope)),
      frictions_(itemsOf("friction", scope)),
      collisions_(listCollisions(source["collisions"], scope)) {
  for (const CollisionItem& collision : collisions_) {
    const auto namesake = [&](const Item& item) { return item.name == collision.name; };
    if (std::ranges::any_of(contacts_, namesake) || std::ranges::any_of(frictions_, namesake))
      collision.field["name"].failName(inQuotes(collision.name) + " already names a contact or friction");
  }
}

void DynamicsReader::countRows(std::size_t rows, const Field& place) {
  if (rows > kMaxConstraints)
    place.fail("there are too many constraints and contacts: the limit is " +
               std::to_string(kMaxConstraints));
}

std::vector<DynamicsReader::Item> DynamicsReader::itemsOf(const char* key, const Scope& scope) {
  const std::vector<Field> fields = repeatedItems(source_[key], scope, kMaxConstraints);
  itemCount_ += fields.size();
  countRows(itemCount_, source_[key]);
  std::vector<Item> items;
  items.reserve(fields.size());
  // A friction may be named after its contact.
  if (std::string_view(key) == "friction") labels_.clear();
  for (const Field& field : fields) {
    // The name is not used in formulas on its own, so it may be any text.
    const std::string written = indexedText(field["name"].text(), field["name"], scope);
    const std::string canonical = canonicalName(written);
    const std::string& name = canonical.empty() ? written : canonical;
    if (!name.empty() && !labels_.insert(name).second) {
      field["name"].failName(inQuotes(name) + " already names a constraint, contact or friction" +
                             (field["for"] ? ": give it its index, as in hit[i]" : ""));
    }
    items.push_back({field, name});
  }
  return items;
}

std::vector<std::string> DynamicsReader::outputs() const {
  if (!model_.hasFunction) return {};
  std::vector<std::string> names{"energy",     "kinetic", "potential",
                                 "lagrangian", "action",  "constraint_error"};
  for (const Coordinate& coordinate : model_.coordinates) {
    names.push_back("p_" + coordinate.quantity.name);
    names.push_back(coordinate.quantity.name + "_reaction");
  }
  std::size_t count = 0;
  for (const std::vector<Item>* items : {&constraints_, &velocityConstraints_}) {
    for (const Item& item : *items) {
      names.push_back("lambda" + std::to_string(++count));
      if (!item.name.empty()) names.push_back(item.name + "_lambda");
    }
  }
  for (const Item& contact : contacts_) names.push_back(contact.name + "_force");
  for (const Item& friction : frictions_) {
    for (const char* ending : {"_friction", "_slip", "_work"}) names.push_back(friction.name + ending);
  }
  for (const CollisionItem& collision : collisions_) {
    for (const char* ending : {"_force", "_work"}) names.push_back(collision.name + ending);
  }
  if (!frictions_.empty() || !collisions_.empty()) names.emplace_back("friction_work");
  std::erase_if(names, [&](const std::string& name) { return declared_.has(name); });
  return names;
}

std::vector<std::string> DynamicsReader::possibleOutputs() const {
  std::vector<std::string> names;
  std::size_t count = 0;
  for (const std::vector<Item>* items : {&constraints_, &velocityConstraints_}) {
    for (const Item& item : *items) {
      for (const std::string_view suffix : kComponentSuffixes) {
        names.push_back("lambda" + std::to_string(++count));
        names.push_back((item.name + "_lambda").append(suffix));
        names.push_back(std::string(item.name).append(suffix) + "_lambda");
      }
    }
  }
  for (const Item& friction : frictions_) {
    for (const std::string_view suffix : kComponentSuffixes) {
      for (const char* ending : {"_friction", "_slip"})
        names.push_back((friction.name + ending).append(suffix));
    }
  }
  std::erase_if(names, [&](const std::string& name) { return declared_.has(name); });
  return names;
}

void DynamicsReader::read(const Scope& scope, Expr ofBodies) {
  readEquations(source_, model_, scope);
  if (!model_.hasFunction) return;
  const Field function = source_[model_.formalism == Formalism::lagrangian ? "lagrangian" : "hamiltonian"];
  model_.function = function ? function.formula(scope) : ofBodies;
  model_.declare(kTypedLagrangian, function ? model_.function : model_.constant(0));
  if (function && ofBodies) model_.function += ofBodies;
  if (source_["dissipation"]) model_.dissipation = source_["dissipation"].formula(scope);
  for (const KeyedField& force : keyedMembers(source_["forces"].members(), scope)) readForce(force, scope);
  for (const Item& item : constraints_) readConstraint(item, true, scope);
  // These may bring constraints of their own.
  for (const CollisionItem& item : collisions_) readCollision(item, model_, scope);
  for (const Item& item : velocityConstraints_) readConstraint(item, false, scope);
  for (const Item& item : contacts_) readContact(item, scope);
  for (const Item& item : frictions_) readFriction(item.field, item.name, model_, scope);
}

// A force F at the place r does the work F·dr, so it adds F·(dr/dq) to the force on each coordinate q.
void DynamicsReader::readForce(const KeyedField& force, const Scope& scope) {
  const Tuple place = placeOfForce(force, model_, scope);
  const Tuple value = force.shareOf(force.field).value(scope, place.size());
  const auto add = [](Coordinate& coordinate, Expr part) {
    coordinate.force = coordinate.force ? coordinate.force + part : part;
  };
  for (std::size_t part = 0; part < place.size(); ++part) {
    const bool direct = place[part]->op == Op::symbol;
    const std::vector<Expr> slopes = direct ? std::vector<Expr>{} : gradient(place[part], model_.positions());
    for (std::size_t i = 0; i < model_.coordinates.size(); ++i) {
      Coordinate& coordinate = model_.coordinates[i];
      if (direct && coordinate.position == place[part]) add(coordinate, value[part]);
      if (!direct && !slopes[i].is(0)) add(coordinate, value[part] * slopes[i]);
    }
  }
}

// One between vectors is a constraint for each component in which the sides differ.
void DynamicsReader::readConstraint(const Item& item, bool holonomic, const Scope& scope) {
  const Field& field = item.field;
  if (field.isObject()) field.allowKeys(format::kNames<format::kEquationKeys>);
  const Tuple residual = (field.isObject() ? field["equation"] : field).vectorEquation(scope);
  const std::span<const Expr> parts = residual.parts();
  const bool trivial = std::all_of(parts.begin(), parts.end(), [](Expr part) { return part.is(0); });
  std::vector<std::string> multipliers;
  for (std::size_t part = 0; part < residual.size(); ++part) {
    if (residual[part].is(0) && !trivial) continue;
    std::string name = item.name;
    if (residual.isVector() && !name.empty())
      multipliers.push_back(name.append(kComponentSuffixes.at(part)) + "_lambda");
    holonomic ? model_.addConstraint(name, residual[part])
              : model_.addVelocityConstraint(name, residual[part]);
    model_.constraints.back().field = field.path();
    if (field.isObject() && field["while"]) model_.limitLastConstraint(field["while"].formula(scope));
  }
  countRows(model_.constraints.size() + contacts_.size(), field);
  const std::string whole = item.name + "_lambda";
  if (multipliers.size() == residual.size() && !declared_.has(whole))
    model_.compounds.vectors[whole] = multipliers;
}

void DynamicsReader::readContact(const Item& item, const Scope& scope) {
  const Field& field = item.field;
  field.allowKeys(format::kNames<format::kContactKeys>);
  if (item.name.empty()) field["name"].expected("a name in quotes");
  const Expr gap = field["gap"].formula(scope);
  const Field restitution = field["restitution"];
  model_.addContact(item.name, gap, restitution.exists() ? restitution.formula(scope) : model_.constant(1));
  model_.contacts.back().field = field.path();
}

}  // namespace la
