#pragma once

#include "analysis/fixed_point.hpp"

namespace la {

// The motion as a map: on to a number of crossings of a section, and then on for a fixed time. With no
// crossings that time is the period. With some, it lets the map begin and end well away from the section and
// from every jump, where it is smooth.
class ReturnMap : public FixedPointSearch {
 public:
  // `section` is one of the scenario's events.
  ReturnMap(const Scenario& scenario, SystemCache& systems, std::optional<std::size_t> section)
      : FixedPointSearch(scenario, systems), section_(section) {}

 protected:
  struct Route {
    std::size_t crossings = 0;
    double coast = 0;
  };

  // What a motion met on a route.
  struct Journey {
    Vector crossings;
    std::vector<Vector> sections;  // the readings at each
    Vector jolts;                  // the times of those, and of every jump
    Vector lows;
    Vector highs;
    double energyChange = 0;  // the largest
    std::size_t steps = 0;
    double end = kNever;
    std::string failure;  // why it did not get there

    [[nodiscard]] Vector ranges() const;
  };

  Task<Journey> travel(const Cursor& from, Route route);
  // Where a route ends. Throws a Breakdown if it does not.
  Task<Cursor> follow(Cursor from, Route route);
  Task<Shot> shoot(const Cursor& from) final;
  // Lets the sizes grow to those of a motion.
  void growSizes(const Vector& ranges, const Vector& values);
  // Of the largest range, as a share of its size.
  [[nodiscard]] double extentOf(const Vector& ranges) const;
  double energyAt(const Cursor& at) { return energy_ ? read(*energy_, at)[0] : 0; }

  std::optional<std::size_t> section_;
  Route route_;
  std::size_t mostSteps_ = 0;            // from one crossing to the next
  std::shared_ptr<const Probe> energy_;  // null where there is none
  std::optional<double> keptEnergy_;
  double energySize_ = 1;

 private:
  Cursor cursorAt(double t);
  void takeNotes(Journey& journey, const Route& route, double firstEnergy);
};

}  // namespace la
