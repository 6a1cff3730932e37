// A bead's slip may be typed as its whole velocity. The part across its wire is then the wire's constraint
// over again, and friction must not take a share of that force. So this finds each direction n for which
// n·slip is 0, or is the rate of a row. The formulas are built from a few columns of the slip's gradient, and
// which of them hold is judged at one arbitrary state.

#include "mechanics/slip_space.hpp"

#include <algorithm>
#include <cmath>

#include "expr/calculus.hpp"
#include "expr/error.hpp"
#include "expr/operators.hpp"
#include "linear/matrix.hpp"
#include "mechanics/equations.hpp"
#include "mechanics/model.hpp"

namespace la {
namespace {

Tuple unitAlong(const Tuple& a) { return scaled(a, 1 / sqrt(dot(a, a))); }

class SlipSurvey {
 public:
  SlipSurvey(const Model& model, const Tuple& slip)
      : velocities_(model.velocities()), slip_(slip), at_(*model.graph) {
    for (std::size_t i = 0; i < at_.size(); ++i) at_.data()[i] = 0.6 + 0.3 * scattered(i);
    columns_.resize(velocities_.size());
    for (const Expr part : slip.parts()) {
      const std::vector<Expr> slopes = gradient(part, velocities_);
      for (std::size_t j = 0; j < slopes.size(); ++j) columns_[j].append(slopes[j]);
    }
    // A column that never changes never vanishes.
    for (const bool steady : {true, false}) {
      for (std::size_t j = 0; j < columns_.size(); ++j) {
        const Expr size = dot(columns_[j], columns_[j]);
        if (!size.is(0) && steady != size.uses(role::kVarying) && addIfIndependent(basis_, columns_[j]))
          chosen_.push_back(j);
      }
    }
  }

  SlipSpace within(const std::vector<Expr>& rates) {
    std::vector<Tuple> normals;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const auto one = [&](std::size_t i) { return slip_[0].graph().constant(i == axis ? 1 : 0); };
      if (slip_[axis].is(0)) normals.emplace_back(one(0), one(1), one(2));
    }
    std::vector<Tuple> spanned = basis_;
    const bool inSpan = !addIfIndependent(spanned, slip_);
    if (basis_.size() == 1 && inSpan) return {unitAlong(basis_[0]), {}};
    if (basis_.size() == 2 && inSpan && normals.empty()) normals.push_back(cross(basis_[0], basis_[1]));
    if (basis_.size() + normals.size() == 3) {
      basis_.insert(basis_.end(), normals.begin(), normals.end());
      for (const Expr rate : rates) {
        const Tuple normal = normals.size() < 2 ? normalFor(rate) : Tuple();
        if (normal.isKnown()) addIfIndependent(normals, normal);
      }
    }
    if (normals.empty()) {
      throw ScenarioError(
          "",
          "friction acts along a line or in a plane, but this slip can point anywhere in space: "
          "give its two components along the surface");
    }
    return normals.size() == 1 ? SlipSpace{{}, unitAlong(normals[0])}
                               : SlipSpace{unitAlong(cross(normals[0], normals[1])), {}};
  }

 private:
  [[nodiscard]] Vector valueOf(const Tuple& a) const {
    return {evaluate(a[0], at_), evaluate(a[1], at_), evaluate(a[2], at_)};
  }

  bool addIfIndependent(std::vector<Tuple>& vectors, const Tuple& added) const {
    Matrix rows(0, 3);
    for (const Tuple& vector : vectors) rows.appendRow(valueOf(vector));
    rows.appendRow(valueOf(added));
    normalizeRows(rows);
    if (allFinite(rows.values) ? rankOf(rows, kRedundantRow) < rows.rows : vectors.size() == 3) return false;
    vectors.push_back(added);
    return true;
  }

  // By Cramer's rule, n·basis[i] is the rate's slope in that velocity, and 0 along a known normal.
  [[nodiscard]] Tuple normalFor(Expr rate) const {
    const std::vector<Expr> slopes = gradient(rate, velocities_);
    Tuple normal = rate.graph().constant(0);
    for (std::size_t i = 0; i < chosen_.size(); ++i)
      normal = normal + scaled(cross(basis_[(i + 1) % 3], basis_[(i + 2) % 3]), slopes[chosen_[i]]);
    const Vector n = valueOf(normal);
    const Vector slip = valueOf(slip_);
    const double volume = evaluate(dot(basis_[0], cross(basis_[1], basis_[2])), at_);
    const double miss = dot(n, slip) - volume * evaluate(rate, at_);
    return std::abs(miss) < kTie * norm(n) * norm(slip) ? normal : Tuple();
  }

  std::vector<Expr> velocities_;
  Tuple slip_;
  Snapshot at_;
  std::vector<Tuple> columns_;
  std::vector<Tuple> basis_;
  std::vector<std::size_t> chosen_;
};

}  // namespace

SlipSpace slipSpaceOf(const Model& model, const Friction& friction, const Tuple& slip) {
  std::vector<Expr> rates = constraintRates(model);
  for (const Contact& contact : model.contacts) {
    if (!friction.bearers.empty() && contact.facets[0].force == friction.bearers[0])
      rates.push_back(timeDerivative(contact.gap));
  }
  return SlipSurvey(model, slip).within(rates);
}

}  // namespace la
