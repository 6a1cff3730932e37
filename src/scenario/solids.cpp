#include "scenario/solids.hpp"

#include <algorithm>

#include "expr/operators.hpp"
#include "scenario/keys.hpp"
#include "scenario/numbers.hpp"

namespace la {
namespace {

constexpr std::size_t kMaxPolygonCorners = 100;

Solid::Type typeOfShape(const Field& shape) {
  if (!shape.isObject()) shape.expected(R"(a shape, such as { "type": "disk", "radius": 1 })");
  if (!shape["type"]) shape["type"].expected(R"(a type of shape, such as "disk")");
  return format::readChoice<format::kSolidTypes>(shape["type"], Solid::Type::point);
}

class SolidReader {
 public:
  SolidReader(const Field& shape, const Scope& scope, bool spatial, std::vector<Requirement>& requirements)
      : shape_(shape),
        scope_(scope),
        size_(spatial ? 3 : 2),
        requirements_(requirements),
        zero_(scope.graph->constant(0)) {}

  Solid read(const Model& model, const Snapshot& defaults) {
    using Type = Solid::Type;
    solid_.type = typeOfShape(shape_);
    solid_.radius = zero_;
    solid_.at = take("at") ? fixedVector(shape_["at"], size_) : padded(zero_);
    const Type type = solid_.type;
    if (type == Type::disk || (type >= Type::sphere && type <= Type::cone)) solid_.radius = length("radius");
    if (type == Type::rod || type == Type::cylinder || type == Type::cone) solid_.length = length("length");
    if (type == Type::disk || type == Type::box || type == Type::polygon)
      solid_.hollow = take("hollow").flag();
    if (type == Type::box) solid_.size = {length("width"), length("height")};
    if (type == Type::ellipse) solid_.size = {length("a"), length("b")};
    if (type == Type::ground) solid_.height = size_ == 2 && take("height") ? heightOf(model) : zero_;
    for (const Tuple& corner : corners(defaults)) solid_.corners.push_back(solid_.at + padded(corner));
    shape_.allowKeys(keys_);
    return solid_;
  }

 private:
  Field take(std::string_view key) {
    keys_.push_back(key);
    return shape_[key];
  }

  [[nodiscard]] Tuple padded(Tuple vector) const {
    while (vector.size() < size_) vector.append(zero_);
    return vector;
  }

  [[nodiscard]] Tuple fixedVector(const Field& field, std::size_t size) const {
    const Tuple read = field.value(scope_, size);
    Tuple whole;
    while (whole.size() < size) whole.append(read[whole.size()]);
    if (!std::ranges::all_of(whole.parts(), usesOnlyParameters))
      field.fail("a rigid shape may use only parameters");
    return whole;
  }

  Expr length(std::string_view key) {
    const Field field = take(key);
    requirements_.push_back({fixedVector(field, 1)[0], field.path(), "this must be positive"});
    return requirements_.back().formula;
  }

  [[nodiscard]] Expr heightOf(const Model& model) const {
    Scope scope = scope_;
    scope.find = [&](const std::string& name) {
      return name == "s" ? Meaning{model.curveVariable} : scope_.find(name);
    };
    const Expr height = shape_["height"].formula(scope);
    if (height.uses(role::kVarying))
      shape_["height"].fail("the ground's height may use only s and parameters");
    return height;
  }

  std::vector<Tuple> corners(const Snapshot& defaults) {
    const Tuple& size = solid_.size;
    switch (solid_.type) {
      case Solid::Type::ground: return {};
      case Solid::Type::rod: return {-solid_.length / 2, solid_.length / 2};
      case Solid::Type::box:
        return {{-size[0] / 2, -size[1] / 2},
                {size[0] / 2, -size[1] / 2},
                {size[0] / 2, size[1] / 2},
                {-size[0] / 2, size[1] / 2}};
      case Solid::Type::polygon: return polygon(take("points"), defaults);
      case Solid::Type::cuboid: return cuboid(take("size"));
      default: return {zero_};
    }
  }

  std::vector<Tuple> cuboid(const Field& field) {
    solid_.size = fixedVector(field, 3);
    std::vector<Tuple> all(8);
    for (unsigned k = 0; k < 3; ++k) {
      requirements_.push_back({solid_.size[k], field.path(), "each side must be positive"});
      for (unsigned i = 0; i < all.size(); ++i)
        all[i].append(solid_.size[k] * ((i >> k & 1U) == 0 ? -0.5 : 0.5));
    }
    return all;
  }

  // It is convex, and goes round once, if the first corner and each next one are on the left of every side.
  std::vector<Tuple> polygon(const Field& field, const Snapshot& defaults) {
    const std::vector<Field> items = field.items();
    if (items.size() < 3 || items.size() > kMaxPolygonCorners) field.fail("give from 3 to 100 corners");
    std::vector<Tuple> points;
    points.reserve(items.size());
    for (const Field& item : items) points.push_back(fixedVector(item, 2));
    const auto leftness = [&](std::size_t side, std::size_t corner) {
      return cross(points[(side + 1) % points.size()] - points[side],
                   points[corner % points.size()] - points[side])[0];
    };
    if (evaluate(leftness(0, 2), defaults) < 0) std::ranges::reverse(points);
    const std::string rule =
        "the polygon must be convex, with no three corners in a line. Make any other of several shapes";
    for (std::size_t side = 0; side < points.size(); ++side) {
      requirements_.push_back({leftness(side, side + 2), field.path(), rule});
      if (side > 0 && side + 1 < points.size())
        requirements_.push_back({leftness(side, 0), field.path(), rule});
    }
    return points;
  }

  const Field& shape_;
  const Scope& scope_;
  std::size_t size_;
  std::vector<Requirement>& requirements_;
  Expr zero_;
  Solid solid_;
  std::vector<std::string_view> keys_{"type"};
};

}  // namespace

std::vector<Field> shapesOf(const Field& body) {
  const Field shape = body["shape"];
  return shape.isList() || !shape ? shape.items() : std::vector{shape};
}

bool isSpatialShape(const Field& shape) {
  return typeOfShape(shape) >= Solid::Type::sphere ||
         (shape["at"].isList() && shape["at"].items().size() == 3);
}

Solid readSolid(const Field& shape, const Model& model, const Scope& scope, const Snapshot& defaults,
                bool spatial, std::vector<Requirement>& requirements) {
  return SolidReader(shape, scope, spatial, requirements).read(model, defaults);
}

}  // namespace la
