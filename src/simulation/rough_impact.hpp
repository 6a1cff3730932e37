#pragma once

#include "simulation/grips.hpp"

namespace la {

// Impulses on the rows of a problem whose first rows are contacts. Each function measures the rates for
// itself, and `apply` changes the velocities.
class RoughImpact {
 public:
  RoughImpact(Junction& junction, Grips& grips, RoughProblem rough);

  // By Poisson's law, with a restitution for each contact.
  [[nodiscard]] Vector rebound(const Vector& restitutions) const;
  // An impulse with no approach, by which one friction that slides is stopped dead, and which one that is.
  [[nodiscard]] std::optional<std::pair<Vector, const Grip*>> jam() const;
  // Returns the size of each velocity's kicks.
  Vector apply(const Vector& impulses);
  // Lets the loads that the contacts bear act for this long in the impact, which must be a dead one.
  void spreadOver(double time);

 private:
  [[nodiscard]] Vector expand(const CoulombSolution& compressed, const Vector& restitutions,
                              double share) const;
  void bookWork(const Vector& impulses, std::span<const double> velocities);
  [[nodiscard]] bool gainsEnergy(const Vector& impulses) const;

  Junction& junction_;
  Grips& grips_;
  RoughProblem rough_;
};

}  // namespace la
