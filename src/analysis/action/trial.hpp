#pragma once

#include "analysis/action/true_path.hpp"

namespace la::action {

constexpr std::size_t kMaxHandles = 23;

// A path with the true one's ends. Along the frame it is off by u(t) = Σ a_k sin(k π t / end).
struct Path {
  double end = 0;
  Matrix amplitudes;  // a row for each direction of the frame, and a column for each k

  [[nodiscard]] std::size_t handles() const { return amplitudes.columns; }
  // The handles part the span evenly. There is one for each sine, so their offsets fix the path.
  [[nodiscard]] double timeOf(std::size_t handle) const;
  [[nodiscard]] Vector sinesAt(double t) const;
  [[nodiscard]] Vector along(double t) const { return amplitudes * sinesAt(t); }
  [[nodiscard]] Path scaled(double factor) const;
  // With one handle moved along the frame, and the others where they were.
  [[nodiscard]] Path moved(std::size_t handle, std::span<const double> by) const;
};

// Offsets are in the model's own units, with a row for each coordinate and a column for each handle. Only
// their part along the constraints counts.
Path pathThrough(TruePath& truth, double end, const Matrix& offsets);
// NaN where the path cannot be brought onto the constraints.
Vector offsetAt(TruePath& truth, const Path& path, double t);
Matrix offsetsOf(TruePath& truth, const Path& path);
// A gradient in the amplitudes, as one in the offsets.
Matrix gradientInOffsets(TruePath& truth, const Path& path, const Vector& gradient);

// The action of a path. Its difference from the true one's is integrated as such, so it keeps its digits.
class Trial {
 public:
  Trial(TruePath& truth, Path path);

  [[nodiscard]] const Path& path() const { return path_; }
  [[nodiscard]] double trueAction() const { return total(&Piece::trueAction); }
  // NaN if the path leaves the constraints, or meets a place where L is infinite or has no value.
  [[nodiscard]] double excess() const;
  // An estimate for both, on the safe side.
  [[nodiscard]] double error() const { return total(&Piece::error); }
  // In the amplitudes, row by row. With constraints the curvature is exact only on the true path.
  [[nodiscard]] Jet derivatives() const;
  // Turns the true state at a time into the path's.
  [[nodiscard]] std::function<void(double, Snapshot&)> bend() const;

 private:
  struct Piece {
    std::shared_ptr<const Panel> panel;
    Matrix tangents = {};
    std::vector<Snapshot> states = {};
    double trueAction = 0;
    double excess = 0;
    double error = 0;
    double allowance = 0;  // the error that is good enough
    double size = 0;
  };

  [[nodiscard]] Piece pieceOver(Interval interval) const;
  void cover(Interval interval);
  [[nodiscard]] double total(double Piece::* part) const;

  TruePath* truth_;
  Path path_;
  std::vector<Piece> pieces_;
};

}  // namespace la::action
