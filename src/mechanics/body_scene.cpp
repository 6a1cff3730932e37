#include "mechanics/body_scene.hpp"

#include <numbers>

#include "expr/operators.hpp"
#include "mechanics/model.hpp"

namespace la {
namespace {

// The ground is drawn this many of the largest body's sizes to each side, and a curved one fewer.
constexpr double kGroundReach = 400;
constexpr double kCurvedGroundReach = 25;
constexpr int kMantleLines = 6;

Point pointOf(const Tuple& a) { return {a[0], a[1], a.size() == 3 ? a[2] : Scalar{}}; }

// Empty where all are points.
Expr largestSize(const Model& model) {
  Expr largest;
  for (const RigidBody& body : model.bodies) {
    for (const Solid& solid : body.solids) {
      Expr size = solid.type == Solid::Type::ellipse ? solid.size[0] : solid.radius;
      if (solid.corners.size() > 1) size = lengthOf(solid.corners[1] - solid.corners[0]);
      if (!size.is(0)) largest = largest ? max(largest, size) : size;
    }
  }
  return largest;
}

class BodyPainter {
 public:
  BodyPainter(Model& model, const RigidBody& body, int color)
      : model_(model), scene_(model.scene), body_(body), color_(color) {}

  void draw(const Solid& solid, Expr reach) {
    const std::size_t first = scene_.shapes.size();
    switch (solid.type) {
      case Solid::Type::ground: return drawGround(solid, reach);
      case Solid::Type::point: scene_.mass(place(solid.at)); break;
      case Solid::Type::rod: scene_.rod(place(solid.corners[0]), place(solid.corners[1])); break;
      case Solid::Type::disk: drawRound(solid.at, solid.radius, solid.radius); break;
      case Solid::Type::ellipse: drawRound(solid.at, solid.size[0], solid.size[1]); break;
      case Solid::Type::sphere: drawSphere(solid); break;
      case Solid::Type::cylinder:
      case Solid::Type::cone: drawSpindle(solid); break;
      case Solid::Type::cuboid: drawCuboid(solid); break;
      default: drawFace(solid.corners);
    }
    for (std::size_t i = first; i < scene_.shapes.size(); ++i) {
      scene_.shapes[i].colored(color_);
      if (solid.hollow) scene_.shapes[i].hollow();
    }
  }

  // The stage follows and drags a body by a shape at its centre.
  void name(std::size_t first) {
    const bool centred = body_.solids.size() == 1 && dot(body_.solids[0].at, body_.solids[0].at).is(0) &&
                         body_.solids[0].type != Solid::Type::rod && !body_.isSpatial();
    const bool ball = body_.solids.size() == 1 && body_.solids[0].type == Solid::Type::sphere;
    Shape& shape =
        centred || ball ? scene_.shapes[first] : scene_.mass(pointOf(body_.centre)).colored(color_);
    if (shape.type == ShapeType::mass && !body_.solids.empty() && !centred) shape.withoutTrail();
    shape.named(body_.name);
  }

 private:
  [[nodiscard]] Point place(const Tuple& own) const { return pointOf(body_.placeOf(own)); }
  [[nodiscard]] Point axis(std::size_t index, Expr length) const {
    return pointOf(scaled(body_.axes.at(index), length));
  }

  void drawFace(const std::vector<Tuple>& corners) {
    std::vector<Point> points;
    points.reserve(corners.size());
    for (const Tuple& corner : corners) points.push_back(place(corner));
    scene_.polygon(std::move(points));
  }

  // A spoke shows its spin.
  void drawRound(const Tuple& centre, Expr a, Expr b) {
    scene_.ellipse(place(centre), axis(0, a), axis(1, b));
    scene_.line(place(centre), pointOf(body_.placeOf(centre) + scaled(body_.axes[0], a)));
  }

  void drawSphere(const Solid& solid) {
    scene_.mass(place(solid.at)).sized(solid.radius);
    for (std::size_t i = 0; i < 3; ++i)
      scene_.ellipse(place(solid.at), axis(i, solid.radius), axis((i + 1) % 3, solid.radius)).hollow();
  }

  // A cone's centre of mass is a quarter of the way from its base to its tip.
  void drawSpindle(const Solid& solid) {
    const bool cone = solid.type == Solid::Type::cone;
    const Expr zero = model_.constant(0);
    const Tuple base = solid.at - Tuple(zero, zero, solid.length / (cone ? 4 : 2));
    const Tuple top = base + Tuple(zero, zero, solid.length);
    drawRound(base, solid.radius, solid.radius);
    if (!cone) drawRound(top, solid.radius, solid.radius);
    for (int i = 0; i < kMantleLines; ++i) {
      const Expr angle = model_.constant(2 * std::numbers::pi * i / kMantleLines);
      const Tuple out(solid.radius * cos(angle), solid.radius * sin(angle), zero);
      scene_.line(place(base + out), place(cone ? top : top + out));
    }
  }

  // Bit k of a corner's index is its side along axis k.
  void drawCuboid(const Solid& solid) {
    const std::vector<Tuple>& corners = solid.corners;
    for (unsigned k = 0; k < 3; ++k) {
      const unsigned a = 1U << ((k + 1) % 3);
      const unsigned b = 1U << ((k + 2) % 3);
      for (const unsigned side : {0U, 1U << k})
        drawFace({corners[side], corners[side + a], corners[side + a + b], corners[side + b]});
    }
  }

  void drawGround(const Solid& solid, Expr size) {
    const Expr zero = model_.constant(0);
    if (body_.isSpatial()) {
      const Expr half = kCurvedGroundReach / 2 * size;
      scene_.ellipse(place(solid.at), axis(0, half), axis(1, half)).colored(kGrey).unframed();
    } else if (solid.height.uses(role::kAuxiliary)) {
      const Expr half = kCurvedGroundReach * size;
      scene_.curve(place(solid.at + Tuple(model_.curveVariable, solid.height)), -half, half).unframed();
    } else {
      const Tuple middle = solid.at + Tuple(zero, solid.height);
      const Tuple half(kGroundReach * size, zero);
      scene_.wall(place(middle - half), place(middle + half)).unframed();
    }
  }

  Model& model_;
  Scene& scene_;
  const RigidBody& body_;
  int color_;
};

}  // namespace

void drawBodies(Model& model) {
  const Expr size = largestSize(model);
  int colors = 0;
  for (const RigidBody& body : model.bodies) {
    BodyPainter painter(model, body, body.mass ? colors++ : kInk);
    const std::size_t first = model.scene.shapes.size();
    for (const Solid& solid : body.solids) painter.draw(solid, size ? size : model.constant(1));
    if (body.mass) painter.name(first);
  }
}

}  // namespace la
