#include "render/automatic.hpp"

#include <algorithm>

#include "language/letters.hpp"
#include "language/unicode.hpp"

namespace la {
namespace {

// The two halves of a name around its axis letter: x2, x_bob, bob_x.
struct PointName {
  std::string before;
  std::string after;

  [[nodiscard]] std::string along(char axis) const { return before + axis + after; }
  [[nodiscard]] std::string body() const {
    if (!before.empty()) return before.substr(0, before.size() - 1);
    return after.starts_with('_') ? after.substr(1) : "mass" + after;
  }
};

std::optional<PointName> splitAtX(const std::string& name) {
  const bool numbered = name.find_first_not_of("0123456789", 1) == std::string::npos;
  if (name.starts_with("x_") || (name.starts_with('x') && numbered)) return PointName{"", name.substr(1)};
  if (name.ends_with("_x")) return PointName{name.substr(0, name.size() - 1), ""};
  return {};
}

void addNamedPoints(Scene& scene, const Model& model) {
  std::vector<std::string> names;
  names.reserve(model.coordinates.size() + model.definitions.size());
  for (const Coordinate& coordinate : model.coordinates) names.push_back(coordinate.quantity.name);
  for (const State& state : model.declaredStates) names.push_back(state.quantity.name);
  for (const Definition& definition : model.definitions) names.push_back(definition.quantity.name);
  for (const std::string& name : names) {
    const std::optional<PointName> point = splitAtX(name);
    if (!point) continue;
    std::vector<Scalar> parts;
    for (const char axis : {'x', 'y', 'z'}) {
      const std::string part = point->along(axis);
      if (std::find(names.begin(), names.end(), part) != names.end()) parts.emplace_back(model.find(part));
    }
    if (parts.size() < 2) continue;
    parts.resize(3);
    scene.mass({parts[0], parts[1], parts[2]}).named(point->body());
  }
}

// "theta1" is θ₁.
std::string symbolFor(const std::string& name) {
  const std::size_t digits = name.find_last_not_of("0123456789") + 1;
  std::string symbol = name.substr(0, digits);
  for (char32_t letter = U'ω'; letter >= U'α'; --letter) {
    if (letterOf(letter).spelling != symbol) continue;
    symbol.clear();
    appendUtf8(symbol, letter);
    break;
  }
  for (const char digit : name.substr(digits)) appendUtf8(symbol, U'₀' + (digit - '0'));
  return symbol;
}

std::string axisLabel(const std::string& name, const std::string& unit) {
  return unit.empty() ? name : name + " (" + unit + ")";
}

// One state alone is drawn against its rate.
void addFirstOrderSpace(Scene& scene, const Model& model) {
  std::vector<Scalar> parts;
  for (const State& state : model.declaredStates) {
    if (parts.size() == 3) break;
    parts.emplace_back(state.symbol);
    scene.axes.push_back(axisLabel(symbolFor(state.quantity.name), state.quantity.unit));
  }
  scene.title = model.declaredStates.size() > 3 ? "State space (first three states)" : "State space";
  if (parts.size() == 1) {
    const auto& [quantity, symbol, rate] = model.declaredStates.front();
    parts.emplace_back(rate);
    scene.axes.push_back(
        axisLabel("d" + symbolFor(quantity.name) + "/dt", quantity.unit.empty() ? "" : quantity.unit + "/s"));
    scene.title = "Phase line";
  }
  parts.resize(3);
  scene.stretch = true;
  scene.mass({parts[0], parts[1], parts[2]}).named("state");
}

void addStateSpace(Scene& scene, const Model& model) {
  if (model.coordinates.empty()) return addFirstOrderSpace(scene, model);
  std::vector<Scalar> parts;
  for (const Coordinate& coordinate : model.coordinates) {
    if (parts.size() == 3) break;
    parts.emplace_back(coordinate.position);
    scene.axes.push_back(axisLabel(symbolFor(coordinate.quantity.name), coordinate.quantity.unit));
  }
  scene.title = "Configuration space";
  if (model.coordinates.size() > 3) scene.title += " (first three coordinates)";
  if (parts.size() == 1) {
    const Coordinate& only = model.coordinates.front();
    const std::string& unit = only.quantity.unit;
    const std::string rate = "d" + symbolFor(only.quantity.name) + "/dt";
    parts.emplace_back(only.momentum ? only.momentum : only.velocity);
    scene.axes.push_back(only.momentum ? "p" : axisLabel(rate, unit.empty() ? "" : unit + "/s"));
    scene.title = "Phase plane";
  }
  parts.resize(3);
  scene.stretch = true;
  scene.mass({parts[0], parts[1], parts[2]}).named("state");
}

}  // namespace

Scene automaticScene(const Model& model) {
  Scene scene;
  addNamedPoints(scene, model);
  if (scene.shapes.empty()) addStateSpace(scene, model);
  return scene;
}

}  // namespace la
