#pragma once

#include "analysis/fit/tracer.hpp"
#include "analysis/fit/triangle.hpp"
#include "analysis/task.hpp"

namespace la {

// The first rows of the readings, or one in every so many of them.
struct RowSpan {
  std::size_t rows = 0;
  std::size_t stride = 1;
};

// How one motion misses a span of the readings. Residuals and slopes are in spreads of the readings.
struct Misfit {
  explicit Misfit(Vector at) : values(std::move(at)), linear(values.size()) {}

  Vector values;
  Vector sizes;  // the values' units in `linear`
  RowSpan span;
  std::size_t count = 0;  // of readings
  double squares = 0;
  double roughness = 0;  // half the squares of the changes from one residual to the next
  double steepest = 0;   // of its slopes
  Triangle linear;
  std::vector<std::pair<std::size_t, Matrix>> earlier;  // its factor at each doubling of the count
  std::string failure;                                  // why the motion did not cover the span

  [[nodiscard]] double rms() const { return std::sqrt(squares / static_cast<double>(count)); }
  // The rms of what is not noise, which would be as rough as it is large.
  [[nodiscard]] double pattern() const {
    return std::sqrt(std::max(squares - roughness, 0.0) / static_cast<double>(count));
  }
};

// How many combinations of the values the readings tell. Chaos hides the weak ones behind the strongest, but
// what the first rows have told stays known.
std::size_t rankOf(Misfit& misfit, double blur);

struct Minimum {
  Misfit misfit;
  bool converged = false;
  std::vector<bool> atLimit = {};  // by value: whether the model refuses what the readings ask for
};

// Levenberg and Marquardt's method, over a growing span of the readings.
class Descent {
 public:
  Descent(Trials& trials, Tracer& tracer, Vector sizes, double spread)
      : trials_(trials), tracer_(tracer), sizes_(std::move(sizes)), spread_(spread) {}

  // Values near the minimum over all rows, or over as many as the motion could be made to follow. Chaos ends
  // the span where it has magnified rounding too far.
  Task<Misfit> grow(Vector guess, std::size_t firstRows);
  // The minimum itself.
  Task<Minimum> polish(Vector values, RowSpan span);

  // Whether `grow` makes little of readings that are far off, such as a velocity's between the model's time
  // of an impact and the true one.
  bool forgives = false;
  // Called after each span of `grow`.
  std::function<void(const Misfit&)> onSpan;

 private:
  // A trace covers `least` rows, and goes on while the motion stays `within` a distance of the readings.
  struct Leash {
    std::size_t least = 0;
    double within = kInfinity;
  };
  struct Extent {
    RowSpan most;
    double mostSquares = kInfinity;  // past which it is of no use
    Leash calm = {};
    Leash steep = {};  // once its slopes have grown
  };
  // Draws the values towards a guess, so that a short span does not move those which it hardly shows.
  struct Tether {
    Vector guess;
    double weight = 0;
  };

  Task<Misfit> trace(Vector values, Extent extent);
  Task<bool> follow(Misfit& misfit, Extent extent);
  Task<Minimum> minimize(Misfit misfit, Tether tether);
  Task<Misfit> tryStep(const Misfit& from, Vector step, const Tether& tether, double steepness);
  [[nodiscard]] double costOf(const Tether& tether, const Vector& values) const;
  Triangle problemAt(Misfit& misfit, const Tether& tether) const;
  Vector allowedStep(const Misfit& misfit, Triangle problem, std::vector<bool>& atLimit) const;
  double learnFrom(Misfit& misfit);

  Trials& trials_;
  Tracer& tracer_;
  Vector sizes_;
  double spread_;
};

}  // namespace la
