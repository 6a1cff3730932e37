#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "simulation/simulation.hpp"

namespace la {

// An integral along a motion that does not carry it, as a pure function of time, in bounded memory.
//
// As a state it would change the motion's steps. So a leader repeats the motion as it is, and a follower,
// which does carry it, is put back on the leader at each of the leader's steps. The integrand's own switches
// and pulses are then located as those of a force would be.
class RunningIntegral {
 public:
  RunningIntegral(const Simulation& motion, Expr symbol);

  [[nodiscard]] Expr symbol() const { return symbol_; }
  // NaN from where the integrand does not exist.
  double valueAt(double t);

 private:
  // All that the rest depends on, but for the two cursors.
  struct Progress {
    double t = 0;
    Vector integrals;  // at t: the follower's states beyond the model's
    std::size_t pieces = 0;
    bool leaderEnded = false;
    bool midStep = false;  // of the leader's
  };
  struct Checkpoint {
    Progress progress;
    Cursor leader;
    Cursor follower;
  };
  // The integral from `start`, not included, to `end`.
  struct Piece {
    double start;
    double end;
    double unit;
    Vector polynomial;
  };

  void returnTo(const Checkpoint& checkpoint);
  void advance();
  void follow(const Cursor& leader);
  void keepCheckpoint();

  Expr symbol_;
  Simulation leader_;
  std::optional<Simulation> follower_;
  std::optional<Evaluators> evaluators_;
  std::size_t column_ = 0;
  Progress progress_;
  double lastTime_ = kNever;  // at which it exists
  std::deque<Piece> pieces_;  // the latest, with no gaps
  std::vector<Checkpoint> checkpoints_;
  std::size_t stride_ = 64;
};

}  // namespace la
