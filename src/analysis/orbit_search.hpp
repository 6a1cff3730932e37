#pragma once

#include "analysis/periodic.hpp"
#include "analysis/return_map.hpp"

namespace la {

// All that the motion depends on. An event that only stops it is no part of that.
std::vector<Expr> movingFormulas(const Scenario& scenario);

// Finds a periodic orbit, judges its stability, and replays it as a scenario of its own.
class OrbitSearch final : ReturnMap {
 public:
  OrbitSearch(const Scenario& scenario, SystemCache& systems, PeriodicRequest request);

  Task<PeriodicOrbit> find(double& progress);

 private:
  // Of the sizes. An orbit below the first is an equilibrium; so is one below the second that no drive moves.
  // One below the third has faded, if nothing holds it at its size. Past the fourth it has run away.
  static constexpr double kPointOrbit = 1e-7;
  static constexpr double kStillOrbit = 1e-3;
  static constexpr double kFadedOrbit = 0.1;
  static constexpr double kRunaway = 1e6;
  // A multiplier this near to the unit circle is on it. Two that nearly coincide have half the digits.
  static constexpr double kOnCircle = 1e-8;
  static constexpr double kPairOnCircle = 1e-4;
  // Of a period: how early a second search begins, and how far from a jump the multipliers may be taken.
  static constexpr double kClearShare = 0.03;

  struct Found {
    Cursor at;
    Shot shot;
    Route route;
    Vector sizes;
  };

  void blame(const std::string& reason);
  bool isAstray(const Shot& reached) override;
  [[nodiscard]] bool hasRunAway() const;
  void sizeBy(const Journey& journey);
  [[noreturn]] void refuseUncrossed(const Journey& journey);
  Task<double> periodOfDrive();
  Task<std::optional<Found>> close(Cursor at, Route route);
  Task<bool> hasFaded(const Cursor& at, const Shot& shot);
  Task<std::optional<Found>> seekByPeriod(const Cursor& from);
  [[nodiscard]] std::vector<std::pair<std::size_t, double>> returnsToTry(const Journey& journey) const;
  Task<std::optional<Found>> closeAfter(const Cursor& from, const Journey& journey, std::size_t returns);
  Task<std::optional<Found>> seekBySection(const Cursor& from);
  [[nodiscard]] double distanceOf(const Shot& shot, const Journey& journey) const;
  bool keepsEnergy(const Journey& journey);
  Task<bool> shorten(Found& found);

  // In orbit_stability.cpp.
  Task<MapSlopes> steadiestSlopes(Cursor& at, double period);
  Task<PeriodicOrbit> judge(const Found& found);
  [[nodiscard]] std::string stabilityOf(const std::vector<Complex>& multipliers) const;

  // In orbit_replay.cpp.
  Scenario scenarioFrom(const Cursor& first, const Cursor& later, PeriodicOrbit& orbit);
  Task<bool> repeats(Scenario scenario, Cycle cycle, const Vector& wanted);
  Task<bool> driveRepeats(const Found& found);
  Task<bool> replay(const Found& found, PeriodicOrbit& orbit);

  const Model& model_;
  SystemCache& systems_;
  PeriodicRequest request_;
  Cursor origin_;
  std::vector<Warning> notes_;
  bool driven_;
  double period_ = 0;  // 0 while it is to be found
  double magnification_ = 1;
  bool conservative_ = false;
  double distance_ = 0;  // from the start's crossing to the orbit's, in the sizes

  Vector firstSizes_;  // of this search
  Vector startSizes_;  // of the first
  std::string reason_;
};

}  // namespace la
