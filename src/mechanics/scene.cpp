#include "mechanics/scene.hpp"

#include <algorithm>
#include <array>

namespace la {
namespace {

constexpr ShapeField point(std::string_view key, std::string_view help, bool required = true) {
  return {key, FieldKind::point, required, help};
}

constexpr ShapeField formula(std::string_view key, Scalar Shape::* member, std::string_view help,
                             bool required = false) {
  return {key, FieldKind::formula, required, help, member};
}

constexpr ShapeField text(std::string_view key, std::string Shape::* member, std::string_view help,
                          bool required = false) {
  return {key, FieldKind::text, required, help, nullptr, member};
}

constexpr ShapeField flag(std::string_view key, bool Shape::* member, std::string_view help) {
  return {key, FieldKind::flag, false, help, nullptr, nullptr, member};
}

constexpr ShapeField kAt = point("at", "Where it is");
constexpr ShapeField kFrom = point("from", "One end");
constexpr ShapeField kTo = point("to", "The other end");
constexpr ShapeField kName = text("name", &Shape::name, "The name by which it is followed and dragged");
constexpr ShapeField kLabel = text("label", &Shape::text, "Text beside it");
constexpr ShapeField kDashed = flag("dashed", &Shape::dashed, "Drawn in dashes");
constexpr ShapeField kFilled = flag("filled", &Shape::filled, "Tinted inside");
constexpr ShapeField kColumns{"columns", FieldKind::names, false, "Columns that take its colour in plots"};

constexpr std::array kCommonFields{
    ShapeField{"color", FieldKind::color, false, "A palette index from 0, ink or grey"},
    formula("visible", &Shape::visible, "Shown while this is positive"),
    ShapeField{"layer", FieldKind::layer, false, "The toggle that shows it"},
    flag("framed", &Shape::framed, "The camera keeps it in view"),
};

std::vector<ShapeKind> listKinds() {
  std::vector<ShapeKind> kinds{
      {ShapeType::mass,
       "mass",
       {kAt, formula("radius", &Shape::size, "Its radius"), kName, kLabel, kColumns,
        flag("trail", &Shape::trail, "Leaves a trail")}},
      {ShapeType::rod, "rod", {kFrom, kTo}},
      {ShapeType::spring, "spring", {kFrom, kTo, formula("width", &Shape::size, "The coil's width")}},
      {ShapeType::polygon,
       "polygon",
       {{"points", FieldKind::points, true, "Its corners, in order"}, kFilled, kDashed, kName, kColumns}},
      {ShapeType::ellipse,
       "ellipse",
       {point("at", "Its centre"), point("a", "One semi-axis, as a vector"),
        point("b", "The other semi-axis"), kFilled, kDashed, kName, kColumns}},
      {ShapeType::curve,
       "curve",
       {point("at", "Its point, as formulas of s"), formula("from", &Shape::from, "The first s", true),
        formula("to", &Shape::to, "The last s", true), text("variable", nullptr, "Another name for s"),
        kDashed}},
      {ShapeType::wall, "wall", {kFrom, kTo}},
      {ShapeType::pivot, "pivot", {kAt}},
      {ShapeType::line, "line", {kFrom, kTo, kDashed}},
      {ShapeType::arrow, "arrow", {point("at", "Its tail"), point("vector", "From tail to tip"), kLabel}},
      {ShapeType::frame,
       "frame",
       {point("at", "Its origin"), point("x", "The direction of its x axis"),
        point("y", "The direction of its y axis", false),
        formula("length", &Shape::size, "The length of its axes"), kLabel}},
      {ShapeType::label, "label", {kAt, text("text", &Shape::text, "What it says", true)}},
      {ShapeType::trail, "trail", {point("at", "The point that leaves it"), kColumns}},
      {ShapeType::flash,
       "flash",
       {kAt, text("contact", &Shape::contact, "The contact whose impacts it marks", true)}},
  };
  for (ShapeKind& kind : kinds) {
    kind.fields.insert(kind.fields.end(), kCommonFields.begin(), kCommonFields.end());
  }
  return kinds;
}

Layer standardLayer(ShapeType type) {
  switch (type) {
    case ShapeType::trail: return Layer::trails;
    case ShapeType::frame: return Layer::frames;
    case ShapeType::label: return Layer::labels;
    default: return Layer::always;
  }
}

}  // namespace

Shape& Figure::add(ShapeType type, std::vector<Point> points) {
  Shape shape;
  shape.type = type;
  shape.points = std::move(points);
  shape.layer = standardLayer(type);
  shape.trail = type == ShapeType::mass;
  if (type == ShapeType::mass || type == ShapeType::trail) {
    const auto alike = [&](const Shape& other) {
      return type == ShapeType::trail ? other.type == type
                                      : other.type == ShapeType::body || (other.type == type && !other.part);
    };
    shape.color = static_cast<int>(std::count_if(shapes.begin(), shapes.end(), alike));
  }
  if (type == ShapeType::line) shape.color = kGrey;
  if (type == ShapeType::flash) shape.color = 1;
  return shapes.emplace_back(std::move(shape));
}

Shape& Figure::curve(Point at, Scalar from, Scalar to) {
  Shape& shape = add(ShapeType::curve, {at});
  shape.from = from;
  shape.to = to;
  return shape;
}

Shape& Figure::flash(Point at, std::string contact) {
  Shape& shape = add(ShapeType::flash, {at});
  shape.contact = std::move(contact);
  return shape;
}

bool Figure::isSpatial() const {
  return std::any_of(shapes.begin(), shapes.end(), [](const Shape& shape) {
    return std::any_of(shape.points.begin(), shape.points.end(), [](const Point& p) { return p.z.given(); });
  });
}

std::vector<std::string> Figure::bodyNames() const {
  std::vector<std::string> names;
  for (const Shape& shape : shapes) {
    if (!shape.isBody()) continue;
    std::string name = shape.name.empty() ? "mass" + std::to_string(names.size() + 1) : shape.name;
    const auto takes = [&](const Shape& other) { return &other != &shape && other.name == name; };
    while (shape.name.empty() && std::any_of(shapes.begin(), shapes.end(), takes)) name += '_';
    names.push_back(name);
  }
  return names;
}

std::span<const ShapeKind> shapeKinds() {
  static const std::vector<ShapeKind> kinds = listKinds();
  return kinds;
}

std::span<const std::string_view> layerNames() {
  static constexpr std::array<std::string_view, 6> kNames{"always", "trails", "velocities",
                                                          "forces", "frames", "labels"};
  return kNames;
}

}  // namespace la
