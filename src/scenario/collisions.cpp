#include "scenario/collisions.hpp"

#include <unordered_set>

#include "language/suggest.hpp"
#include "language/unicode.hpp"
#include "mechanics/collision.hpp"
#include "scenario/keyed.hpp"
#include "scenario/keys.hpp"
#include "scenario/limits.hpp"

namespace la {
namespace {

std::string oneName(const Field& field, const Scope& scope) {
  if (!field.isText()) field.expected("a name in quotes");
  const std::vector<KeyedField> names = namesOfKey(field.text(), field, scope);
  if (names.size() != 1)
    field.failName(inQuotes(field.text()) + " must name one member: a range belongs in for");
  return names[0].name;
}

const RigidBody* bodyNamed(const std::string& name, const Field& place, const Model& model) {
  std::vector<std::string> names;
  for (const RigidBody& body : model.bodies) {
    if (body.name == name) return &body;
    names.push_back(body.name);
  }
  place.fail(inQuotes(name) + " is not a body" + suggestion(name, names, "bodies"));
}

}  // namespace

std::vector<CollisionItem> listCollisions(const Field& list, const Scope& scope) {
  const std::vector<Field> fields = repeatedItems(list, scope, kMaxConstraints);
  if (fields.size() > kMaxConstraints)
    list.fail("there are too many collisions: the limit is " + std::to_string(kMaxConstraints));
  std::vector<CollisionItem> items;
  std::unordered_set<std::string> pairs;
  for (const Field& field : fields) {
    field.allowKeys(format::kNames<format::kCollisionKeys>);
    const Field between = field["between"];
    if (!between.isList() || between.items().size() != 2)
      between.expected(R"(two bodies, as in ["ball", "floor"])");
    const std::string a = oneName(between.item(0), scope);
    const std::string b = oneName(between.item(1), scope);
    const std::string joined = std::string(a).append("_").append(b);
    if (a == b) between.fail(a + " cannot collide with itself");
    if (!pairs.insert(std::min(a, b) + " " + std::max(a, b)).second)
      between.fail("the pair " + joined + " is given twice");
    items.push_back({field, {a, b}, field["name"] ? oneName(field["name"], scope) : joined});
  }
  return items;
}

void readCollision(const CollisionItem& item, Model& model, const Scope& scope) {
  const Field& field = item.field;
  const auto amount = [&](const char* key, Expr standard) {
    const Expr value = field[key].exists() ? field[key].formula(scope) : standard;
    if (value.uses(role::kUnknown | role::kUnknownRate))
      field[key].fail("this may use coordinates, velocities and t");
    return value;
  };
  std::size_t rows = model.constraints.size();
  for (const Contact& contact : model.contacts) {
    if (contact.name == item.name) field["name"].failName(inQuotes(item.name) + " already names a collision");
    rows += contact.facets.size();
  }
  if (rows > kMaxConstraints)
    field.fail("the bodies can meet in too many places: the limit is " + std::to_string(kMaxConstraints));
  const Expr kinetic = amount("kinetic", model.constant(0));
  const Collision collision{item.name,
                            field.path(),
                            bodyNamed(item.bodies[0], field["between"].item(0), model),
                            bodyNamed(item.bodies[1], field["between"].item(1), model),
                            amount("restitution", model.constant(1)),
                            kinetic,
                            amount("static", kinetic)};
  inField(field.path(), [&] { addCollision(model, collision); });
}

}  // namespace la
