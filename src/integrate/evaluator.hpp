#pragma once

#include <limits>
#include <memory>
#include <span>

#include "integrate/system.hpp"

namespace la {

// A system in one mode, evaluated point by point. The methods without a point use the one last placed.
class Evaluator {
 public:
  explicit Evaluator(const System& system);

  void bind(const std::shared_ptr<const Mode>& mode) {
    if (mode != mode_) rebind(mode);
  }
  [[nodiscard]] const System& system() const { return system_; }
  [[nodiscard]] const StateLayout& layout() const { return system_.layout(); }
  [[nodiscard]] const Scales& scales() const { return *mode_->scales; }
  [[nodiscard]] const std::shared_ptr<const Mode>& mode() const { return mode_; }
  [[nodiscard]] const double* branches() const { return mode_->branches.data(); }
  Snapshot& snapshot() { return snapshot_; }

  void place(double t, std::span<const double> state) {
    snapshot_[system_.equations.time] = t;
    double* values = snapshot_.data();
    for (std::size_t i = 0; i < state.size(); ++i) values[stateSlots_[i]] = state[i];
  }

  // The state's time derivative. It is not finite where the equations break down.
  void rate(double t, std::span<const double> state, std::span<double> rates);
  void watch(double t, std::span<const double> state, std::span<double> values);

  // Puts the unknowns in the snapshot, and their time derivatives up to `order`.
  void solve(std::size_t order = 0);
  const Vector& entries();
  [[nodiscard]] const Vector& lastEntries() const { return entries_; }
  // Evaluates the matrix, and factors it for these rows.
  const SaddleSolver& factor(const ActiveRows& active);
  const SaddleSolver& factor() { return factor(mode_->active); }
  [[nodiscard]] const SaddleSolver& lastFactored() const { return solver_; }
  // The rows that hold with this status, and their rank.
  ActiveRows activate(const std::vector<RowStatus>& status);
  bool lacksInertia() { return solver_.lacksInertia(entries(), mode_->active); }

  Vector evaluate(const Function& function) { return function.given(mode_->zeros)(snapshot_, branches()); }
  void evaluate(const Function& function, double* values) {
    function.given(mode_->zeros).evaluate(snapshot_, values, branches());
  }

  // How far each symbol of the snapshot can be off, if each state value is off by `relative` times its
  // `magnitudes`.
  Snapshot uncertainty(std::span<const double> magnitudes, double relative = kEpsilon);
  // The same for the unknowns too, which it solves for.
  Snapshot uncertaintyWithUnknowns(std::span<const double> magnitudes, double relative = kEpsilon);
  // And with what the rounding of the forces adds to the state over the time `elapsed`.
  Snapshot uncertaintyAfter(std::span<const double> magnitudes, double elapsed, double relative = kEpsilon);
  // How far the rates can be off, given how far the state and the unknowns can.
  Vector rateErrors(const Snapshot& uncertain);
  Vector errors(const Function& function, const Snapshot& uncertain) {
    return function.given(mode_->zeros).errors(snapshot_, uncertain, branches());
  }

 private:
  void rebind(const std::shared_ptr<const Mode>& mode);

  const System& system_;
  std::shared_ptr<const Mode> mode_;
  Snapshot snapshot_;
  std::vector<std::uint32_t> stateSlots_;
  Vector values_;
  Vector solution_;
  Vector entries_;
  SaddleSolver solver_;
};

}  // namespace la
