#include "mechanics/turning.hpp"

#include <cmath>

namespace la {
namespace {

bool isCircular(Expr node) { return node->op == Op::sin || node->op == Op::cos || node->op == Op::tan; }

std::vector<Expr> shownFormulas(const Model& model) {
  std::vector<Expr> formulas;
  formulas.reserve(model.definitions.size());
  for (const Definition& definition : model.definitions) formulas.push_back(definition.formula);
  for (const Shape& shape : model.scene.shapes) {
    for (const Point& point : shape.points) {
      formulas.push_back(point.x.in(*model.graph));
      formulas.push_back(point.y.in(*model.graph));
    }
  }
  return formulas;
}

// A bead on the wire y = sin(x) has no angle.
bool isCartesian(const std::string& name) {
  return name.find_first_of("xyzXYZ") == 0 && (name.size() == 1 || name.find_first_of("0123456789_") == 1);
}

}  // namespace

Turning::Turning(const Model& model) {
  // A cyclic angle is only in what is shown, where it does no harm outside a sine.
  read(shownFormulas(model));
  winding_.clear();
  std::vector<Expr> formulas = model.dynamicsFormulas();
  for (const State& state : model.states) formulas.push_back(state.rate);
  read(std::move(formulas));
}

void Turning::read(std::vector<Expr> formulas) {
  std::erase(formulas, Expr{});
  for (const Expr formula : formulas) winding_.insert(formula->id);
  const std::vector<Expr> nodes = reachable(formulas);
  for (std::size_t i = nodes.size(); i-- > 0;) {
    const Expr node = nodes[i];
    if (!winding_.contains(node->id)) continue;
    const bool circular = isCircular(node);
    const Expr whole = circular && node.operand()->op == Op::sum ? node.operand() : node;
    for (const auto [term, weight] : whole->operands) {
      const bool phase = circular && term->op == Op::symbol;
      if (phase) phases_.insert(term->id);
      if (!phase || weight != std::floor(weight)) winding_.insert(term->id);
    }
  }
}

bool Turning::isAngle(const Quantity& quantity, Expr symbol) const {
  if (!quantity.unit.empty()) return quantity.unit == "rad";
  return phases_.contains(symbol->id) && !isCartesian(quantity.name);
}

bool Turning::isPeriodic(const Coordinate& coordinate) const {
  return isAngle(coordinate.quantity, coordinate.position) && !winding_.contains(coordinate.position->id);
}

}  // namespace la
