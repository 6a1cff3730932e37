#include "scenario/unit_check.hpp"

#include "language/unicode.hpp"
#include "language/warnings.hpp"

namespace la {

namespace {

std::string verdictOn(const Unit& a, const Unit& b) {
  if (!sameDimension(a, b)) return ": the dimensions differ, so check the formula and the units.";
  return ": the units differ by a factor of " + roughly(std::max(a.factor / b.factor, b.factor / a.factor)) +
         ", and a formula converts nothing. Declare units that fit together, with time in seconds.";
}

std::string placeOf(const WrittenTerm& term, const TermLog::Text& text) {
  return '"' + excerpt(text.formula, term.span) + "\" (at character " + std::to_string(term.span.start + 1) +
         ")";
}

void checkEntry(const TermLog::Entry& entry, const TermLog::Text& text, ModelUnits& units) {
  const WrittenTerm* first = nullptr;
  Unit wanted;
  for (const WrittenTerm& term : entry.terms) {
    const std::optional<InferredUnit> found = units.of(term.expr);
    if (!found || !found->isFirm()) continue;
    if (entry.demand == Demand::pure) {
      // cos(t) has a frequency of 1.
      if (term.expr->roles != role::kTime) checkUnit(text.field + ": " + placeOf(term, text), found, Unit{});
    } else if (first == nullptr) {
      first = &term;
      wanted = found->unit;
    } else if (!sameUnit(wanted, found->unit)) {
      FormulaWarnings::add(text.field + ": " + placeOf(*first, text) + " is " + inUnit(wanted) + ", but " +
                           placeOf(term, text) + " is " + inUnit(found->unit) +
                           verdictOn(wanted, found->unit));
      return;
    }
  }
}

void checkEntries(const TermLog& log, ModelUnits& units) {
  for (const TermLog::Entry& entry : log.entries()) {
    // A body's point is a sum that nobody typed, and plain numbers in it are lengths.
    const TermLog::Text& text = log.texts()[entry.text];
    if (!text.field.empty()) checkEntry(entry, text, units);
  }
}

void checkForces(const Model& model, ModelUnits& units) {
  const std::optional<Unit>& energy = units.energy();
  if (!energy) return;
  const std::string given = std::string(": with the ") +
                            (model.formalism == Formalism::lagrangian ? "Lagrangian " : "Hamiltonian ") +
                            inUnit(*energy) + ", the ";
  if (model.dissipation) {
    checkUnit("model.dissipation" + given + "dissipation", units.of(model.dissipation),
              times(*energy, kSecond, -1));
  }
  for (const Coordinate& coordinate : model.coordinates) {
    const std::optional<InferredUnit> force = coordinate.force ? units.of(coordinate.force) : std::nullopt;
    // sin(omega t) has an amplitude of 1.
    if (!force || (!force->hasParameter && sameUnit(force->unit, {}))) continue;
    checkUnit("model.forces" + given + "force on " + coordinate.quantity.name, force,
              units.forceAlong(coordinate.position));
  }
}

// A coefficient may have a unit, as that of rolling resistance is a length.
void checkFrictionUnits(const Friction& friction, ModelUnits& units) {
  const std::optional<InferredUnit> kinetic = units.of(friction.kinetic);
  const Unit coefficient = kinetic && kinetic->isFirm() ? kinetic->unit : Unit{};
  checkUnit(friction.field + ".static: like the kinetic one, the coefficient", units.of(friction.holding),
            coefficient);
  const std::optional<Unit> force = units.forceOf(friction);
  if (!force) return;
  checkUnit(friction.field + ".normal: for this slip, and a coefficient that is " + inUnit(coefficient) +
                ", the load",
            units.of(friction.statedLoad()), times(*force, coefficient, -1));
}

}  // namespace

std::string inUnit(const Unit& unit) {
  const std::string name = unitName(unit);
  return name.empty() ? "a pure number" : "in " + name;
}

const Graph* checkedGraph(const Model& model) { return declaresUnits(model) ? model.graph.get() : nullptr; }

void checkUnit(const std::string& subject, const std::optional<InferredUnit>& found,
               const std::optional<Unit>& wanted) {
  if (!found || !wanted || !found->isFirm() || sameUnit(found->unit, *wanted)) return;
  FormulaWarnings::add(subject + " should be " + inUnit(*wanted) + ", but is " + inUnit(found->unit) +
                       verdictOn(found->unit, *wanted));
}

void checkTerms(const TermLog& log, const Model& model) {
  if (log.entries().empty()) return;
  ModelUnits units(model);
  checkEntries(log, units);
}

void checkModelUnits(const TermLog& log, const Model& model) {
  if (!declaresUnits(model)) return;
  ModelUnits units(model);
  checkEntries(log, units);
  checkForces(model, units);
  for (const Friction& friction : model.frictions) checkFrictionUnits(friction, units);
  for (const auto& [quantity, formula] : model.definitions) {
    checkUnit("model.definitions." + quantity.name + ": the formula", units.of(formula),
              readUnit(quantity.unit));
  }
}

}  // namespace la
