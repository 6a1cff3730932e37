#pragma once

// What is drawn for a model: shapes whose numbers are formulas. From C++:
//
//   scene.pivot({0, 0});
//   scene.rod({0, 0}, {x, y});
//   scene.mass({x, y}).named("bob").owning({"theta"});
//
// A plane figure has y up. One point with a z makes the figure three-dimensional, with z up.

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "expr/graph.hpp"

namespace la {

// A formula, a plain number, or nothing.
class Scalar {
 public:
  Scalar() = default;
  Scalar(Expr formula) : formula_(formula) {}  // NOLINT(google-explicit-constructor)
  Scalar(double number) : number_(number) {}   // NOLINT(google-explicit-constructor)

  [[nodiscard]] bool given() const { return formula_ || number_.has_value(); }
  [[nodiscard]] Expr in(Graph& graph, double otherwise = 0) const {
    return formula_ ? formula_ : graph.constant(number_.value_or(otherwise));
  }

 private:
  Expr formula_;
  std::optional<double> number_;
};

struct Point {
  Scalar x;
  Scalar y;
  Scalar z = {};
};

enum class ShapeType : std::uint8_t {
  mass,
  rod,
  spring,
  polygon,
  ellipse,
  curve,
  wall,
  pivot,
  line,
  arrow,
  frame,
  label,
  trail,
  flash,
  // The rest are made only by rigid bodies.
  body,    // the centre, and the axis that a handle turns,  if one does
  ground,  // a point of it, and its x and y axes
  // Solids: the middle, and three semi-axes.
  sphere,
  cylinder,
  cone,
  cuboid,
};

// Which toggle shows a shape. Arrows in `velocities` and `forces` share one automatic scale a layer.
enum class Layer : std::uint8_t { always, trails, velocities, forces, frames, labels };

// Colours from 0 up index the palette, and wrap round.
constexpr int kInk = -1;
constexpr int kGrey = -2;
constexpr int kPaletteSize = 8;

struct Shape {
  ShapeType type = ShapeType::mass;
  std::vector<Point> points;  // in the order of the arguments in Figure
  Scalar size;                // a mass's radius, a spring's width, the length of a frame's axes
  Scalar from;                // a curve's bounds
  Scalar to;
  Scalar height;                     // of a curved ground, as a formula of Model::curveVariable
  Scalar visible;                    // shown while positive
  std::string name;                  // a body's
  std::string text;                  // of a label, or beside a mass, arrow or frame
  std::string contact;               // whose impacts a flash marks
  std::vector<std::string> columns;  // these take the shape's colour in plots
  std::size_t parts = 0;             // how many of the shapes before a rigid body are its own
  int color = kInk;
  Layer layer = Layer::always;
  bool dashed = false;
  bool filled = true;  // polygons and ellipses
  bool trail = false;  // a mass leaves one
  bool framed = true;  // the camera keeps it in view
  bool part = false;   // of a rigid body

  Shape& named(std::string bodyName) { return set(name, std::move(bodyName)); }
  Shape& labelled(std::string label) { return set(text, std::move(label)); }
  Shape& owning(std::vector<std::string> names) { return set(columns, std::move(names)); }
  Shape& colored(int index) { return set(color, index); }
  Shape& sized(Scalar length) { return set(size, length); }
  Shape& shownWhile(Scalar positive) { return set(visible, positive); }
  Shape& inLayer(Layer toggle) { return set(layer, toggle); }
  Shape& withDashes() { return set(dashed, true); }
  Shape& hollow() { return set(filled, false); }
  Shape& withoutTrail() { return set(trail, false); }
  Shape& unframed() { return set(framed, false); }

  // A body can be followed and dragged: every mass, and a polygon or ellipse that has a name.
  [[nodiscard]] bool isBody() const { return (type == ShapeType::mass && !part) || !name.empty(); }
  [[nodiscard]] bool isSolid() const { return type >= ShapeType::sphere; }

 private:
  template <class Value>
  Shape& set(Value& member, Value value) {
    member = std::move(value);
    return *this;
  }
};

// Shapes seen through one camera. In a plane, later shapes cover earlier ones, and masses cover all others.
struct Figure {
  // Adds a shape with its type's defaults. Each mass takes the next colour, and leaves a trail.
  Shape& add(ShapeType type, std::vector<Point> points);

  Shape& mass(Point at) { return add(ShapeType::mass, {at}); }
  Shape& rod(Point from, Point to) { return add(ShapeType::rod, {from, to}); }
  Shape& spring(Point from, Point to) { return add(ShapeType::spring, {from, to}); }
  Shape& polygon(std::vector<Point> corners) { return add(ShapeType::polygon, std::move(corners)); }
  // centre + a cos(s) + b sin(s)
  Shape& ellipse(Point centre, Point a, Point b) { return add(ShapeType::ellipse, {centre, a, b}); }
  // `at` is a formula of Model::curveVariable.
  Shape& curve(Point at, Scalar from, Scalar to);
  // Hatched on the right of the way from `from` to `to`: a floor runs left to right.
  Shape& wall(Point from, Point to) { return add(ShapeType::wall, {from, to}); }
  Shape& pivot(Point at) { return add(ShapeType::pivot, {at}); }
  Shape& line(Point from, Point to) { return add(ShapeType::line, {from, to}); }
  Shape& arrow(Point at, Point vector) { return add(ShapeType::arrow, {at, vector}); }
  // Only the axes' directions count. In a plane, y may be left out.
  Shape& frame(Point at, Point xAxis, Point yAxis = {}) { return add(ShapeType::frame, {at, xAxis, yAxis}); }
  Shape& label(Point at, std::string text) { return add(ShapeType::label, {at}).labelled(std::move(text)); }
  Shape& trail(Point at) { return add(ShapeType::trail, {at}); }
  // A ring that spreads from `at` after each impact of the named contact.
  Shape& flash(Point at, std::string contact);

  [[nodiscard]] bool isSpatial() const;
  // In the order of the shapes. A mass with no name gets one such as "mass2".
  [[nodiscard]] std::vector<std::string> bodyNames() const;

  std::deque<Shape> shapes;
  std::string title;
  std::vector<std::string> axes;  // labels; given them, axes are drawn
  bool stretch = false;           // each axis has its own scale, as when their units differ
  std::vector<Point> window;      // two opposite corners to show, instead of the framed motion
};

struct Scene : Figure {
  Figure inset;        // a second, plane view; none while it has no shapes
  std::string follow;  // the body that the camera follows by default
};

// The table of shape types, which drives the JSON reader and forms.

enum class FieldKind : std::uint8_t { point, points, formula, text, names, flag, color, layer };

struct ShapeField {
  std::string_view key;
  FieldKind kind;
  bool required;
  std::string_view help;
  // Where the value goes, for the kinds with several places. Points go to `points`, in the fields' order.
  Scalar Shape::* formula = nullptr;
  std::string Shape::* text = nullptr;
  bool Shape::* flag = nullptr;
};

struct ShapeKind {
  ShapeType type;
  std::string_view name;
  std::vector<ShapeField> fields;
};

std::span<const ShapeKind> shapeKinds();
// In the order of Layer.
std::span<const std::string_view> layerNames();

}  // namespace la
