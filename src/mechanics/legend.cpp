#include "mechanics/legend.hpp"

#include <algorithm>

namespace la {
namespace {

std::string roleInWords(const GlossaryEntry& entry) {
  switch (entry.role) {
    case QuantityRole::parameter: return "A parameter";
    case QuantityRole::coordinate: return "A coordinate";
    case QuantityRole::state: return "A state";
    case QuantityRole::momentum: return "The momentum of " + entry.owner;
    case QuantityRole::multiplier:
      return "The multiplier of constraint " +
             (entry.owner.starts_with("lambda") ? entry.owner.substr(6) : entry.owner);
    case QuantityRole::contactForce: return "The force of the contact " + entry.owner;
    case QuantityRole::friction: return "The force of the friction " + entry.owner;
    case QuantityRole::slip: return "The slip of the friction " + entry.owner;
    case QuantityRole::reaction: return "The force of the constraints and contacts on " + entry.owner;
    default: return "";
  }
}

std::string bodyLegend(const Model& model, const std::string& name) {
  for (const RigidBody& body : model.bodies) {
    if (name == body.name) return "The centre of " + name + "; with brackets, a point in its own axes";
    if (name.starts_with("F_" + body.name + "_")) return "A collision's force on " + body.name;
    if (name.starts_with("M_" + body.name + "_")) return "A collision's torque on " + body.name;
    if (!name.starts_with(body.name + "_")) continue;
    const std::string part = name.substr(body.name.size() + 1);
    if (part.starts_with("omega")) return "The angular velocity of " + body.name;
    if (part.starts_with("spin")) return "The angular momentum of " + body.name + " about its centre";
    if (part == "theta") return "The angle of " + body.name;
    if (part == "x" || part == "y" || part == "z") return "The centre of " + body.name + ", along " + part;
  }
  return "";
}

// The symbols that a model keeps for itself.
std::string privateLegend(const Model& model, const std::string& name) {
  for (const Contact& contact : model.contacts) {
    if (name.starts_with(contact.name + "_force"))
      return "The force on one side of the contact " + contact.name;
  }
  const auto named = [&](Expr symbol) { return model.graph->symbolOf(symbol).name == name; };
  return std::ranges::any_of(model.discretes, named)
             ? "A constant that places the current chart of coordinates"
             : "";
}

}  // namespace

std::string legendOf(const Model& model, const Glossary& glossary, const std::string& name) {
  const GlossaryEntry entry = glossary.lookUp(name);
  if (!entry.quantity.label.empty()) return entry.quantity.label;
  for (const std::string& words : {bodyLegend(model, name), roleInWords(entry), privateLegend(model, name)}) {
    if (!words.empty()) return words;
  }
  // A vector or a family is what its first part is.
  for (const Compounds::Parts* parts : {&model.compounds.vectors, &model.compounds.families}) {
    const auto found = parts->find(name);
    if (found != parts->end() && !found->second.empty()) return legendOf(model, glossary, found->second[0]);
  }
  return "";
}

}  // namespace la
