#pragma once

#include "simulation/trajectory.hpp"

namespace la::action {

// The true motion at one time. Here and in all of this folder each coordinate is multiplied by the root of
// its mass, so that they share a unit.
struct Station {
  Snapshot at;
  Vector position;
  Vector velocity;
  double lagrangian = 0;
  Matrix frame = {};  // orthonormal columns: the directions that the constraints leave free
  // With constraints: the factors that give their gradients G length 1, the pseudo-inverse N of G, and 1 - G
  // N.
  Vector rowFactors = {};
  Matrix normal = {};
  Matrix redundancy = {};
};

// Derivatives in the positions and then the velocities. The curvature is that of L - λ·c.
struct Jet {
  Vector slope;
  Matrix curvature;
};

// A place on the constraints: its offset from a station, and that offset's derivative along the frame.
struct Foothold {
  Vector offset;
  Matrix tangent;
};

// A model's L(q, v, t) and its constraints, beside the true motion. A Hamiltonian's is its Legendre
// transform.
class Lagrangian {
 public:
  // Throws a ScenarioError for a model that has no action.
  explicit Lagrangian(Trajectory& motion);

  [[nodiscard]] std::size_t size() const { return units_.size(); }
  [[nodiscard]] bool isConstrained() const { return constraints_ != nullptr; }
  // A coordinate's value for a weighted value of 1.
  [[nodiscard]] const Vector& units() const { return units_; }
  [[nodiscard]] const Scales& scales() const { return scales_; }
  // How far the model moves, to an order of magnitude.
  [[nodiscard]] double reach() const;

  // All but its frame.
  [[nodiscard]] Station stationAt(Trajectory& motion, double t) const;
  [[nodiscard]] Matrix freeDirections(const Station& station) const;
  // Goes `along` the frame, and then across it onto the constraints, if they are there.
  [[nodiscard]] std::optional<Foothold> foothold(const Station& station, std::span<const double> along) const;
  // The state with these added to the station's positions and velocities.
  [[nodiscard]] Snapshot displaced(const Station& station, std::span<const double> offsets,
                                   std::span<const double> rates) const;
  [[nodiscard]] double value(const Snapshot& at) const;
  [[nodiscard]] Jet jet(const Snapshot& at) const;

 private:
  struct Rows {
    Vector residuals;
    Matrix gradients;
  };

  void weigh(const Snapshot& start);
  [[nodiscard]] Jet ownJet(const Snapshot& at) const;
  [[nodiscard]] Rows rowsAt(const Snapshot& at) const;
  void matchMomenta(Snapshot& at, const Vector& velocity) const;

  const Model& model_;
  bool hamiltonian_;
  std::vector<Expr> state_;
  std::shared_ptr<const Probe> value_;
  std::shared_ptr<const Probe> derivatives_;
  std::shared_ptr<const Probe> constraints_;
  std::shared_ptr<const Probe> needs_;
  Scales scales_;
  Vector units_;
};

Vector readProbe(const Probe& probe, const Snapshot& at);

}  // namespace la::action
