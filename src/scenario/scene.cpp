#include "scenario/scene.hpp"

#include <algorithm>

#include "language/names.hpp"
#include "language/suggest.hpp"
#include "language/unicode.hpp"
#include "scenario/keyed.hpp"
#include "scenario/keys.hpp"
#include "scenario/limits.hpp"

namespace la {
namespace {

constexpr std::size_t kMaxCorners = 500;
constexpr std::size_t kMaxTextBytes = 200;

std::size_t indexAmong(const Field& field, const std::string& word, const std::vector<std::string>& known,
                       const std::string& kind, std::string_view plural) {
  const auto found = std::find(known.begin(), known.end(), word);
  if (found != known.end()) return static_cast<std::size_t>(found - known.begin());
  field.fail(inQuotes(word) + " is not " + kind + (known.empty() ? "" : suggestion(word, known, plural)));
}

const ShapeKind& kindOf(const Field& shape) {
  if (!shape.isObject()) shape.expected(R"(a shape, such as { "type": "mass", "at": ["x", "y"] })");
  const Field type = shape["type"];
  if (!type.isText()) type.expected(R"(a type of shape, such as "mass")");
  std::vector<std::string> names;
  for (const ShapeKind& kind : shapeKinds()) names.emplace_back(kind.name);
  const ShapeKind& kind = shapeKinds()[indexAmong(type, type.text(), names, "a type of shape", "types")];
  std::vector<std::string> keys{"type", "for"};
  for (const ShapeField& field : kind.fields) keys.emplace_back(field.key);
  for (const Field& member : shape.members()) {
    indexAmong(member, member.key(), keys, "a key of this " + type.text(), "keys");
  }
  return kind;
}

std::string shortText(const Field& field) {
  std::string text = field.text();
  if (text.size() > kMaxTextBytes) field.fail("this text is longer than the limit of 200 bytes");
  return text;
}

int readColor(const Field& field, const Scope& scope) {
  std::string word = field.text();
  if (word == "ink") return kInk;
  if (word == "grey" || word == "gray") return kGrey;
  if (!field.indices().empty()) {
    const Expr number = field.formula(scope);
    if (number.isConstant()) word = roughly(number->value);
  }
  const bool whole =
      !word.empty() && word.size() < 5 && word.find_first_not_of("0123456789") == std::string::npos;
  if (!whole) field.expected(R"(a palette index from 0, "ink" or "grey")");
  return std::stoi(word);
}

Layer readLayer(const Field& field) {
  const std::vector<std::string> names(layerNames().begin(), layerNames().end());
  return static_cast<Layer>(indexAmong(field, field.text(), names, "a layer", "layers"));
}

Point readPoint(const Field& field, const Scope& scope, bool plane) {
  if (field.isText()) {
    const Tuple point = field.value(scope);
    if (!point.isVector() && !point.isZero())
      field.fail(R"(give a point as a vector, or as a list of two or three formulas, such as ["x", "y"])");
    if (point.size() == 3 && plane) field.fail("an inset is a plane, so its points have no z");
    return {point[0], point[1], point.size() == 3 ? point[2] : Scalar{}};
  }
  const std::vector<Field> parts = field.isList() ? field.items() : std::vector<Field>{};
  if (parts.size() == 3 && plane) parts[2].fail("an inset is a plane, so its points have no z");
  if (parts.size() != 2 && parts.size() != 3) {
    field.fail(R"(give a point as a list of two or three formulas, such as ["x", "y"])");
  }
  return {parts[0].formula(scope), parts[1].formula(scope),
          parts.size() == 3 ? parts[2].formula(scope) : Scalar{}};
}

class FigureReader {
 public:
  FigureReader(const Model& model, const Scope& scope, Figure& figure, bool plane)
      : model_(model), scope_(scope), figure_(figure), plane_(plane) {}

  void read(const Field& source) {
    const Field list = source.isList() ? source : source["shapes"];
    const std::vector<Field> shapes = repeatedItems(list, scope_, kMaxShapes);
    if (shapes.size() > kMaxShapes)
      list.fail("there are more shapes than the limit of " + std::to_string(kMaxShapes));
    if (figure_.shapes.empty() && list.items().empty() && source.isObject() && !source.members().empty())
      list.fail("give at least one shape");
    for (const Field& shape : shapes) readShape(shape);
    figure_.title = shortText(source["title"]);
    figure_.stretch = source["stretch"].flag();
    for (const Field& axis : source["axes"].items()) figure_.axes.push_back(shortText(axis));
    if (figure_.axes.size() > (figure_.isSpatial() ? 3 : 2))
      source["axes"].fail("there are more names than axes");
    const Field window = source["window"];
    for (const Field& corner : window.items()) figure_.window.push_back(readPoint(corner, scope_, plane_));
    if (window.isList() && figure_.window.size() != 2) window.fail("give two opposite corners");
  }

 private:
  void readShape(const Field& source) {
    const ShapeKind& kind = kindOf(source);
    Shape& shape = figure_.add(kind.type, {});
    const Scope pointScope = kind.type == ShapeType::curve ? curveScope(source["variable"]) : scope_;
    for (const ShapeField& field : kind.fields) {
      const Field value = source[field.key];
      if (value.exists()) {
        readField(shape, field, value, pointScope);
      } else if (field.required) {
        value.fail("this is missing, and every " + std::string(kind.name) + " needs it");
      } else if (field.kind == FieldKind::point) {
        shape.points.emplace_back();
      }
    }
    checkNames(shape, source);
  }

  void readField(Shape& shape, const ShapeField& field, const Field& value, const Scope& pointScope) const {
    switch (field.kind) {
      case FieldKind::point: shape.points.push_back(readPoint(value, pointScope, plane_)); break;
      case FieldKind::points:
        if (value.items().size() < 3 || value.items().size() > kMaxCorners)
          value.fail("give from 3 to 500 corners");
        for (const Field& corner : value.items()) shape.points.push_back(readPoint(corner, scope_, plane_));
        break;
      case FieldKind::formula: shape.*field.formula = value.formula(scope_); break;
      case FieldKind::text:
        if (field.text != nullptr) shape.*field.text = indexedText(shortText(value), value, scope_);
        break;
      case FieldKind::names:
        for (const Field& name : value.items()) shape.columns.push_back(readColumn(name));
        break;
      case FieldKind::flag: shape.*field.flag = value.flag(); break;
      case FieldKind::color: shape.color = readColor(value, scope_); break;
      case FieldKind::layer: shape.layer = readLayer(value); break;
    }
  }

  [[nodiscard]] std::string readColumn(const Field& field) const {
    std::string name = canonicalName(indexedText(field.text(), field, scope_));
    if (!model_.find(name)) indexAmong(field, field.text(), model_.names(), "a column", "columns");
    return name;
  }

  [[nodiscard]] Scope curveScope(const Field& variable) const {
    const std::string name = variable.exists() ? canonicalName(variable.text()) : "s";
    if (name.empty()) variable.expected("a name");
    if (model_.find(name)) {
      variable.fail("the model already uses " + name + ", so give the curve's variable another name here");
    }
    Scope scope = scope_;
    scope.find = [name, symbol = model_.curveVariable, outer = scope_.find](const std::string& wanted) {
      return wanted == name ? Meaning{symbol} : outer(wanted);
    };
    return scope;
  }

  void checkNames(const Shape& shape, const Field& source) const {
    const auto namesake = [&](const Shape& other) { return &other != &shape && other.name == shape.name; };
    if (!shape.name.empty() && std::any_of(figure_.shapes.begin(), figure_.shapes.end(), namesake)) {
      source["name"].fail(inQuotes(shape.name) + " already names a body");
    }
    if (shape.type != ShapeType::flash) return;
    std::vector<std::string> contacts;
    contacts.reserve(model_.contacts.size());
    for (const Contact& contact : model_.contacts) contacts.push_back(contact.name);
    indexAmong(source["contact"], shape.contact, contacts, "a contact of this model", "contacts");
  }

  const Model& model_;
  const Scope& scope_;
  Figure& figure_;
  bool plane_;
};

}  // namespace

void readScene(const Field& source, Model& model, const Scope& scope) {
  if (!source) return;
  if (!source.isList() && !source.isObject()) source.expected("a list of shapes");
  Scene& scene = model.scene;
  if (source.isObject()) source.allowKeys(format::kNames<format::kSceneKeys>);
  FigureReader(model, scope, scene, false).read(source);

  const Field inset = source["inset"];
  if (inset.exists()) {
    if (!inset.isList()) inset.allowKeys(format::kNames<format::kFigureKeys>);
    FigureReader(model, scope, scene.inset, true).read(inset);
  }

  scene.follow = source["follow"].text();
  if (!scene.follow.empty())
    indexAmong(source["follow"], scene.follow, scene.bodyNames(), "a body", "bodies");
}

}  // namespace la
