#include "analysis/check/wording.hpp"

#include <algorithm>
#include <array>

#include "expr/operators.hpp"
#include "mechanics/motion_formulas.hpp"

namespace la::check {
namespace {

std::string faultMessage(const Model& model, const Fault& fault, const SetFormula& set) {
  const std::string term =
      set(termText(model, fault.term)) + (fault.within ? " in " + set(termText(model, fault.within)) : "");
  const auto multiplies = [&](const Constraint& constraint) {
    return dependsOn(fault.term, constraint.multiplier);
  };
  switch (fault.kind) {
    case Fault::Kind::sign:
      return "The term " + term + " has the wrong sign." +
             (std::ranges::any_of(model.constraints, multiplies)
                  ? " Here a constraint's force is minus its multiplier times its slope; some books take "
                    "plus."
                  : "");
    case Fault::Kind::extra: return "The term " + term + " does not belong.";
    case Fault::Kind::missing: return "A term is missing: one like " + term + ".";
    case Fault::Kind::function:
      return "Look at the sines and cosines: " + term + " should be " + set(termText(model, fault.mended)) +
             ".";
    case Fault::Kind::factor: break;
  }
  return "A factor is off: " + term + " should be " + set(termText(model, fault.mended)) + ".";
}

std::string rightMessage(const Model& model, const Judgement& judgement, const SetFormula& set) {
  const std::string when = judgement.when.empty() ? "" : " " + judgement.when;
  const bool alone = model.formalism == Formalism::lagrangian && model.layout().driven().count == 1;
  if (alone) return "It is equivalent to the equation of motion" + when + ".";
  if (judgement.owner)
    return "It is equivalent to the equation for " + set(toText(judgement.owner)) + when + ".";
  return "It follows from the equations of motion" + when + ".";
}

}  // namespace

const char* nameOf(Verdict verdict) {
  constexpr std::array kNames{"right",       "trivial",        "constraint", "partly",
                              "small-angle", "current-values", "wrong"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

const char* nameOf(Fault::Kind kind) {
  constexpr std::array kNames{"sign", "extra", "factor", "function", "missing"};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::string termText(const Model& model, Expr term) {
  const Abbreviations names = frictionForceNames(model);
  return names.contains(term->id) ? names.at(term->id) : toText(term, names);
}

std::string messageOf(const Model& model, const Judgement& judgement, const SetFormula& set) {
  const std::string when = judgement.when.empty() ? "" : ", " + judgement.when;
  std::string fault;
  for (const Fault& own : judgement.faults)
    fault += (fault.empty() ? "" : " ") + faultMessage(model, own, set);
  switch (judgement.verdict) {
    case Verdict::right: return rightMessage(model, judgement, set);
    case Verdict::trivial:
      return "Its two sides are equal whatever the motion is, so it says nothing about it.";
    case Verdict::constraint:
      return "It is true, but follows from the constraints alone, whatever the forces are.";
    case Verdict::partly: {
      const std::string side = termText(model, judgement.side);
      const bool negative = side.starts_with('-');
      return "It holds only where " +
             set(negative ? termText(model, -judgement.side) + " < 0" : side + " > 0") + when + ".";
    }
    case Verdict::smallAngle:
      return "It agrees with the true motion to first order in the angles" + when +
             ", but not at larger ones.";
    case Verdict::currentValues:
      return "It holds for the parameters' present values, but not for others." +
             (fault.empty() ? "" : " " + fault);
    case Verdict::wrong: break;
  }
  if (!judgement.hasValue)
    return "It has no real value in most states: look at its roots, logarithms and divisions.";
  if (!judgement.hasUnknowns)
    return "It has no acceleration, rate or force of constraint in it, so it is no equation of motion.";
  return fault.empty() ? "It does not hold along the motion, and which term is off cannot be told." : fault;
}

}  // namespace la::check
