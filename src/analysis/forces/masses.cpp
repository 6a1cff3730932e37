// The kinetic energy is cut into shares, one for each parameter that it is linear in, and one for the rest. A
// share's momenta are then compared with those that a unit mass would have at each body. Where the same
// momenta fit several bodies, as in Atwood's machine, the potential decides: a mass belongs to the body whose
// height it weighs.

#include <algorithm>
#include <cmath>

#include "analysis/forces/cast.hpp"
#include "expr/calculus.hpp"
#include "expr/operators.hpp"
#include "language/units.hpp"

namespace la::forces {
namespace {

struct Share {
  Expr symbol;  // the constant 1 for the rest
  std::vector<Expr> momenta;
};

struct Weight {
  std::vector<Expr> terms;
  ScaledFormula gravity;
  bool named = false;  // the gravity is one parameter
  bool plain = false;  // or a plain number
};

// That a body's mass holds `amount` times a share's symbol.
struct Claim {
  std::size_t actor;
  Expr symbol;
  double amount = 1;
  double actual = 1;
  bool weighed = false;  // the potential agrees
  std::optional<Weight> weight = {};

  [[nodiscard]] bool isWhole() const { return agree(amount, 1); }
};

class MassFinder {
 public:
  MassFinder(Cast& cast, const TrialStates& trials) : cast_(cast), model_(cast.model), trials_(trials) {}

  void run() {
    for (std::size_t i = 0; i < cast_.actors.size(); ++i) {
      if (cast_.actors[i].rigid == nullptr) candidates_.push_back(i);
    }
    if (!candidates_.empty()) momenta_ = cast_.typedMomenta();
    model_.formalism == Formalism::hamiltonian ? claimByMomenta() : claimByShares();
    for (const std::size_t i : candidates_) settle(i);
    dropPresumedMasses();
    for (const std::size_t i : candidates_) weighLevelBody(cast_.actors[i]);
    for (const Expr term : terms_) {
      (std::ranges::count(weighing_, term) > 0 ? cast_.weightTerms : cast_.otherTerms).push_back(term);
    }
  }

 private:
  void claimByShares() {
    const std::vector<Share> shares = candidates_.empty() ? std::vector<Share>{} : cutShares();
    terms_ = termsOf(-atZero({&cast_.typed, 1}, model_.velocities())[0], cast_.massSymbols);
    for (const Share& share : shares) {
      std::vector<Claim> found = fitTogether(share);
      if (found.empty()) found = fitSingly(share);
      claims_.insert(claims_.end(), found.begin(), found.end());
    }
  }

  // A Hamiltonian is not linear in its masses. So all are fitted at once, and each must prove to be a
  // parameter, or 1.
  void claimByMomenta() {
    const Expr one = model_.constant(1);
    const Vector amounts =
        candidates_.empty() ? Vector{} : amountsOf({one, momenta_}, Values::generic).value_or(Vector{});
    std::vector<Expr> symbols{one};
    for (const Parameter& parameter : model_.parameters) symbols.push_back(parameter.symbol);
    std::vector<std::vector<Claim>> shares;
    for (const Expr symbol : symbols) {
      std::vector<Claim> claims;
      for (std::size_t i = 0; i < amounts.size(); ++i) {
        const std::span<const Expr> place = cast_.actors[candidates_[i]].position.parts();
        const bool driven =
            std::ranges::any_of(place, [](Expr part) { return part.uses(role::kTime | role::kState); });
        if (!driven && agree(amounts[i], trials_.parameter(symbol)))
          claims.push_back({candidates_[i], symbol});
      }
      if (!claims.empty() && symbol != one) cast_.massSymbols.push_back(symbol);
      shares.push_back(std::move(claims));
    }
    terms_ = termsOf(model_.potential(), cast_.massSymbols);
    for (std::vector<Claim>& claims : shares) {
      weigh(claims);
      claims_.insert(claims_.end(), claims.begin(), claims.end());
    }
  }

  std::vector<Share> cutShares() {
    std::vector<Share> shares;
    std::vector<Expr> rest = momenta_;
    const auto moving = [](Expr part) { return part.uses(role::kVelocity); };
    for (const Parameter& parameter : model_.parameters) {
      const Expr symbol = parameter.symbol;
      const auto holds = [&](Expr part) { return dependsOn(part, symbol); };
      const auto places = [&](const CastMember& actor) {
        return std::ranges::any_of(actor.position.parts(), holds);
      };
      if (std::ranges::none_of(rest, holds) || std::ranges::any_of(cast_.actors, places)) continue;
      const Replacement unit{symbol, model_.constant(1)};
      std::vector<Expr> slopes = directionalDerivatives(rest, {&unit, 1});
      if (std::ranges::any_of(slopes, holds) || std::ranges::none_of(slopes, moving)) continue;
      shares.push_back({symbol, std::move(slopes)});
      cast_.massSymbols.push_back(symbol);
      rest = atZero(rest, {&symbol, 1});
    }
    if (std::ranges::any_of(rest, moving)) shares.push_back({model_.constant(1), rest});
    return shares;
  }

  [[nodiscard]] Vector unitMomenta(std::size_t actor, Values values) const {
    const Tuple velocity = cast_.actors[actor].velocity();
    return trials_.weighed(movingMomenta(model_, dot(velocity, velocity) / 2), values);
  }

  [[nodiscard]] Expr heightOf(std::size_t actor) const { return cast_.actors[actor].position[cast_.up()]; }

  // The one set of masses that gives a share's momenta along all that moves a body.
  [[nodiscard]] std::optional<Vector> amountsOf(const Share& share, Values values) const {
    Vector wanted = trials_.weighed(share.momenta, values);
    Matrix units(0, wanted.size());
    std::vector<bool> moves(share.momenta.size());
    for (const std::size_t i : candidates_) {
      units.appendRow(unitMomenta(i, values));
      for (const std::size_t j : cast_.actors[i].movers) moves[j] = true;
    }
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      if (!moves[i % moves.size()]) wanted[i] = 0;
    }
    if (!allFinite(units.values) || !allFinite(wanted)) return {};
    const Vector factors = normalizeRows(units);
    const Matrix columns = transposed(units);
    if (rankOf(columns, kSameShare) < candidates_.size()) return {};
    Vector amounts = leastSquares(columns, wanted, kSameShare);
    if (!agree(columns * amounts, wanted)) return {};
    for (std::size_t i = 0; i < amounts.size(); ++i)
      amounts[i] = std::abs(amounts[i]) <= kSameShare * norm(wanted) ? 0 : amounts[i] * factors[i];
    return std::ranges::min(amounts) < 0 ? std::nullopt : std::optional(amounts);
  }

  [[nodiscard]] std::vector<Claim> fitTogether(const Share& share) const {
    const std::optional<Vector> amounts = amountsOf(share, Values::generic);
    if (!amounts) return {};
    std::vector<Claim> claims;
    const std::optional<Vector> actual = amountsOf(share, Values::actual);
    for (std::size_t i = 0; i < candidates_.size(); ++i) {
      if ((*amounts)[i] == 0) continue;
      const bool whole = agree((*amounts)[i], 1);
      if (!whole && !actual) return {};
      claims.push_back({candidates_[i], share.symbol, (*amounts)[i], whole ? 1 : (*actual)[i]});
    }
    weigh(claims);
    if (std::ranges::all_of(claims, &Claim::isWhole) || (claims[0].weight && claims[0].weight->named))
      return claims;
    // What rolls has more inertia than mass.
    std::vector<Claim> rolling{{claims[0].actor, share.symbol}};
    weigh(rolling);
    if (claims.size() == 1 && claims[0].amount > 1 && rolling[0].weight && rolling[0].weight->named)
      return rolling;
    const auto doubtful = [&](const Claim& claim) {
      return !cast_.actors[claim.actor].slides ||
             (claim.weight ? !claim.weight->plain : isLifted(claim.actor));
    };
    if (std::ranges::any_of(claims, doubtful)) return {};
    for (Claim& claim : claims) claim.weighed = false;
    return claims;
  }

  // Whether some term is in proportion to a body's height.
  [[nodiscard]] bool isLifted(std::size_t actor) const {
    const Vector height = trials_.slopes(heightOf(actor));
    return std::ranges::any_of(
        terms_, [&](Expr term) { return proportion(trials_.slopes(term), height).value_or(0) != 0; });
  }

  // A body is the centre of mass of a share if the two have the same momentum along every way that it can
  // move. The share may then hold its turning too. A weight vouches for the vertical.
  [[nodiscard]] bool isCentreOf(const Vector& momenta, const Claim& claim) const {
    const CastMember& actor = cast_.actors[claim.actor];
    const Vector own = unitMomenta(claim.actor, Values::generic);
    const std::size_t n = model_.coordinates.size();
    Matrix all(0, 3);
    Matrix matched(0, 3);
    for (const std::size_t j : actor.movers) {
      const Replacement along{model_.coordinates[j].position, model_.constant(1)};
      const Matrix tangent = trials_.of(directionalDerivatives(actor.position.parts(), {&along, 1}));
      bool same = true;
      for (std::size_t i = j; i < own.size(); i += n) same = same && agree(claim.amount * own[i], momenta[i]);
      all.appendRow(tangent.row(0));
      if (same) matched.appendRow(tangent.row(0));
    }
    if (matched.rows == 0 || !allFinite(all.values)) return false;
    if (claim.weight && claim.weight->named) {
      const Matrix axes = Matrix::identity(3);
      for (Matrix* rows : {&all, &matched}) rows->appendRow(axes.row(cast_.up()));
    }
    normalizeRows(all);
    normalizeRows(matched);
    return rankOf(matched, kSameShare) == rankOf(all, kSameShare);
  }

  // The share's symbol itself, or the multiple of it that a coordinate's momentum suggests and the weight
  // confirms.
  [[nodiscard]] std::optional<Claim> claimAlone(const Share& share, const Vector& momenta,
                                                std::size_t index) const {
    std::vector<Claim> alone{{index, share.symbol}};
    weigh(alone);
    if (isCentreOf(momenta, alone[0])) return alone[0];
    const std::size_t j = cast_.actors[index].movers.front();
    const double amount = momenta[j] / unitMomenta(index, Values::generic)[j];
    const double actual =
        trials_.weighed(share.momenta, Values::actual)[j] / unitMomenta(index, Values::actual)[j];
    if (!(amount > 0 && std::isfinite(amount + actual))) return {};
    alone = {{index, share.symbol, amount, actual}};
    weigh(alone);
    const bool confirmed = alone[0].weight && alone[0].weight->named && isCentreOf(momenta, alone[0]);
    return confirmed ? std::optional(alone[0]) : std::nullopt;
  }

  [[nodiscard]] std::vector<Claim> fitSingly(const Share& share) const {
    const Vector momenta = trials_.weighed(share.momenta);
    std::vector<Claim> fitting;
    for (const std::size_t i : candidates_) {
      if (const auto claim = claimAlone(share, momenta, i)) fitting.push_back(*claim);
    }
    const auto merit = [](const Claim& claim) {
      return claim.weight && claim.weight->named ? 2 : claim.weighed ? 1 : 0;
    };
    std::vector<Claim> claims;
    for (const Claim& claim : fitting) {
      const std::vector<std::size_t>& own = cast_.actors[claim.actor].movers;
      const auto rivals = [&](const Claim& other) {
        return other.actor != claim.actor && merit(other) >= merit(claim) &&
               std::ranges::find_first_of(own, cast_.actors[other.actor].movers) != own.end();
      };
      if (std::ranges::none_of(fitting, rivals)) claims.push_back(claim);
    }
    weigh(claims);
    return claims;
  }

  [[nodiscard]] Vector liftOf(const std::vector<Claim>& claims, Values values) const {
    Vector lift(trials_.size() * model_.coordinates.size());
    for (const Claim& claim : claims) {
      const double amount = values == Values::generic ? claim.amount : claim.actual;
      addScaled(lift, amount * trials_.parameter(claim.symbol, values),
                trials_.slopes(heightOf(claim.actor), values));
    }
    return lift;
  }

  [[nodiscard]] std::optional<Weight> weightIn(std::vector<Expr> terms, const std::vector<Claim>& claims,
                                               const Vector& lift) const {
    const Expr total = sumOf(model_, terms);
    const double gravity = proportion(trials_.slopes(total), lift).value_or(0);
    if (!(gravity > 0)) return {};
    for (const Parameter& parameter : model_.parameters) {
      if (agree(gravity, trials_.parameter(parameter.symbol)))
        return Weight{std::move(terms), {parameter.symbol}, true};
    }
    const double actual =
        proportion(trials_.slopes(total, Values::actual), liftOf(claims, Values::actual)).value_or(0);
    return Weight{std::move(terms), {model_.constant(1), actual}, false, agree(actual, gravity)};
  }

  // Looks for the weight of one share's claims: among its terms, those with one parameter in common, or all.
  void weigh(std::vector<Claim>& claims) const {
    if (claims.empty()) return;
    const Expr symbol = claims[0].symbol;
    std::vector<Expr> own = terms_;
    std::erase_if(own, [&](Expr term) {
      return symbol.isConstant() ? dependsOnAny(term, cast_.massSymbols) : !dependsOn(term, symbol);
    });
    const Vector lift = liftOf(claims, Values::generic);
    std::optional<Weight> best = weightIn(own, claims, lift);
    for (const Parameter& parameter : model_.parameters) {
      std::vector<Expr> some = own;
      std::erase_if(some, [&](Expr term) { return !dependsOn(term, parameter.symbol); });
      if (some.empty() || some.size() == own.size() || (best && best->named)) continue;
      std::optional<Weight> found = weightIn(std::move(some), claims, lift);
      if (found && (!best || found->named)) best = std::move(found);
    }
    const bool idle = norm(lift) == 0 && norm(trials_.slopes(sumOf(model_, own))) == 0;
    for (Claim& claim : claims) {
      claim.weight = best;
      claim.weighed = best || idle;
    }
  }

  // A rotor that is drawn with a radius of 1 has the momenta of a mass I.
  [[nodiscard]] bool mayBeMass(Expr symbol) const {
    const auto parameter = std::ranges::find(model_.parameters, symbol, &Parameter::symbol);
    const auto unit =
        parameter == model_.parameters.end() ? std::nullopt : readUnit(parameter->quantity.unit);
    return !unit || sameDimension(*unit, {}) || sameDimension(*unit, {1, {1}});
  }

  // Of the claims on a body, a plain m v²/2 goes before I v²/(2 R²), and one that is weighed before one that
  // is not.
  void settle(std::size_t index) {
    std::vector<Claim> own = claims_;
    std::erase_if(own, [&](const Claim& claim) {
      return claim.actor != index || (claim.isWhole() && !mayBeMass(claim.symbol));
    });
    if (std::ranges::any_of(own, &Claim::weighed))
      std::erase_if(own, [](const Claim& claim) { return !claim.weighed; });
    if (std::ranges::any_of(own, &Claim::isWhole))
      std::erase_if(own, [](const Claim& claim) { return !claim.isWhole(); });
    if (own.empty()) return;
    CastMember& actor = cast_.actors[index];
    const auto driven = [](Expr part) { return part.uses(role::kTime | role::kState); };
    if (!own[0].isWhole() && (own.size() > 1 || std::ranges::any_of(actor.position.parts(), driven))) return;
    // Inertia that changes with time, though nothing carries the body along, may be a mass that does.
    const auto carried = [&](const CastMember& other) {
      return std::ranges::any_of(other.position.parts(), driven);
    };
    if (std::ranges::any_of(actor.movers, [&](std::size_t j) { return driven(momenta_[j]); }) &&
        std::ranges::none_of(cast_.actors, carried))
      return;
    actor.mass = {model_.constant(0), own[0].actual};
    for (const Claim& claim : own) actor.mass.formula += claim.symbol;
    actor.presumed = !own[0].isWhole() && !own[0].weighed;
    const auto alike = [&](const Claim& claim) {
      return claim.weight && claim.weight->gravity.formula == own[0].weight->gravity.formula &&
             agree(claim.weight->gravity.factor, own[0].weight->gravity.factor);
    };
    if (!own[0].weight || !std::ranges::all_of(own, alike)) return;
    setGravity(actor, own[0].weight->gravity);
    if (own[0].weight->named) common_ = own[0].weight->gravity;
    for (const Claim& claim : own)
      weighing_.insert(weighing_.end(), claim.weight->terms.begin(), claim.weight->terms.end());
  }

  // A mass that nothing confirms is believed only if no other inertia moves with it.
  void dropPresumedMasses() {
    if (std::ranges::none_of(cast_.actors, &CastMember::presumed)) return;
    const std::vector<bool> explained = explainedCoordinates(cast_, trials_);
    const auto doubtful = [&](const CastMember& actor) {
      return actor.presumed &&
             std::ranges::any_of(actor.movers, [&](std::size_t j) { return !explained[j]; });
    };
    for (CastMember& actor : cast_.actors) {
      if (doubtful(actor) && !actor.gravity.isKnown()) actor.mass = {};
    }
  }

  void setGravity(CastMember& actor, const ScaledFormula& gravity) const {
    for (std::size_t axis = 0; axis < 3; ++axis)
      actor.gravity.append(axis == cast_.up() ? -gravity.formula : model_.constant(0));
    actor.gravityFactor = gravity.factor;
  }

  // A body that keeps its height has no term for its weight. Another body's gravity is its own too, and so is
  // the g of a friction whose load is m g.
  void weighLevelBody(CastMember& actor) const {
    const Expr height = actor.position[cast_.up()];
    if (!actor.mass.formula || actor.gravity.isKnown() || norm(trials_.slopes(height)) != 0) return;
    if (common_.formula) return setGravity(actor, common_);
    for (const Friction& friction : model_.frictions) {
      const Expr gravity = friction.given / actor.mass.formula;
      if (gravity->op == Op::symbol && gravity.uses(role::kParameter) && !actor.mass.formula.isConstant() &&
          actor.mass.factor == 1)
        return setGravity(actor, {gravity});
    }
  }

  Cast& cast_;
  const Model& model_;
  const TrialStates& trials_;
  std::vector<std::size_t> candidates_;
  std::vector<Expr> momenta_;
  std::vector<Expr> terms_;
  std::vector<Claim> claims_;
  std::vector<Expr> weighing_;
  ScaledFormula common_;
};

}  // namespace

void findMasses(Cast& cast, const TrialStates& trials) { MassFinder(cast, trials).run(); }

}  // namespace la::forces
