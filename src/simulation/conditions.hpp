#pragma once

#include <functional>

#include "kernel/function.hpp"
#include "linear/sparse_saddle.hpp"
#include "mechanics/model.hpp"
#include "mechanics/scales.hpp"

namespace la {

// Some start names, which may be changed. A change is as long as it is in the mass metric, or,
// where there is none, in the names' scales. A large model's metric is the diagonal of its mass matrix, and
// its searches use no dense matrix.
class SearchSpace {
 public:
  SearchSpace(const Model& model, std::vector<Expr> variables, const Snapshot& at);

  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] const std::vector<Expr>& variables() const { return variables_; }
  [[nodiscard]] bool isLarge() const;
  // In a large model, the change of each variable that has length 1.
  [[nodiscard]] const Vector& units() const { return units_; }
  // In any other, its columns are changes of the variables, each of length 1 and at right angles to the
  // others.
  [[nodiscard]] const Matrix& directions() const { return directions_; }
  // The scales of a built-in's state, whose map from the start names leaves their rounding in each value.
  [[nodiscard]] const Vector& stateSizes() const { return stateSizes_; }

  // The size of each variable, from the model's `Scales`.
  [[nodiscard]] Vector scalesAt(const Snapshot& at, std::span<const Condition> goals = {}) const;
  [[nodiscard]] Snapshot changed(Snapshot snapshot, std::span<const double> change) const;
  [[nodiscard]] Snapshot moved(Snapshot snapshot, std::span<const double> alongDirections) const;
  [[nodiscard]] Vector displacement(const Snapshot& from, const Snapshot& to) const;

 private:
  const Model& model_;
  std::vector<Expr> variables_;
  Matrix directions_;
  Matrix lengths_;
  Vector units_;
  Vector stateSizes_;
};

// Conditions as functions of a search space's directions.
class Conditions {
 public:
  Conditions(const SearchSpace& space, const std::vector<Condition>& conditions);

  [[nodiscard]] const SearchSpace& space() const { return space_; }
  [[nodiscard]] const std::vector<Condition>& list() const { return list_; }
  [[nodiscard]] Vector residuals(const Snapshot& snapshot) const;
  [[nodiscard]] Matrix jacobian(const Snapshot& snapshot) const;
  // The same, for a large model.
  [[nodiscard]] SparseRows sparseJacobian(const Snapshot& snapshot) const;
  // Whether they hold to rounding, in a snapshot that was reached from `origin`.
  [[nodiscard]] bool hold(const Snapshot& snapshot, const Snapshot& origin) const;

 private:
  const SearchSpace& space_;
  std::vector<Condition> list_;
  Function values_;
  std::vector<SaddleShape::Place> places_;  // of the slopes that are not plainly 0
  Function slopes_;
};

// Newton's method with the shortest steps. On failure the snapshot is left as close as it came.
bool satisfy(const Conditions& conditions, Snapshot& snapshot);

}  // namespace la
