// Each guess is a change to one place in the equation, and counts only if the changed equation holds at every
// point. So the form in which the equation was written does not matter.
//
// If the residual S is linear in a term, the factor that this term needs at a point is f = S(0)/(S(0) -
// S(1)). A slip gives an f that is a number times one or two of the model's parts, which shows in log|f|.

#include "analysis/check/faults.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include "expr/calculus.hpp"
#include "expr/operators.hpp"
#include "expr/text.hpp"

namespace la::check {
namespace {

constexpr std::size_t kMostPlaces = 80;
constexpr std::size_t kMostTerms = 20;  // fewer than there are points
constexpr std::size_t kMostFaults = 3;  // any more would only spell out the answer
constexpr std::size_t kMostAtoms = 48;
constexpr double kLongestTerm = 80;  // in symbols and operations
constexpr double kLongestAtom = 16;
constexpr double kGuessShare = 1e-6;  // a guess need only be this near, as it is then checked
constexpr int kLargestDenominator = 24;
constexpr std::size_t kWitnesses = 3;
constexpr std::array kExponents{1.0, -1.0, 2.0, -2.0};

bool isWave(Expr node) { return node->op == Op::sin || node->op == Op::cos; }

// Without its sign.
Expr termAt(const Place& place) {
  const auto [node, operand] = place;
  if (node->op != Op::sum) return node;
  if (operand == node->operands.size()) return node.graph().constant(std::abs(node->value));
  return std::abs(node->operands[operand].weight) * node.operand(operand);
}

double weightAt(const Place& place) {
  const auto [node, operand] = place;
  if (node->op != Op::sum) return 1;
  return std::abs(operand == node->operands.size() ? node->value : node->operands[operand].weight);
}

// The outermost first, and those with no acceleration before the rest.
std::vector<Place> placesIn(Expr residual) {
  std::vector<Place> places;
  const std::vector<Expr> nodes = reachable(residual);
  for (const Expr node : std::views::reverse(nodes)) {
    const std::size_t terms = node->operands.size() + (node->value != 0 ? 1 : 0);
    const std::size_t count =
        node->op == Op::sum ? terms : static_cast<std::size_t>(isWave(node) || node->op == Op::exp);
    for (std::size_t i = 0; i < count && places.size() < kMostPlaces; ++i) {
      if (writtenSize(termAt({node, i})) <= kLongestTerm) places.push_back({node, i});
    }
  }
  std::ranges::stable_partition(places,
                                [](const Place& place) { return !termAt(place).uses(role::kUnknown); });
  return places;
}

// The nearest simple fraction, if one is near.
std::optional<double> simpleFraction(double value) {
  for (int below = 1; below <= kLargestDenominator; ++below) {
    const double near = std::round(value * below) / below;
    if (std::abs(near - value) <= kGuessShare * std::abs(value)) return near;
  }
  return {};
}

// What a slip may have put in or left out.
std::vector<Expr> atomsIn(Expr residual, const Evidence& evidence) {
  std::vector<Expr> roots{residual};
  roots.insert(roots.end(), evidence.truths.begin(), evidence.truths.end());
  std::vector<Expr> atoms;
  const auto add = [&](Expr atom) {
    if (atoms.size() < kMostAtoms && std::ranges::count(atoms, atom) == 0) atoms.push_back(atom);
  };
  for (const Expr node : reachable(roots)) {
    if (atoms.size() == kMostAtoms) break;
    if (node.isConstant() || node->op == Op::product || node.uses(role::kUnknown | role::kDiscrete)) continue;
    if ((node->op == Op::sum && node->operands.size() == 1 && node->value == 0) ||
        writtenSize(node) > kLongestAtom)
      continue;
    if (node->op == Op::sum && node.uses(role::kVelocity)) continue;
    add(node);
    if (isWave(node)) add(node->op == Op::sin ? cos(node.operand()) : sin(node.operand()));
  }
  return atoms;
}

std::vector<Expr> signedTermsOf(Expr sum) {
  if (sum->op != Op::sum) return {sum};
  std::vector<Expr> terms;
  terms.reserve(sum->operands.size() + 1);
  for (const auto [term, weight] : sum->operands) terms.push_back(weight * term);
  if (sum->value != 0) terms.push_back(sum.graph().constant(sum->value));
  return terms;
}

// Those terms, and then the parts of any that has a bracket: a (b + c) gives a b and a c.
std::vector<Expr> termsAndPartsOf(Expr sum) {
  std::vector<Expr> terms = signedTermsOf(sum);
  for (const auto [term, weight] : sum->operands) {
    for (const auto [factor, exponent] : term->operands) {
      if (term->op != Op::product || factor->op != Op::sum || exponent != 1) continue;
      for (const Expr part : signedTermsOf(factor)) terms.push_back(weight * (term / factor) * part);
    }
  }
  return terms;
}

Expr unsignedTerm(Expr term) {
  const bool negative = term->op == Op::sum ? term->operands[0].weight < 0 : term->value < 0;
  return negative ? -term : term;
}

// The numbers c for which `formulas`[0] is nearest to the sum of c times each of the others.
Vector bestMultiples(const std::vector<Expr>& formulas, const std::vector<SizedPoint>& points) {
  Tape tape(formulas);
  Matrix terms(0, formulas.size() - 1);
  Vector wanted;
  for (const SizedPoint& point : points) {
    tape.evaluate(point);
    Vector row(terms.columns);
    for (std::size_t j = 0; j < row.size(); ++j) row[j] = tape[j + 1].value;
    const double size = largestMagnitude(row);
    if (!allFinite(row) || !tape[0].exists() || size == 0) continue;
    for (double& value : row) value /= size;
    terms.appendRow(row);
    wanted.push_back(tape[0].value / size);
  }
  return terms.rows > terms.columns ? leastSquares(terms, wanted, kGuessShare * kGuessShare) : Vector{};
}

// For several slips at once: S, scaled to have the true coefficient of one unknown, as multiples of R's
// terms.
std::vector<Fault> differingTerms(Expr scaled, const std::vector<Expr>& terms,
                                  const std::vector<SizedPoint>& points) {
  std::vector<Expr> formulas{scaled};
  formulas.insert(formulas.end(), terms.begin(), terms.end());
  const Vector multiples = bestMultiples(formulas, points);
  std::vector<Fault> faults;
  Expr rest = scaled;
  for (std::size_t j = 0; j < multiples.size(); ++j) {
    const double multiple =
        std::abs(multiples[j]) < kGuessShare ? 0 : simpleFraction(multiples[j]).value_or(1);
    const Expr term = unsignedTerm(terms[j]);
    rest -= multiple * terms[j];
    if (writtenSize(term) > kLongestTerm && multiple != 1) return {};
    if (multiple == 0) faults.push_back({Fault::Kind::missing, term});
    if (multiple < 0) faults.push_back({Fault::Kind::sign, -multiple * term});
    if (multiple != 0 && std::abs(multiple) != 1)
      faults.push_back({Fault::Kind::factor, std::abs(multiple) * term, term});
  }
  Tape tape({rest});
  const auto holdsAt = [&](const SizedPoint& point) {
    return tape.at(point).vanishes() || !tape[0].exists();
  };
  return std::ranges::all_of(points, holdsAt) ? faults : std::vector<Fault>{};
}

class FaultFinder {
 public:
  FaultFinder(Expr residual, const Evidence& evidence)
      : residual_(residual),
        evidence_(evidence),
        tape_({residual}),
        places_(placesIn(residual)),
        atoms_(atomsIn(residual, evidence)) {}

  std::optional<Fault> find() {
    for (const double factor : {-1.0, 0.0}) {
      for (const Place& place : places_) {
        if (place.node->op == Op::sum && mends(place, constant(factor)))
          return Fault{
              factor < 0 ? Fault::Kind::sign : Fault::Kind::extra, termAt(place), {}, bracketOf(place)};
      }
    }
    if (const std::optional<Fault> fault = wrongFactor(0)) return fault;
    if (const std::optional<Fault> fault = missingTerm()) return fault;
    for (const int parts : {1, 2}) {
      if (const std::optional<Fault> fault = wrongFactor(parts)) return fault;
    }
    return {};
  }

 private:
  // The factor that a place needs at one point, and the atoms there.
  struct Witness {
    const SizedPoint* point = nullptr;
    double clarity = 0;
    double factor = 0;
    Vector logarithms = {};
  };

  [[nodiscard]] Expr constant(double value) const { return residual_.graph().constant(value); }

  // A whole side that is in brackets holds an unknown, and needs no mention.
  [[nodiscard]] Expr bracketOf(const Place& place) const {
    const bool inner = place.node != residual_ && !place.node.uses(role::kUnknown) &&
                       writtenSize(place.node) <= kLongestAtom;
    return inner && (place.node->operands.size() > 1 || place.node->value != 0) ? place.node : Expr{};
  }

  // The change must leave an equation, and not 0 = 0.
  bool mends(const Place& place, Expr factor) {
    const auto holdsAt = [&](const SizedPoint& point) {
      const Sized changed = tape_.at(point, place, evaluate(factor, point.values));
      return changed.vanishes() || !tape_.at(point).exists();
    };
    return std::ranges::all_of(evidence_.onMotion, holdsAt) &&
           !std::ranges::all_of(evidence_.anywhere, holdsAt);
  }

  // The points at which the term stands out most.
  std::vector<Witness> witnessesOf(const Place& place) {
    std::vector<Witness> witnesses;
    for (const SizedPoint& point : evidence_.onMotion) {
      const Sized with = tape_.at(point);
      const double without = tape_.at(point, place, 0).value;
      const Witness witness{&point, std::abs(without - with.value) / with.size,
                            without / (without - with.value)};
      if (std::isfinite(witness.factor) && witness.clarity > 0) witnesses.push_back(witness);
    }
    std::ranges::stable_sort(witnesses, std::greater{}, &Witness::clarity);
    if (witnesses.size() < kWitnesses) return {};
    witnesses.resize(kWitnesses);
    Tape atoms(atoms_);
    for (Witness& witness : witnesses) {
      atoms.evaluate(*witness.point);
      witness.logarithms.resize(atoms_.size());
      for (std::size_t i = 0; i < atoms_.size(); ++i)
        witness.logarithms[i] = std::log(std::abs(atoms[i].value));
    }
    return witnesses;
  }

  struct Power {
    std::size_t atom = 0;
    double exponent = 0;
  };

  std::optional<Fault> tryFactor(const Place& place, Expr factor) {
    if (!mends(place, factor)) return {};
    const Expr term = termAt(place);
    if (place.node->op != Op::sum)
      return Fault{Fault::Kind::factor, term, term.graph().apply(term->op, factor * term.operand())};
    const bool swaps = std::ranges::count_if(reachable(factor), isWave) == 2;
    return Fault{swaps ? Fault::Kind::function : Fault::Kind::factor, term, term * factor, bracketOf(place)};
  }

  std::optional<Fault> tryPowers(const Place& place, const std::vector<Witness>& witnesses,
                                 std::initializer_list<Power> powers) {
    const auto rest = [&](const Witness& witness) {
      double logarithm = std::log(std::abs(witness.factor));
      for (const auto [atom, exponent] : powers) logarithm -= exponent * witness.logarithms[atom];
      return logarithm;
    };
    const double first = rest(witnesses[0]);
    const auto agrees = [&](const Witness& witness) {
      return std::abs(rest(witness) - first) <= kGuessShare;
    };
    if (!std::ranges::all_of(witnesses | std::views::drop(1), agrees)) return {};
    Expr shape = constant(1);
    for (const auto [atom, exponent] : powers) shape = shape * pow(atoms_[atom], exponent);
    const double number = witnesses[0].factor / evaluate(shape, witnesses[0].point->values);
    if (!std::isfinite(number)) return {};
    const std::optional<double> coefficient = simpleFraction(number * weightAt(place));
    const double simple =
        coefficient ? *coefficient / weightAt(place) : simpleFraction(number).value_or(number);
    const std::optional<Fault> fault = tryFactor(place, simple * shape);
    return fault || simple == number ? fault : tryFactor(place, number * shape);
  }

  std::optional<Fault> tryPairs(const Place& place, const std::vector<Witness>& witnesses,
                                const Power& first) {
    for (std::size_t second = 0; second < first.atom; ++second) {
      for (const double exponent : kExponents) {
        if (const std::optional<Fault> fault = tryPowers(place, witnesses, {first, {second, exponent}}))
          return fault;
      }
    }
    return {};
  }

  // Where the residual need not be linear, as inside a sine.
  std::optional<Fault> tryUsualFactors(const Place& place) {
    std::vector<Expr> factors{constant(2), constant(0.5)};
    for (const Expr atom : atoms_) {
      if (atom->op == Op::symbol && atom.uses(role::kParameter))
        factors.insert(factors.end(), {atom, 1 / atom});
    }
    for (const Expr factor : factors) {
      if (const std::optional<Fault> fault = tryFactor(place, factor)) return fault;
    }
    return {};
  }

  std::optional<Fault> wrongFactorAt(const Place& place, int parts) {
    if (const std::optional<Fault> fault = parts == 1 ? tryUsualFactors(place) : std::nullopt) return fault;
    const std::vector<Witness> witnesses =
        place.node->op == Op::sum ? witnessesOf(place) : std::vector<Witness>{};
    if (witnesses.empty()) return {};
    if (parts == 0) return tryPowers(place, witnesses, {});
    for (std::size_t atom = 0; atom < atoms_.size(); ++atom) {
      for (const double exponent : kExponents) {
        const Power power{atom, exponent};
        if (const std::optional<Fault> fault =
                parts == 1 ? tryPowers(place, witnesses, {power}) : tryPairs(place, witnesses, power))
          return fault;
      }
    }
    return {};
  }

  // A number times so many atoms.
  std::optional<Fault> wrongFactor(int parts) {
    for (const Place& place : places_) {
      if (const std::optional<Fault> fault = wrongFactorAt(place, parts)) return fault;
    }
    return {};
  }

  // If S = k (R - term), then k is the ratio of their slopes in any unknown that is not in the term.
  [[nodiscard]] std::optional<Fault> missingFrom(Expr truth, Expr unknown) const {
    if (truth->op != Op::sum || !dependsOn(truth, unknown)) return {};
    const Expr own = derivative(residual_, unknown);
    const Expr theirs = derivative(truth, unknown);
    if (own.is(0) || theirs.is(0)) return {};
    const std::vector<Expr> terms = termsAndPartsOf(truth);
    for (const Expr term : terms | std::views::take(kMostPlaces)) {
      if (writtenSize(term) > kLongestTerm) continue;
      Tape mended({residual_ * theirs + own * term});
      const auto holdsAt = [&](const SizedPoint& point) {
        return mended.at(point).vanishes() || !mended[0].exists();
      };
      if (std::ranges::all_of(evidence_.onMotion, holdsAt))
        return Fault{Fault::Kind::missing, unsignedTerm(term)};
    }
    return {};
  }

  [[nodiscard]] std::optional<Fault> missingTerm() const {
    for (const Expr unknown : evidence_.unknowns) {
      if (!dependsOn(residual_, unknown)) continue;
      for (const Expr truth : evidence_.truths) {
        if (const std::optional<Fault> fault = missingFrom(truth, unknown)) return fault;
      }
    }
    return {};
  }

  Expr residual_;
  const Evidence& evidence_;
  Tape tape_;
  std::vector<Place> places_;
  std::vector<Expr> atoms_;
};

}  // namespace

std::vector<Fault> findFaults(Expr residual, const Evidence& evidence) {
  if (const std::optional<Fault> fault = FaultFinder(residual, evidence).find()) return {*fault};
  std::vector<Fault> fewest;
  for (const Expr truth : evidence.truths) {
    const std::vector<Expr> terms = signedTermsOf(truth);
    for (const Expr unknown : evidence.unknowns) {
      if (terms.size() > kMostTerms || !dependsOn(residual, unknown) || !dependsOn(truth, unknown)) continue;
      const Expr own = derivative(residual, unknown);
      if (own.is(0)) continue;
      std::vector<Fault> faults =
          differingTerms(residual * derivative(truth, unknown) / own, terms, evidence.anywhere);
      if (!faults.empty() && (fewest.empty() || faults.size() < fewest.size())) fewest = std::move(faults);
    }
  }
  return fewest.size() <= kMostFaults ? fewest : std::vector<Fault>{};
}

}  // namespace la::check
