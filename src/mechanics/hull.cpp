#include "mechanics/hull.hpp"

#include <algorithm>

#include "mechanics/model.hpp"

namespace la {

std::vector<Expr> Hull::formulasOf(const Part& part) {
  const RigidBody& body = part.body;
  std::vector<Expr> formulas{body.centre[0], body.centre[1], body.axes[0][0], body.axes[0][1]};
  for (const Tuple& corner : part.solid.corners) formulas.insert(formulas.end(), {corner[0], corner[1]});
  return formulas;
}

Hull::Hull(const std::vector<Expr>& formulas, const Snapshot& snapshot) {
  std::vector<double> known(formulas[0].graph().size());
  for (const Expr node : reachable(formulas)) known[node->id] = evaluateNode(node, known, snapshot);
  std::vector<PlaneVector> points;
  for (std::size_t i = 0; i < formulas.size(); i += 2)
    points.emplace_back(known[formulas[i]->id], known[formulas[i + 1]->id]);
  centre = points[0];
  turn = points[1];
  points.erase(points.begin(), points.begin() + 2);
  for (const PlaneVector point : points) reach = std::max(reach, std::abs(point));
  if (points.size() < 3) points = {points.front(), points.back(), points.back(), points.front()};
  for (std::size_t i = 0; i < points.size(); ++i) {
    const PlaneVector span = points[(i + 1) % points.size()] - points[i];
    const double length = std::abs(span);
    sides.push_back({points[i],
                     length > 0 ? span / length
                     : i == 0   ? 1
                                : sides.back().way * PlaneVector(0, 1),
                     length});
  }
}

Tuple addDiscretePair(Model& model) {
  const Expr x = model.addDiscrete("feature");
  return {x, model.addDiscrete("feature")};
}

void setPair(Snapshot& snapshot, const Tuple& symbols, PlaneVector value) {
  snapshot[symbols[0]] = value.real();
  snapshot[symbols[1]] = value.imag();
}

}  // namespace la
