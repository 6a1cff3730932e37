// Poisson's law has two phases. In compression the contacts push until none approaches. In expansion each
// gives back its restitution times that impulse, and any more that keeps it from approaching again. In each
// phase the friction's impulse obeys Coulomb's law with the slip at the phase's end. Without friction, and
// for one contact or one restitution, this is Newton's law.

#include "simulation/rough_impact.hpp"

#include <algorithm>
#include <cmath>

namespace la {
namespace {

constexpr int kRestitutionHalvings = 20;

CoulombSolution impulsesOf(const CoulombProblem& problem) {
  std::optional<CoulombSolution> solution = solveCoulomb(problem);
  if (!solution) throw Breakdown("no impulses were found that the rough contacts can exert together");
  return std::move(*solution);
}

}  // namespace

RoughImpact::RoughImpact(Junction& junction, Grips& grips, RoughProblem rough)
    : junction_(junction), grips_(grips), rough_(std::move(rough)) {
  CoulombProblem& problem = rough_.problem;
  const Vector closings = junction.evaluator.evaluate(junction.dynamics.velocityErrors());
  for (const Touch& touch : rough_.rows) {
    problem.b.push_back(-closings[touch.row]);
    problem.noise.push_back(touch.rateNoise / kNoiseMargin);
  }
  problem.bounds.resize(problem.cones[0].first);
}

// An impulse that is small beside a load times that time no longer lifts its contact, or lets it slip. That
// is where the hops and slips that it would set off end, if they die out at all.
void RoughImpact::spreadOver(double time) {
  CoulombProblem& problem = rough_.problem;
  Vector borne(problem.b.size());
  for (std::size_t i = 0; i < problem.bounds.size(); ++i) {
    const Touch& touch = rough_.rows[i];
    if (touch.held && problem.a(i, i) > 0) borne[i] = touch.pressing / problem.a(i, i) * time;
  }
  for (std::size_t k = 0; k < problem.cones.size(); ++k) {
    Cone& cone = problem.cones[k];
    if (cone.eitherSide) continue;
    const Grip& grip = *rough_.grips[k];
    const double given = dot(cone.weights, borne);
    // One that truly slides is not to be braked twice.
    if (std::abs(grip.slip) <= grip.kinetic * given * grip.mobility) cone.given = given;
    for (std::size_t i = 0; i < problem.bounds.size() && cone.given == 0; ++i) {
      if (cone.weights[i] != 0) borne[i] = 0;
    }
  }
  for (std::size_t i = 0; i < problem.bounds.size(); ++i) problem.bounds[i].lower = -borne[i];
}

Vector RoughImpact::expand(const CoulombSolution& compressed, const Vector& restitutions,
                           double share) const {
  Vector returned(compressed.x.size());
  for (std::size_t i = 0; i < restitutions.size(); ++i)
    returned[i] = share * restitutions[i] * compressed.x[i];
  if (largestMagnitude(returned) == 0) return compressed.x;
  CoulombProblem problem = rough_.problem;
  addScaled(returned, 1, compressed.x);
  addScaled(problem.b, 1, problem.a * returned);
  for (Cone& cone : problem.cones) cone.given = dot(cone.weights, returned) - dot(cone.weights, compressed.x);
  for (std::size_t i = 0; i < returned.size(); ++i)
    problem.noise[i] += kEpsilon * std::abs(rough_.problem.b[i]);
  addScaled(returned, 1, impulsesOf(problem).x);
  return returned;
}

// An impulse P does the work P·(u + A P/2), as seen from the surfaces, where u is the rates before.
bool RoughImpact::gainsEnergy(const Vector& impulses) const {
  const double before = dot(impulses, rough_.problem.b);
  return before + dot(impulses, rough_.problem.a * impulses) / 2 > kConverged * std::abs(before);
}

// Compression never gains energy, but with several contacts expansion can. Their restitution is then cut
// down.
Vector RoughImpact::rebound(const Vector& restitutions) const {
  const CoulombSolution compressed = impulsesOf(rough_.problem);
  Vector impulses = expand(compressed, restitutions, 1);
  if (!gainsEnergy(impulses)) return impulses;
  impulses = compressed.x;
  double share = 0;
  for (int halving = 1; halving <= kRestitutionHalvings; ++halving) {
    Vector tried = expand(compressed, restitutions, share + std::ldexp(1.0, -halving));
    if (gainsEnergy(tried)) continue;
    share += std::ldexp(1.0, -halving);
    impulses = std::move(tried);
  }
  return impulses;
}

std::optional<std::pair<Vector, const Grip*>> RoughImpact::jam() const {
  for (std::size_t k = 0; k < rough_.grips.size(); ++k) {
    if (!rough_.grips[k]->moves) continue;
    CoulombProblem problem = rough_.problem;
    problem.cones[k].hold = Cone::Hold::stuck;
    if (std::optional<CoulombSolution> solution = solveCoulomb(problem))
      return {{std::move(solution->x), rough_.grips[k]}};
  }
  return {};
}

// Friction loses its impulse times the mean slip, if the impulses grow in proportion. Where the slip turns
// round they do not, so that is held between nothing and all that the impact loses. A moving surface does
// work besides.
void RoughImpact::bookWork(const Vector& impulses, std::span<const double> velocities) {
  const Vector& before = rough_.problem.b;
  Vector mean = before;
  addScaled(mean, 0.5, rough_.problem.a * impulses);
  double left = std::min(0.0, dot(impulses, mean));
  for (std::size_t k = 0; k < rough_.grips.size(); ++k) {
    const Cone& cone = rough_.problem.cones[k];
    double lost = 0;
    double driven = 0;
    for (std::size_t i = cone.first; i < cone.first + cone.size; ++i) {
      lost += impulses[i] * mean[i];
      driven += impulses[i] * (dot(rough_.coupling.normals.row(i), velocities) - before[i]);
    }
    lost = std::clamp(lost, left, 0.0);
    left = std::min(0.0, left - lost);
    if (lost + driven != 0) grips_.addWork(*rough_.grips[k], lost + driven);
  }
}

Vector RoughImpact::apply(const Vector& impulses) {
  const Coupling& coupling = rough_.coupling;
  const std::span<double> velocities = junction_.evaluator.layout().driven().of(junction_.cursor.point.state);
  Vector kicked(velocities.size());
  bookWork(impulses, velocities);
  for (std::size_t i = 0; i < impulses.size(); ++i) {
    addScaled(velocities, impulses[i], coupling.kicks.row(i));

    for (std::size_t j = 0; j < kicked.size(); ++j) kicked[j] += std::abs(coupling.kicks(i, j) * impulses[i]);
  }
  junction_.measureRates();
  return kicked;
}

}  // namespace la
