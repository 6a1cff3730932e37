#include "bindings/describe.hpp"

#include <algorithm>

#include "bindings/bind.hpp"
#include "expr/pause.hpp"
#include "language/glyph.hpp"
#include "language/membership.hpp"
#include "language/names.hpp"

namespace la {
namespace {

using emscripten::val;

constexpr std::size_t kEntryWork = 40;  // in operands

val describeGlyph(const std::optional<Glyph>& glyph) {
  if (!glyph) return val::null();
  val parts = val::object();
  parts.set("base", glyph->base);
  parts.set("subscript", glyph->subscript);
  parts.set("dots", glyph->dots);
  return parts;
}

val readName(const std::string& text) {
  const std::string name = canonicalName(text);
  val read = val::object();
  read.set("canonical", name);
  read.set("glyph", name.empty() ? val::null() : describeGlyph(glyphOf(name)));
  read.set("tex", name.empty() ? name : nameTex(name));
  return read;
}

std::string rateNameOf(const GlossaryEntry& entry) {
  if (entry.role == QuantityRole::parameter || entry.role == QuantityRole::formula) return "";
  return withDots(entry.order > 0 ? entry.owner : entry.quantity.name, entry.order + 1);
}

val describeEntry(const GlossaryEntry& entry) {
  allowPause(kEntryWork);
  val described = readName(entry.quantity.name);
  described.set("name", entry.quantity.name);
  described.set("unit", entry.quantity.unit);
  described.set("label", entry.quantity.label);
  described.set("role", nameOf(entry.role));
  described.set("owner", entry.owner);
  described.set("order", entry.order);
  described.set("rate", rateNameOf(entry));
  described.set("angle", entry.isAngle());
  described.set("angular", entry.isAngular());
  return described;
}

val toAdjustable(const GlossaryEntry& described, bool whole) {
  const Quantity& quantity = described.quantity;
  val entry = describeEntry(described);
  entry.set("min", quantity.min ? val(*quantity.min) : val::null());
  entry.set("max", quantity.max ? val(*quantity.max) : val::null());
  entry.set("whole", whole);
  return entry;
}

bool isStructural(const Model& model, const std::string& parameter) {
  for (const StructuralValue& fixed : model.structure) {
    if (fixed.name == parameter) return fixed.whole;
  }
  const Catalogue& catalogue = caches().reader.catalogue();
  return std::any_of(catalogue.begin(), catalogue.end(), [&](const BuiltIn& builtIn) {
    const std::vector<std::string>& names = builtIn.structural;
    return builtIn.name == model.name && std::find(names.begin(), names.end(), parameter) != names.end();
  });
}

// The rates, momenta and reactions of a family or vector are wholes of their own.
val withPart(val described, const GlossaryEntry& entry,
             const std::unordered_map<std::string, Membership>& memberships) {
  const bool momentum = entry.role == QuantityRole::momentum;
  const bool reaction = entry.role == QuantityRole::reaction;
  const auto found =
      memberships.find(momentum || reaction || entry.order > 0 ? entry.owner : entry.quantity.name);
  if (found == memberships.end()) return described;
  const auto& [name, index, component] = found->second;
  const std::string whole =
      withDots((momentum ? "p_" : "") + name + (reaction ? "_reaction" : ""), entry.order);
  val part = val::object();
  part.set("whole", whole);
  part.set("index", index);
  part.set("component", component);
  described.set("part", part);
  return described;
}

val describeModel(const Model& model, const Glossary& glossary) {
  const auto memberships = membershipsIn(model.compounds);
  val coordinates = val::array();
  val states = val::array();
  val columns = val::array();
  for (const GlossaryEntry& entry : glossary.columns()) {
    const val column = withPart(describeEntry(entry), entry, memberships);
    columns.call<void>("push", column);
    if (entry.role == QuantityRole::coordinate) coordinates.call<void>("push", column);
    if (entry.role == QuantityRole::state) states.call<void>("push", column);
  }
  val description = val::object();
  description.set("model", textOrNull(model.name));
  description.set("formalism", !model.hasFunction                         ? "equations"
                               : model.formalism == Formalism::lagrangian ? "lagrangian"
                                                                          : "hamiltonian");
  description.set("coordinates", coordinates);
  description.set("states", states);
  description.set("parameters", arrayOf(glossary.parameters(), [&](const GlossaryEntry& entry) {
                    return withPart(toAdjustable(entry, isStructural(model, entry.quantity.name)), entry,
                                    memberships);
                  }));
  description.set("initial", arrayOf(glossary.starts(), [&](const GlossaryEntry& entry) {
                    return withPart(toAdjustable(entry, false), entry, memberships);
                  }));
  description.set("columns", columns);
  description.set("defaultColumns", toArray(defaultColumns(model)));
  description.set("mainPosition", mainPosition(model));
  description.set("driveRate", textOrNull(driveRate(model)));
  description.set("constraints", model.constraints.size());
  description.set("contacts",
                  arrayOf(model.contacts, [](const Contact& contact) { return val(contact.name); }));
  std::vector<std::string> frictions;
  for (std::size_t i = 0; i < model.frictions.size(); ++i) {
    if (groupSize(model.frictions, i) > 0) frictions.push_back(model.frictions[i].name);
  }
  description.set("frictions", toArray(frictions));
  return description;
}

template <class Adjustables>
void setValues(const val& described, const Adjustables& adjustables, const Snapshot& start) {
  for (std::size_t i = 0; i < adjustables.size(); ++i)
    described[i].set("value", start[adjustables[i].symbol]);
}

EMSCRIPTEN_BINDINGS(describe) { bindFunction<&readName>("readName"); }

}  // namespace

// The last is kept, as parsing a copy is much quicker than building one.
val modelDescription(Presentation& presentation) {
  static std::weak_ptr<const Model> lastModel;
  static val lastText;
  const std::shared_ptr<const Model>& model = presentation.model();
  if (lastModel.lock() != model) {
    lastText = val::global("JSON").call<val>("stringify", describeModel(*model, presentation.glossary()));
    lastModel = model;
  }
  return lastText;
}

val describeQuantity(const GlossaryEntry& entry, const Model& model) {
  return withPart(describeEntry(entry), entry, membershipsIn(model.compounds));
}

val describeScenario(const Scenario& scenario, Presentation& presentation, const Snapshot& start) {
  val description = val::global("JSON").call<val>("parse", modelDescription(presentation));
  description.set("title", scenario.title);
  description.set("description", scenario.description);
  description.set("duration", scenario.duration);
  setValues(description["parameters"], scenario.model->parameters, start);
  setValues(description["initial"], scenario.model->startNames, start);
  return description;
}

}  // namespace la
