#include "mechanics/body_scene.hpp"

#include <algorithm>

#include "expr/operators.hpp"
#include "mechanics/model.hpp"

namespace la {
namespace {

// A container's spin mark stands on its wall, and begins this far out from its centre.
constexpr double kTickStart = 0.85;

Point pointOf(const Tuple& a) { return {a[0], a[1], a.size() == 3 ? a[2] : Scalar{}}; }

bool uses(const Tuple& vector, Roles roles) {
  return std::ranges::any_of(vector.parts(), [&](Expr part) { return part.uses(roles); });
}

class BodyPainter {
 public:
  BodyPainter(Model& model, const RigidBody& body) : model_(model), scene_(model.scene), body_(body) {}

  void draw(int color) {
    const std::size_t first = scene_.shapes.size();
    for (const Solid& solid : body_.solids) drawSolid(solid);
    const bool lonePoint = body_.solids.size() == 1 && body_.solids[0].type == Solid::Type::point &&
                           dot(body_.solids[0].at, body_.solids[0].at).is(0);
    for (std::size_t i = first; i < scene_.shapes.size(); ++i) scene_.shapes[i].colored(color).part = true;
    if (!body_.mass) return;
    if (lonePoint) scene_.shapes.pop_back();
    Shape& whole = lonePoint || body_.solids.empty()
                       ? scene_.mass(pointOf(body_.centre))
                       : scene_.add(ShapeType::body, {pointOf(body_.centre), handleAxis()});
    whole.colored(color).named(body_.name);
    whole.parts = scene_.shapes.size() - 1 - first;
  }

 private:
  [[nodiscard]] Point place(const Tuple& own) const { return pointOf(body_.placeOf(own)); }
  [[nodiscard]] Point axis(std::size_t index, Expr length) const {
    return pointOf(scaled(body_.axes.at(index), length));
  }

  [[nodiscard]] Point handleAxis() const {
    if (body_.isSpatial() && uses(body_.axes[2], role::kCoordinate)) return pointOf(body_.axes[2]);
    return uses(body_.axes[0], role::kCoordinate) ? pointOf(body_.axes[0]) : Point{};
  }

  void drawSolid(const Solid& solid) {
    const Expr radius = solid.radius;
    switch (solid.type) {
      case Solid::Type::ground: return drawGround(solid);
      case Solid::Type::point: scene_.mass(place(solid.at)).withoutTrail(); return;
      case Solid::Type::rod: scene_.rod(place(solid.corners[0]), place(solid.corners[1])); return;
      case Solid::Type::disk: return drawRound(solid, {radius, radius});
      case Solid::Type::ellipse: return drawRound(solid, solid.size);
      case Solid::Type::sphere: return drawBlock(ShapeType::sphere, solid, {radius, radius, radius});
      case Solid::Type::cylinder:
        return drawBlock(ShapeType::cylinder, solid, {radius, radius, solid.length / 2});
      case Solid::Type::cone: return drawBlock(ShapeType::cone, solid, {radius, radius, solid.length / 2});
      case Solid::Type::cuboid:
        return drawBlock(ShapeType::cuboid, solid, scaled(solid.size, model_.constant(0.5)));
      default: return drawPolygon(solid);
    }
  }

  void drawPolygon(const Solid& solid) {
    std::vector<Point> points;
    points.reserve(solid.corners.size());
    Tuple total = alongX(model_.constant(0));
    for (const Tuple& corner : solid.corners) {
      points.push_back(place(corner));
      total = total + corner;
    }
    const Tuple middle = scaled(total, model_.constant(1.0 / static_cast<double>(points.size())));
    scene_.polygon(std::move(points)).filled = !solid.hollow;
    const bool box = solid.type == Solid::Type::box;
    drawSpoke(solid, {middle, box ? alongX(solid.size[0] / 2) : solid.corners[0] - middle});
  }

  void drawRound(const Solid& solid, const Tuple& half) {
    scene_.ellipse(place(solid.at), axis(0, half[0]), axis(1, half[1])).filled = !solid.hollow;
    drawSpoke(solid, {solid.at, alongX(half[0])});
  }

  [[nodiscard]] Tuple alongX(Expr length) const {
    const Expr zero = model_.constant(0);
    return body_.isSpatial() ? Tuple(length, zero, zero) : Tuple(length, zero);
  }

  struct Spoke {
    Tuple from;
    Tuple along;
  };

  // It shows the spin, so a body that cannot turn has none.
  void drawSpoke(const Solid& solid, const Spoke& spoke) {
    if (!uses(body_.axes[0], role::kVarying)) return;
    const Expr start = model_.constant(solid.hollow ? kTickStart : 0);
    scene_.line(place(spoke.from + scaled(spoke.along, start)), place(spoke.from + spoke.along));
  }

  // A cone's centre of mass is a quarter of its length below its middle.
  void drawBlock(ShapeType type, const Solid& solid, const Tuple& half) {
    const Expr zero = model_.constant(0);
    const Tuple middle = solid.at + Tuple(zero, zero, type == ShapeType::cone ? half[2] / 2 : zero);
    scene_.add(type, {place(middle), axis(0, half[0]), axis(1, half[1]), axis(2, half[2])});
  }

  void drawGround(const Solid& solid) {
    const bool curved = solid.height.uses(role::kAuxiliary);
    const Tuple origin =
        body_.placeOf(solid.at) + scaled(body_.axes[1], curved ? model_.constant(0) : solid.height);
    Shape& ground =
        scene_.add(ShapeType::ground, {pointOf(origin), pointOf(body_.axes[0]), pointOf(body_.axes[1])});
    if (curved) ground.height = solid.height;
    ground.unframed();
  }

  Model& model_;
  Scene& scene_;
  const RigidBody& body_;
};

}  // namespace

void drawBodies(Model& model) {
  int colors = 0;
  for (const RigidBody& body : model.bodies) BodyPainter(model, body).draw(body.mass ? colors++ : kInk);
}

}  // namespace la
