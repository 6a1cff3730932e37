#include "scenario/equations.hpp"

#include <algorithm>

#include "scenario/keyed.hpp"
#include "scenario/keys.hpp"
#include "scenario/limits.hpp"

namespace la {
namespace {

constexpr std::size_t kMaxEquations = 2 * kMaxCoordinates;

void refuseLagrangianKeys(const Field& source) {
  for (const char* key :
       {"constraints", "velocity_constraints", "contacts", "friction", "forces", "dissipation"}) {
    const Field field = source[key];
    const bool empty =
        !field || (field.isList() && field.items().empty()) || (field.isObject() && field.members().empty());
    if (empty) continue;
    field.fail(std::string("coordinates that follow equations take no ") + key +
               ": write the forces into the equations, or give a lagrangian instead");
  }
}

}  // namespace

void readEquations(const Field& source, Model& model, const Scope& scope) {
  if (!model.hasFunction) {
    refuseLagrangianKeys(source);
    model.function = model.constant(0);
  }
  const std::vector<Field> items = repeatedItems(source["equations"], scope, kMaxEquations);
  if (items.size() > kMaxEquations)
    source["equations"].fail("there are too many equations: the limit is " + std::to_string(kMaxEquations));
  for (const Field& item : items) {
    if (item.isObject()) item.allowKeys(format::kNames<format::kMotionEquationKeys>);
    const Field text = item.isObject() ? item["equation"] : item;
    const Tuple residual = text.vectorEquation(scope);
    const bool trivial = std::ranges::all_of(residual.parts(), [](Expr part) { return part.is(0); });
    // A motion in a plane may be written with vectors of space.
    for (const Expr part : residual.parts()) {
      if (!part.is(0) || trivial) model.equations.push_back({part, text.path()});
    }
  }
}

}  // namespace la
