#include "analysis/forces/sources.hpp"

#include <algorithm>
#include <array>

#include "expr/calculus.hpp"
#include "expr/operators.hpp"
#include "expr/polynomial.hpp"

namespace la::forces {
namespace {

struct KindWords {
  const char* name;
  const char* label;
};

constexpr std::array<KindWords, 12> kKindWords{{{"weight", "weight"},
                                                {"spring", "spring"},
                                                {"potential", "potential"},
                                                {"velocity", "velocity term"},
                                                {"drag", "drag"},
                                                {"applied", "applied force"},
                                                {"constraint", "constraint"},
                                                {"contact", "contact force"},
                                                {"normal", "normal force"},
                                                {"friction", "friction"},
                                                {"tension", "tension"},
                                                {"remainder", "constraints"}}};
constexpr std::size_t kMostNamingParameters = 3;

std::vector<Component> sparse(const std::vector<Expr>& parts) {
  std::vector<Component> components;
  for (std::uint32_t j = 0; j < parts.size(); ++j) {
    if (!parts[j].is(0)) components.push_back({j, parts[j]});
  }
  return components;
}

Expr withoutFactor(Expr term) {
  return term->op == Op::sum && term->operands.size() == 1 ? term.operand() : term;
}

class SourceLister {
 public:
  SourceLister(const Cast& cast, const TrialStates& trials)
      : cast_(cast), model_(cast.model), trials_(trials) {}

  std::vector<ForceSource> run() {
    std::vector<Expr> terms = cast_.otherTerms;
    if (model_.formalism == Formalism::lagrangian) addVelocityTerms(terms);
    for (const Expr term : terms) addPotential(term);
    addDissipation();
    addGivenForces();
    for (const Row& row : rowsOf(model_)) addRow(row);
    return std::move(sources_);
  }

 private:
  ForceSource& add(ForceKind kind, Expr formula, const std::vector<Expr>& force) {
    ForceSource& source =
        sources_.emplace_back(ForceSource{kind, nameFor(formula), model_.constant(1), sparse(force)});
    source.formula = formula;
    source.switches = std::ranges::any_of(model_.forceSwitches, [&](const ForceSwitch& own) {
      return own.picker.uses(role::kVelocity) && std::ranges::count(reachable(force), own.picker) > 0;
    });
    if (source.switches && kind == ForceKind::drag) source.kind = ForceKind::friction;
    return source;
  }

  // The definition that it is, or else its constant factors, but for masses and what places the bodies.
  [[nodiscard]] std::string nameFor(Expr formula) const {
    for (const Definition& definition : model_.definitions) {
      if (definition.formula == formula || definition.formula == -formula) return definition.quantity.name;
    }
    std::vector<Expr> factors;
    for (const Expr term : termsOf(formula, {})) {
      for (const Operand& factor : factorsOf(withoutFactor(term))) {
        if (!factor.expr.uses(role::kVarying)) factors.push_back(factor.expr);
      }
    }
    std::string name;
    std::size_t count = 0;
    for (const Parameter& parameter : model_.parameters) {
      const auto holds = [&](Expr part) { return dependsOn(part, parameter.symbol); };
      const auto owns = [&](const CastMember& actor) {
        return std::ranges::any_of(actor.position.parts(), holds) ||
               (actor.mass.formula && holds(actor.mass.formula));
      };
      if (std::ranges::none_of(factors, holds) || std::ranges::any_of(cast_.actors, owns)) continue;
      name += (count++ > 0 ? ", " : "") + parameter.quantity.name;
    }
    return count > kMostNamingParameters ? "" : name;
  }

  // A positive constant times the square of something. With a mass in it, it may as well be a tide or a
  // turning frame.
  [[nodiscard]] bool isSpring(Expr term) const {
    std::vector<Operand> varying = factorsOf(withoutFactor(term));
    std::erase_if(varying, [](const Operand& factor) { return !factor.expr.uses(role::kVarying); });
    if (dependsOnAny(term, cast_.massSymbols)) return false;
    return varying.size() == 1 && varying[0].weight == 2 && trials_.size() > 0 &&
           trials_.parameter(term / square(varying[0].expr)) > 0;
  }

  void addPotential(Expr term) {
    add(isSpring(term) ? ForceKind::spring : ForceKind::potential, term, gradient(-term, model_.positions()))
        .energy = term;
  }

  [[nodiscard]] std::vector<Expr> forceOf(Expr lagrangian) const {
    std::vector<Expr> force = gradient(lagrangian, model_.positions());
    const std::vector<Expr> rates = timeDerivatives(gradient(lagrangian, model_.velocities()));
    for (std::size_t j = 0; j < force.size(); ++j) force[j] -= rates[j];
    return force;
  }

  // A body that is carried along at the velocity u has m u·(v - u) + m u²/2 in its kinetic energy. These look
  // like a velocity term and a potential, but are part of m a, and so are taken out of `terms`.
  void addVelocityTerms(std::vector<Expr>& terms) {
    const std::vector<Expr> velocities = model_.velocities();
    const std::vector<Expr> atRest = atZero(gradient(cast_.typed, velocities), velocities);
    Expr linear = model_.constant(0);
    for (std::size_t j = 0; j < atRest.size(); ++j) linear += atRest[j] * velocities[j];
    Expr carried = model_.constant(0);
    for (const CastMember& actor : cast_.actors) {
      if (!actor.mass.formula || actor.rigid != nullptr) continue;
      const std::vector<Expr> parts = atZero(actor.velocity().parts(), velocities);
      const Tuple u(parts[0], parts[1], parts[2]);
      carried += actor.mass.formula * (dot(u, actor.velocity()) - dot(u, u) / 2);
    }
    if (carried.is(0)) {
      if (!linear.is(0)) add(ForceKind::velocity, linear, forceOf(linear));
      return;
    }
    const Vector wanted = trials_.weighed(forceOf(carried));
    for (const bool all : {false, true}) {
      std::vector<Expr> taken = terms;
      std::erase_if(taken, [&](Expr term) { return !all && !isMadeOf(term, carried); });
      const Expr own = linear - sumOf(model_, taken);
      const bool cancels =
          agree(trials_.weighed(forceOf(own)), wanted) || norm(trials_.weighed(forceOf(own - carried))) == 0;
      if (!cancels && !all) continue;
      if (!cancels) {
        add(ForceKind::velocity, own - carried, forceOf(own - carried)).energy =
            -atZero(std::array{own - carried}, velocities)[0];
      }
      std::erase_if(terms, [&](Expr term) { return std::ranges::count(taken, term) > 0; });
      return;
    }
  }

  // Whether a term has no parameter that `whole` lacks.
  [[nodiscard]] bool isMadeOf(Expr term, Expr whole) const {
    return std::ranges::none_of(model_.parameters, [&](const Parameter& own) {
      return dependsOn(term, own.symbol) && !dependsOn(whole, own.symbol);
    });
  }

  void addDissipation() {
    if (!model_.dissipation) return;
    for (const Expr term : termsOf(model_.dissipation, {}))
      add(ForceKind::drag, term, gradient(-term, model_.velocities()));
  }

  // The terms with velocities are a drag if together they never put energy in, whichever way the system
  // moves.
  void addGivenForces() {
    const std::size_t n = model_.coordinates.size();
    std::vector<Expr> whole(n, model_.constant(0));
    std::vector<Expr> resisting = whole;
    std::vector<Expr> others = whole;
    std::vector<Replacement> reversed;
    Expr power = model_.constant(0);
    for (std::size_t j = 0; j < n; ++j) {
      const Coordinate& coordinate = model_.coordinates[j];
      reversed.push_back({coordinate.velocity, -coordinate.velocity});
      if (!coordinate.force) continue;
      whole[j] = coordinate.force;
      for (const Expr term : termsOf(coordinate.force, {}))
        (term.uses(role::kVelocity | role::kUnknown) ? resisting : others)[j] += term;
      power += resisting[j] * coordinate.velocity;
    }
    const Vector powers = trials_.of(std::array{power, substitute(power, reversed)}).values;
    const bool drags = !power.is(0) && std::ranges::all_of(powers, [](double value) { return value <= 0; });
    if (drags) add(ForceKind::drag, sumOf(model_, resisting), resisting);
    const std::vector<Expr>& applied = drags ? others : whole;
    if (!sparse(applied).empty()) add(ForceKind::applied, sumOf(model_, applied), applied);
  }

  void addRow(const Row& row) {
    if (row.isSwitch()) return;
    ForceSource source{ForceKind::constraint, "", -row.multiplier, row.direction};
    source.mark = row.multiplier;
    if (row.kind == RowKind::contact) {
      const Contact& contact = model_.contacts[row.owner];
      // A gap may as well be the slack of a string, unless surfaces meet or rub there.
      const auto loads = [&](const Friction& own) {
        return std::ranges::count(own.bearers, row.multiplier) > 0;
      };
      const bool surfaces = !contact.between.empty() || std::ranges::any_of(model_.frictions, loads);
      source.kind = surfaces ? ForceKind::normal : ForceKind::contact;
      source.between = contact.between;
      source.name = contact.name;
      source.bearer = row.multiplier;
    } else if (row.kind == RowKind::friction) {
      const Friction& friction = model_.frictions[row.owner];
      source.kind = ForceKind::friction;
      source.name = friction.name;
      source.amount += friction.load() * friction.drag()[row.multiplier == friction.multipliers[0] ? 0 : 1];
      source.mark = friction.multipliers[0];
      source.formula = friction.given;
      if (friction.ofCollision) {
        source.bearer = friction.bearers[0];
        source.between = std::ranges::find(model_.contacts, friction.name, &Contact::name)->between;
      }
    } else {
      const Constraint& constraint = model_.constraints[row.owner];
      source.name = constraint.name.empty() ? model_.graph->symbolOf(row.multiplier).name : constraint.name;
    }
    sources_.push_back(std::move(source));
  }

  const Cast& cast_;
  const Model& model_;
  const TrialStates& trials_;
  std::vector<ForceSource> sources_;
};

}  // namespace

const char* nameOf(ForceKind kind) { return kKindWords.at(static_cast<std::size_t>(kind)).name; }

std::string labelOf(ForceKind kind, const std::string& name) {
  const std::string label = kKindWords.at(static_cast<std::size_t>(kind)).label;
  return name.empty() ? label : label + " (" + name + ")";
}

std::vector<Expr> ForceSource::dense(const Model& model) const {
  std::vector<Expr> parts(model.coordinates.size(), model.constant(0));
  for (const auto& [coordinate, value] : direction) parts[coordinate] = value;
  return parts;
}

std::vector<ForceSource> sourcesOf(const Cast& cast, const TrialStates& trials) {
  return cast.model.hasFunction ? SourceLister(cast, trials).run() : std::vector<ForceSource>{};
}

}  // namespace la::forces
