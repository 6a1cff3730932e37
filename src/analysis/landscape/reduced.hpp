#pragma once

#include "analysis/landscape/stretch.hpp"
#include "analysis/landscape/track.hpp"

namespace la::landscape {

// An axis of a figure, with what the run does along it.
struct Axis : Readout {
  Range used = {};
  double span = 1;       // a telling change
  bool repeats = false;  // with each whole turn
};

// A model with its symmetries removed at a run's momenta (Routh's reduction). A state follows from the
// readings and their rates: the other velocities are those that keep the constraints and those momenta. The
// effective potential is the energy of the state in which the readings are at rest.
//
// A Spot is a point of the phase plane for one degree of freedom, and two positions for two. Where there is
// no such state, the results are NaN.
class Reduced {
 public:
  Reduced(const Simulation& simulation, const Freedoms& freedoms, const std::vector<Readout>& chart,
          const Stretch& stretch);

  [[nodiscard]] bool hasPotential() const { return model_.hasFunction; }
  [[nodiscard]] bool hasPhasePlane() const { return !hasPotential() || positions_ == 1; }
  [[nodiscard]] const std::array<Axis, 2>& axes() const { return axes_; }
  [[nodiscard]] const Range& energies() const { return energies_; }
  [[nodiscard]] const Vector& momenta() const { return momenta_; }
  // Where the stretch begins, and with what energy.
  [[nodiscard]] Spot start() const { return spotOf(base_); }
  [[nodiscard]] double startEnergy() const { return valuesAt(*energy_, base_)[0]; }

  // Whether it gives back the energy of the run's own states, as it does not if the readings are no chart.
  bool reproduces(const Stretch& stretch);

  bool isBehindWall(Spot spot);
  // These three are NaN behind a wall too.
  double potential(Spot spot);
  double energy(Spot spot);
  // Without the forces from outside L or H, if those need more than the state.
  Spot flow(Spot spot);

  // The start names' values there, or at rest at that position.
  std::optional<Snapshot> startAt(Spot spot, bool atRest);

 private:
  [[nodiscard]] Spot spotOf(const Snapshot& state) const;
  void measure(const Simulation& simulation, const Stretch& stretch);
  void prepareSolvers(const Simulation& simulation, const Freedoms& freedoms);
  bool repeatsAlong(std::size_t axis);
  bool place(Spot spot);
  bool isInContact();
  bool enter(Spot spot, bool atRest);
  double energyAt(Spot spot, bool atRest);

  const Model& model_;
  std::size_t positions_;  // among the axes
  std::array<Axis, 2> axes_;
  Snapshot base_;
  Snapshot work_;
  Vector momenta_;
  Range energies_;
  std::vector<Expr> turned_;  // the two coordinates of a radius
  std::optional<Track> track_;
  std::optional<FormulaSolver> resting_;
  std::optional<FormulaSolver> moving_;
  std::optional<FormulaSolver> accelerating_;
  std::shared_ptr<const Probe> energy_;
  std::shared_ptr<const Probe> readings_;
  std::shared_ptr<const Probe> flow_;
  std::shared_ptr<const Probe> gaps_;
};

}  // namespace la::landscape
