#include "render/plan.hpp"

#include "expr/calculus.hpp"
#include "expr/error.hpp"
#include "expr/operators.hpp"
#include "render/automatic.hpp"
#include "render/friction_arrows.hpp"

namespace la {
namespace {

Point pointOf(const Triple& parts) { return {parts[0], parts[1], parts[2]}; }

// Zero for a point that moves with the accelerations or multipliers, whose rates cost too much to draw.
Point velocityOf(const Triple& position) {
  const auto solved = [](Expr part) { return part.uses(role::kUnknown | role::kUnknownRate); };
  if (std::any_of(position.begin(), position.end(), solved)) return {};
  const std::vector<Expr> rates = timeDerivatives(position);
  return {rates[0], rates[1], rates[2]};
}

// Generalised reactions are a force on a body only where its coordinates are Cartesian.
std::optional<Point> reactionAt(const Triple& position, const Model& model) {
  if (model.constraints.empty() && model.contacts.empty()) return {};
  Triple force;
  for (std::size_t k = 0; k < 3; ++k) {
    if (!position[k].uses(role::kVarying)) continue;
    if (position[k]->op != Op::symbol || !position[k].uses(role::kCoordinate)) return {};
    force[k] = model.find(model.graph->symbolOf(position[k]).name + "_reaction");
  }
  return pointOf(force);
}

bool hasArrowsIn(const Figure& figure, Layer layer) {
  return std::any_of(figure.shapes.begin(), figure.shapes.end(), [&](const Shape& shape) {
    return shape.type == ShapeType::arrow && shape.layer == layer;
  });
}

Figure withImpliedShapes(const Figure& given, const Model& model, bool arrows) {
  Figure figure = given;
  const bool velocities = arrows && !hasArrowsIn(given, Layer::velocities);
  const bool forces = arrows && !hasArrowsIn(given, Layer::forces);
  std::vector<Triple> positions;
  for (const Shape& shape : given.shapes) {
    if (shape.isBody()) positions.push_back(centreOf(shape, *model.graph));
  }
  const std::vector<Tuple> frictions =
      forces ? frictionOnBodies(model, positions) : std::vector<Tuple>(positions.size());
  std::size_t body = 0;
  for (const Shape& shape : given.shapes) {
    if (!shape.isBody()) continue;
    const Tuple& friction = frictions[body];
    const Triple& position = positions[body++];
    const Point at = pointOf(position);
    const auto imply = [&](Shape& implied, Layer layer, int color) {
      implied.inLayer(layer).colored(color).shownWhile(shape.visible).framed = shape.framed;
    };
    if (shape.trail) imply(figure.trail(at), Layer::trails, shape.color);
    if (velocities) imply(figure.arrow(at, velocityOf(position)), Layer::velocities, shape.color);
    if (const auto force = forces ? reactionAt(position, model) : std::nullopt) {
      imply(figure.arrow(at, *force), Layer::forces, kInk);
    }
    if (friction.isKnown()) {
      Shape& arrow = figure.arrow(at, {friction[0], friction[1], friction[2]});
      arrow.text = "friction";
      imply(arrow, Layer::forces, kInk);
    }
  }
  return figure;
}

void append(std::vector<Expr>& list, const Triple& parts) {
  list.insert(list.end(), parts.begin(), parts.end());
}

std::size_t contactIndex(const Model& model, const std::string& name) {
  const auto found = std::find_if(model.contacts.begin(), model.contacts.end(),
                                  [&](const Contact& contact) { return contact.name == name; });
  if (found == model.contacts.end()) throw ScenarioError("model.scene", "There is no contact " + name + ".");
  return found - model.contacts.begin();
}

Item planShape(ScenePlan& plan, const Shape& shape) {
  Graph& graph = *plan.model->graph;
  Item item{shape, plan.formulas.size()};
  const Expr visible = shape.visible.in(graph, 1);
  const Triple first = partsOf(shape.points.front(), graph);
  plan.formulas.insert(plan.formulas.end(),
                       {visible, shape.size.in(graph), shape.from.in(graph), shape.to.in(graph)});
  const auto varies = [&](Expr formula) { return formula.uses(role::kVarying | graph.settable); };
  if (shape.type == ShapeType::curve) {
    item.index = plan.curves.size();
    plan.curves.emplace_back(first.begin(), first.end());
  } else {
    for (const Point& point : shape.points) append(plan.formulas, partsOf(point, graph));
  }
  item.moves = std::any_of(first.begin(), first.end(), varies) ||
               std::any_of(&plan.formulas[item.slot], plan.formulas.data() + plan.formulas.size(), varies);
  if (shape.type == ShapeType::ground) {
    item.index = plan.curves.size();
    plan.curves.push_back({shape.height.in(graph), graph.constant(0), graph.constant(0)});
  }
  if (shape.type == ShapeType::trail) {
    item.index = plan.trailCount();
    append(plan.trails, first);
    plan.trails.push_back(visible);
    append(plan.formulas, partsOf(velocityOf(first), graph));
  }
  if (shape.type == ShapeType::flash) item.index = contactIndex(*plan.model, shape.contact);
  return item;
}

FigurePlan planFigure(ScenePlan& plan, const Figure& given, bool isMain) {
  Graph& graph = *plan.model->graph;
  FigurePlan figure{
      .title = given.title, .axes = given.axes, .spatial = given.isSpatial(), .stretch = given.stretch};
  const std::vector<std::string> names = given.bodyNames();
  const Figure whole = withImpliedShapes(given, *plan.model, isMain);
  std::optional<MovingFrame> frame;
  if (isMain && plan.frame.given() && !given.stretch) frame.emplace(*plan.model, given, plan.frame);
  for (const Shape& shape : whole.shapes) {
    const Shape seen = frame ? frame->seen(shape) : shape;
    if (shape.isBody()) {
      Body body{names[figure.bodies.size()], figure.items.size(), centreOf(shape, graph),
                centreOf(seen, graph)};
      if (shape.type == ShapeType::body) body.axis = partsOf(seen.points[1], graph);
      body.travels = std::ranges::any_of(body.seen, [](Expr part) { return part.uses(role::kCoordinate); });
      figure.bodies.push_back(std::move(body));
    }
    figure.items.push_back(planShape(plan, seen));
  }
  if (frame) {
    figure.frame = plan.formulas.size();
    for (const Tuple& part : {frame->origin, frame->axes[0], frame->axes[1], frame->axes[2]})
      append(plan.formulas, {part[0], part[1], part[2]});
  } else if (given.window.size() == 2) {
    figure.window = plan.formulas.size();
    for (const Point& corner : given.window) append(plan.formulas, partsOf(corner, graph));
  }
  return figure;
}

Scene mainScene(const Model& model) {
  return model.scene.shapes.empty() ? automaticScene(model) : model.scene;
}

// Metres, unless a body's position is a quantity in another unit.
std::string lengthUnitOf(const Model& model, const FigurePlan& figure) {
  for (const Body& body : figure.bodies) {
    for (const Coordinate& coordinate : model.coordinates) {
      const std::string& unit = coordinate.quantity.unit;
      if (coordinate.position == body.position[0] && !unit.empty()) return unit;
    }
    for (const Definition& definition : model.definitions) {
      const std::string& unit = definition.quantity.unit;
      if (definition.formula == body.position[0] && !unit.empty()) return unit;
    }
  }
  return "m";
}

}  // namespace

Vec3 Item::centre(const Pose& pose) const {
  if (shape.type != ShapeType::polygon) return point(pose);
  Vec3 total;
  for (std::size_t i = 0; i < shape.points.size(); ++i) total = total + point(pose, i);
  return (1.0 / static_cast<double>(shape.points.size())) * total;
}

const Body* FigurePlan::findBody(std::string_view name) const {
  const auto found =
      std::find_if(bodies.begin(), bodies.end(), [&](const Body& body) { return body.name == name; });
  return found == bodies.end() ? nullptr : &*found;
}

ScenePlan::ScenePlan(std::shared_ptr<const Model> drawn, FrameChoice seenFrom)
    : model(std::move(drawn)), frame(std::move(seenFrom)) {
  const Scene& scene = model->scene;
  figures.push_back(planFigure(*this, mainScene(*model), true));
  if (!figures.front().frame) follow = scene.follow;
  if (!scene.inset.shapes.empty()) figures.push_back(planFigure(*this, scene.inset, false));
  lengthUnit = lengthUnitOf(*model, figures.front());
}

bool ScenePlan::hasCentreOfMass() const { return centreOfMass(*model, mainScene(*model)).has_value(); }

bool ScenePlan::uses(Layer layer) const {
  const auto inLayer = [&](const Item& item) {
    return item.shape.layer == layer || (layer == Layer::labels && !item.shape.text.empty());
  };
  return std::any_of(figures.begin(), figures.end(), [&](const FigurePlan& figure) {
    return std::any_of(figure.items.begin(), figure.items.end(), inLayer);
  });
}

std::map<std::string, int> ScenePlan::columnColors() const {
  std::map<std::string, int> colors;
  const auto claim = [&](const std::string& name, int color) {
    for (const std::string& column : {name, name + "_dot", name + "_ddot"}) colors.emplace(column, color);
    if (model->find("p_" + name)) colors.emplace("p_" + name, color);
  };
  for (const FigurePlan& figure : figures) {
    for (const Item& item : figure.items) {
      for (const std::string& column : item.shape.columns) claim(column, item.shape.color);
    }
  }
  const FigurePlan& main = figures.front();
  if (main.stretch) return colors;
  // A coordinate that no shape names goes to the first body that it moves.
  for (const Body& body : main.bodies) {
    const int color = main.items[body.item].shape.color;
    for (const Expr part : body.position) {
      for (const Coordinate& coordinate : model->coordinates) {
        if (dependsOn(part, coordinate.position)) claim(coordinate.quantity.name, color);
      }
      for (const Definition& definition : model->definitions) {
        if (definition.formula == part && part.uses(role::kVarying)) claim(definition.quantity.name, color);
      }
    }
  }
  return colors;
}

}  // namespace la
