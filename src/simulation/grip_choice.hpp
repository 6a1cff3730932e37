#pragma once

#include <functional>

#include "simulation/grips.hpp"

namespace la {

// Chooses which frictions stick, together with the contacts and switches of `rough`.
class GripChoice {
 public:
  // Gets the forces and accelerations of the contacts and switches, and gives the status of all rows but the
  // frictions'.
  using Judge = std::function<std::vector<RowStatus>&(const Vector& forces, const Vector& openings)>;
  // Gives the cursor the status as it now stands.
  using Adopt = std::function<void()>;

  // `rough` has its b, noise and bounds.
  GripChoice(Junction& junction, Grips& grips, RoughProblem rough)
      : junction_(junction), grips_(grips), rough_(std::move(rough)) {}

  // False if no forces obey Coulomb's law.
  bool choose(const Judge& judge);
  // Redundant rows share their forces by least squares, which may ask too much of some. This takes those out.
  void relieve(std::vector<RowStatus>& status, const Adopt& adopt);

 private:
  struct Forces {
    Vector ofRows;  // of the contacts, by their place in the problem
    std::vector<Grip::Planar> ofGrips;
    Vector loads;
  };

  void setCones();
  void judgeGrip(std::size_t k, const CoulombSolution& solution, const std::vector<RowStatus>& status);
  void aimAtLimits();
  bool settleLimits(std::vector<RowStatus>& status);
  // Whether the other rows that hold keep it still. If so, it leans.
  bool lean(Grip& grip, std::vector<RowStatus>& status);
  Forces sharedForces();
  [[nodiscard]] double shareOfContact(std::size_t i, const Forces& shared) const;
  [[nodiscard]] double shareOfGrip(std::size_t k, const Forces& shared) const;
  bool relieveOne(std::vector<RowStatus>& status);

  Junction& junction_;
  Grips& grips_;
  RoughProblem rough_;
  Vector contactForces_;
  std::vector<Grip::Planar> ways_;  // of each that is at its bound, in the axes of the problem
  std::vector<Vector> aims_;        // those axes
  std::vector<bool> spared_;        // by `relieve`, as no other row can take its force
};

}  // namespace la
