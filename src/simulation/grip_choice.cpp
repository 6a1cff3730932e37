#include "simulation/grip_choice.hpp"

#include <algorithm>
#include <cmath>

namespace la {
namespace {

constexpr int kShareHalvings = 50;

bool isBorne(const Grip& grip, const std::vector<RowStatus>& status) {
  return grip.bearers.empty() || std::any_of(grip.bearers.begin(), grip.bearers.end(), [&](std::size_t row) {
           return status[row] == RowStatus::holding;
         });
}

double between(double from, double to, double share) { return from + share * (to - from); }

}  // namespace

// Whatever is still is first held to its static bound. Those that give way are then solved again with the
// kinetic one, which may overload others.
bool GripChoice::choose(const Judge& judge) {
  const std::size_t count = rough_.grips.size();
  ways_.resize(count);
  for (const Grip* grip : rough_.grips) aims_.push_back(grip->aim);
  for (bool again = true; again;) {
    setCones();
    const std::optional<CoulombSolution> solution = solveCoulomb(rough_.problem);
    if (!solution) return false;
    if (solution->ambiguous) {
      junction_.noteParadox(
          "friction allows several motions (Painlevé's paradox). The one that soft contacts would take is "
          "followed");
    }
    contactForces_ = solution->x;
    std::vector<RowStatus>& status = judge(solution->x, solution->w);
    for (std::size_t k = 0; k < count; ++k) judgeGrip(k, *solution, status);
    aimAtLimits();
    again = settleLimits(status);
  }
  return true;
}

void GripChoice::setCones() {
  for (std::size_t k = 0; k < rough_.grips.size(); ++k) {
    const Grip& grip = *rough_.grips[k];
    Cone& cone = rough_.problem.cones[k];
    cone.coefficient = grip.moves || grip.broken ? grip.kinetic : grip.holding;
    cone.hold = grip.moves ? Cone::Hold::sliding : Cone::Hold::either;
    cone.way = grip.way;
  }
}

// One that is at its bound with no acceleration is marked as leaning, until `settleLimits` has looked at it.
void GripChoice::judgeGrip(std::size_t k, const CoulombSolution& solution,
                           const std::vector<RowStatus>& status) {
  Grip& grip = *rough_.grips[k];
  const Cone& cone = rough_.problem.cones[k];
  const bool planar = cone.size == 2;
  const auto partOf = [&](const Vector& values) {
    return Grip::Planar{values[cone.first], planar ? values[cone.first + 1] : 0};
  };
  grip.side = solution.cones[k].side;
  grip.load = solution.cones[k].load;
  grip.force = partOf(solution.x);
  grip.heldAcross = false;
  if (!isBorne(grip, status)) {
    grip.phase = FrictionPhase::off;
    return;
  }
  if (grip.moves) {
    const bool fast = grip.slip > 2 * grip.creep;
    grip.phase = !planar ? FrictionPhase::sliding : fast ? FrictionPhase::veering : FrictionPhase::stopping;
    return;
  }
  const Grip::Planar opening = partOf(solution.w);
  const double bound = cone.coefficient * grip.load;
  const double noise = norm(partOf(rough_.problem.noise));
  const double tie = noise + kTie * (bound * grip.mobility + norm(partOf(rough_.problem.b)));
  const bool accelerates = !solution.cones[k].stuck && norm(opening) > tie;
  const bool atBound = (bound * (1 - kAtFrictionBound) - norm(grip.force)) * grip.mobility <= noise;
  // On the bound, the step that has just ended knows best.
  const bool giving = grip.reachedBound() || grip.broken || grip.before == FrictionPhase::leaning;
  grip.phase = FrictionPhase::stuck;
  if (!accelerates && !(atBound && giving)) return;
  grip.phase = !accelerates ? FrictionPhase::leaning
               : planar     ? FrictionPhase::starting
                            : FrictionPhase::sliding;
  ways_[k] = accelerates ? Grip::Planar{-opening[0], -opening[1]} : grip.force;
  if (!accelerates && norm(grip.force) * grip.mobility <= noise) ways_[k] = {grip.way, 0};
}

void GripChoice::aimAtLimits() {
  for (std::size_t k = 0; k < rough_.grips.size(); ++k) {
    Grip& grip = *rough_.grips[k];
    grip.aim = aims_[k];
    if (grip.moves || grip.phase == FrictionPhase::off || grip.phase == FrictionPhase::stuck) continue;
    if (grip.friction->isPlanar()) {
      Grips::turn(grip, ways_[k]);
      grip.force = {norm(grip.force), 0};
    } else {
      grip.way = ways_[k][0] > 0 ? 1 : -1;
    }
  }
  grips_.writeAims();
}

bool GripChoice::lean(Grip& grip, std::vector<RowStatus>& status) {
  const auto rankWith = [&](RowStatus along, RowStatus across) {
    status[grip.row + grip.size() - 1] = across;
    status[grip.row] = along;
    return junction_.evaluator.activate(status).rank;
  };
  const std::size_t whole = rankWith(RowStatus::holding, RowStatus::holding);
  grip.heldAcross = false;
  if (rankWith(RowStatus::sliding, RowStatus::sliding) == whole) return true;
  grip.heldAcross = grip.size() == 2;
  return grip.heldAcross && rankWith(RowStatus::sliding, RowStatus::holding) == whole;
}

// True if any has newly given way, and has a lower bound for that.
bool GripChoice::settleLimits(std::vector<RowStatus>& status) {
  for (const Grip* grip : rough_.grips) {
    for (std::size_t k = 0; k < grip->size(); ++k)
      status[grip->row + k] = grip->phase == FrictionPhase::stuck ? RowStatus::holding : RowStatus::off;
  }
  bool again = false;
  for (Grip* grip : rough_.grips) {
    if (grip->moves || grip->phase == FrictionPhase::off || grip->phase == FrictionPhase::stuck) continue;
    if (grip->phase == FrictionPhase::leaning && lean(*grip, status)) {
      // What is kept still has not broken away.
      if (grip->broken && grip->holding > grip->kinetic) grip->phase = FrictionPhase::stuck;
      continue;
    }
    grip->heldAcross = grip->friction->isPlanar() && grip->kinetic * grip->load > 0;
    grip->phase = grip->friction->isPlanar() ? FrictionPhase::starting : FrictionPhase::sliding;
    again = again || (!grip->broken && grip->holding > grip->kinetic);
    grip->broken = true;
  }
  return again;
}

GripChoice::Forces GripChoice::sharedForces() {
  junction_.rebind();
  Evaluator& evaluator = junction_.evaluator;
  evaluator.solve();
  const auto forceOf = [&](std::size_t row) {
    return evaluator.snapshot()[junction_.dynamics.rows()[row].multiplier];
  };
  Forces shared;
  for (std::size_t i = 0; i < rough_.problem.bounds.size(); ++i)
    shared.ofRows.push_back(forceOf(rough_.rows[i].row));
  for (const Grip* grip : rough_.grips) {
    shared.ofGrips.push_back({forceOf(grip->row), grip->size() == 2 ? forceOf(grip->row + 1) : 0});
    shared.loads.push_back(grip->given);
    for (const std::size_t row : grip->bearers)
      shared.loads.back() += grip->side * grip->factor * forceOf(row);
  }
  return shared;
}

// How far the forces can go from those that were found to those that are shared, before this one breaks its
// law. Past 1 if it never does.
double GripChoice::shareOfContact(std::size_t i, const Forces& shared) const {
  const bool pulls = shared.ofRows[i] * rough_.problem.a(i, i) < -rough_.problem.noise[i];
  if (!pulls || junction_.dynamics.rows()[rough_.rows[i].row].isSwitch()) return 2;
  return contactForces_[i] / (contactForces_[i] - shared.ofRows[i]);
}

double GripChoice::shareOfGrip(std::size_t k, const Forces& shared) const {
  const Grip& grip = *rough_.grips[k];
  if (grip.phase != FrictionPhase::stuck || spared_[k]) return 2;
  const auto room = [&](double share) {
    return grip.holding * between(grip.load, shared.loads[k], share) -
           std::hypot(between(grip.force[0], shared.ofGrips[k][0], share),
                      between(grip.force[1], shared.ofGrips[k][1], share));
  };
  if (room(1) >= 0)
    return grip.reachedBound() && room(1) <= kAtFrictionBound * grip.holding * shared.loads[k] ? 1 : 2;
  if (room(1) * grip.mobility >= -rough_.problem.noise[rough_.problem.cones[k].first] && !grip.reachedBound())
    return 2;
  double share = 0;
  for (int halving = 1; halving <= kShareHalvings; ++halving) {
    if (room(share + std::ldexp(1.0, -halving)) >= 0) share += std::ldexp(1.0, -halving);
  }
  return share;
}

// Both sets of forces give the same motion, and so does any between them. So the first force to reach its
// bound on the way can stay there, and the others are still within theirs.
bool GripChoice::relieveOne(std::vector<RowStatus>& status) {
  const Forces shared = sharedForces();
  const std::size_t contacts = shared.ofRows.size();
  Vector shares(contacts + rough_.grips.size());
  for (std::size_t i = 0; i < shares.size(); ++i)
    shares[i] = i < contacts ? shareOfContact(i, shared) : shareOfGrip(i - contacts, shared);
  const std::size_t first = std::min_element(shares.begin(), shares.end()) - shares.begin();
  const double share = shares[first];
  if (!(share <= 1)) return false;
  for (std::size_t i = 0; i < contacts; ++i)
    contactForces_[i] = std::max(0.0, between(contactForces_[i], shared.ofRows[i], share));
  for (std::size_t k = 0; k < rough_.grips.size(); ++k) {
    Grip& grip = *rough_.grips[k];
    grip.load = between(grip.load, shared.loads[k], share);
    for (std::size_t j = 0; j < 2; ++j)
      grip.force.at(j) = between(grip.force.at(j), shared.ofGrips[k].at(j), share);
  }
  if (first < contacts) {
    status[rough_.rows[first].row] = RowStatus::off;
    for (Grip* grip : rough_.grips) {
      if (!isBorne(*grip, status)) grip->phase = FrictionPhase::off;
    }
    return true;
  }
  Grip& grip = *rough_.grips[first - contacts];
  // With no load left it has no force either, and then leans the way that it is pulled.
  const Grip::Planar way =
      share > 0 || norm(grip.force) > kAtFrictionBound * norm(shared.ofGrips[first - contacts])
          ? grip.force
          : shared.ofGrips[first - contacts];
  if (grip.friction->isPlanar()) {
    Grips::turn(grip, way);
    grip.force = {norm(grip.force), 0};
    grips_.writeAims();
  } else {
    grip.way = way[0] > 0 ? 1 : -1;
  }
  spared_[first - contacts] = !lean(grip, status);
  if (!spared_[first - contacts]) grip.phase = FrictionPhase::leaning;
  grip.heldAcross = grip.heldAcross && grip.phase == FrictionPhase::leaning;
  return true;
}

void GripChoice::relieve(std::vector<RowStatus>& status, const Adopt& adopt) {
  spared_.assign(rough_.grips.size(), false);
  do {
    grips_.write(status);
    adopt();
  } while (junction_.cursor.mode->active.redundant() && relieveOne(status));
  junction_.rebind();
}

}  // namespace la
