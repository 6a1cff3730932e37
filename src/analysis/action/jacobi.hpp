#pragma once

#include "analysis/action/lagrangian.hpp"

namespace la::action {

// The jets of L at a panel's points in the frame's coordinates u, given each point's tangent dq/du as a row.
std::vector<Jet> alongFrames(std::vector<Jet> jets, const Matrix& tangents, double length);

// The motions that leave the true one's start with other velocities, to first order. A kinetic focus is a
// time at which one of them meets it again.
class JacobiFields {
 public:
  explicit JacobiFields(std::size_t freedoms);

  // Carries them over the next panel, and gives its foci as shares of its length, a double one twice. Gives
  // nothing, and stays where it is, if the panel is too long.
  std::optional<Vector> cross(const std::vector<Jet>& jets, double length);

 private:
  Matrix fields_;  // a column for each: u, and then its momenta times `length_`
  double length_ = 0;
};

}  // namespace la::action
