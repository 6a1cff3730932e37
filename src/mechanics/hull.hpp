#pragma once

#include <complex>
#include <vector>

#include "expr/snapshot.hpp"
#include "mechanics/meeting.hpp"

namespace la {

using PlaneVector = std::complex<double>;

inline double inner(PlaneVector a, PlaneVector b) { return a.real() * b.real() + a.imag() * b.imag(); }

// A part's outline and place as numbers. A rod and a point are boxes with sides of no length.
struct Hull {
  struct Side {
    PlaneVector from;  // in the body's own axes
    PlaneVector way;   // a unit vector
    double length;

    [[nodiscard]] PlaneVector outwards() const { return {way.imag(), -way.real()}; }
  };

  // What `values` are read from: the centre, the first axis, and the corners.
  static std::vector<Expr> formulasOf(const Part& part);
  Hull(const std::vector<Expr>& formulas, const Snapshot& snapshot);

  [[nodiscard]] const Side& side(std::size_t index) const { return sides[index % sides.size()]; }
  [[nodiscard]] PlaneVector placeOf(PlaneVector own) const { return centre + turn * own; }
  [[nodiscard]] PlaneVector seen(PlaneVector point) const { return std::conj(turn) * (point - centre); }
  // How far a point of the world is outside the line of a side.
  [[nodiscard]] double heightOf(PlaneVector point, std::size_t index) const {
    return inner(side(index).outwards(), seen(point) - side(index).from);
  }

  PlaneVector centre;
  PlaneVector turn;
  std::vector<Side> sides;
  double reach = 0;  // of its farthest corner
};

// Two discrete symbols.
Tuple addDiscretePair(Model& model);
void setPair(Snapshot& snapshot, const Tuple& symbols, PlaneVector value);

}  // namespace la
