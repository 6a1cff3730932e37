// An equation is right if it holds wherever the true ones all do, for any parameters, and not wherever the
// constraints alone do. That takes in every multiple, rearrangement and combination of the true equations.

#include "analysis/check/judge.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "expr/calculus.hpp"
#include "expr/error.hpp"
#include "expr/operators.hpp"
#include "mechanics/motion_formulas.hpp"
#include "mechanics/motion_lines.hpp"
#include "scenario/formula.hpp"

namespace la::check {
namespace {

constexpr std::size_t kMostEquations = 64;
constexpr std::size_t kMostComparedEquations = 6;
constexpr std::size_t kFewestPoints = 6;
constexpr std::size_t kFewestOnASide = 4;
// When small angles shrink tenfold, an error of first order falls to 0.1, and one of second order to 0.01.
constexpr double kSmallAngle = 1e-3;
constexpr double kSecondOrderFall = 0.03;

// The coordinates inside sines and cosines.
std::vector<Expr> anglesIn(const std::vector<Expr>& formulas) {
  std::vector<Expr> arguments;
  for (const Expr node : reachable(formulas)) {
    if (node->op == Op::sin || node->op == Op::cos || node->op == Op::tan)
      arguments.push_back(node.operand());
  }
  std::vector<Expr> angles = reachable(arguments);
  std::erase_if(angles, [](Expr node) { return node->op != Op::symbol || !node.uses(role::kCoordinate); });
  return angles;
}

std::vector<Expr> lawsFor(Expr residual, const std::vector<OwnedFormula>& truths) {
  std::vector<Expr> laws;
  laws.reserve(2 * truths.size());
  for (const auto& [owner, formula] : truths) {
    laws.push_back(formula);
    // Hamilton's pair may be joined into one equation of second order.
    if (residual.uses(role::kUnknownRate)) laws.push_back(timeDerivative(formula));
  }
  return laws;
}

std::vector<Expr> formulasOf(Expr residual, const std::vector<Regime>& regimes) {
  std::vector<Expr> all{residual};
  for (const Regime& regime : regimes) {
    for (const std::vector<Expr>* some : {&regime.laws, &regime.ofAccelerations})
      all.insert(all.end(), some->begin(), some->end());
  }
  return all;
}

class Judge {
 public:
  Judge(const Scenario& scenario, Expr residual)
      : model_(*scenario.model),
        residual_(residual),
        tape_({residual}),
        truths_(trueResiduals(model_)),
        regimes_(regimesOf(model_, lawsFor(residual, truths_))),
        sampler_(scenario, formulasOf(residual, regimes_)),
        anywhere_(sampler_.anywhere()) {}

  Judgement run() {
    if (holdsAtAll(anywhere_)) return {Verdict::trivial};
    if (isKinematic(regimes_[0])) return {Verdict::constraint};
    const auto unfit = [&](const Regime& regime) { return isKinematic(regime) || hidesTerm(regime); };
    regimes_.erase(std::remove_if(regimes_.begin() + 1, regimes_.end(), unfit), regimes_.end());
    std::vector<std::vector<SizedPoint>> points;
    points.reserve(regimes_.size());
    for (const Regime& regime : regimes_) {
      points.push_back(sampler_.within(regime));
      if (holdsAtAll(points.back())) return {Verdict::right, regime.when, owner()};
    }
    if (points[0].size() < kFewestPoints)
      throw ScenarioError("model",
                          "too few states were found in which its equations hold, so nothing can be checked");
    const auto hasValue = [&](const SizedPoint& point) { return tape_.at(point).exists(); };
    if (std::cmp_less(std::ranges::count_if(points[0], hasValue), kFewestPoints)) return {.hasValue = false};
    for (std::size_t i = 0; i < regimes_.size(); ++i) {
      if (const Expr side = sideWhereItHolds(points[i])) return {Verdict::partly, regimes_[i].when, {}, side};
      if (holdsForSmallAngles(regimes_[i])) return {Verdict::smallAngle, regimes_[i].when};
    }
    return diagnose(points);
  }

 private:
  [[nodiscard]] bool sharesUnknowns(Expr formula) const {
    return std::ranges::any_of(sampler_.unknowns(), [&](Expr unknown) {
      return dependsOn(residual_, unknown) && dependsOn(formula, unknown);
    });
  }

  // At all at which it has a value, of which there must be enough.
  static bool holdsAtAll(Tape& tape, const std::vector<SizedPoint>& points) {
    std::size_t count = 0;
    for (const SizedPoint& point : points) {
      const Sized found = tape.at(point);
      if (found.exists() && !found.vanishes()) return false;
      count += found.exists() ? 1 : 0;
    }
    return count >= kFewestPoints;
  }
  bool holdsAtAll(const std::vector<SizedPoint>& points) { return holdsAtAll(tape_, points); }

  bool isKinematic(const Regime& regime) {
    return !regime.ofVelocities.empty() && holdsAtAll(sampler_.within(regime, {.withoutLaws = true}));
  }

  // In flight a contact's force is 0, and any slip in its term would pass.
  [[nodiscard]] bool hidesTerm(const Regime& regime) const {
    std::vector<Expr> used = sampler_.unknowns();
    std::erase_if(used, [&](Expr unknown) { return !dependsOn(residual_, unknown); });
    if (used.size() < 2) return false;
    const std::vector<SizedPoint> points = sampler_.within(regime);
    return std::ranges::any_of(used, [&](Expr unknown) {
      Tape tape({unknown});
      return holdsAtAll(tape, points);
    });
  }

  // S = k R, with a k that is free of the unknown u, if S R_u = R S_u.
  [[nodiscard]] Expr owner() const {
    for (const auto& [symbol, truth] : truths_) {
      for (const Expr unknown : sampler_.unknowns()) {
        if (!dependsOn(residual_, unknown) || !dependsOn(truth, unknown)) continue;
        Tape difference({residual_ * derivative(truth, unknown) - truth * derivative(residual_, unknown)});
        if (holdsAtAll(difference, anywhere_)) return symbol;
        break;
      }
    }
    return {};
  }

  // As with v^2 for v |v|, or one root of a constraint.
  Expr sideWhereItHolds(const std::vector<SizedPoint>& points) {
    std::vector<const SizedPoint*> holding;
    std::vector<const SizedPoint*> failing;
    for (const SizedPoint& point : points) {
      const Sized found = tape_.at(point);
      if (found.exists()) (found.vanishes() ? holding : failing).push_back(&point);
    }
    if (std::min(holding.size(), failing.size()) < kFewestOnASide) return {};
    std::vector<Expr> sides = model_.state();
    for (const Expr node : reachable(formulasOf(residual_, regimes_))) {
      const Expr picker = switchOf(node);
      if (picker && picker->op == Op::sign) sides.push_back(picker.operand());
      if (node->op == Op::sign || node->op == Op::abs) sides.push_back(node.operand());
    }
    for (const Expr side : sides) {
      const bool positive = evaluate(side, holding[0]->values) > 0;
      const auto agrees = [&](const SizedPoint* point) {
        return (evaluate(side, point->values) > 0) == positive;
      };
      if (std::ranges::all_of(holding, agrees) && std::ranges::none_of(failing, agrees))
        return positive ? side : -side;
    }
    return {};
  }

  bool holdsForSmallAngles(const Regime& regime) {
    std::vector<Expr> related = regime.laws;
    std::erase_if(related, [&](Expr law) { return !sharesUnknowns(law); });
    if (anglesIn(related).empty() || !anglesIn({residual_}).empty()) return false;
    const std::vector<Expr> angles = anglesIn(regime.laws);
    const auto larger = sampler_.draws(regime, {.small = angles, .smallness = kSmallAngle});
    const auto smaller = sampler_.draws(regime, {.small = angles, .smallness = kSmallAngle / 10});
    std::size_t count = 0;
    for (std::size_t i = 0; i < std::min(larger.size(), smaller.size()); ++i) {
      const std::optional<SizedPoint>& from = larger[i];
      const std::optional<SizedPoint>& to = smaller[i];
      if (!from || !to) continue;
      const Sized before = tape_.at(*from);
      const Sized after = tape_.at(*to);
      if (!before.exists() || !after.exists()) continue;
      if (!after.vanishes() && std::abs(after.value) > kSecondOrderFall * std::abs(before.value))
        return false;
      ++count;
    }
    return count >= kFewestPoints;
  }

  // Those that share an unknown with it, in the terms that the page shows.
  [[nodiscard]] std::vector<Expr> comparableTruths() const {
    std::vector<Expr> shown;
    for (const auto& [symbol, truth] : truths_) {
      if (shown.size() == kMostComparedEquations || !sharesUnknowns(truth)) continue;
      const Line line = model_.formalism == Formalism::lagrangian ? motionLine(model_, {symbol, truth})
                                                                  : Line{tidy(truth), "", model_.constant(0)};
      shown.push_back(line.left - line.right);
    }
    return shown;
  }

  Judgement diagnose(const std::vector<std::vector<SizedPoint>>& points) {
    Judgement judgement{.hasUnknowns = sharesUnknowns(residual_)};
    const std::vector<Expr> shown = comparableTruths();
    for (std::size_t i = 0; i < regimes_.size() && judgement.hasUnknowns; ++i) {
      if (points[i].size() < kFewestPoints) continue;
      if (holdsAtAll(sampler_.within(regimes_[i], {.ownParameters = true})))
        judgement.verdict = Verdict::currentValues;
      if (judgement.faults.empty())
        judgement.faults = findFaults(residual_, {points[i], anywhere_, sampler_.unknowns(), shown});
    }
    return judgement;
  }

  const Model& model_;
  Expr residual_;
  Tape tape_;
  std::vector<OwnedFormula> truths_;
  std::vector<Regime> regimes_;
  PointSampler sampler_;
  std::vector<SizedPoint> anywhere_;
};

Meaning findInEquation(const Model& model, const Scope& columns, const std::string& name) {
  for (const auto& [column, kind, owner, part] : frictionColumns(model)) {
    if (column == name && kind == FrictionColumn::Kind::force && !model.frictions[owner].ofCollision)
      return {forceStandIn(model.frictions[owner], part)};
  }
  const Meaning meaning = columns.find(name);
  for (const Contact& contact : model.contacts) {
    if (meaning.expr && !contact.between.empty() && dependsOn(meaning.expr, contact.facets[0].force))
      throw ScenarioError(
          "", "the forces of collisions cannot be checked: write the equation for when no bodies touch");
  }
  return meaning;
}

}  // namespace

Scope equationScope(const Scenario& scenario) {
  const Model& model = *scenario.model;
  const Scope columns = scopeOf(model, scenario.parameters);
  Scope scope = columns;
  scope.find = [&model, columns](const std::string& name) { return findInEquation(model, columns, name); };
  return scope;
}

Judgement judge(const Scenario& scenario, Expr residual) {
  const Model& model = *scenario.model;
  if (model.layout().driven().count + model.constraints.size() > kMostEquations)
    throw ScenarioError("model", "it has more equations than the " + std::to_string(kMostEquations) +
                                     " that can be checked: try it with fewer members");
  return Judge(scenario, ungated(model, {residual})[0]).run();
}

}  // namespace la::check
