#pragma once

#include "analysis/action/jacobi.hpp"

namespace la::action {

struct Interval {
  double from = 0;
  double to = 0;

  [[nodiscard]] double length() const { return to - from; }
  [[nodiscard]] double at(double share) const { return share == 1 ? to : from + share * length(); }
  [[nodiscard]] double shareOf(double t) const { return (t - from) / length(); }
};

// The true motion at Chebyshev's points of an interval.
struct Panel : Interval {
  std::vector<Station> stations;
};

// A scenario's motion as far as Hamilton's principle describes it, and its kinetic foci. It is computed by
// the default method, as the scenario's own may be a poor one on purpose.
class TruePath {
 public:
  // Throws a ScenarioError if the principle does not hold even at the start.
  TruePath(Scenario scenario, SystemCache& systems);

  [[nodiscard]] const Scenario& scenario() const { return motion_.scenario(); }
  [[nodiscard]] const Lagrangian& lagrangian() const { return lagrangian_; }
  [[nodiscard]] std::size_t freedoms() const { return frames_.front().columns; }
  // The latest end of a path.
  [[nodiscard]] double longest() const { return stretches_.back().to; }
  // What happens then, if it is something that the principle does not cover.
  [[nodiscard]] const std::string& limit() const { return limit_; }
  [[nodiscard]] const Vector& foci() const { return foci_; }
  // An end well before the first focus.
  [[nodiscard]] double usualEnd() const;
  // Over each of these the motion is smooth, and near a polynomial.
  [[nodiscard]] const std::vector<Interval>& stretches() const { return stretches_; }

  [[nodiscard]] std::shared_ptr<const Probe> probe(const std::vector<Expr>& formulas) const {
    return motion_.probe(formulas);
  }
  // Valid until the next call of anything.
  const Snapshot& stateAt(double t) { return motion_.snapshotAt(t, *branches_); }
  Station stationAt(double t);
  // For an interval within one stretch.
  std::shared_ptr<const Panel> panel(Interval interval);

 private:
  void survey();
  void lookAhead(double t);
  std::string take(Interval interval, JacobiFields& fields);
  std::string obstacleAt(double t);
  Panel sampled(Interval interval, const Matrix& frame);
  [[nodiscard]] const Matrix& frameBefore(double t) const;

  Trajectory motion_;
  Lagrangian lagrangian_;
  std::shared_ptr<const Probe> forces_;    // that L leaves out: on each coordinate, and then of each contact
  std::shared_ptr<const Probe> branches_;  // the switches and discrete values of L and the constraints
  Vector firstBranches_;
  double horizon_;
  std::vector<Interval> stretches_;
  std::vector<Matrix> frames_;  // at the start of each stretch, and after the last
  Vector foci_;
  std::string limit_;
  bool blocked_ = false;  // whether the survey could only creep up to its limit
  std::map<std::pair<double, double>, std::shared_ptr<const Panel>> panels_;
};

}  // namespace la::action
