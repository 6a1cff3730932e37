#pragma once

#include <array>
#include <vector>

#include "linear/coulomb.hpp"
#include "simulation/junction.hpp"

namespace la {

// One friction at a junction.
struct Grip {
  using Planar = std::array<double, 2>;

  const Friction* friction = nullptr;
  std::size_t row = 0;                 // its first
  std::vector<std::size_t> bearers{};  // the rows whose forces load it
  FrictionPhase before = FrictionPhase::off;
  std::optional<FrictionLimit::Kind> limit{};  // that ended the step
  Vector pull{};                               // in a plane: the way in which it was about to slip

  // As measured.
  double given = 0;
  double factor = 0;
  double kinetic = 0;
  double holding = 0;
  Vector normal{};
  Vector aim{};
  double slip = 0;   // along its first axis, which in a plane points along it
  double scale = 0;  // the slip that the run's speeds could give
  double creep = 0;  // below this it keeps its direction
  double noise = 0;
  bool moves = false;

  // As chosen.
  FrictionPhase phase = FrictionPhase::off;
  bool broken = false;  // it has left its static bound
  bool heldAcross = false;
  double way = 0;
  double side = 1;
  double load = 0;
  double mobility = 0;
  Planar force{};

  [[nodiscard]] std::size_t size() const { return friction->axes.size(); }
  [[nodiscard]] bool reachedBound() const {
    return limit == FrictionLimit::Kind::upper || limit == FrictionLimit::Kind::lower;
  }
};

// Some contacts and switches, and then the rows of the frictions that they or anything else load.
struct RoughProblem {
  std::vector<Touch> rows;
  std::vector<Grip*> grips;  // one for each cone
  Coupling coupling;
  CoulombProblem problem;  // with no b, and no bounds
};

// The frictions at a junction. While it lasts they are taken out of the mode, so that the equations are those
// of smooth contacts, and each force of friction is one more unknown.
class Grips {
 public:
  // To be made while the evaluator is still in the mode of the step before.
  Grips(Junction& junction, double creepingShare);

  // After the velocities have changed.
  void measure();
  // An impulse has no time to feel a given load.
  RoughProblem problemWith(const std::vector<Touch>& touches, bool impulsive);
  // Turns a planar one's axes, so that the first lies along this mixture of them.
  static void turn(Grip& grip, Grip::Planar towards);
  // Puts the chosen phases into the cursor's mode, and into the status of their rows.
  void write(std::vector<RowStatus>& status);
  void writeAims();
  void addWork(const Grip& grip, double work);
  void report();

  std::vector<Grip> all;

 private:
  void recall(Grip& grip);
  static void measure(Grip& grip, std::span<const double> values);
  [[nodiscard]] Cone coneOf(const Grip& grip, const RoughProblem& rough, bool impulsive) const;

  Junction& junction_;
  double creepingShare_;
};

// No friction acts, and none of its limits is reached.
void clearFriction(const Friction& friction, Snapshot& snapshot);

}  // namespace la
