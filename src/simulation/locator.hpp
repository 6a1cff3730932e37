#pragma once

#include "integrate/offer.hpp"
#include "integrate/roots.hpp"
#include "simulation/occasions.hpp"

namespace la {

struct Hit {
  double tau = 0;
  std::size_t watch = 0;
  double side = 0;  // the branch that a switch goes on with, or the sign that a crossing does
};

// Places the evaluator at `tau` of a step, and says how far each symbol can be off there.
Snapshot uncertaintyInStep(Evaluator& evaluator, const Step& step, double tau, double relative = kEpsilon);

// The length in tau of the instant at `tau`: events within it happen together.
inline double instantAt(const Step& step, double tau) {
  return kSimultaneous * (step.start / step.unit + tau);
}

// Finds the events in a step from the real roots of the watches' polynomials.
class Locator {
 public:
  Locator(const Dynamics& dynamics, Occasions& occasions);

  // The first watch that ends the step. An event that acts does so too.
  std::optional<Hit> firstInterruption(Evaluator& evaluator, const Step& step, const Cursor& cursor);

  // Whether every watch is a crossing that reports or stops, so that none interrupts a step.
  [[nodiscard]] bool onlyReports() const { return onlyReports_; }
  // Whether each of those also plainly keeps its side.
  [[nodiscard]] bool isClear(const Offer& offer, const Cursor& cursor) const;

  // The crossings of named events, and the warning triggers that turn negative, up to `end` and in order.
  // It brings the cursor's sides up to date.
  const std::vector<Hit>& passings(Evaluator& evaluator, const Step& step, double end, Cursor& cursor);
  // Whether a crossing meets its event's `if` and `once`.
  bool counts(Evaluator& evaluator, const Step& step, const Hit& crossing, const Cursor& cursor);

 private:
  static Vector noiseOfWatches(Evaluator& evaluator, const Step& step, double tau);
  static double noiseAt(Evaluator& evaluator, const Step& step, std::size_t watch, double tau);
  std::optional<double> firstExit(Evaluator& evaluator, const Step& step, const Cursor& cursor,
                                  std::size_t watch, double sign, double before);
  std::optional<Hit> orEarlierAction(Evaluator& evaluator, const Step& step, const Cursor& cursor,
                                     std::optional<Hit> other);
  double divisorSign(Evaluator& evaluator, const Step& step, std::size_t watch, double tau);
  std::optional<double> firstFall(Evaluator& evaluator, const Step& step, std::size_t watch, double end,
                                  double before);
  bool sinksBetween(Evaluator& evaluator, const Step& step, std::size_t watch, double from, double to);
  void findCrossings(Evaluator& evaluator, const Step& step, std::size_t watch, double end,
                     const NamedEvent& event, Side& memory);

  const std::vector<Watch>& watches_;
  Occasions& occasions_;
  bool onlyReports_;
  Vector polynomial_;

  std::vector<Root> roots_;
  Vector leastNoise_;  // of each watch in this step, once one has been found to be only rounding
  std::vector<Hit> passings_;
};

}  // namespace la
