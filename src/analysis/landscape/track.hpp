#pragma once

#include <array>

#include "analysis/landscape/formula_solver.hpp"
#include "analysis/landscape/freedoms.hpp"

namespace la::landscape {

// The curve of positions that constraints leave, as a function of a reading. It is followed outwards from a
// start as far as it is asked for, and ends where the reading turns back.
class Track {
 public:
  // It starts from the first of `states` that is off the axis of a symmetry. `span` is a telling change of
  // the reading.
  Track(const Simulation& simulation, const std::vector<Snapshot>& states, Expr reading,
        const std::vector<Symmetry>& symmetries, double span);

  // Sets the positions. False beyond an end.
  bool place(double reading, Snapshot& at);

 private:
  struct Knot {
    double reading;
    Vector positions;
    Vector tangent;
  };
  struct Side {
    std::vector<Knot> knots;
    double step = 0;  // signed; 0 once it has ended
  };

  Vector velocitiesAt(const Vector& positions, std::span<const double> rates);
  [[nodiscard]] Knot stepFrom(const Knot& from, double step);
  [[nodiscard]] double bendBetween(const Knot& from, const Knot& to) const;
  void extend(Side& side);

  const Model& model_;
  Vector sizes_;
  double span_;
  Snapshot work_;
  FormulaSolver velocities_;  // for the rates of the reading, of the constraints, and along the symmetries
  std::shared_ptr<const Probe> errors_;  // 0 for the reading, and then each constraint's
  std::array<Side, 2> sides_;
};

}  // namespace la::landscape
