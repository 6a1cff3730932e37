// Typed equations have no energy to share out. Each is taken as if solved for its own highest derivative
// alone, y' = f(y), so that a factor on both its sides changes nothing. With J = |df/dy|, the times are
// 1/J_ii and 1/sqrt(J_ij J_ji), and a size is how far its own rate, or the others' sizes, move a value in the
// shortest of them.

#include "mechanics/rate_scales.hpp"

#include <algorithm>
#include <cmath>

#include "expr/calculus.hpp"
#include "mechanics/model.hpp"
#include "mechanics/slopes.hpp"

namespace la {
namespace {

constexpr int kSpreadingRounds = 4;

struct RateLink {
  std::size_t from;
  double slope;
};

struct RateSurvey {
  double rate = 0;
  double drift = 0;  // of the rate, in time
  std::vector<RateLink> links;
};

double orNothing(double size) { return std::isfinite(size) ? std::abs(size) : 0; }

std::vector<RateSurvey> surveyRates(const Model& model, Snapshot at) {
  const std::vector<Expr> state = model.state();
  const StateLayout layout = model.layout();
  const std::size_t first = layout.driven().end() - model.equations.size();
  for (const Expr unknown : timeDerivatives(model.driven())) at[unknown] = 0;
  const std::vector<Expr> residuals = model.typedResiduals();
  Slopes slopes(residuals, at);
  std::vector<RateSurvey> surveys(state.size());
  std::vector<double> inertias;
  inertias.reserve(residuals.size());
  for (std::size_t k = 0; k < residuals.size(); ++k) {
    slopes.lookAlong(timeDerivative(state[first + k]));
    const Parabola own = slopes.of(residuals[k]);
    inertias.push_back(own.first);
    surveys[first + k].rate = orNothing(own.value / own.first);
  }
  for (std::size_t from = 0; from <= state.size(); ++from) {
    slopes.lookAlong(from < state.size() ? state[from] : model.time);
    for (std::size_t k = 0; k < residuals.size(); ++k) {
      if (!slopes.moves(residuals[k])) continue;
      const double slope = orNothing(slopes.of(residuals[k]).first / inertias[k]);
      if (from == state.size()) surveys[first + k].drift = slope;
      if (from < state.size()) surveys[first + k].links.push_back({from, slope});
    }
  }
  for (std::size_t i = 0; i < layout.coordinates && !model.hasFunction; ++i)
    surveys[i] = {orNothing(at[state[layout.velocityOf(i)]]), 0, {{layout.velocityOf(i), 1}}};
  return surveys;
}

double fastestRate(const std::vector<RateSurvey>& surveys, std::span<const KnownSize> known) {
  double fastest = 0;
  for (std::size_t i = 0; i < surveys.size(); ++i) {
    fastest = std::max(fastest, orNothing(surveys[i].rate / known[i].limit));
    for (const RateLink& link : surveys[i].links) {
      for (const RateLink& back : surveys[link.from].links) {
        if (back.from == i) fastest = std::max(fastest, std::sqrt(link.slope) * std::sqrt(back.slope));
      }
    }
  }
  return fastest;
}

}  // namespace

void sizeByRates(const Model& model, const Snapshot& at, std::span<const KnownSize> known, Scales& scales) {
  const std::vector<RateSurvey> surveys = surveyRates(model, at);
  if (const double fastest = fastestRate(surveys, known); fastest > 0) {
    scales.time = scales.hasTime ? std::min(scales.time, 1 / fastest) : 1 / fastest;
    scales.hasTime = true;
  }
  const StateLayout layout = model.layout();
  const std::size_t first = model.hasFunction ? layout.others().first : 0;
  const std::size_t end = layout.driven().end();
  std::vector<double>& sizes = scales.state;
  for (std::size_t i = first; i < end; ++i)
    sizes[i] = (surveys[i].rate + surveys[i].drift * scales.time) * scales.time;
  for (int round = 0; round < kSpreadingRounds; ++round) {
    for (std::size_t i = first; i < end; ++i) {
      for (const auto [from, slope] : surveys[i].links)
        sizes[i] = std::max(sizes[i], orNothing(slope * sizes[from] * scales.time));
      if (known[i].limit > 0) sizes[i] = std::min(sizes[i], known[i].limit);
    }
  }
  const std::vector<Expr> state = model.state();
  for (std::size_t i = first; i < end; ++i) {
    if (known[i].goal > 0) sizes[i] = known[i].goal;
    for (const double fallback : {known[i].limit, orNothing(at[state[i]]), 1.0})
      sizes[i] = sizes[i] > 0 ? sizes[i] : fallback;
  }
}

}  // namespace la
