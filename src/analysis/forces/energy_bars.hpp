#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/forces/sources.hpp"
#include "simulation/trajectory.hpp"

namespace la::forces {

enum class BarKind : std::uint8_t { kinetic, potential, taken, given };

struct EnergyBar {
  BarKind kind;
  std::string label;
  std::vector<ScaledFormula> parts = {};
};

// The energy in its forms, and what has been taken from it and given to it since the start:
// kinetic + potential + taken - given stays as it began.
class EnergyBars {
 public:
  EnergyBars(const Cast& cast, const std::vector<ForceSource>& sources, const Scenario& scenario);

  [[nodiscard]] const std::vector<EnergyBar>& bars() const { return bars_; }
  [[nodiscard]] Vector read(Trajectory& trajectory, double t);

 private:
  void addKinetic(const Cast& cast);
  void addPotential(const Cast& cast, const std::vector<ForceSource>& sources);
  void addFlows(const Cast& cast, const std::vector<ForceSource>& sources, const Scenario& scenario);
  void add(BarKind kind, const std::string& label, Expr formula);
  Vector measure(Trajectory& trajectory, double t) const;
  [[nodiscard]] double balanceOf(const Vector& values) const;

  std::vector<EnergyBar> bars_;
  Expr stored_;                         // the sum of the kinetic and potential bars
  std::optional<std::size_t> closing_;  // the bar that has no formula, and is what the others leave
  std::optional<Probe> probe_;
  std::optional<Vector> first_;
};

}  // namespace la::forces
