#pragma once

#include "analysis/reduction.hpp"
#include "analysis/task.hpp"

namespace la {

// A map's work on one state, in the readings of a `Reduction`.
struct Shot {
  Vector from;
  Vector to;
  double excess = 0;   // of anything else that is to be 0, as a share of its size
  Vector ranges = {};  // how far each reading moved on the way; empty if there is no way
  double time = 0;
  Vector atSection = {};  // the readings at the first crossing
};

// A map's derivative at a fixed point, on the changes that the rows allow.
struct MapSlopes {
  Matrix moves;     // a change of the state in each row
  Matrix readings;  // what each does to the readings, by columns, in their sizes
  Matrix map;       // in those changes
  bool smooth = true;
};

// The search for a state that a map leaves as it is. A state is a cursor, so it may be at any time and in any
// mode, and it is changed as by an event's `set`.
class FixedPointSearch {
 public:
  FixedPointSearch(const Scenario& scenario, SystemCache& systems);
  FixedPointSearch(const FixedPointSearch&) = delete;
  FixedPointSearch& operator=(const FixedPointSearch&) = delete;
  virtual ~FixedPointSearch() = default;

 protected:
  // Throws a Breakdown that says why there is no image.
  virtual Task<Shot> shoot(const Cursor& from) = 0;
  // Whether to give up at a point that the search has reached. It may change the sizes.
  virtual bool isAstray(const Shot& /*reached*/) { return false; }

  // Moves `at` as near to a fixed point as it can, and gives its shot.
  Task<Shot> converge(Cursor& at);
  [[nodiscard]] bool isFixed(const Shot& shot) const;
  Task<MapSlopes> slopesAt(const Cursor& at);

  // Throws a Breakdown where there can be no such state, as inside a wall.
  Cursor moved(const Cursor& from, std::span<const double> change, double factor);
  Vector read(const Probe& probe, const Cursor& at) { return readAt(probe, evaluators_, at); }
  // a - b in the sizes, less any whole turns.
  [[nodiscard]] Vector apart(const Vector& a, const Vector& b) const;
  [[nodiscard]] Vector spans() const;
  // A snapshot with the start names' values at a cursor.
  Snapshot startAt(const Cursor& at);
  // The first few readings there, as in "x = 1, x_dot = 0".
  std::string describe(const Cursor& at);

  Simulation simulation_;
  Reduction reduction_;
  std::shared_ptr<const Probe> readings_;
  std::shared_ptr<const Probe> rates_;  // of the readings
  Vector sizes_;

 private:
  // Differences of two shots, over the way between them.
  struct Quotient {
    Vector from;
    Vector to;
    double excess = 0;
  };

  Cursor projected(Cursor cursor, std::span<const double> change, double factor);
  Matrix freeMoves(const Cursor& at);
  [[nodiscard]] Vector missOf(const Shot& shot) const;
  [[nodiscard]] Quotient quotientOf(const Shot& ahead, const Shot& behind, double way) const;
  Task<std::optional<Shot>> tryShot(const Cursor& at, std::span<const double> change, double factor);
  Task<Matrix> slopesOfMiss(const Cursor& at, const Shot& centre, const Matrix& moves);
  Task<std::optional<Quotient>> centralQuotient(const Cursor& at, std::span<const double> move, double nudge);
  Task<Quotient> fineQuotient(const Cursor& at, std::span<const double> move, bool& smooth);

  Evaluators evaluators_;
  Consistency consistency_;
  double gain_ = 1;  // about how much the map magnifies rounding
};

}  // namespace la
